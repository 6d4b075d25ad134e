// Copies of aggregates go where the two can share a variable, and stay where both are needed.
// REQUIRES: glslangValidator, spirv-val, codegen
// RUN: glslangValidator -V %s -o %t.spv
// RUN: spv-opt %t.spv --inline --spirv-coalesce-variables --sroa --mem2reg --spirv-coalesce-variables -o %t.out.spv
// RUN: spirv-val %t.out.spv && spv-opt %t.out.spv | FileCheck %s
// RUN: spv-run %t.spv --groups 1 --buffer data=3,0,0,0,0 --print data | FileCheck %s --check-prefix=VALUES
#version 450
layout(binding = 0) buffer Data { uint data[]; };
struct Table { uint count; uint items[400]; };

void add(inout uint items[400], uint at, uint amount) { items[at] += amount; }
void push(inout Table table, uint item) { table.items[table.count++] = item; }
Table raised(Table table, uint at) {
  for (uint i = 0u; i < 5u; i++) {
    table.items[at] += 10u;
    if (table.items[at] > 120u) return table;
  }
  return table;
}

void main() {
  uint at = data[0];
  Table table;
  table.count = 0u;
  for (uint i = 0u; i < 8u; i++) push(table, 100u + i);
  add(table.items, at, 1u);
  // The only copy that is needed: the original is read after the copy has changed.
  Table other = raised(table, at);
  data[1] = table.items[at];
  data[2] = other.items[at];
  other = raised(other, at + 1u);
  data[3] = other.items[at + 1u];
  data[4] = other.count;
}

// CHECK-COUNT-2: spirv.Variable {{.*}}400
// CHECK-NOT: spirv.Variable {{.*}}400
// CHECK: spirv.Store {{.*}} : !spirv.array<400
// CHECK-NOT: spirv.Store {{.*}} : !spirv.array<400
// VALUES: data = [3, 104, 124, 124, 8]
