// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A lane that takes a lock must get to release it, although its neighbours are still waiting.
//| expected = {0: u32([0, sum(range(4 * 64))])}
//| for lanes in "0", "8", "32":
//|     check({}, expected, groups="4", flags=["--lanes", lanes])
//| check({}, expected, groups="4", flags=["--spec", "0=true"])
#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool RELEASES_AFTER_THE_LOOP = false;
layout(binding = 0) coherent buffer Guarded { uint lock, total; };

void add_and_release() {
  total += gl_GlobalInvocationID.x;
  memoryBarrierBuffer();
  atomicExchange(lock, 0);
}

void main() {
  for (;;) {
    if (atomicCompSwap(lock, 0, 1) == 0) {
      if (!RELEASES_AFTER_THE_LOOP) add_and_release();
      break;
    }
  }
  if (RELEASES_AFTER_THE_LOOP) add_and_release();
}
