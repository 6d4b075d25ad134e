#version 450
// Correct rewrites that change results raise no alarm.
// DEFINE: %{check} = test-opt %t.spv --check-semantics --mem2reg --test-reduce-strength -o /dev/null \
// DEFINE:   --check-reproducer %t.folder
//
// RUN: glslangValidator -V %s -DUNDEFINED -o %t.spv
// RUN: %{check} 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: pass 'test-reduce-strength' kept the defined results of "main"
// Undefined results do not hide a fault in the others.
// RUN: not %{check} --test-drop-increments 2>&1 | FileCheck %s --check-prefix=HIDDEN
// HIDDEN: error: pass 'test-drop-increments' changes the results of "main": records[0].sum
//
// RUN: glslangValidator -V %s -DFLOATS -o %t.spv
// RUN: %{check} 2>&1 | FileCheck %s --check-prefix=FLOATS
// FLOATS: pass 'test-reduce-strength' kept the results of "main" on 54 inputs
// RUN: not %{check} --check-tolerance 0 2>&1 | FileCheck %s --check-prefix=EXACT
// EXACT: pattern 'multiply_by_reciprocal', applied to 'spirv.FDiv', {{.*}}].third, at byte
//
// RUN: glslangValidator -V %s -DNAN_BITS -o %t.spv
// RUN: %{check} --check-buffer 'records=u32[400]:0x7fc00001' 2>&1 | FileCheck %s --check-prefix=UNDEFINED
//
// RUN: glslangValidator -V %s -DPOWER -o %t.spv
// RUN: %{check} 2>&1 | FileCheck %s --check-prefix=POWER
// POWER: pass 'test-reduce-strength' kept the {{(defined )?}}results of "main" on 54 inputs
//
// RUN: glslangValidator -V %s -DRACE -o %t.spv
// RUN: %{check} --test-drop-increments 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: warning: could not check pass 'test-drop-increments' on "main": the results differ, but they depend on the order
//
// RUN: glslangValidator -V %s -DWILD -o %t.spv
// RUN: %{check} --test-drop-increments 2>&1 | FileCheck %s --check-prefix=WILD
// WILD: warning: could not check pass 'test-drop-increments' on "main": the kernel writes far out of range
layout(local_size_x = 8) in;
struct Record { uint quotient, unset, sum; float third, nan; };
layout(binding = 0) buffer Data { Record records[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
#if defined(UNDEFINED)
  uint x = records[i].quotient, unset;
  records[i].quotient = x / x;
  records[i].unset = unset;
  records[i].sum += 5u;
#elif defined(FLOATS)
  float x = records[i].third;
  records[i].third = x / 3.0;
  records[i].nan = sqrt(-abs(x) - 1.0) / -7.0;
#elif defined(NAN_BITS)
  records[i].sum ^= floatBitsToUint(float(i) - records[i].nan);
#elif defined(POWER)
  records[i].third = pow(records[i].third, 2.0);
#elif defined(RACE)
  records[0].sum += 1u;
#elif defined(WILD)
  records[i + 0x40000000u].sum = i;
#endif
}
