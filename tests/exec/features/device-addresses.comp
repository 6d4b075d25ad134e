// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// A list is linked through buffer device addresses, then walked, with casts and arithmetic.
//| out = [v for i in range(8) for v in (sum(range(10 + i, 18)), 16 * i, 10 + (i + 1) % 8, 28)]
//| check({}, {0: u32(out)}, flags=["--memory", "nodes=zeros:132", "--push", "@nodes"])
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; uint value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Counter { uint total; };
layout(push_constant) uniform Push { Node nodes; };
layout(binding = 0) buffer Out { uvec4 results[]; };

void main() {
  uint i = gl_LocalInvocationIndex, sum = 0;
  Node own[2] = {nodes + i, nodes + (i + 1) % 8};
  Counter counter = Counter(uvec2(nodes + 8));
  own[0].next = i < 7 ? own[1] : Node(0ul);
  own[0].value = 10 + i;
  atomicAdd(counter.total, i);
  memoryBarrierBuffer();
  barrier();
  for (Node node = own[0]; uint64_t(node) != 0; node = node.next) sum += node.value;
  results[i] = uvec4(sum, uint64_t(own[0]) - uint64_t(nodes), own[min(sum, 1)].value, counter.total);
}
