// REQUIRES: codegen, glslangValidator
// RUN: glslangValidator -V --target-env vulkan1.2 %s -o %t.spv
// RUN: spv-run %t.spv --groups 1 --push list=@first,sums=@0:0+4 --buffer 0:0='u32[3]' \
// RUN:   --memory first=@second,u32:10 --memory second=u64:0,u32:32 --print 0:0 | FileCheck %s
// CHECK: 0:0 = [0, 42, 0]
// RUN: not spv-run %t.spv --groups 1 --push @nowhere 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: no buffer called 'nowhere'
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Sum { uint value; };
layout(push_constant) uniform Parameters { Node list; uvec2 sums; };

void main() { Sum(sums).value = list.value + list.next.value; }
