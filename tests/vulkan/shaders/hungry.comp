// Needs 512 MiB for the private memory that its invocations keep across the barrier.
#version 450
layout(local_size_x = 1024) in;
layout(push_constant) uniform Push { uint index; };
layout(binding = 0) buffer Out { uint result; };

void main() {
  uint own[1 << 17];
  own[index] = 1;
  barrier();
  result = own[result];
}
