#version 450
#extension GL_EXT_debug_printf : require
layout(local_size_x = 2) in;

void main() { debugPrintfEXT("invocation %u\n", gl_GlobalInvocationID.x); }
