// Takes a word from each buffer of an array, and adds one from an address.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint results[]; };
layout(binding = 1) buffer In { uint values[]; } sources[];
layout(buffer_reference) buffer Words { uint words[]; };
layout(push_constant) uniform Push { Words address; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  results[i] = sources[nonuniformEXT(i)].values[1] + address.words[i];
}
