// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-opt %s --mlir-print-op-generic | spv-opt | FileCheck %s

// CHECK-LABEL: simt.kernel @main local_size [8, 2, 1] interface {entry = "main"} attributes {note}
simt.kernel @main local_size [8, 2, 1] interface {entry = "main"} attributes {note} {
  // CHECK: %[[SHARED:.*]] = simt.allocate <workgroup> 64
  %shared = simt.allocate <workgroup> 64
  // CHECK: %[[ID:.*]] = simt.local_id 1
  %id = simt.local_id 1
  %offset = llvm.sext %id : i32 to i64
  // CHECK: simt.resource 0
  %base, %size = simt.resource 0
  // CHECK: %[[X:.*]] = simt.load %{{.*}}[%{{.*}} of %{{.*}}] {invariant} : f32
  %x = simt.load %base[%offset of %size] {invariant} : f32
  // CHECK: simt.store %[[X]], %[[SHARED]][%{{[0-9]+}}] : f32
  simt.store %x, %shared[%offset] : f32
  // CHECK: simt.barrier
  simt.barrier
  // CHECK: simt.barrier {scope = #simt.scope<subgroup>, semantics = #simt.semantics<acquire|release|shared>, subgroup}
  simt.barrier {scope = #simt.scope<subgroup>, semantics = #simt.semantics<acquire|release|shared>, subgroup}
  // CHECK: simt.atomic <umax> %[[ID]], {{.*}} {relaxed} : i32
  %old = simt.atomic <umax> %id, %base[%offset of %size] {relaxed} : i32
  // CHECK: simt.atomic_cas %{{.*}}, %[[ID]], %[[SHARED]][%{{[0-9]+}}] : i32
  %seen = simt.atomic_cas %old, %id, %shared[%offset] : i32
  // CHECK: simt.shuffle %[[X]], %[[ID]] : f32
  %other = simt.shuffle %x, %id : f32
  // CHECK: simt.reduce <fadd> %[[X]] scan <inclusive> cluster 8 : f32
  %sum = simt.reduce <fadd> %x scan <inclusive> cluster 8 : f32
  simt.return
}
