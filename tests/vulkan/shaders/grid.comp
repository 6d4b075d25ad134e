// Each workgroup marks its own word of a 4 x 4 x 4 grid with the dispatch's size.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { uint marks[4][4][4]; };

void main() {
  uvec3 id = gl_WorkGroupID, count = gl_NumWorkGroups;
  uint lanes = subgroupAdd(1);
  if (gl_LocalInvocationIndex == 0) marks[id.z][id.y][id.x] += lanes * 1000 + count.x * 100 + count.y * 10 + count.z;
}
