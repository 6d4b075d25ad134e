#version 450
// Each of these wrong rewrites shows on few inputs, or on none.
// DEFINE: %{check} = test-opt %t.spv --check-semantics -o /dev/null --check-reproducer %t.folder
//
// RUN: glslangValidator -V %s -DLANDMARK -o %t.spv
// RUN: not %{check} --test-mutate='kind=neighbour seed=2' 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: glslangValidator -V %s -DIMAGE -o %t.spv
// RUN: not %{check} --test-mutate=kind=constant 2>&1 | FileCheck %s --check-prefixes=WRONG,IMAGE
// RUN: not sh %t.folder/run.sh | grep differ
// RUN: glslangValidator -V %s -DSIZED -o %t.spv
// RUN: not %{check} --test-mutate=kind=neighbour 2>&1 | FileCheck %s --check-prefixes=WRONG,SIZED
// WRONG: error: pass 'test-mutate' changes the results of "main"
// IMAGE-SAME: of image 0:1
// SIZED: note: that is with --check-spec 0=64
//
// RUN: glslangValidator -V -g %s -DHIDDEN -o %t.spv
// RUN: %{check} --test-mutate=kind=swap 2>&1 | FileCheck %s --check-prefix=HIDDEN --implicit-check-not=kept
// HIDDEN: warning: could not check pass 'test-mutate' on "main": {{.*}} reached only 0 of the 1 blocks
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1, rgba8) uniform image2D picture;

void main() {
  uint i = gl_GlobalInvocationID.x, x = data[i];
#if defined(LANDMARK)
  data[i] = x / 60u + 1u >= 77777u ? 1u : 2u;
#elif defined(IMAGE)
  imageStore(picture, ivec2(i, 0), vec4(imageLoad(picture, ivec2(i, 0)).x * 0.5));
#elif defined(SIZED)
  data[i] = x - gl_LocalInvocationIndex;
#elif defined(HIDDEN)
  data[i] = 1u;
  // HIDDEN: inputs.comp:[[@LINE+1]]:{{.*}} note: no input reached this
  if (x * x * x == 0x12345677u) data[i] = x - i;
#endif
}
