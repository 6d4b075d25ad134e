#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Terms { uint terms[]; };
layout(binding = 1) buffer Total { uint total; };

void main() {
  uint sum = subgroupAdd(terms[gl_GlobalInvocationID.x]);
  if (subgroupElect()) atomicAdd(total, sum);
}
