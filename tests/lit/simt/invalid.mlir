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
// -----
simt.kernel @k local_size [8, 1, 1] interface {} attributes {subgroup_size = 16 : i32} {
  %0 = simt.local_index
  // expected-error @+1 {{cluster must divide the subgroup size of 16, which 32 does not}}
  %1 = simt.reduce <add> %0 scan <none> cluster 32 : i32
  simt.return
}
// -----
// expected-error @+1 {{needs a subgroup size of 8, 16, 32 or 64}}
simt.kernel @k local_size [8, 1, 1] interface {} attributes {subgroup_size = 12 : i32} {
  simt.return
}
// -----
// expected-error @+1 {{has a malformed interface}}
simt.kernel @k local_size [8, 1, 1] interface {resources = [{kind = "other"}]} {
  simt.return
}
// -----
// expected-error @+1 {{needs register_bits from 128 to 512}}
simt.kernel @k local_size [8, 1, 1] interface {} attributes {target = {register_bits = 64}} {
  simt.return
}
// -----
// expected-error @+1 {{has the unknown entry "bits" in its target}}
simt.kernel @k local_size [8, 1, 1] interface {} attributes {target = {bits = 512}} {
  simt.return
}
// -----
// expected-error @+1 {{needs simt.gangs of simt.lanes to just cover its workgroup}}
simt.kernel @k local_size [64, 1, 1] interface {} attributes {simt.lanes = 8, simt.gangs = 7} {
  simt.return
}
// -----
// expected-error @+1 {{to be offsets and sizes within simt.scratch_size}}
simt.kernel @k local_size [8, 1, 1] interface {}
    attributes {simt.lanes = 8, simt.scratch_size = 64, simt.margins = array<i64: 32, 64>} {
  simt.return
}
