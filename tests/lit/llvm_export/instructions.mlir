// REQUIRES: codegen
// RUN: spv-opt %s --emit=llvm --target=x86_64-linux-gnu | FileCheck %s

// CHECK: target triple = "x86_64-unknown-linux-gnu"
// CHECK-DAG: @table = internal constant [2 x [2 x i16]] {{\[}}[2 x i16] [i16 1, i16 -2], [2 x i16] [i16 3, i16 4]], align 16
// CHECK-DAG: @text = private constant [3 x i8] c"a\00b"
// CHECK-DAG: @pair = global { i32, ptr } { i32 7, ptr @table }
// CHECK-DAG: @outside = external global i32
// CHECK-DAG: @blank = private global float undef
llvm.mlir.global internal constant @table(dense<[[1, -2], [3, 4]]> : tensor<2x2xi16>) {alignment = 16 : i64} : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global private constant @text("a\00b")
llvm.mlir.global external @outside() : i32
llvm.mlir.global private @blank() : f32
llvm.mlir.global external @pair() : !llvm.struct<(i32, ptr)> {
  %0 = llvm.mlir.poison : !llvm.struct<(i32, ptr)>
  %1 = llvm.mlir.constant(7 : i32) : i32
  %2 = llvm.mlir.addressof @table : !llvm.ptr
  %3 = llvm.insertvalue %1, %0[0] : !llvm.struct<(i32, ptr)>
  %4 = llvm.insertvalue %2, %3[1] : !llvm.struct<(i32, ptr)>
  llvm.return %4 : !llvm.struct<(i32, ptr)>
}

// CHECK-LABEL: define float @flags(
// CHECK: add nuw nsw i32
// CHECK: lshr exact i32
// CHECK: or disjoint i32
// CHECK: icmp ule i32
// CHECK: fmul nnan contract float %{{.*}}, 0x7FF8000020000000
// CHECK: fcmp uno float
// CHECK: call contract float @llvm.fma.f32(
// CHECK: call i32 @llvm.ctlz.i32(i32 %{{.*}}, i1 true)
llvm.func @flags(%i: i32, %x: f32) -> f32 {
  %0 = llvm.add %i, %i overflow<nsw, nuw> : i32
  %1 = llvm.lshr exact %0, %i : i32
  %2 = llvm.or disjoint %1, %i : i32
  %3 = llvm.icmp "ule" %2, %i : i32
  %nan = llvm.mlir.constant(0x7FC00001 : f32) : f32
  %4 = llvm.fmul %x, %nan {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %5 = llvm.fcmp "uno" %4, %x : f32
  %6 = llvm.intr.fma(%4, %x, %x) {fastmathFlags = #llvm.fastmath<contract>} : (f32, f32, f32) -> f32
  %7 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  llvm.return %6 : f32
}

// CHECK-LABEL: define void @memory(ptr noalias align 64 %0,
// CHECK: getelementptr inbounds { i32, [4 x float] }, ptr %0, i64 %1, i32 1, i32 2
// CHECK: load volatile float, ptr %{{.*}}, align 2
// CHECK: load i64, ptr %0, align 8, !invariant.load
// CHECK: store atomic i64 %1, ptr %0 release, align 8
// CHECK: atomicrmw fadd ptr %0, float %{{.*}} monotonic
// CHECK: cmpxchg weak ptr %0, i64 %1, i64 %1 acq_rel acquire
// CHECK: fence syncscope("singlethread") seq_cst
// CHECK: @llvm.masked.load.v4f32.p0({{ptr align 4 %0|ptr %0, i32 4}}, <4 x i1> %2, <4 x float> %3)
// CHECK: shufflevector <4 x float> %{{.*}}, <4 x float> %3, <4 x i32> <i32 7, i32 poison, i32 0, i32 1>
// CHECK: @llvm.masked.store.v4f32.p0(<4 x float> %{{.*}}, {{ptr align 16 %0|ptr %0, i32 16}}, <4 x i1> %2)
llvm.func @memory(%p: !llvm.ptr {llvm.noalias, llvm.align = 64 : i64}, %n: i64, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.getelementptr inbounds %p[%n, 1, 2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, array<4 x f32>)>
  %1 = llvm.load volatile %0 {alignment = 2 : i64} : !llvm.ptr -> f32
  %2 = llvm.load %p invariant : !llvm.ptr -> i64
  llvm.store %n, %p atomic release {alignment = 8 : i64} : i64, !llvm.ptr
  %3 = llvm.atomicrmw fadd %p, %1 monotonic : !llvm.ptr, f32
  %4 = llvm.cmpxchg weak %p, %n, %n acq_rel acquire : !llvm.ptr, i64
  llvm.fence syncscope("singlethread") seq_cst
  %5 = llvm.intr.masked.load %p, %mask, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  %6 = llvm.shufflevector %5, %v [7, -1, 0, 1] : vector<4xf32>
  llvm.intr.masked.store %6, %p, %mask {alignment = 16 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.return
}

// CHECK: declare spir_func i32 @reader(ptr) #[[READER:[0-9]+]]
// CHECK: attributes #[[READER]] = { cold convergent nounwind memory(argmem: read) "key"="value" }
llvm.func spir_funccc @reader(!llvm.ptr) -> i32 attributes {convergent, no_unwind, passthrough = ["cold", ["key", "value"]],
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>}
