// RUN: spv-opt %s --simt-widen --split-input-file --verify-diagnostics

simt.kernel @two_entries local_size [8, 1, 1] interface {entry = "k", resources = []} {
  %id = simt.local_index
  %c = llvm.trunc %id : i32 to i1
  llvm.cond_br %c, ^a, ^b
^a:
  // expected-error @+1 {{irreducible control flow is not supported}}
  llvm.br ^b
^b:
  llvm.br ^a
}

// -----

simt.kernel @vectors local_size [8, 1, 1] interface {entry = "k", resources = []} {
  // expected-error @+1 {{is not on scalars; run --scalarize first}}
  %0 = llvm.mlir.zero : vector<2xi32>
  simt.return
}

// -----

simt.kernel @stack local_size [8, 1, 1] interface {entry = "k", resources = []} {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-error @+1 {{'llvm.alloca' op cannot run on SIMD lanes}}
  %0 = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  simt.return
}
