module {
  llvm.mlir.global private constant @weir.null_record("\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00")
  llvm.mlir.global private constant @weir.layout.4.4.0_512("\04\00\00\00\04\00\00\00\01\00\00\00\00\00\00\00\00\02\00\00")
  llvm.func internal preserve_allcc @weir.load.i32.i32(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr, %arg5: !llvm.ptr) attributes {no_inline, no_unwind} {
    %0 = llvm.mlir.constant(-1 : i64) : i64
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.mlir.constant(16 : i64) : i64
    %3 = llvm.mlir.constant(12 : i64) : i64
    %4 = llvm.mlir.constant(1 : i64) : i64
    %5 = llvm.mlir.constant(0 : i64) : i64
    %6 = llvm.mlir.constant(8 : i64) : i64
    %7 = llvm.mlir.constant(4 : i64) : i64
    %8 = llvm.load %arg4 {alignment = 1 : i64} : !llvm.ptr -> i32
    %9 = llvm.sext %8 : i32 to i64
    %10 = llvm.getelementptr %arg4[%7] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %11 = llvm.load %10 {alignment = 1 : i64} : !llvm.ptr -> i32
    %12 = llvm.sext %11 : i32 to i64
    %13 = llvm.getelementptr %arg4[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %14 = llvm.load %13 {alignment = 1 : i64} : !llvm.ptr -> i32
    %15 = llvm.sext %14 : i32 to i64
    llvm.br ^bb1(%5 : i64)
  ^bb1(%16: i64):  // 2 preds: ^bb0, ^bb7
    %17 = llvm.icmp "slt" %16, %15 : i64
    llvm.cond_br %17, ^bb2, ^bb8
  ^bb2:  // pred: ^bb1
    %18 = llvm.mul %16, %6 : i64
    %19 = llvm.getelementptr %arg4[%18] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %20 = llvm.getelementptr %19[%3] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %21 = llvm.load %20 {alignment = 1 : i64} : !llvm.ptr -> i32
    %22 = llvm.sext %21 : i32 to i64
    %23 = llvm.add %arg1, %22 : i64
    %24 = llvm.getelementptr %19[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %25 = llvm.load %24 {alignment = 1 : i64} : !llvm.ptr -> i32
    %26 = llvm.sext %25 : i32 to i64
    %27 = llvm.getelementptr %arg5[%26] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.br ^bb3(%arg3 : i64)
  ^bb3(%28: i64):  // 2 preds: ^bb2, ^bb6
    %29 = llvm.icmp "ne" %28, %5 : i64
    llvm.cond_br %29, ^bb4, ^bb7
  ^bb4:  // pred: ^bb3
    %30 = "llvm.intr.cttz"(%28) <{is_zero_poison = true}> : (i64) -> i64
    %31 = llvm.mul %30, %7 : i64
    %32 = llvm.getelementptr %arg5[%31] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %33 = llvm.load %32 {alignment = 1 : i64} : !llvm.ptr -> i32
    %34 = llvm.sext %33 : i32 to i64
    %35 = llvm.mul %30, %12 : i64
    %36 = llvm.getelementptr %27[%35] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %37 = llvm.mul %34, %9 : i64
    %38 = llvm.add %23, %37 : i64
    llvm.store %1, %36 {alignment = 1 : i64} : i32, !llvm.ptr
    %39 = llvm.icmp "ult" %38, %arg2 : i64
    llvm.cond_br %39 weights([2000, 1]), ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %40 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
    %41 = llvm.add %40, %38 : i64
    %42 = llvm.inttoptr %41 : i64 to !llvm.ptr
    %43 = llvm.load volatile %42 {alignment = 1 : i64} : !llvm.ptr -> i32
    llvm.store %43, %36 {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.br ^bb6
  ^bb6:  // 2 preds: ^bb4, ^bb5
    %44 = llvm.add %28, %0 : i64
    %45 = llvm.and %28, %44 : i64
    llvm.br ^bb3(%45 : i64)
  ^bb7:  // pred: ^bb3
    %46 = llvm.add %16, %4 : i64
    llvm.br ^bb1(%46 : i64)
  ^bb8:  // pred: ^bb1
    llvm.return
  }
  llvm.func internal preserve_allcc @weir.store.i32.i32(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr, %arg5: !llvm.ptr) attributes {no_inline, no_unwind} {
    %0 = llvm.mlir.constant(-1 : i64) : i64
    %1 = llvm.mlir.constant(16 : i64) : i64
    %2 = llvm.mlir.constant(12 : i64) : i64
    %3 = llvm.mlir.constant(1 : i64) : i64
    %4 = llvm.mlir.constant(0 : i64) : i64
    %5 = llvm.mlir.constant(8 : i64) : i64
    %6 = llvm.mlir.constant(4 : i64) : i64
    %7 = llvm.load %arg4 {alignment = 1 : i64} : !llvm.ptr -> i32
    %8 = llvm.sext %7 : i32 to i64
    %9 = llvm.getelementptr %arg4[%6] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %10 = llvm.load %9 {alignment = 1 : i64} : !llvm.ptr -> i32
    %11 = llvm.sext %10 : i32 to i64
    %12 = llvm.getelementptr %arg4[%5] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %13 = llvm.load %12 {alignment = 1 : i64} : !llvm.ptr -> i32
    %14 = llvm.sext %13 : i32 to i64
    llvm.br ^bb1(%4 : i64)
  ^bb1(%15: i64):  // 2 preds: ^bb0, ^bb7
    %16 = llvm.icmp "slt" %15, %14 : i64
    llvm.cond_br %16, ^bb2, ^bb8
  ^bb2:  // pred: ^bb1
    %17 = llvm.mul %15, %5 : i64
    %18 = llvm.getelementptr %arg4[%17] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %19 = llvm.getelementptr %18[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %20 = llvm.load %19 {alignment = 1 : i64} : !llvm.ptr -> i32
    %21 = llvm.sext %20 : i32 to i64
    %22 = llvm.add %arg1, %21 : i64
    %23 = llvm.getelementptr %18[%1] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %24 = llvm.load %23 {alignment = 1 : i64} : !llvm.ptr -> i32
    %25 = llvm.sext %24 : i32 to i64
    %26 = llvm.getelementptr %arg5[%25] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.br ^bb3(%arg3 : i64)
  ^bb3(%27: i64):  // 2 preds: ^bb2, ^bb6
    %28 = llvm.icmp "ne" %27, %4 : i64
    llvm.cond_br %28, ^bb4, ^bb7
  ^bb4:  // pred: ^bb3
    %29 = "llvm.intr.cttz"(%27) <{is_zero_poison = true}> : (i64) -> i64
    %30 = llvm.mul %29, %6 : i64
    %31 = llvm.getelementptr %arg5[%30] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %32 = llvm.load %31 {alignment = 1 : i64} : !llvm.ptr -> i32
    %33 = llvm.sext %32 : i32 to i64
    %34 = llvm.mul %29, %11 : i64
    %35 = llvm.getelementptr %26[%34] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %36 = llvm.mul %33, %8 : i64
    %37 = llvm.add %22, %36 : i64
    %38 = llvm.icmp "ult" %37, %arg2 : i64
    llvm.cond_br %38 weights([2000, 1]), ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %39 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
    %40 = llvm.add %39, %37 : i64
    %41 = llvm.inttoptr %40 : i64 to !llvm.ptr
    %42 = llvm.load %35 {alignment = 1 : i64} : !llvm.ptr -> i32
    llvm.store volatile %42, %41 {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.br ^bb6
  ^bb6:  // 2 preds: ^bb4, ^bb5
    %43 = llvm.add %27, %0 : i64
    %44 = llvm.and %27, %43 : i64
    llvm.br ^bb3(%44 : i64)
  ^bb7:  // pred: ^bb3
    %45 = llvm.add %15, %3 : i64
    llvm.br ^bb1(%45 : i64)
  ^bb8:  // pred: ^bb1
    llvm.return
  }
  llvm.func @main(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr {llvm.align = 64 : i64, llvm.noalias}, %arg3: i64, %arg4: i64) attributes {no_unwind, simt.interface = {entry = "main", resources = [{binding = 0 : i64, image_types = 2 : i64, kind = "storage_image", numeric_formats = 48 : i64, set = 0 : i64, state = "R32_UINT", used = true, views = [{name = "picture", type = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>}], written = true}]}, simt.joined_groups = 16 : i32, simt.lanes = 32 : i64, simt.local_size = array<i32: 1, 2, 1>, simt.scratch_size = 4608 : i64} {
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
    %25 = llvm.load %arg0 : !llvm.ptr -> !llvm.ptr
    %26 = llvm.mlir.constant(8 : i64) : i64
    %27 = llvm.getelementptr %arg0[%26] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %28 = llvm.load %27 : !llvm.ptr -> i64
    llvm.br ^bb1(%5, %14, %23, %arg3 : i32, i32, i32, i64)
  ^bb1(%29: i32, %30: i32, %31: i32, %32: i64):  // 2 preds: ^bb0, ^bb16
    %33 = llvm.icmp "ult" %32, %arg4 : i64
    llvm.cond_br %33, ^bb2, ^bb17
  ^bb2:  // pred: ^bb1
    %34 = llvm.sub %arg4, %32 : i64
    %35 = llvm.sub %0, %29 : i32
    %36 = llvm.mlir.constant(1 : i32) : i32
    %37 = llvm.intr.umax(%35, %36) : (i32, i32) -> i32
    %38 = llvm.mlir.constant(16 : i64) : i64
    %39 = llvm.intr.umin(%34, %38) : (i64, i64) -> i64
    %40 = llvm.trunc %39 : i64 to i32
    %41 = llvm.intr.umin(%40, %37) : (i32, i32) -> i32
    llvm.br ^bb3
  ^bb3:  // pred: ^bb2
    %42 = llvm.mlir.constant(24 : i64) : i64
    %43 = llvm.mlir.constant(16 : i64) : i64
    %44 = llvm.mlir.constant(8 : i64) : i64
    %45 = llvm.mlir.constant(-1 : i8) : i8
    %46 = llvm.mlir.constant(dense<2> : vector<8xi32>) : vector<8xi32>
    %47 = llvm.mlir.constant(32 : i64) : i64
    %48 = llvm.mlir.constant(4294967295 : i64) : i64
    %49 = llvm.mlir.constant(0 : i64) : i64
    %50 = llvm.mlir.constant(3 : i32) : i32
    %51 = llvm.mlir.constant(128 : i64) : i64
    %52 = llvm.mlir.constant(4 : i64) : i64
    %53 = llvm.mlir.constant(3 : i64) : i64
    %54 = llvm.mlir.constant(8589934532 : i64) : i64
    %55 = llvm.mlir.constant(63 : i64) : i64
    %56 = llvm.mlir.constant(8589934592 : i64) : i64
    %57 = llvm.mlir.constant(dense<-2147483648> : vector<8xi32>) : vector<8xi32>
    %58 = llvm.mlir.constant(15 : i32) : i32
    %59 = llvm.mlir.constant(2 : i32) : i32
    %60 = llvm.mlir.constant(336 : i64) : i64
    %61 = llvm.mlir.constant(104 : i64) : i64
    %62 = llvm.mlir.constant(108 : i64) : i64
    %63 = llvm.mlir.constant(144 : i64) : i64
    %64 = llvm.mlir.constant(148 : i64) : i64
    %65 = llvm.mlir.constant(-1 : i32) : i32
    %66 = llvm.mlir.constant(2147483647 : i32) : i32
    %67 = llvm.mlir.constant(80 : i64) : i64
    %68 = llvm.mlir.constant(88 : i64) : i64
    %69 = llvm.mlir.constant(0 : i8) : i8
    %70 = llvm.mlir.constant(dense<0> : vector<8xi32>) : vector<8xi32>
    %71 = llvm.mlir.constant(dense<[8, 9, 10, 11, 12, 13, 14, 15]> : vector<8xi32>) : vector<8xi32>
    %72 = llvm.mlir.constant(dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>) : vector<8xi32>
    %73 = llvm.mlir.constant(0 : i32) : i32
    %74 = llvm.mlir.constant(1 : i32) : i32
    %75 = llvm.mlir.poison : vector<8xi32>
    %76 = llvm.insertelement %41, %75[%73 : i32] : vector<8xi32>
    %77 = llvm.shufflevector %76, %75 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %78 = llvm.icmp "ugt" %77, %72 : vector<8xi32>
    %79 = llvm.sext %78 : vector<8xi1> to vector<8xi32>
    %80 = llvm.icmp "ugt" %77, %71 : vector<8xi32>
    %81 = llvm.sext %80 : vector<8xi1> to vector<8xi32>
    %82 = llvm.icmp "ugt" %77, %72 : vector<8xi32>
    %83 = llvm.sext %82 : vector<8xi1> to vector<8xi32>
    %84 = llvm.icmp "ugt" %77, %71 : vector<8xi32>
    %85 = llvm.sext %84 : vector<8xi1> to vector<8xi32>
    %86 = llvm.or %79, %81 : vector<8xi32>
    %87 = llvm.or %83, %85 : vector<8xi32>
    %88 = llvm.or %86, %87 : vector<8xi32>
    %89 = llvm.icmp "slt" %88, %70 : vector<8xi32>
    %90 = llvm.bitcast %89 : vector<8xi1> to i8
    %91 = llvm.icmp "ne" %90, %69 : i8
    %92 = llvm.mlir.constant(0 : i32) : i32
    %93 = llvm.mlir.constant(2147483647 : i32) : i32
    llvm.br ^bb4(%92 : i32)
  ^bb4(%94: i32):  // 2 preds: ^bb3, ^bb14
    llvm.cond_br %91, ^bb5, ^bb14
  ^bb5:  // pred: ^bb4
    %95 = llvm.mul %30, %59 : i32
    %96 = llvm.add %95, %74 : i32
    %97 = llvm.icmp "uge" %28, %60 : i64
    %98 = llvm.mlir.addressof @weir.null_record : !llvm.ptr
    %99 = llvm.select %97, %25, %98 : i1, !llvm.ptr
    %100 = llvm.getelementptr %99[%61] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %101 = llvm.load %100 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %102 = llvm.getelementptr %99[%62] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %103 = llvm.load %102 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %104 = llvm.getelementptr %99[%63] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %105 = llvm.load %104 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %106 = llvm.getelementptr %99[%64] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %107 = llvm.load %106 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %108 = llvm.add %103, %65 : i32
    %109 = llvm.intr.umin(%95, %108) : (i32, i32) -> i32
    %110 = llvm.intr.umin(%96, %108) : (i32, i32) -> i32
    %111 = llvm.sub %95, %109 : i32
    %112 = llvm.sub %96, %110 : i32
    %113 = llvm.intr.umin(%111, %74) : (i32, i32) -> i32
    %114 = llvm.intr.umin(%112, %74) : (i32, i32) -> i32
    %115 = llvm.add %113, %65 : i32
    %116 = llvm.add %114, %65 : i32
    %117 = llvm.and %101, %115 : i32
    %118 = llvm.and %101, %116 : i32
    %119 = llvm.mlir.poison : vector<8xi32>
    %120 = llvm.insertelement %29, %119[%73 : i32] : vector<8xi32>
    %121 = llvm.shufflevector %120, %119 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %122 = llvm.mlir.poison : vector<8xi32>
    %123 = llvm.insertelement %29, %122[%73 : i32] : vector<8xi32>
    %124 = llvm.shufflevector %123, %122 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %125 = llvm.add %121, %72 : vector<8xi32>
    %126 = llvm.add %121, %71 : vector<8xi32>
    %127 = llvm.add %124, %72 : vector<8xi32>
    %128 = llvm.add %124, %71 : vector<8xi32>
    %129 = llvm.mlir.poison : vector<8xi32>
    %130 = llvm.insertelement %117, %129[%73 : i32] : vector<8xi32>
    %131 = llvm.shufflevector %130, %129 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %132 = llvm.mlir.poison : vector<8xi32>
    %133 = llvm.insertelement %118, %132[%73 : i32] : vector<8xi32>
    %134 = llvm.shufflevector %133, %132 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %135 = llvm.icmp "ult" %125, %131 : vector<8xi32>
    %136 = llvm.icmp "ult" %126, %131 : vector<8xi32>
    %137 = llvm.icmp "ult" %127, %134 : vector<8xi32>
    %138 = llvm.icmp "ult" %128, %134 : vector<8xi32>
    %139 = llvm.mul %109, %107 : i32
    %140 = llvm.mul %110, %107 : i32
    %141 = llvm.add %105, %139 : i32
    %142 = llvm.add %105, %140 : i32
    %143 = llvm.and %141, %66 : i32
    %144 = llvm.and %142, %66 : i32
    %145 = llvm.intr.usub.sat(%117, %58) : (i32, i32) -> i32
    %146 = llvm.icmp "ult" %29, %145 : i32
    %147 = llvm.intr.usub.sat(%118, %58) : (i32, i32) -> i32
    %148 = llvm.icmp "ult" %29, %147 : i32
    %149 = llvm.and %146, %148 : i1
    %150 = llvm.mlir.poison : vector<8xi32>
    %151 = llvm.insertelement %29, %150[%73 : i32] : vector<8xi32>
    %152 = llvm.shufflevector %151, %150 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %153 = llvm.mlir.poison : vector<8xi32>
    %154 = llvm.insertelement %29, %153[%73 : i32] : vector<8xi32>
    %155 = llvm.shufflevector %154, %153 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %156 = llvm.add %152, %72 : vector<8xi32>
    %157 = llvm.add %152, %71 : vector<8xi32>
    %158 = llvm.add %155, %72 : vector<8xi32>
    %159 = llvm.add %155, %71 : vector<8xi32>
    %160 = llvm.select %135, %156, %57 : vector<8xi1>, vector<8xi32>
    %161 = llvm.select %136, %157, %57 : vector<8xi1>, vector<8xi32>
    %162 = llvm.select %137, %158, %57 : vector<8xi1>, vector<8xi32>
    %163 = llvm.select %138, %159, %57 : vector<8xi1>, vector<8xi32>
    %164 = llvm.add %143, %29 : i32
    %165 = llvm.add %144, %29 : i32
    %166 = llvm.mlir.poison : vector<8xi32>
    %167 = llvm.insertelement %143, %166[%73 : i32] : vector<8xi32>
    %168 = llvm.shufflevector %167, %166 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %169 = llvm.mlir.poison : vector<8xi32>
    %170 = llvm.insertelement %144, %169[%73 : i32] : vector<8xi32>
    %171 = llvm.shufflevector %170, %169 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %172 = llvm.add %168, %160 : vector<8xi32>
    %173 = llvm.add %168, %161 : vector<8xi32>
    %174 = llvm.add %171, %162 : vector<8xi32>
    %175 = llvm.add %171, %163 : vector<8xi32>
    %176 = llvm.getelementptr %99[%67] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %177 = llvm.load %176 invariant {alignment = 1 : i64} : !llvm.ptr -> !llvm.ptr
    %178 = llvm.getelementptr %99[%68] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %179 = llvm.load %178 invariant {alignment = 1 : i64} : !llvm.ptr -> i64
    %180 = llvm.intr.umin(%179, %56) : (i64, i64) -> i64
    %181 = llvm.intr.usub.sat(%180, %55) : (i64, i64) -> i64
    %182 = llvm.intr.umin(%181, %54) : (i64, i64) -> i64
    %183 = llvm.add %182, %53 : i64
    %184 = llvm.udiv %183, %52 : i64
    %185 = llvm.trunc %184 : i64 to i32
    %186 = llvm.icmp "ult" %164, %185 : i32
    %187 = llvm.and %149, %186 : i1
    %188 = llvm.zext %164 : i32 to i64
    %189 = llvm.mul %188, %52 : i64
    %190 = llvm.getelementptr %177[%189] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %191 = llvm.getelementptr %190[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%191, %73, %50, %74) : (!llvm.ptr, i32, i32, i32) -> ()
    %192 = llvm.intr.usub.sat(%180, %55) : (i64, i64) -> i64
    %193 = llvm.intr.umin(%192, %54) : (i64, i64) -> i64
    %194 = llvm.add %193, %53 : i64
    %195 = llvm.udiv %194, %52 : i64
    %196 = llvm.trunc %195 : i64 to i32
    %197 = llvm.icmp "ult" %165, %196 : i32
    %198 = llvm.and %149, %197 : i1
    %199 = llvm.zext %165 : i32 to i64
    %200 = llvm.mul %199, %52 : i64
    %201 = llvm.getelementptr %177[%200] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %202 = llvm.getelementptr %201[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%202, %73, %50, %74) : (!llvm.ptr, i32, i32, i32) -> ()
    %203 = llvm.and %187, %198 : i1
    llvm.cond_br %203 weights([2000, 1]), ^bb7(%190, %201 : !llvm.ptr, !llvm.ptr), ^bb6
  ^bb6:  // pred: ^bb5
    %204 = llvm.intr.usub.sat(%180, %53) : (i64, i64) -> i64
    llvm.store %172, %arg2 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %205 = llvm.mlir.constant(32 : i64) : i64
    %206 = llvm.getelementptr %arg2[%205] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %173, %206 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %207 = llvm.mlir.constant(64 : i64) : i64
    %208 = llvm.getelementptr %arg2[%207] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %174, %208 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %209 = llvm.mlir.constant(96 : i64) : i64
    %210 = llvm.getelementptr %arg2[%209] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %175, %210 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %211 = llvm.mlir.addressof @weir.layout.4.4.0_512 : !llvm.ptr
    llvm.call preserve_allcc @weir.load.i32.i32(%177, %49, %204, %48, %211, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %212 = llvm.mlir.constant(512 : i64) : i64
    %213 = llvm.getelementptr %arg2[%212] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %214 = llvm.mlir.constant(576 : i64) : i64
    %215 = llvm.getelementptr %arg2[%214] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.br ^bb7(%213, %215 : !llvm.ptr, !llvm.ptr)
  ^bb7(%216: !llvm.ptr, %217: !llvm.ptr):  // 2 preds: ^bb5, ^bb6
    %218 = llvm.load %216 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %219 = llvm.getelementptr %216[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %220 = llvm.load %219 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %221 = llvm.load %217 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %222 = llvm.getelementptr %217[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %223 = llvm.load %222 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %224 = llvm.mul %218, %46 : vector<8xi32>
    %225 = llvm.mul %220, %46 : vector<8xi32>
    %226 = llvm.mul %221, %46 : vector<8xi32>
    %227 = llvm.mul %223, %46 : vector<8xi32>
    %228 = llvm.intr.usub.sat(%180, %55) : (i64, i64) -> i64
    %229 = llvm.intr.umin(%228, %54) : (i64, i64) -> i64
    %230 = llvm.add %229, %53 : i64
    %231 = llvm.udiv %230, %52 : i64
    %232 = llvm.trunc %231 : i64 to i32
    %233 = llvm.icmp "ult" %164, %232 : i32
    %234 = llvm.and %149, %233 : i1
    %235 = llvm.zext %164 : i32 to i64
    %236 = llvm.mul %235, %52 : i64
    %237 = llvm.getelementptr %177[%236] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %238 = llvm.getelementptr %237[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%238, %74, %50, %74) : (!llvm.ptr, i32, i32, i32) -> ()
    %239 = llvm.intr.usub.sat(%180, %55) : (i64, i64) -> i64
    %240 = llvm.intr.umin(%239, %54) : (i64, i64) -> i64
    %241 = llvm.add %240, %53 : i64
    %242 = llvm.udiv %241, %52 : i64
    %243 = llvm.trunc %242 : i64 to i32
    %244 = llvm.icmp "ult" %165, %243 : i32
    %245 = llvm.and %149, %244 : i1
    %246 = llvm.zext %165 : i32 to i64
    %247 = llvm.mul %246, %52 : i64
    %248 = llvm.getelementptr %177[%247] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %249 = llvm.getelementptr %248[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%249, %74, %50, %74) : (!llvm.ptr, i32, i32, i32) -> ()
    %250 = llvm.and %234, %245 : i1
    llvm.cond_br %250 weights([2000, 1]), ^bb8, ^bb12
  ^bb8:  // pred: ^bb7
    %251 = llvm.and %79, %81 : vector<8xi32>
    %252 = llvm.and %83, %85 : vector<8xi32>
    %253 = llvm.and %251, %252 : vector<8xi32>
    %254 = llvm.icmp "slt" %253, %70 : vector<8xi32>
    %255 = llvm.bitcast %254 : vector<8xi1> to i8
    %256 = llvm.icmp "eq" %255, %45 : i8
    llvm.cond_br %256, ^bb9, ^bb10
  ^bb9:  // pred: ^bb8
    llvm.store %224, %237 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %257 = llvm.getelementptr %237[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %225, %257 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.store %226, %248 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %258 = llvm.getelementptr %248[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %227, %258 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.br ^bb11
  ^bb10:  // pred: ^bb8
    %259 = llvm.icmp "slt" %79, %70 : vector<8xi32>
    llvm.intr.masked.store %224, %237, %259 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %260 = llvm.getelementptr %237[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %261 = llvm.icmp "slt" %81, %70 : vector<8xi32>
    llvm.intr.masked.store %225, %260, %261 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %262 = llvm.icmp "slt" %83, %70 : vector<8xi32>
    llvm.intr.masked.store %226, %248, %262 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %263 = llvm.getelementptr %248[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %264 = llvm.icmp "slt" %85, %70 : vector<8xi32>
    llvm.intr.masked.store %227, %263, %264 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    llvm.br ^bb11
  ^bb11:  // 2 preds: ^bb9, ^bb10
    llvm.br ^bb13
  ^bb12:  // pred: ^bb7
    %265 = llvm.mlir.constant(512 : i64) : i64
    %266 = llvm.getelementptr %arg2[%265] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %224, %266 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %267 = llvm.mlir.constant(544 : i64) : i64
    %268 = llvm.getelementptr %arg2[%267] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %225, %268 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %269 = llvm.mlir.constant(576 : i64) : i64
    %270 = llvm.getelementptr %arg2[%269] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %226, %270 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %271 = llvm.mlir.constant(608 : i64) : i64
    %272 = llvm.getelementptr %arg2[%271] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %227, %272 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %273 = llvm.icmp "slt" %79, %70 : vector<8xi32>
    %274 = llvm.bitcast %273 : vector<8xi1> to i8
    %275 = llvm.zext %274 : i8 to i64
    %276 = llvm.icmp "slt" %81, %70 : vector<8xi32>
    %277 = llvm.bitcast %276 : vector<8xi1> to i8
    %278 = llvm.zext %277 : i8 to i64
    %279 = llvm.shl %278, %44 : i64
    %280 = llvm.icmp "slt" %83, %70 : vector<8xi32>
    %281 = llvm.bitcast %280 : vector<8xi1> to i8
    %282 = llvm.zext %281 : i8 to i64
    %283 = llvm.shl %282, %43 : i64
    %284 = llvm.icmp "slt" %85, %70 : vector<8xi32>
    %285 = llvm.bitcast %284 : vector<8xi1> to i8
    %286 = llvm.zext %285 : i8 to i64
    %287 = llvm.shl %286, %42 : i64
    %288 = llvm.or %275, %279 : i64
    %289 = llvm.or %283, %287 : i64
    %290 = llvm.or %288, %289 : i64
    %291 = llvm.intr.usub.sat(%180, %53) : (i64, i64) -> i64
    llvm.store %172, %arg2 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %292 = llvm.mlir.constant(32 : i64) : i64
    %293 = llvm.getelementptr %arg2[%292] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %173, %293 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %294 = llvm.mlir.constant(64 : i64) : i64
    %295 = llvm.getelementptr %arg2[%294] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %174, %295 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %296 = llvm.mlir.constant(96 : i64) : i64
    %297 = llvm.getelementptr %arg2[%296] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %175, %297 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %298 = llvm.mlir.addressof @weir.layout.4.4.0_512 : !llvm.ptr
    llvm.call preserve_allcc @weir.store.i32.i32(%177, %49, %291, %290, %298, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.br ^bb13
  ^bb13:  // 2 preds: ^bb11, ^bb12
    llvm.br ^bb14
  ^bb14:  // 2 preds: ^bb4, ^bb13
    %299 = llvm.mlir.constant(1 : i32) : i32
    %300 = llvm.add %94, %299 : i32
    %301 = llvm.mlir.constant(1 : i32) : i32
    %302 = llvm.icmp "ult" %300, %301 : i32
    llvm.cond_br %302, ^bb4(%300 : i32), ^bb15
  ^bb15:  // pred: ^bb14
    llvm.br ^bb16
  ^bb16:  // pred: ^bb15
    %303 = llvm.mlir.constant(0 : i32) : i32
    %304 = llvm.add %29, %41 : i32
    %305 = llvm.icmp "eq" %304, %0 : i32
    %306 = llvm.select %305, %303, %304 : i1, i32
    %307 = llvm.zext %305 : i1 to i32
    %308 = llvm.add %30, %307 : i32
    %309 = llvm.icmp "eq" %308, %9 : i32
    %310 = llvm.select %309, %303, %308 : i1, i32
    %311 = llvm.zext %309 : i1 to i32
    %312 = llvm.add %31, %311 : i32
    %313 = llvm.icmp "eq" %312, %18 : i32
    %314 = llvm.select %313, %303, %312 : i1, i32
    %315 = llvm.zext %313 : i1 to i32
    %316 = llvm.zext %41 : i32 to i64
    %317 = llvm.add %32, %316 : i64
    llvm.br ^bb1(%306, %310, %314, %317 : i32, i32, i32, i64)
  ^bb17:  // pred: ^bb1
    llvm.return
  }
}
