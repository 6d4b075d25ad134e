// REQUIRES: glslangValidator, spirv-val
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spv-opt %t.spv --spirv-specialize=spec=0=8,1=-7,2=0.25,3=false,4=0x10,99=anything -o %t.set.spv
// RUN: spirv-val --target-env vulkan1.1 %t.set.spv
// RUN: spv-opt %t.set.spv | FileCheck %s --check-prefixes=SET,BUILT-IN --implicit-check-not=SpecConstant
// RUN: glslangValidator -V --target-env vulkan1.3 %s -o %t.id.spv
// RUN: spv-opt %t.id.spv --spirv-specialize=spec=0=8 | FileCheck %s --check-prefix=MODE
// RUN: spv-opt %t.spv --spirv-specialize | FileCheck %s --check-prefix=DEFAULT
// RUN: spv-opt %t.spv --spirv-specialize='spec=4=5 freeze=false' -o %t.open.spv
// RUN: spirv-val --target-env vulkan1.1 %t.open.spv
// RUN: spv-opt %t.open.spv | FileCheck %s --check-prefix=OPEN

// RUN: not spv-opt %t.spv --spirv-specialize=spec=1=2147483648 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-opt %t.spv --spirv-specialize=spec=1=1.5 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-opt %t.spv --spirv-specialize=spec=4=4294967296 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-opt %t.spv --spirv-specialize=spec=2=1e39 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-opt %t.spv --spirv-specialize=spec=2= 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-opt %t.spv --spirv-specialize=spec=3=2 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: specialization constant {{[1-4]}} has the type {{.*}} and takes
// RUN: not spv-opt %t.spv --spirv-specialize=spec=x=1 2>&1 | FileCheck %s --check-prefix=FORM
// FORM: 'x=1' is not ID=VALUE
// RUN: not spv-opt %t.spv --spirv-specialize=spec=4=0 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: has an array ('tile') whose length is specialized to 0 by constant 4 ('count')
// RUN: not spv-opt %t.spv --spirv-specialize=spec=0=0 2>&1 | FileCheck %s --check-prefix=NO-GROUP
// NO-GROUP: gives a workgroup the size 0
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int offset = 9;
layout(constant_id = 2) const float scale = 2.0;
layout(constant_id = 3) const bool flip = true;
layout(constant_id = 4) const uint count = 3;
const ivec2 pair = ivec2(offset, offset / 2);
const int chosen = flip ? pair.x : pair.yx.x % 5;
struct Tile { float cells[count * 2]; };
shared Tile tile;
layout(binding = 0) buffer Result { int whole; float part; };

// BUILT-IN-DAG: spirv.GlobalConstant {{.*}}dense<[8, 1, 1]>
// MODE:         spirv.ExecutionMode @main "LocalSize", 8, 1, 1
// SET-DAG:      !spirv.array<32 x f32>
// SET-DAG:      spirv.Constant 2 : si32
// SET-DAG:      spirv.Constant 2.500000e-01 : f32
// DEFAULT-DAG:  !spirv.array<6 x f32>
// DEFAULT-DAG:  spirv.Constant 9 : si32
// OPEN-DAG:     spirv.SpecConstant @offset spec_id(1) = 9
// OPEN-DAG:     !spirv.array<10 x f32>
void main() {
  whole = chosen;
  part = tile.cells[1] * scale;
}
