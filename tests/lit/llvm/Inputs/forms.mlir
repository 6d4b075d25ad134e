module {
  llvm.mlir.global private constant @table(dense<[1, 2]> : tensor<2xi32>) {addr_space = 0 : i32, alignment = 8 : i64} : !llvm.array<2 x i32>
  llvm.mlir.global internal constant @text("abc") {addr_space = 0 : i32}
  llvm.mlir.global internal @nested([1 : i32, [2.000000e+00 : f32]]) {addr_space = 0 : i32} : !llvm.struct<(i32, struct<(f32)>)>
  llvm.mlir.global external @computed() {addr_space = 0 : i32} : !llvm.struct<"node", packed (i32, ptr<1>, vector<2xf32>)> {
    %0 = llvm.mlir.zero : !llvm.struct<"node", packed (i32, ptr<1>, vector<2xf32>)>
    llvm.return %0 : !llvm.struct<"node", packed (i32, ptr<1>, vector<2xf32>)>
  }
  llvm.func coldcc @declared(!llvm.ptr) attributes {convergent, no_unwind, will_return}
  llvm.func internal preserve_allcc @callee(%arg0: i32) -> i32 attributes {memory_effects = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = write>, no_inline, passthrough = ["cold", ["key", "value"]]} {
    llvm.return %arg0 : i32
  }
  llvm.func @values(%arg0: i32, %arg1: f32, %arg2: vector<4xf32>, %arg3: vector<4xi32>) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
    %2 = llvm.fneg %arg1 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %3 = llvm.sdiv exact %arg0, %arg0 : i32
    %4 = llvm.or disjoint %arg0, %arg0 : i32
    %5 = llvm.zext nneg %arg0 : i32 to i64
    %6 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %7 = llvm.icmp "slt" %arg0, %arg0 : i32
    %8 = llvm.fcmp "une" %arg2, %arg2 : vector<4xf32>
    %9 = llvm.select %7, %arg2, %arg2 : i1, vector<4xf32>
    %10 = llvm.freeze %arg1 : f32
    %11 = llvm.bitcast %5 : i64 to vector<2xf32>
    %12 = llvm.extractelement %arg2[%arg0 : i32] : vector<4xf32>
    %13 = llvm.insertelement %arg1, %arg2[%arg0 : i32] : vector<4xf32>
    %14 = llvm.shufflevector %arg2, %arg2 [7, -1] : vector<4xf32>
    %15 = llvm.mlir.constant(dense<1.000000e+00> : tensor<2x2xf32>) : !llvm.array<2 x array<2 x f32>>
    %16 = llvm.extractvalue %15[0, 1] : !llvm.array<2 x array<2 x f32>>
    %17 = llvm.insertvalue %arg1, %15[1, 0] : !llvm.array<2 x array<2 x f32>>
    %18 = llvm.call preserve_allcc @callee(%arg0) : (i32) -> i32
    %19 = llvm.call_intrinsic "llvm.canonicalize.f32"(%arg1) : (f32) -> f32
    %20 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %21 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %22 = llvm.intr.fmuladd(%arg1, %arg1, %arg1) : (f32, f32, f32) -> f32
    %23 = "llvm.intr.vector.reduce.add"(%arg3) : (vector<4xi32>) -> i32
    %24 = llvm.intr.vector.reduce.fmax(%arg2) : (vector<4xf32>) -> f32
    llvm.intr.assume %7 : i1
    llvm.intr.trap
    llvm.return
  }
  llvm.func @memory(%arg0: !llvm.ptr {llvm.noalias, llvm.readonly}, %arg1: i32, %arg2: vector<4xi32>, %arg3: vector<4xi1>, %arg4: i8) {
    %0 = llvm.alloca %arg1 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %1 = llvm.load volatile %arg0 atomic syncscope("singlethread") monotonic invariant {alignment = 4 : i64} : !llvm.ptr -> f32
    llvm.store volatile %1, %0 atomic seq_cst {alignment = 4 : i64} : f32, !llvm.ptr
    %2 = llvm.getelementptr inbounds|nuw %0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x f32>
    %3 = llvm.getelementptr %0[%arg2] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i8
    %4 = llvm.atomicrmw volatile _and %0, %arg1 seq_cst {alignment = 4 : i64} : !llvm.ptr, i32
    %5 = llvm.cmpxchg weak volatile %0, %arg1, %arg1 acq_rel monotonic : !llvm.ptr, i32
    llvm.fence release
    %6 = llvm.mlir.addressof @table : !llvm.ptr
    "llvm.intr.memcpy"(%0, %6, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    "llvm.intr.memset"(%0, %arg4, %arg1) <{isVolatile = true}> : (!llvm.ptr, i8, i32) -> ()
    %7 = llvm.intr.masked.load %0, %arg3, %arg2 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    llvm.intr.masked.store %7, %0, %arg3 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
    %8 = llvm.intr.masked.gather %3, %arg3, %arg2 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    llvm.intr.masked.scatter %8, %3, %arg3 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
    llvm.return
  }
  llvm.func @branches(%arg0: i1, %arg1: i32) {
    llvm.cond_br %arg0 weights([1, 2]), ^bb1(%arg1 : i32), ^bb2
  ^bb1(%0: i32):
    llvm.switch %0 : i32, ^bb2 [
      1: ^bb1(%arg1 : i32),
      -2: ^bb2
    ]
  ^bb2:
    llvm.switch %arg1 : i32, ^bb3 [
    ]
  ^bb3:
    llvm.br ^bb4
  ^bb4:
    llvm.unreachable
  }
}
