module {
  llvm.func internal preserve_mostcc @weir.load.4(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr) attributes {no_inline, no_unwind} {
    %0 = llvm.mlir.constant(-1 : i64) : i64
    %1 = llvm.mlir.constant(4 : i64) : i64
    %2 = llvm.mlir.constant(8 : i64) : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.mlir.constant(256 : i64) : i64
    %5 = llvm.mlir.constant(0 : i8) : i8
    %6 = llvm.mlir.constant(512 : i64) : i64
    %7 = llvm.getelementptr %arg4[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    "llvm.intr.memset"(%7, %5, %4) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    %8 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
    llvm.br ^bb1(%arg3 : i64)
  ^bb1(%9: i64):  // 2 preds: ^bb0, ^bb4
    %10 = llvm.icmp "ne" %9, %3 : i64
    llvm.cond_br %10, ^bb2, ^bb5
  ^bb2:  // pred: ^bb1
    %11 = "llvm.intr.cttz"(%9) <{is_zero_poison = true}> : (i64) -> i64
    %12 = llvm.mul %11, %2 : i64
    %13 = llvm.getelementptr %arg4[%12] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %14 = llvm.load %13 {alignment = 1 : i64} : !llvm.ptr -> i64
    %15 = llvm.add %14, %arg1 : i64
    %16 = llvm.icmp "ult" %15, %arg2 : i64
    llvm.cond_br %16 weights([2000, 1]), ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    %17 = llvm.add %8, %15 : i64
    %18 = llvm.inttoptr %17 : i64 to !llvm.ptr
    %19 = llvm.getelementptr %arg4[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %20 = llvm.mul %11, %1 : i64
    %21 = llvm.getelementptr %19[%20] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %22 = llvm.load volatile %18 {alignment = 1 : i64} : !llvm.ptr -> i32
    llvm.store %22, %21 {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    %23 = llvm.add %9, %0 : i64
    %24 = llvm.and %9, %23 : i64
    llvm.br ^bb1(%24 : i64)
  ^bb5:  // pred: ^bb1
    llvm.return
  }
  llvm.func @main(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr {llvm.align = 64 : i64, llvm.noalias}, %arg3: i64, %arg4: i64) attributes {no_unwind, simt.interface = {entry = "main", resources = [{binding = 0 : i64, kind = "storage", set = 0 : i64, used = true, views = [{name = "", type = !spirv.struct<Terms, ("terms": !spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>}], written = false}, {binding = 1 : i64, kind = "storage", set = 0 : i64, used = true, views = [{name = "", type = !spirv.struct<Total, ("total": i32 [0]), Block>}], written = true}]}, simt.lanes = 8 : i64, simt.local_size = array<i32: 32, 1, 1>, simt.scratch_size = 1536 : i64} {
    %0 = llvm.load %arg1 : !llvm.ptr -> i32
    %1 = llvm.zext %0 : i32 to i64
    %2 = llvm.mlir.constant(1 : i64) : i64
    %3 = llvm.intr.umax(%1, %2) : (i64, i64) -> i64
    %4 = llvm.urem %arg3, %3 : i64
    %5 = llvm.trunc %4 : i64 to i32
    %6 = llvm.udiv %arg3, %3 : i64
    %7 = llvm.mlir.constant(4 : i64) : i64
    %8 = llvm.getelementptr %arg1[%7] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %9 = llvm.load %8 : !llvm.ptr -> i32
    %10 = llvm.zext %9 : i32 to i64
    %11 = llvm.mlir.constant(1 : i64) : i64
    %12 = llvm.intr.umax(%10, %11) : (i64, i64) -> i64
    %13 = llvm.urem %6, %12 : i64
    %14 = llvm.trunc %13 : i64 to i32
    %15 = llvm.udiv %6, %12 : i64
    %16 = llvm.mlir.constant(8 : i64) : i64
    %17 = llvm.getelementptr %arg1[%16] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %18 = llvm.load %17 : !llvm.ptr -> i32
    %19 = llvm.zext %18 : i32 to i64
    %20 = llvm.mlir.constant(1 : i64) : i64
    %21 = llvm.intr.umax(%19, %20) : (i64, i64) -> i64
    %22 = llvm.urem %15, %21 : i64
    %23 = llvm.trunc %22 : i64 to i32
    %24 = llvm.udiv %15, %21 : i64
    %25 = llvm.mlir.constant(16 : i64) : i64
    %26 = llvm.getelementptr %arg0[%25] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %27 = llvm.load %26 : !llvm.ptr -> !llvm.ptr
    %28 = llvm.mlir.constant(24 : i64) : i64
    %29 = llvm.getelementptr %arg0[%28] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %30 = llvm.load %29 : !llvm.ptr -> i64
    %31 = llvm.load %arg0 : !llvm.ptr -> !llvm.ptr
    %32 = llvm.mlir.constant(8 : i64) : i64
    %33 = llvm.getelementptr %arg0[%32] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %34 = llvm.load %33 : !llvm.ptr -> i64
    llvm.br ^bb1(%5, %14, %23, %arg3 : i32, i32, i32, i64)
  ^bb1(%35: i32, %36: i32, %37: i32, %38: i64):  // 2 preds: ^bb0, ^bb11
    %39 = llvm.icmp "ult" %38, %arg4 : i64
    llvm.cond_br %39, ^bb2, ^bb12
  ^bb2:  // pred: ^bb1
    llvm.br ^bb3
  ^bb3:  // pred: ^bb2
    %40 = llvm.mlir.constant(dense<[true, false, false, false, false, false, false, false]> : vector<8xi1>) : vector<8xi1>
    %41 = llvm.mlir.constant(dense<0> : vector<8xi32>) : vector<8xi32>
    %42 = llvm.mlir.constant(255 : i64) : i64
    %43 = llvm.mlir.constant(dense<[0, 4, 8, 12, 16, 20, 24, 28]> : vector<8xi64>) : vector<8xi64>
    %44 = llvm.mlir.constant(0 : i32) : i32
    %45 = llvm.mlir.constant(3 : i64) : i64
    %46 = llvm.mlir.constant(8589934564 : i64) : i64
    %47 = llvm.mlir.constant(31 : i64) : i64
    %48 = llvm.mlir.constant(8589934592 : i64) : i64
    %49 = llvm.mlir.constant(8 : i32) : i32
    %50 = llvm.mlir.constant(0 : i64) : i64
    %51 = llvm.mlir.constant(4 : i64) : i64
    %52 = llvm.mlir.constant(32 : i32) : i32
    %53 = llvm.mul %35, %52 : i32
    %54 = llvm.intr.umin(%34, %48) : (i64, i64) -> i64
    %55 = llvm.intr.usub.sat(%54, %47) : (i64, i64) -> i64
    %56 = llvm.intr.umin(%55, %46) : (i64, i64) -> i64
    %57 = llvm.add %56, %45 : i64
    %58 = llvm.udiv %57, %51 : i64
    %59 = llvm.trunc %58 : i64 to i32
    %60 = llvm.mlir.constant(0 : i32) : i32
    %61 = llvm.mlir.constant(2147483647 : i32) : i32
    llvm.br ^bb4(%60 : i32)
  ^bb4(%62: i32):  // 2 preds: ^bb3, ^bb9
    %63 = llvm.mul %62, %49 : i32
    %64 = llvm.add %53, %63 : i32
    %65 = llvm.sext %64 : i32 to i64
    %66 = llvm.mul %65, %51 : i64
    %67 = llvm.icmp "ult" %64, %59 : i32
    %68 = llvm.zext %64 : i32 to i64
    %69 = llvm.mul %68, %51 : i64
    %70 = llvm.getelementptr %31[%69] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.cond_br %67 weights([2000, 1]), ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %71 = llvm.load %70 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    llvm.br ^bb7(%71 : vector<8xi32>)
  ^bb6:  // pred: ^bb4
    %72 = llvm.mlir.poison : vector<8xi64>
    %73 = llvm.insertelement %66, %72[%44 : i32] : vector<8xi64>
    %74 = llvm.shufflevector %73, %72 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi64>
    %75 = llvm.add %74, %43 : vector<8xi64>
    llvm.store %75, %arg2 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %76 = llvm.intr.usub.sat(%54, %45) : (i64, i64) -> i64
    llvm.call preserve_mostcc @weir.load.4(%31, %50, %76, %42, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> ()
    %77 = llvm.mlir.constant(512 : i64) : i64
    %78 = llvm.getelementptr %arg2[%77] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %79 = llvm.load %78 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    llvm.br ^bb7(%79 : vector<8xi32>)
  ^bb7(%80: vector<8xi32>):  // 2 preds: ^bb5, ^bb6
    %81 = llvm.shufflevector %80, %80 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi32>
    %82 = llvm.add %80, %81 : vector<8xi32>
    %83 = llvm.shufflevector %82, %82 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi32>
    %84 = llvm.add %82, %83 : vector<8xi32>
    %85 = llvm.shufflevector %84, %84 [4, 5, 6, 7, 0, 1, 2, 3] : vector<8xi32>
    %86 = llvm.add %84, %85 : vector<8xi32>
    %87 = llvm.extractelement %86[%44 : i32] : vector<8xi32>
    %88 = llvm.mlir.poison : vector<8xi32>
    %89 = llvm.insertelement %87, %88[%44 : i32] : vector<8xi32>
    %90 = llvm.shufflevector %89, %88 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %91 = llvm.select %40, %90, %41 : vector<8xi1>, vector<8xi32>
    %92 = llvm.shufflevector %91, %91 [1, 0, 3, 2, 5, 4, 7, 6] : vector<8xi32>
    %93 = llvm.add %91, %92 : vector<8xi32>
    %94 = llvm.shufflevector %93, %93 [2, 3, 0, 1, 6, 7, 4, 5] : vector<8xi32>
    %95 = llvm.add %93, %94 : vector<8xi32>
    %96 = llvm.shufflevector %95, %95 [4, 5, 6, 7, 0, 1, 2, 3] : vector<8xi32>
    %97 = llvm.add %95, %96 : vector<8xi32>
    %98 = llvm.extractelement %97[%44 : i32] : vector<8xi32>
    %99 = llvm.intr.usub.sat(%30, %45) : (i64, i64) -> i64
    %100 = llvm.icmp "ugt" %99, %50 : i64
    llvm.cond_br %100 weights([2000, 1]), ^bb8, ^bb9
  ^bb8:  // pred: ^bb7
    %101 = llvm.atomicrmw add %27, %98 monotonic : !llvm.ptr, i32
    llvm.br ^bb9
  ^bb9:  // 2 preds: ^bb7, ^bb8
    %102 = llvm.mlir.constant(1 : i32) : i32
    %103 = llvm.add %62, %102 : i32
    %104 = llvm.mlir.constant(4 : i32) : i32
    %105 = llvm.icmp "ult" %103, %104 : i32
    llvm.cond_br %105, ^bb4(%103 : i32), ^bb10
  ^bb10:  // pred: ^bb9
    llvm.br ^bb11
  ^bb11:  // pred: ^bb10
    %106 = llvm.mlir.constant(1 : i32) : i32
    %107 = llvm.mlir.constant(0 : i32) : i32
    %108 = llvm.add %35, %106 : i32
    %109 = llvm.icmp "eq" %108, %0 : i32
    %110 = llvm.select %109, %107, %108 : i1, i32
    %111 = llvm.zext %109 : i1 to i32
    %112 = llvm.add %36, %111 : i32
    %113 = llvm.icmp "eq" %112, %9 : i32
    %114 = llvm.select %113, %107, %112 : i1, i32
    %115 = llvm.zext %113 : i1 to i32
    %116 = llvm.add %37, %115 : i32
    %117 = llvm.icmp "eq" %116, %18 : i32
    %118 = llvm.select %117, %107, %116 : i1, i32
    %119 = llvm.zext %117 : i1 to i32
    %120 = llvm.mlir.constant(1 : i64) : i64
    %121 = llvm.add %38, %120 : i64
    llvm.br ^bb1(%110, %114, %118, %121 : i32, i32, i32, i64)
  ^bb12:  // pred: ^bb1
    llvm.return
  }
}
