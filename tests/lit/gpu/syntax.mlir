// Each form of syntax reads back the same, from custom and from generic text, in Weir and in MLIR.
// RUN: spv-opt %s > %t && spv-opt %t | diff %t -
// RUN: spv-opt %s --mlir-print-op-generic | spv-opt | diff %t -
// RUN: %if mlir-opt %{ mlir-opt %t --mlir-print-op-generic | spv-opt | diff %t - %}
// RUN: %if mlir-opt %{ spv-opt %s --mlir-print-op-generic | mlir-opt | spv-opt | diff %t - %}
module attributes {gpu.container_module} {
memref.global "private" constant @table : memref<4xi32> = dense<[1,2,3,4]> {alignment = 16}
memref.global @u : memref<4xi32, 3> = uninitialized
memref.global @e : memref<4xi32>
func.func @host(%m: memref<8xf32>, %n: index, %s: i32) {
  gpu.launch_func @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n) dynamic_shared_memory_size %s args(%m : memref<8xf32>)
  gpu.launch_func @k::@f blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<8xf32>)
  return
}
gpu.module @k [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {
gpu.func @f(%a: memref<8xf32>) kernel { gpu.return }
gpu.func @g(%m: memref<8x8xf32> {t.foo}, %d: memref<?x?xf32>, %i: index, %x: f32, %n: i32, %v: vector<4xf32>, %c: i1, %k: vector<4xi1>, %l: memref<64xf32>, %iv: vector<4xi32>) -> f32 workgroup(%w: memref<4xf32, 3>) private(%p: memref<4xf32, 5>) attributes {known_grid_size = array<i32: 1,2,3>} {
  %t = gpu.thread_id x upper_bound 8
  %la = gpu.lane_id upper_bound 8
  %sg = gpu.subgroup_id upper_bound 8 : index
  gpu.barrier
  %r = gpu.subgroup_reduce add %x uniform cluster(size = 4, stride = 2) : (f32) -> f32
  %r2 = gpu.all_reduce add %x uniform {} : (f32) -> f32
  %r3, %r4 = gpu.rotate %x, 1, 8 : f32
  %r5 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %r6 = gpu.subgroup_broadcast %x, specific_lane %n : f32
  %s = memref.subview %m[%i, 2] [2, 4] [1, %i] : memref<8x8xf32> to memref<2x4xf32, strided<[8, ?], offset: ?>>
  %ca = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %rc = memref.reinterpret_cast %m to offset: [%i], sizes: [4, %i], strides: [8, 1] : memref<8x8xf32> to memref<4x?xf32, strided<[8, 1], offset: ?>>
  %co = memref.collapse_shape %m [[0, 1]] : memref<8x8xf32> into memref<64xf32>
  %ex = memref.expand_shape %l [[0, 1]] output_shape [8, 8] : memref<64xf32> into memref<8x8xf32>
  %gg = memref.alloc(%i) {alignment = 16} : memref<?xf32>
  %ra = memref.rank %m : memref<8x8xf32>
  %as = memref.assume_alignment %m, 16 : memref<8x8xf32>
  %ms = memref.memory_space_cast %m : memref<8x8xf32> to memref<8x8xf32, 1>
  memref.copy %m, %m : memref<8x8xf32> to memref<8x8xf32>
  %ld = memref.load %m[%i, %i] {nontemporal = true, alignment = 4} : memref<8x8xf32>
  %ga = memref.generic_atomic_rmw %m[%i, %i] : memref<8x8xf32> {
  ^bb0(%o: f32):
    memref.atomic_yield %o : f32
  }
  %a0 = memref.atomic_rmw addf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a1 = memref.atomic_rmw assign %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a2 = memref.atomic_rmw maximumf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a3 = memref.atomic_rmw maxnumf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a4 = memref.atomic_rmw minimumf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a5 = memref.atomic_rmw minnumf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %a6 = memref.atomic_rmw mulf %x, %l[%i] : (f32, memref<64xf32>) -> f32
  %im = memref.alloca() : memref<i32>
  %b0 = memref.atomic_rmw andi %n, %im[] : (i32, memref<i32>) -> i32
  %b1 = memref.atomic_rmw maxs %n, %im[] : (i32, memref<i32>) -> i32
  %b2 = memref.atomic_rmw maxu %n, %im[] : (i32, memref<i32>) -> i32
  %b3 = memref.atomic_rmw mins %n, %im[] : (i32, memref<i32>) -> i32
  %b4 = memref.atomic_rmw minu %n, %im[] : (i32, memref<i32>) -> i32
  %b5 = memref.atomic_rmw muli %n, %im[] : (i32, memref<i32>) -> i32
  %b6 = memref.atomic_rmw ori %n, %im[] : (i32, memref<i32>) -> i32
  %b7 = memref.atomic_rmw xori %n, %im[] : (i32, memref<i32>) -> i32
  %sw = scf.index_switch %i -> f32
  case 2 { scf.yield %x : f32 }
  default { scf.yield %x : f32 }
  scf.index_switch %i
  case 2 { scf.yield }
  default { }
  scf.for unsigned %q = %n to %n step %n : i32 { } {foo}
  %er = scf.execute_region -> f32 { scf.yield %x : f32 }
  %tf = arith.truncf %x to_nearest_even fastmath<fast> : f32 to f16
  %ef = arith.extf %tf fastmath<nnan,ninf> : f16 to f32
  %dv = arith.divsi %n, %n exact : i32
  %sh = arith.shrui %n, %n exact : i32
  %tr = arith.trunci %n overflow<nsw> : i32 to i8
  %cf = arith.cmpf true, %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract> : f32
  %cg = arith.cmpf uno, %x, %x : f32
  %ch = arith.cmpf une, %x, %x : f32
  %fp = math.fpowi %x, %n : f32, i32
  %cl = math.clampf %x to [%x, %x] : f32
  %si, %cs = math.sincos %x : f32
  %so = index.sizeof
  %bc = index.bool.constant true
  %st = vector.step : vector<4xindex>
  %te:4 = vector.to_elements %v : vector<4xf32>
  %il = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %d1, %d2 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %sc = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %cm = vector.create_mask %i : vector<4xi1>
  %km = vector.constant_mask [2] : vector<4xi1>
  %ml = vector.maskedload %l[%i], %k, %v : memref<64xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %l[%i], %k, %v : memref<64xf32>, vector<4xi1>, vector<4xf32>
  %gt = vector.gather %l[%i][%iv], %k, %v : memref<64xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %l[%i][%iv], %k, %v : memref<64xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %rr = vector.reduction <minimumf>, %v, %x fastmath<fast> : vector<4xf32> into f32
  cf.assert %c, "msg"
  cf.switch %n : i32, [default: ^a(%x : f32), 4: ^b, -5: ^a(%x : f32)]
^a(%z: f32):
  cf.cond_br %c weights([1, 2]), ^b, ^b
^b:
  gpu.return %x : f32
}}}
