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
    %45 = llvm.mlir.constant(dense<0> : vector<8xi32>) : vector<8xi32>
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
    %58 = llvm.mlir.constant(2 : i32) : i32
    %59 = llvm.mlir.constant(336 : i64) : i64
    %60 = llvm.mlir.constant(104 : i64) : i64
    %61 = llvm.mlir.constant(108 : i64) : i64
    %62 = llvm.mlir.constant(144 : i64) : i64
    %63 = llvm.mlir.constant(148 : i64) : i64
    %64 = llvm.mlir.constant(-1 : i32) : i32
    %65 = llvm.mlir.constant(2147483647 : i32) : i32
    %66 = llvm.mlir.constant(80 : i64) : i64
    %67 = llvm.mlir.constant(88 : i64) : i64
    %68 = llvm.mlir.constant(15 : i32) : i32
    %69 = llvm.mlir.constant(dense<[8, 9, 10, 11, 12, 13, 14, 15]> : vector<8xi32>) : vector<8xi32>
    %70 = llvm.mlir.constant(dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>) : vector<8xi32>
    %71 = llvm.mlir.constant(0 : i32) : i32
    %72 = llvm.mlir.constant(1 : i32) : i32
    %73 = llvm.mlir.poison : vector<8xi32>
    %74 = llvm.insertelement %41, %73[%71 : i32] : vector<8xi32>
    %75 = llvm.shufflevector %74, %73 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %76 = llvm.icmp "ugt" %75, %70 : vector<8xi32>
    %77 = llvm.sext %76 : vector<8xi1> to vector<8xi32>
    %78 = llvm.icmp "ugt" %75, %69 : vector<8xi32>
    %79 = llvm.sext %78 : vector<8xi1> to vector<8xi32>
    %80 = llvm.icmp "ugt" %75, %70 : vector<8xi32>
    %81 = llvm.sext %80 : vector<8xi1> to vector<8xi32>
    %82 = llvm.icmp "ugt" %75, %69 : vector<8xi32>
    %83 = llvm.sext %82 : vector<8xi1> to vector<8xi32>
    %84 = llvm.icmp "ugt" %41, %68 : i32
    %85 = llvm.icmp "ugt" %41, %71 : i32
    %86 = llvm.icmp "ugt" %41, %68 : i32
    %87 = llvm.icmp "ugt" %41, %71 : i32
    %88 = llvm.and %84, %86 : i1
    %89 = llvm.or %85, %87 : i1
    %90 = llvm.mlir.constant(0 : i32) : i32
    %91 = llvm.mlir.constant(2147483647 : i32) : i32
    llvm.br ^bb4(%90 : i32)
  ^bb4(%92: i32):  // 2 preds: ^bb3, ^bb14
    llvm.cond_br %89, ^bb5, ^bb14
  ^bb5:  // pred: ^bb4
    %93 = llvm.mul %30, %58 : i32
    %94 = llvm.add %93, %72 : i32
    %95 = llvm.icmp "uge" %28, %59 : i64
    %96 = llvm.mlir.addressof @weir.null_record : !llvm.ptr
    %97 = llvm.select %95, %25, %96 : i1, !llvm.ptr
    %98 = llvm.getelementptr %97[%60] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %99 = llvm.load %98 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %100 = llvm.getelementptr %97[%61] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %101 = llvm.load %100 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %102 = llvm.getelementptr %97[%62] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %103 = llvm.load %102 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %104 = llvm.getelementptr %97[%63] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %105 = llvm.load %104 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %106 = llvm.add %101, %64 : i32
    %107 = llvm.intr.umin(%93, %106) : (i32, i32) -> i32
    %108 = llvm.intr.umin(%94, %106) : (i32, i32) -> i32
    %109 = llvm.sub %93, %107 : i32
    %110 = llvm.sub %94, %108 : i32
    %111 = llvm.intr.umin(%109, %72) : (i32, i32) -> i32
    %112 = llvm.intr.umin(%110, %72) : (i32, i32) -> i32
    %113 = llvm.add %111, %64 : i32
    %114 = llvm.add %112, %64 : i32
    %115 = llvm.and %99, %113 : i32
    %116 = llvm.and %99, %114 : i32
    %117 = llvm.mlir.poison : vector<8xi32>
    %118 = llvm.insertelement %29, %117[%71 : i32] : vector<8xi32>
    %119 = llvm.shufflevector %118, %117 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %120 = llvm.mlir.poison : vector<8xi32>
    %121 = llvm.insertelement %29, %120[%71 : i32] : vector<8xi32>
    %122 = llvm.shufflevector %121, %120 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %123 = llvm.add %119, %70 : vector<8xi32>
    %124 = llvm.add %119, %69 : vector<8xi32>
    %125 = llvm.add %122, %70 : vector<8xi32>
    %126 = llvm.add %122, %69 : vector<8xi32>
    %127 = llvm.mlir.poison : vector<8xi32>
    %128 = llvm.insertelement %115, %127[%71 : i32] : vector<8xi32>
    %129 = llvm.shufflevector %128, %127 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %130 = llvm.mlir.poison : vector<8xi32>
    %131 = llvm.insertelement %116, %130[%71 : i32] : vector<8xi32>
    %132 = llvm.shufflevector %131, %130 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %133 = llvm.icmp "ult" %123, %129 : vector<8xi32>
    %134 = llvm.icmp "ult" %124, %129 : vector<8xi32>
    %135 = llvm.icmp "ult" %125, %132 : vector<8xi32>
    %136 = llvm.icmp "ult" %126, %132 : vector<8xi32>
    %137 = llvm.mul %107, %105 : i32
    %138 = llvm.mul %108, %105 : i32
    %139 = llvm.add %103, %137 : i32
    %140 = llvm.add %103, %138 : i32
    %141 = llvm.and %139, %65 : i32
    %142 = llvm.and %140, %65 : i32
    %143 = llvm.intr.usub.sat(%115, %68) : (i32, i32) -> i32
    %144 = llvm.icmp "ult" %29, %143 : i32
    %145 = llvm.intr.usub.sat(%116, %68) : (i32, i32) -> i32
    %146 = llvm.icmp "ult" %29, %145 : i32
    %147 = llvm.and %144, %146 : i1
    %148 = llvm.mlir.poison : vector<8xi32>
    %149 = llvm.insertelement %29, %148[%71 : i32] : vector<8xi32>
    %150 = llvm.shufflevector %149, %148 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %151 = llvm.mlir.poison : vector<8xi32>
    %152 = llvm.insertelement %29, %151[%71 : i32] : vector<8xi32>
    %153 = llvm.shufflevector %152, %151 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %154 = llvm.add %150, %70 : vector<8xi32>
    %155 = llvm.add %150, %69 : vector<8xi32>
    %156 = llvm.add %153, %70 : vector<8xi32>
    %157 = llvm.add %153, %69 : vector<8xi32>
    %158 = llvm.select %133, %154, %57 : vector<8xi1>, vector<8xi32>
    %159 = llvm.select %134, %155, %57 : vector<8xi1>, vector<8xi32>
    %160 = llvm.select %135, %156, %57 : vector<8xi1>, vector<8xi32>
    %161 = llvm.select %136, %157, %57 : vector<8xi1>, vector<8xi32>
    %162 = llvm.add %141, %29 : i32
    %163 = llvm.add %142, %29 : i32
    %164 = llvm.mlir.poison : vector<8xi32>
    %165 = llvm.insertelement %141, %164[%71 : i32] : vector<8xi32>
    %166 = llvm.shufflevector %165, %164 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %167 = llvm.mlir.poison : vector<8xi32>
    %168 = llvm.insertelement %142, %167[%71 : i32] : vector<8xi32>
    %169 = llvm.shufflevector %168, %167 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %170 = llvm.add %166, %158 : vector<8xi32>
    %171 = llvm.add %166, %159 : vector<8xi32>
    %172 = llvm.add %169, %160 : vector<8xi32>
    %173 = llvm.add %169, %161 : vector<8xi32>
    %174 = llvm.getelementptr %97[%66] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %175 = llvm.load %174 invariant {alignment = 1 : i64} : !llvm.ptr -> !llvm.ptr
    %176 = llvm.getelementptr %97[%67] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %177 = llvm.load %176 invariant {alignment = 1 : i64} : !llvm.ptr -> i64
    %178 = llvm.intr.umin(%177, %56) : (i64, i64) -> i64
    %179 = llvm.intr.usub.sat(%178, %55) : (i64, i64) -> i64
    %180 = llvm.intr.umin(%179, %54) : (i64, i64) -> i64
    %181 = llvm.add %180, %53 : i64
    %182 = llvm.udiv %181, %52 : i64
    %183 = llvm.trunc %182 : i64 to i32
    %184 = llvm.icmp "ult" %162, %183 : i32
    %185 = llvm.and %147, %184 : i1
    %186 = llvm.zext %162 : i32 to i64
    %187 = llvm.mul %186, %52 : i64
    %188 = llvm.getelementptr %175[%187] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %189 = llvm.getelementptr %188[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%189, %71, %50, %72) : (!llvm.ptr, i32, i32, i32) -> ()
    %190 = llvm.intr.usub.sat(%178, %55) : (i64, i64) -> i64
    %191 = llvm.intr.umin(%190, %54) : (i64, i64) -> i64
    %192 = llvm.add %191, %53 : i64
    %193 = llvm.udiv %192, %52 : i64
    %194 = llvm.trunc %193 : i64 to i32
    %195 = llvm.icmp "ult" %163, %194 : i32
    %196 = llvm.and %147, %195 : i1
    %197 = llvm.zext %163 : i32 to i64
    %198 = llvm.mul %197, %52 : i64
    %199 = llvm.getelementptr %175[%198] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %200 = llvm.getelementptr %199[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%200, %71, %50, %72) : (!llvm.ptr, i32, i32, i32) -> ()
    %201 = llvm.and %185, %196 : i1
    llvm.cond_br %201 weights([2000, 1]), ^bb7(%188, %199 : !llvm.ptr, !llvm.ptr), ^bb6
  ^bb6:  // pred: ^bb5
    %202 = llvm.intr.usub.sat(%178, %53) : (i64, i64) -> i64
    llvm.store %170, %arg2 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %203 = llvm.mlir.constant(32 : i64) : i64
    %204 = llvm.getelementptr %arg2[%203] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %171, %204 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %205 = llvm.mlir.constant(64 : i64) : i64
    %206 = llvm.getelementptr %arg2[%205] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %172, %206 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %207 = llvm.mlir.constant(96 : i64) : i64
    %208 = llvm.getelementptr %arg2[%207] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %173, %208 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %209 = llvm.mlir.addressof @weir.layout.4.4.0_512 : !llvm.ptr
    llvm.call preserve_allcc @weir.load.i32.i32(%175, %49, %202, %48, %209, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    %210 = llvm.mlir.constant(512 : i64) : i64
    %211 = llvm.getelementptr %arg2[%210] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %212 = llvm.mlir.constant(576 : i64) : i64
    %213 = llvm.getelementptr %arg2[%212] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.br ^bb7(%211, %213 : !llvm.ptr, !llvm.ptr)
  ^bb7(%214: !llvm.ptr, %215: !llvm.ptr):  // 2 preds: ^bb5, ^bb6
    %216 = llvm.load %214 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %217 = llvm.getelementptr %214[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %218 = llvm.load %217 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %219 = llvm.load %215 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %220 = llvm.getelementptr %215[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %221 = llvm.load %220 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %222 = llvm.mul %216, %46 : vector<8xi32>
    %223 = llvm.mul %218, %46 : vector<8xi32>
    %224 = llvm.mul %219, %46 : vector<8xi32>
    %225 = llvm.mul %221, %46 : vector<8xi32>
    %226 = llvm.intr.usub.sat(%178, %55) : (i64, i64) -> i64
    %227 = llvm.intr.umin(%226, %54) : (i64, i64) -> i64
    %228 = llvm.add %227, %53 : i64
    %229 = llvm.udiv %228, %52 : i64
    %230 = llvm.trunc %229 : i64 to i32
    %231 = llvm.icmp "ult" %162, %230 : i32
    %232 = llvm.and %147, %231 : i1
    %233 = llvm.zext %162 : i32 to i64
    %234 = llvm.mul %233, %52 : i64
    %235 = llvm.getelementptr %175[%234] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %236 = llvm.getelementptr %235[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%236, %72, %50, %72) : (!llvm.ptr, i32, i32, i32) -> ()
    %237 = llvm.intr.usub.sat(%178, %55) : (i64, i64) -> i64
    %238 = llvm.intr.umin(%237, %54) : (i64, i64) -> i64
    %239 = llvm.add %238, %53 : i64
    %240 = llvm.udiv %239, %52 : i64
    %241 = llvm.trunc %240 : i64 to i32
    %242 = llvm.icmp "ult" %163, %241 : i32
    %243 = llvm.and %147, %242 : i1
    %244 = llvm.zext %163 : i32 to i64
    %245 = llvm.mul %244, %52 : i64
    %246 = llvm.getelementptr %175[%245] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %247 = llvm.getelementptr %246[%51] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%247, %72, %50, %72) : (!llvm.ptr, i32, i32, i32) -> ()
    %248 = llvm.and %232, %243 : i1
    llvm.cond_br %248 weights([2000, 1]), ^bb8, ^bb12
  ^bb8:  // pred: ^bb7
    llvm.cond_br %88, ^bb9, ^bb10
  ^bb9:  // pred: ^bb8
    llvm.store %222, %235 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %249 = llvm.getelementptr %235[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %223, %249 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.store %224, %246 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %250 = llvm.getelementptr %246[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %225, %250 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.br ^bb11
  ^bb10:  // pred: ^bb8
    %251 = llvm.icmp "slt" %77, %45 : vector<8xi32>
    llvm.intr.masked.store %222, %235, %251 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %252 = llvm.getelementptr %235[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %253 = llvm.icmp "slt" %79, %45 : vector<8xi32>
    llvm.intr.masked.store %223, %252, %253 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %254 = llvm.icmp "slt" %81, %45 : vector<8xi32>
    llvm.intr.masked.store %224, %246, %254 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %255 = llvm.getelementptr %246[%47] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %256 = llvm.icmp "slt" %83, %45 : vector<8xi32>
    llvm.intr.masked.store %225, %255, %256 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    llvm.br ^bb11
  ^bb11:  // 2 preds: ^bb9, ^bb10
    llvm.br ^bb13
  ^bb12:  // pred: ^bb7
    %257 = llvm.mlir.constant(512 : i64) : i64
    %258 = llvm.getelementptr %arg2[%257] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %222, %258 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %259 = llvm.mlir.constant(544 : i64) : i64
    %260 = llvm.getelementptr %arg2[%259] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %223, %260 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %261 = llvm.mlir.constant(576 : i64) : i64
    %262 = llvm.getelementptr %arg2[%261] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %224, %262 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %263 = llvm.mlir.constant(608 : i64) : i64
    %264 = llvm.getelementptr %arg2[%263] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %225, %264 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %265 = llvm.icmp "slt" %77, %45 : vector<8xi32>
    %266 = llvm.bitcast %265 : vector<8xi1> to i8
    %267 = llvm.zext %266 : i8 to i64
    %268 = llvm.icmp "slt" %79, %45 : vector<8xi32>
    %269 = llvm.bitcast %268 : vector<8xi1> to i8
    %270 = llvm.zext %269 : i8 to i64
    %271 = llvm.shl %270, %44 : i64
    %272 = llvm.icmp "slt" %81, %45 : vector<8xi32>
    %273 = llvm.bitcast %272 : vector<8xi1> to i8
    %274 = llvm.zext %273 : i8 to i64
    %275 = llvm.shl %274, %43 : i64
    %276 = llvm.icmp "slt" %83, %45 : vector<8xi32>
    %277 = llvm.bitcast %276 : vector<8xi1> to i8
    %278 = llvm.zext %277 : i8 to i64
    %279 = llvm.shl %278, %42 : i64
    %280 = llvm.or %267, %271 : i64
    %281 = llvm.or %275, %279 : i64
    %282 = llvm.or %280, %281 : i64
    %283 = llvm.intr.usub.sat(%178, %53) : (i64, i64) -> i64
    llvm.store %170, %arg2 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %284 = llvm.mlir.constant(32 : i64) : i64
    %285 = llvm.getelementptr %arg2[%284] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %171, %285 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %286 = llvm.mlir.constant(64 : i64) : i64
    %287 = llvm.getelementptr %arg2[%286] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %172, %287 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %288 = llvm.mlir.constant(96 : i64) : i64
    %289 = llvm.getelementptr %arg2[%288] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %173, %289 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %290 = llvm.mlir.addressof @weir.layout.4.4.0_512 : !llvm.ptr
    llvm.call preserve_allcc @weir.store.i32.i32(%175, %49, %283, %282, %290, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr) -> ()
    llvm.br ^bb13
  ^bb13:  // 2 preds: ^bb11, ^bb12
    llvm.br ^bb14
  ^bb14:  // 2 preds: ^bb4, ^bb13
    %291 = llvm.mlir.constant(1 : i32) : i32
    %292 = llvm.add %92, %291 : i32
    %293 = llvm.mlir.constant(1 : i32) : i32
    %294 = llvm.icmp "ult" %292, %293 : i32
    llvm.cond_br %294, ^bb4(%292 : i32), ^bb15
  ^bb15:  // pred: ^bb14
    llvm.br ^bb16
  ^bb16:  // pred: ^bb15
    %295 = llvm.mlir.constant(0 : i32) : i32
    %296 = llvm.add %29, %41 : i32
    %297 = llvm.icmp "eq" %296, %0 : i32
    %298 = llvm.select %297, %295, %296 : i1, i32
    %299 = llvm.zext %297 : i1 to i32
    %300 = llvm.add %30, %299 : i32
    %301 = llvm.icmp "eq" %300, %9 : i32
    %302 = llvm.select %301, %295, %300 : i1, i32
    %303 = llvm.zext %301 : i1 to i32
    %304 = llvm.add %31, %303 : i32
    %305 = llvm.icmp "eq" %304, %18 : i32
    %306 = llvm.select %305, %295, %304 : i1, i32
    %307 = llvm.zext %305 : i1 to i32
    %308 = llvm.zext %41 : i32 to i64
    %309 = llvm.add %32, %308 : i64
    llvm.br ^bb1(%298, %302, %306, %309 : i32, i32, i32, i64)
  ^bb17:  // pred: ^bb1
    llvm.return
  }
}
