// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator -V %s -o %t.spv
// DEFINE: %{run} = spv-run %t.spv --groups 1
#version 450
layout(local_size_x = 4) in;
layout(constant_id = 3) const int bias = -1;
struct Point { vec3 position; int label; };
layout(set = 0, binding = 0) readonly buffer Input { float x[]; };
layout(set = 0, binding = 1) buffer Output { float y[]; } result;
layout(set = 1, binding = 2) buffer Scene { uint count; layout(row_major) mat2 m; Point points[]; };
layout(push_constant) uniform Parameters { float scale; vec2 shift; } parameters;

void main() {
  uint i = gl_GlobalInvocationID.x;
  result.y[i] = x[i] * parameters.scale + parameters.shift.y + float(bias);
}

// Bare values follow the declared layout, here with padding ahead of `shift`.
// RUN: %{run} --buffer x=1,2,3,4 --buffer result='f32[4]' --push 0.5,0,100 --print y | FileCheck %s --match-full-lines
// RUN: %{run} --buffer Input=f32:1,2,3,4 --buffer 0:1=zeros:16 --push shift=0,100 --push scale=0.5 --print y | FileCheck %s
// RUN: %{run} --buffer 0:0=1,2,3,4 --buffer y='f32[4]:9' --push f32:0.5,zeros:8,92 --spec 3=7 --print y | FileCheck %s
// CHECK: y = [99.5, 100, 100.5, 101]

// RUN: %{run} --buffer x=0 --buffer y=0.1,1e20,-0,inf,nan --push 0 --groups 0 --buffer 7:7=i16:-1,0x7fff \
// RUN:   --buffer Scene=2,1,2,3,4,0.25,0.5,0.75,-5,1,1,1,6 --print y --print Scene --print 7:7 | FileCheck %s --check-prefix=PRINT --match-full-lines
// PRINT: y = [0.1, 1e+20, -0, inf, nan]
// PRINT: Scene = {count = 2, m = {{\[}}[1, 2], [3, 4]], points = [{position = [0.25, 0.5, 0.75], label = -5}, {position = [1, 1, 1], label = 6}]}
// PRINT: 7:7 = [-1, 32767]

// One file on two bindings is one memory, and the file stays as it was.
// RUN: %{run} --buffer x=1,2,3,4 --buffer y=0 --push 0 --output x=%t.in && cp %t.in %t.copy
// RUN: %{run} --buffer x=%t.in --buffer y=%t.in --push 2 --repeat 3 --time --print x 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: cmp %t.in %t.copy
// SHARED: compile_ms={{[0-9.]+}} dispatch_ms={{[0-9.]+}}
// SHARED: x = [1, 9, 17, 25]

// RUN: spv-run %t.spv --describe | FileCheck %s --check-prefix=DESCRIBE --match-full-lines
// DESCRIBE: entry main, local size 4,1,1
// DESCRIBE: storage buffer 0:0, read
// DESCRIBE: +0 x: f32[], stride 4
// DESCRIBE: storage buffer 0:1, written
// DESCRIBE-NEXT: result: struct Output
// DESCRIBE: storage buffer 1:2, unused
// DESCRIBE: +8 m: f32x2x2, row stride 8
// DESCRIBE-NEXT: +32 points: struct Point[], stride 16
// DESCRIBE-NEXT: +0 position: f32x3
// DESCRIBE-NEXT: +12 label: i32
// DESCRIBE: push constants, read
// DESCRIBE: spec 3 bias: i32 = -1

// RUN: not %{run} --buffer x=1 --push 1 2> %t.errors
// RUN: not %{run} --buffer x=1 --buffer y=1 2>> %t.errors
// RUN: not %{run} --buffer reslut=1 2>> %t.errors
// RUN: not %{run} --buffer 0=1 2>> %t.errors
// RUN: not %{run} --buffer x=1 --buffer 0:0=2 2>> %t.errors
// RUN: not %{run} --buffer x=u8:256 2>> %t.errors
// RUN: not %{run} --buffer Scene=1.5 2>> %t.errors
// RUN: not %{run} --buffer x='f32[4' 2>> %t.errors
// RUN: not %{run} --buffer x=missing.bin 2>> %t.errors
// RUN: not %{run} --push 1,2,3,4 2>> %t.errors
// RUN: not %{run} --push sale=1 2>> %t.errors
// RUN: not %{run} --print y 2>> %t.errors
// RUN: not %{run} --groups 1,,2 2>> %t.errors
// RUN: not %{run} --threads 0 2>> %t.errors
// RUN: not spv-run /dev/null --groups 1 2>> %t.errors
// RUN: FileCheck %s --check-prefix=BAD --input-file=%t.errors
// BAD:      binding 0:1 ('result'), but no buffer was supplied
// BAD-NEXT: push constants ('parameters'), but none were supplied
// BAD-NEXT: no buffer called 'reslut'; did you mean 'result'?
// BAD-NEXT: '0' is not SET:BINDING[:INDEX] or NAME[:INDEX]
// BAD-NEXT: 0:0 is supplied twice
// BAD-NEXT: '256' is not a value of type u8
// BAD-NEXT: '1.5' is not a value of type u32
// BAD-NEXT: 'f32[4' is not VALUE,
// BAD-NEXT: cannot read 'missing.bin'
// BAD-NEXT: the declared type has no room for '4'
// BAD-NEXT: no member 'sale'
// BAD-NEXT: no buffer was supplied for y
// BAD-NEXT: --groups takes X[,Y[,Z]]
// BAD-NEXT: --threads takes a number from 1 to
// BAD-NEXT: '/dev/null' is empty
