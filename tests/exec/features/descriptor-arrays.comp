// REQUIRES: codegen, glslangValidator
// RUN: %python %S/../Inputs/check_kernel.py %s %t
// Each lane picks its own descriptor. A wild index is an empty buffer.
//| given = {f"0:0:{n}": u32([0, *range(10 * n, 10 * n + n + 1)]) for n in range(3)}
//| out = [v for i in range(8) for v in ([10 * i + i, i + 1] if i < 3 else [0, 0])]
//| check(given, {1: u32(out), "0:0:2": u32([1, 20, 21, 22])})
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer In { uint visits; uint data[]; } buffers[];
layout(binding = 1) buffer Out { uvec2 results[]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  results[i] = uvec2(buffers[nonuniformEXT(i)].data[i], buffers[nonuniformEXT(i)].data.length());
  buffers[nonuniformEXT(i)].visits += 1;
}
