// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Every built-in, in a workgroup that ends in a partial subgroup.
//| out = []
//| for group in [(x, y, z) for z in range(2) for y in range(3) for x in range(2)]:
//|     for index in range(30):
//|         local, lane = (index % 5, index // 5 % 3, index // 15), index % 8
//|         world = [g * size + l for g, size, l in zip(group, (5, 3, 2), local)]
//|         out += [*world, *local, *group, world[index % 3], index // 8, lane, 4, 8, 0]
//|         out += [sum(1 << n for n in range(8) if holds(n)) for holds in
//|                 (lane.__eq__, lane.__le__, lane.__lt__, lane.__ge__, lane.__gt__)] + [0]
//| check({}, {0: u32(out)}, groups="2,3,2")
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_device_group : require
layout(local_size_x = 5, local_size_y = 3, local_size_z = 2) in;
layout(binding = 0) buffer Out { uint words[]; };

uint at;
void put(uint word) { words[at++] = word; }
void put(uvec3 v) { put(v.x); put(v.y); put(v.z); }

void main() {
  uvec3 id = gl_WorkGroupID, count = gl_NumWorkGroups;
  at = ((id.x + count.x * (id.y + count.y * id.z)) * 30 + gl_LocalInvocationIndex) * 21;
  put(gl_GlobalInvocationID); put(gl_LocalInvocationID); put(gl_WorkGroupID);
  put(gl_GlobalInvocationID[gl_LocalInvocationIndex % 3]);
  put(gl_SubgroupID); put(gl_SubgroupInvocationID); put(gl_NumSubgroups); put(gl_SubgroupSize);
  put(uint(gl_DeviceIndex));
  put(gl_SubgroupEqMask.x); put(gl_SubgroupGeMask.x); put(gl_SubgroupGtMask.x);
  put(gl_SubgroupLeMask.x); put(gl_SubgroupLtMask.x); put(gl_SubgroupGeMask.y);
}
