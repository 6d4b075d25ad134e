#version 450
// What cannot be checked is never said to be kept.
// DEFINE: %{check} = spv-opt %t.spv --check-semantics --mem2reg -o /dev/null
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=kept --check-prefix
//
// RUN: glslangValidator -V %s -o %t.spv && %{check} 2>&1 | %{expect} IDLE
// IDLE: warning: could not check pass 'mem2reg' on "main": the kernel changed no buffer
// RUN: glslangValidator -V %s -S vert -o %t.spv && %{check} 2>&1 | %{expect} STAGE
// STAGE: warning: could not check pass 'mem2reg': the module has no compute entry point
//
// RUN: glslangValidator -V %s -DADDRESS -o %t.spv && %{check} 2>&1 | %{expect} ADDRESS
// ADDRESS: warning: could not check pass 'mem2reg' on "main": it uses raw addresses
// RUN: %{check} --check-memory m=u32:1 --check-push 0 2>&1 | %{expect} CRASH
// CRASH: warning: could not check pass 'mem2reg' on "main": the kernel crashes
// RUN: not test-opt %t.spv --check-semantics --test-drop-increments --check-groups 1 \
// RUN:   --check-memory m=u32:1 --check-push @m --check-reproducer %t.folder 2>&1 | %{expect} GIVEN
// GIVEN: m[0], at byte 0 of buffer m, is 1 and should be 8
// RUN: not sh %t.folder/run.sh | grep differ
#extension GL_EXT_buffer_reference : require
#if defined(ADDRESS)
layout(buffer_reference) buffer Cell { uint value; };
layout(push_constant) uniform Parameters { Cell cell; };
#endif

void main() {
  uint seven = 7u;
#if defined(ADDRESS)
  cell.value += seven;
#endif
}
