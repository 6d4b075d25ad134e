// RUN: spv-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs a local size of three positive numbers}}
simt.kernel @k local_size [8, 0, 1] interface {} {
  simt.return
}
// -----
simt.kernel @k local_size [8, 1, 1] interface {} {
  // expected-error @+1 {{dimension must be 0, 1 or 2}}
  %0 = simt.group_id 3
  simt.return
}
// -----
simt.kernel @k local_size [8, 1, 1] interface {} {
  llvm.br ^next
^next:
  // expected-error @+1 {{must be in the entry block of a kernel}}
  %0 = simt.allocate <private> 4
  simt.return
}
// -----
simt.kernel @k local_size [8, 1, 1] interface {} {
  %0 = simt.local_index
  // expected-error @+1 {{fadd does not apply to i32}}
  %1 = simt.reduce <fadd> %0 scan <none> cluster 8 : i32
  simt.return
}
