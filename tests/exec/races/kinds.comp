#version 450
// Each kernel is run with its fault, and with the cure.
// REQUIRES: glslangValidator
// DEFINE: %{kind} =
// DEFINE: %{build} = glslangValidator -V -g --quiet --target-env vulkan1.2 %s -o %t.spv -D%{kind}
// DEFINE: %{run} = spv-run %t.spv --check-races --groups 2 --buffer 0:0='u32[64]' --image 0:1=64x1
// DEFINE: %{both} = %{build} && not %{run} 2>&1 | FileCheck %s --check-prefix=%{kind} && %{build} -DCURED && %{run} --lanes 1 && %{run} --lanes 8 && %{run} --threads 2
// REDEFINE: %{kind} = SHARED
// RUN: %{both}
// REDEFINE: %{kind} = SUBGROUP
// RUN: %{both}
// REDEFINE: %{kind} = BUFFER
// RUN: %{both}
// REDEFINE: %{kind} = IMAGE
// RUN: %{both}
// REDEFINE: %{kind} = SCOPE
// RUN: %{both}
// REDEFINE: %{kind} = HANDOVER
// RUN: %{both}
// REDEFINE: %{kind} = DIVERGENT
// RUN: %{both}
// REDEFINE: %{kind} = UNWRITTEN
// RUN: %{both}
// Writes of one value are a warning.
// RUN: glslangValidator -V -g --quiet --target-env vulkan1.2 %s -o %t.spv -DFLAG && %{run} 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: warning: unordered writes of one value to {{.*}}data[0]
// With no debug information, a report names the instructions.
// RUN: glslangValidator -V --quiet --target-env vulkan1.2 %s -o %t.spv -DSHARED && not %{run} 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: error: data race on tile{{.*}}OpLoad
// BARE: note: {{.*}}OpStore
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 16) in;
layout(binding = 0) coherent buffer Data { uint data[]; };
layout(binding = 1, r32ui) uniform uimage2D picture;
shared uint tile[16];
#ifdef CURED
#define EITHER(fault, cure) cure
#else
#define EITHER(fault, cure) fault
#endif

void main() {
  uint i = gl_LocalInvocationIndex, group = gl_WorkGroupID.x, id = gl_GlobalInvocationID.x;
#if defined(SHARED)
  // SHARED: kinds.comp:[[@LINE+4]]:{{.*}} error: data race on tile[{{[0-9]+}}] (workgroup memory): {{.*}}invocation
  // SHARED: kinds.comp:[[@LINE+1]]:{{.*}} note: {{.*}}invocation
  tile[i] = i;
  EITHER(memoryBarrierShared(), barrier());
  data[id] = tile[i ^ 1];
#elif defined(SUBGROUP)
  // SUBGROUP: error: data race on tile
  tile[i] = i;
  subgroupBarrier();
  data[id] = tile[i ^ EITHER(8, 7)];
#elif defined(BUFFER)
  // BUFFER: error: data race on {{.*}}data[
  data[id] = i + 1;
  memoryBarrierBuffer();
  barrier();
  data[32 + id] = data[id ^ EITHER(16, 15)];
#elif defined(IMAGE)
  // IMAGE: error: data race on texel 0,0 of picture (image 0:1)
  imageStore(picture, ivec2(EITHER(i, id), 0), uvec4(id));
#elif defined(SCOPE)
  // SCOPE: error: data race on {{.*}}data[0]
  atomicAdd(data[0], 1u, EITHER(gl_ScopeWorkgroup, gl_ScopeDevice), 0, 0);
#elif defined(HANDOVER)
  // HANDOVER: error: data race on {{.*}}data[1]
  if (i != 0) return;
  data[1 + group] = 5;
  EITHER(, memoryBarrierBuffer());
  if (atomicAdd(data[0], 1u) != 1u) return;
  memoryBarrierBuffer();
  data[3] = data[1] + data[2];
#elif defined(DIVERGENT)
  // DIVERGENT: kinds.comp:[[@LINE+1]]:{{.*}} error: {{.*}}barrier
  if (EITHER(i, group) < 1) barrier();
  data[id] = i;
#elif defined(UNWRITTEN)
  // UNWRITTEN: error: nothing has written tile[15]
  if (i < EITHER(15, 16)) tile[i] = i;
  barrier();
  data[id] = tile[15];
#elif defined(FLAG)
  data[0] = 1;
#endif
}
