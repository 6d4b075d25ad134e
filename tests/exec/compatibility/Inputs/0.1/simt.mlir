module {
  simt.kernel @main local_size [32, 1, 1] interface {entry = "main", resources = [{binding = 0 : i64, kind = "storage", set = 0 : i64, used = true, views = [{name = "", type = !spirv.struct<Terms, ("terms": !spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>}], written = false}, {binding = 1 : i64, kind = "storage", set = 0 : i64, used = true, views = [{name = "", type = !spirv.struct<Total, ("total": i32 [0]), Block>}], written = true}]} {
    %0:2 = simt.resource 1
    %1:2 = simt.resource 0
    %2 = simt.group_id 0
    %3 = llvm.mlir.constant(32 : i32) : i32
    %4 = llvm.mul %2, %3 : i32
    %5 = simt.local_id 0
    %6 = llvm.add %4, %5 : i32
    %7 = simt.group_id 1
    %8 = llvm.mlir.constant(1 : i32) : i32
    %9 = llvm.mul %7, %8 : i32
    %10 = llvm.mlir.constant(0 : i32) : i32
    %11 = llvm.add %9, %10 : i32
    %12 = simt.group_id 2
    %13 = llvm.mlir.constant(1 : i32) : i32
    %14 = llvm.mul %12, %13 : i32
    %15 = llvm.mlir.constant(0 : i32) : i32
    %16 = llvm.add %14, %15 : i32
    %17 = llvm.mlir.poison : vector<3xi32>
    %18 = llvm.mlir.constant(0 : i32) : i32
    %19 = llvm.insertelement %6, %17[%18 : i32] : vector<3xi32>
    %20 = llvm.mlir.constant(1 : i32) : i32
    %21 = llvm.insertelement %11, %19[%20 : i32] : vector<3xi32>
    %22 = llvm.mlir.constant(2 : i32) : i32
    %23 = llvm.insertelement %16, %21[%22 : i32] : vector<3xi32>
    %24 = llvm.mlir.constant(0 : i32) : i32
    %25 = llvm.mlir.constant(0 : i64) : i64
    %26 = llvm.mlir.constant(0 : i32) : i32
    %27 = llvm.mlir.constant(0 : i64) : i64
    %28 = llvm.extractelement %23[%24 : i32] : vector<3xi32>
    %29 = llvm.sext %28 : i32 to i64
    %30 = llvm.mlir.constant(4 : i64) : i64
    %31 = llvm.mul %29, %30 : i64
    %32 = llvm.mlir.constant(0 : i64) : i64
    %33 = llvm.add %31, %32 : i64
    %34 = simt.load %1#0[%31 of %1#1] : i32
    %35 = simt.reduce <add> %34 scan <none> cluster 8 : i32
    %36 = simt.local_index
    %37 = llvm.mlir.constant(7 : i32) : i32
    %38 = llvm.and %36, %37 : i32
    %39 = simt.broadcast_first %38 : i32
    %40 = llvm.icmp "eq" %38, %39 : i32
    llvm.cond_br %40, ^bb1, ^bb2 refs[merge: ^bb2]
  ^bb1:  // pred: ^bb0
    %41 = llvm.mlir.constant(0 : i64) : i64
    %42 = llvm.mlir.constant(0 : i64) : i64
    %43 = simt.atomic <add> %35, %0#0[%42 of %0#1] {relaxed} : i32
    llvm.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    simt.return
  }
}
