module {
  llvm.mlir.global private constant @weir.null_record("\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00")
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
  llvm.func internal preserve_mostcc @weir.store.4(%arg0: !llvm.ptr, %arg1: i64, %arg2: i64, %arg3: i64, %arg4: !llvm.ptr) attributes {no_inline, no_unwind} {
    %0 = llvm.mlir.constant(-1 : i64) : i64
    %1 = llvm.mlir.constant(4 : i64) : i64
    %2 = llvm.mlir.constant(512 : i64) : i64
    %3 = llvm.mlir.constant(8 : i64) : i64
    %4 = llvm.mlir.constant(0 : i64) : i64
    %5 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
    llvm.br ^bb1(%arg3 : i64)
  ^bb1(%6: i64):  // 2 preds: ^bb0, ^bb4
    %7 = llvm.icmp "ne" %6, %4 : i64
    llvm.cond_br %7, ^bb2, ^bb5
  ^bb2:  // pred: ^bb1
    %8 = "llvm.intr.cttz"(%6) <{is_zero_poison = true}> : (i64) -> i64
    %9 = llvm.mul %8, %3 : i64
    %10 = llvm.getelementptr %arg4[%9] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %11 = llvm.load %10 {alignment = 1 : i64} : !llvm.ptr -> i64
    %12 = llvm.add %11, %arg1 : i64
    %13 = llvm.icmp "ult" %12, %arg2 : i64
    llvm.cond_br %13 weights([2000, 1]), ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    %14 = llvm.add %5, %12 : i64
    %15 = llvm.inttoptr %14 : i64 to !llvm.ptr
    %16 = llvm.getelementptr %arg4[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %17 = llvm.mul %8, %1 : i64
    %18 = llvm.getelementptr %16[%17] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %19 = llvm.load %18 {alignment = 1 : i64} : !llvm.ptr -> i32
    llvm.store volatile %19, %15 {alignment = 1 : i64} : i32, !llvm.ptr
    llvm.br ^bb4
  ^bb4:  // 2 preds: ^bb2, ^bb3
    %20 = llvm.add %6, %0 : i64
    %21 = llvm.and %6, %20 : i64
    llvm.br ^bb1(%21 : i64)
  ^bb5:  // pred: ^bb1
    llvm.return
  }
  llvm.func @main(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: !llvm.ptr {llvm.align = 64 : i64, llvm.noalias}, %arg3: i64, %arg4: i64) attributes {no_unwind, simt.interface = {entry = "main", resources = [{binding = 0 : i64, image_types = 2 : i64, kind = "storage_image", numeric_formats = 48 : i64, set = 0 : i64, state = "R32_UINT", used = true, views = [{name = "picture", type = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>}], written = true}]}, simt.joined_groups = 16 : i32, simt.lanes = 32 : i64, simt.local_size = array<i32: 1, 2, 1>, simt.scratch_size = 1536 : i64} {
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
  ^bb1(%29: i32, %30: i32, %31: i32, %32: i64):  // 2 preds: ^bb0, ^bb17
    %33 = llvm.icmp "ult" %32, %arg4 : i64
    llvm.cond_br %33, ^bb2, ^bb18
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
    %42 = llvm.mlir.constant(-1 : i8) : i8
    %43 = llvm.mlir.constant(dense<2> : vector<8xi32>) : vector<8xi32>
    %44 = llvm.mlir.constant(0 : i64) : i64
    %45 = llvm.mlir.constant(24 : i64) : i64
    %46 = llvm.mlir.constant(16 : i64) : i64
    %47 = llvm.mlir.constant(8 : i64) : i64
    %48 = llvm.mlir.constant(32 : i64) : i64
    %49 = llvm.mlir.constant(3 : i32) : i32
    %50 = llvm.mlir.constant(128 : i64) : i64
    %51 = llvm.mlir.constant(4 : i64) : i64
    %52 = llvm.mlir.constant(3 : i64) : i64
    %53 = llvm.mlir.constant(8589934532 : i64) : i64
    %54 = llvm.mlir.constant(63 : i64) : i64
    %55 = llvm.mlir.constant(8589934592 : i64) : i64
    %56 = llvm.mlir.constant(dense<4> : vector<8xi64>) : vector<8xi64>
    %57 = llvm.mlir.constant(dense<31> : vector<8xi32>) : vector<8xi32>
    %58 = llvm.mlir.constant(dense<1> : vector<8xi32>) : vector<8xi32>
    %59 = llvm.mlir.constant(15 : i32) : i32
    %60 = llvm.mlir.constant(-16 : i32) : i32
    %61 = llvm.mlir.constant(2 : i32) : i32
    %62 = llvm.mlir.constant(336 : i64) : i64
    %63 = llvm.mlir.constant(104 : i64) : i64
    %64 = llvm.mlir.constant(108 : i64) : i64
    %65 = llvm.mlir.constant(144 : i64) : i64
    %66 = llvm.mlir.constant(148 : i64) : i64
    %67 = llvm.mlir.constant(-1 : i32) : i32
    %68 = llvm.mlir.constant(31 : i32) : i32
    %69 = llvm.mlir.constant(80 : i64) : i64
    %70 = llvm.mlir.constant(88 : i64) : i64
    %71 = llvm.mlir.constant(0 : i8) : i8
    %72 = llvm.mlir.constant(dense<0> : vector<8xi32>) : vector<8xi32>
    %73 = llvm.mlir.constant(dense<[8, 9, 10, 11, 12, 13, 14, 15]> : vector<8xi32>) : vector<8xi32>
    %74 = llvm.mlir.constant(dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi32>) : vector<8xi32>
    %75 = llvm.mlir.constant(0 : i32) : i32
    %76 = llvm.mlir.constant(1 : i32) : i32
    %77 = llvm.mlir.poison : vector<8xi32>
    %78 = llvm.insertelement %41, %77[%75 : i32] : vector<8xi32>
    %79 = llvm.shufflevector %78, %77 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %80 = llvm.icmp "ugt" %79, %74 : vector<8xi32>
    %81 = llvm.sext %80 : vector<8xi1> to vector<8xi32>
    %82 = llvm.icmp "ugt" %79, %73 : vector<8xi32>
    %83 = llvm.sext %82 : vector<8xi1> to vector<8xi32>
    %84 = llvm.icmp "ugt" %79, %74 : vector<8xi32>
    %85 = llvm.sext %84 : vector<8xi1> to vector<8xi32>
    %86 = llvm.icmp "ugt" %79, %73 : vector<8xi32>
    %87 = llvm.sext %86 : vector<8xi1> to vector<8xi32>
    %88 = llvm.or %81, %83 : vector<8xi32>
    %89 = llvm.or %85, %87 : vector<8xi32>
    %90 = llvm.or %88, %89 : vector<8xi32>
    %91 = llvm.icmp "slt" %90, %72 : vector<8xi32>
    %92 = llvm.bitcast %91 : vector<8xi1> to i8
    %93 = llvm.icmp "ne" %92, %71 : i8
    %94 = llvm.mlir.constant(0 : i32) : i32
    %95 = llvm.mlir.constant(2147483647 : i32) : i32
    llvm.br ^bb4(%94 : i32)
  ^bb4(%96: i32):  // 2 preds: ^bb3, ^bb15
    llvm.cond_br %93, ^bb5, ^bb15
  ^bb5:  // pred: ^bb4
    %97 = llvm.mul %30, %61 : i32
    %98 = llvm.add %97, %76 : i32
    %99 = llvm.icmp "uge" %28, %62 : i64
    %100 = llvm.mlir.addressof @weir.null_record : !llvm.ptr
    %101 = llvm.select %99, %25, %100 : i1, !llvm.ptr
    %102 = llvm.getelementptr %101[%63] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %103 = llvm.load %102 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %104 = llvm.getelementptr %101[%64] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %105 = llvm.load %104 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %106 = llvm.getelementptr %101[%65] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %107 = llvm.load %106 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %108 = llvm.getelementptr %101[%66] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %109 = llvm.load %108 invariant {alignment = 1 : i64} : !llvm.ptr -> i32
    %110 = llvm.add %103, %67 : i32
    %111 = llvm.icmp "ule" %29, %60 : i32
    %112 = llvm.add %29, %59 : i32
    %113 = llvm.icmp "ule" %112, %110 : i32
    %114 = llvm.and %111, %113 : i1
    %115 = llvm.icmp "ule" %29, %60 : i32
    %116 = llvm.add %29, %59 : i32
    %117 = llvm.icmp "ule" %116, %110 : i32
    %118 = llvm.and %115, %117 : i1
    %119 = llvm.and %114, %118 : i1
    %120 = llvm.mlir.poison : vector<8xi32>
    %121 = llvm.insertelement %29, %120[%75 : i32] : vector<8xi32>
    %122 = llvm.shufflevector %121, %120 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %123 = llvm.mlir.poison : vector<8xi32>
    %124 = llvm.insertelement %29, %123[%75 : i32] : vector<8xi32>
    %125 = llvm.shufflevector %124, %123 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %126 = llvm.add %122, %74 : vector<8xi32>
    %127 = llvm.add %122, %73 : vector<8xi32>
    %128 = llvm.add %125, %74 : vector<8xi32>
    %129 = llvm.add %125, %73 : vector<8xi32>
    %130 = llvm.mlir.poison : vector<8xi32>
    %131 = llvm.insertelement %110, %130[%75 : i32] : vector<8xi32>
    %132 = llvm.shufflevector %131, %130 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %133 = llvm.intr.umin(%126, %132) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %134 = llvm.intr.umin(%127, %132) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %135 = llvm.intr.umin(%128, %132) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %136 = llvm.intr.umin(%129, %132) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %137 = llvm.mlir.poison : vector<8xi32>
    %138 = llvm.insertelement %29, %137[%75 : i32] : vector<8xi32>
    %139 = llvm.shufflevector %138, %137 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %140 = llvm.mlir.poison : vector<8xi32>
    %141 = llvm.insertelement %29, %140[%75 : i32] : vector<8xi32>
    %142 = llvm.shufflevector %141, %140 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %143 = llvm.add %139, %74 : vector<8xi32>
    %144 = llvm.add %139, %73 : vector<8xi32>
    %145 = llvm.add %142, %74 : vector<8xi32>
    %146 = llvm.add %142, %73 : vector<8xi32>
    %147 = llvm.sub %143, %133 : vector<8xi32>
    %148 = llvm.sub %144, %134 : vector<8xi32>
    %149 = llvm.sub %145, %135 : vector<8xi32>
    %150 = llvm.sub %146, %136 : vector<8xi32>
    %151 = llvm.add %105, %67 : i32
    %152 = llvm.intr.umin(%97, %151) : (i32, i32) -> i32
    %153 = llvm.intr.umin(%98, %151) : (i32, i32) -> i32
    %154 = llvm.sub %97, %152 : i32
    %155 = llvm.sub %98, %153 : i32
    %156 = llvm.mlir.poison : vector<8xi32>
    %157 = llvm.insertelement %154, %156[%75 : i32] : vector<8xi32>
    %158 = llvm.shufflevector %157, %156 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %159 = llvm.mlir.poison : vector<8xi32>
    %160 = llvm.insertelement %155, %159[%75 : i32] : vector<8xi32>
    %161 = llvm.shufflevector %160, %159 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %162 = llvm.or %147, %158 : vector<8xi32>
    %163 = llvm.or %148, %158 : vector<8xi32>
    %164 = llvm.or %149, %161 : vector<8xi32>
    %165 = llvm.or %150, %161 : vector<8xi32>
    %166 = llvm.mul %152, %109 : i32
    %167 = llvm.mul %153, %109 : i32
    %168 = llvm.add %107, %166 : i32
    %169 = llvm.add %107, %167 : i32
    %170 = llvm.intr.umin(%154, %76) : (i32, i32) -> i32
    %171 = llvm.intr.umin(%155, %76) : (i32, i32) -> i32
    %172 = llvm.intr.umin(%162, %58) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %173 = llvm.intr.umin(%163, %58) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %174 = llvm.intr.umin(%164, %58) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %175 = llvm.intr.umin(%165, %58) : (vector<8xi32>, vector<8xi32>) -> vector<8xi32>
    %176 = llvm.shl %170, %68 : i32
    %177 = llvm.shl %171, %68 : i32
    %178 = llvm.shl %172, %57 : vector<8xi32>
    %179 = llvm.shl %173, %57 : vector<8xi32>
    %180 = llvm.shl %174, %57 : vector<8xi32>
    %181 = llvm.shl %175, %57 : vector<8xi32>
    %182 = llvm.add %168, %176 : i32
    %183 = llvm.add %169, %177 : i32
    %184 = llvm.mlir.poison : vector<8xi32>
    %185 = llvm.insertelement %168, %184[%75 : i32] : vector<8xi32>
    %186 = llvm.shufflevector %185, %184 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %187 = llvm.mlir.poison : vector<8xi32>
    %188 = llvm.insertelement %169, %187[%75 : i32] : vector<8xi32>
    %189 = llvm.shufflevector %188, %187 [0, 0, 0, 0, 0, 0, 0, 0] : vector<8xi32>
    %190 = llvm.add %186, %178 : vector<8xi32>
    %191 = llvm.add %186, %179 : vector<8xi32>
    %192 = llvm.add %189, %180 : vector<8xi32>
    %193 = llvm.add %189, %181 : vector<8xi32>
    %194 = llvm.add %182, %29 : i32
    %195 = llvm.add %183, %29 : i32
    %196 = llvm.add %190, %133 : vector<8xi32>
    %197 = llvm.add %191, %134 : vector<8xi32>
    %198 = llvm.add %192, %135 : vector<8xi32>
    %199 = llvm.add %193, %136 : vector<8xi32>
    %200 = llvm.sext %196 : vector<8xi32> to vector<8xi64>
    %201 = llvm.sext %197 : vector<8xi32> to vector<8xi64>
    %202 = llvm.sext %198 : vector<8xi32> to vector<8xi64>
    %203 = llvm.sext %199 : vector<8xi32> to vector<8xi64>
    %204 = llvm.getelementptr %101[%69] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %205 = llvm.load %204 invariant {alignment = 1 : i64} : !llvm.ptr -> !llvm.ptr
    %206 = llvm.getelementptr %101[%70] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %207 = llvm.load %206 invariant {alignment = 1 : i64} : !llvm.ptr -> i64
    %208 = llvm.mul %200, %56 : vector<8xi64>
    %209 = llvm.mul %201, %56 : vector<8xi64>
    %210 = llvm.mul %202, %56 : vector<8xi64>
    %211 = llvm.mul %203, %56 : vector<8xi64>
    %212 = llvm.intr.umin(%207, %55) : (i64, i64) -> i64
    %213 = llvm.intr.usub.sat(%212, %54) : (i64, i64) -> i64
    %214 = llvm.intr.umin(%213, %53) : (i64, i64) -> i64
    %215 = llvm.add %214, %52 : i64
    %216 = llvm.udiv %215, %51 : i64
    %217 = llvm.trunc %216 : i64 to i32
    %218 = llvm.icmp "ult" %194, %217 : i32
    %219 = llvm.and %119, %218 : i1
    %220 = llvm.zext %194 : i32 to i64
    %221 = llvm.mul %220, %51 : i64
    %222 = llvm.getelementptr %205[%221] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %223 = llvm.getelementptr %222[%50] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%223, %75, %49, %76) : (!llvm.ptr, i32, i32, i32) -> ()
    %224 = llvm.intr.usub.sat(%212, %54) : (i64, i64) -> i64
    %225 = llvm.intr.umin(%224, %53) : (i64, i64) -> i64
    %226 = llvm.add %225, %52 : i64
    %227 = llvm.udiv %226, %51 : i64
    %228 = llvm.trunc %227 : i64 to i32
    %229 = llvm.icmp "ult" %195, %228 : i32
    %230 = llvm.and %119, %229 : i1
    %231 = llvm.zext %195 : i32 to i64
    %232 = llvm.mul %231, %51 : i64
    %233 = llvm.getelementptr %205[%232] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %234 = llvm.getelementptr %233[%50] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%234, %75, %49, %76) : (!llvm.ptr, i32, i32, i32) -> ()
    %235 = llvm.and %219, %230 : i1
    llvm.cond_br %235 weights([2000, 1]), ^bb6, ^bb7
  ^bb6:  // pred: ^bb5
    %236 = llvm.load %222 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %237 = llvm.getelementptr %222[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %238 = llvm.load %237 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %239 = llvm.load %233 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %240 = llvm.getelementptr %233[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %241 = llvm.load %240 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    llvm.br ^bb8(%236, %238, %239, %241 : vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>)
  ^bb7:  // pred: ^bb5
    llvm.store %208, %arg2 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %242 = llvm.mlir.constant(64 : i64) : i64
    %243 = llvm.getelementptr %arg2[%242] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %209, %243 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %244 = llvm.mlir.constant(128 : i64) : i64
    %245 = llvm.getelementptr %arg2[%244] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %210, %245 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %246 = llvm.mlir.constant(192 : i64) : i64
    %247 = llvm.getelementptr %arg2[%246] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %211, %247 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %248 = llvm.icmp "slt" %81, %72 : vector<8xi32>
    %249 = llvm.bitcast %248 : vector<8xi1> to i8
    %250 = llvm.zext %249 : i8 to i64
    %251 = llvm.icmp "slt" %83, %72 : vector<8xi32>
    %252 = llvm.bitcast %251 : vector<8xi1> to i8
    %253 = llvm.zext %252 : i8 to i64
    %254 = llvm.shl %253, %47 : i64
    %255 = llvm.icmp "slt" %85, %72 : vector<8xi32>
    %256 = llvm.bitcast %255 : vector<8xi1> to i8
    %257 = llvm.zext %256 : i8 to i64
    %258 = llvm.shl %257, %46 : i64
    %259 = llvm.icmp "slt" %87, %72 : vector<8xi32>
    %260 = llvm.bitcast %259 : vector<8xi1> to i8
    %261 = llvm.zext %260 : i8 to i64
    %262 = llvm.shl %261, %45 : i64
    %263 = llvm.or %250, %254 : i64
    %264 = llvm.or %258, %262 : i64
    %265 = llvm.or %263, %264 : i64
    %266 = llvm.intr.usub.sat(%212, %52) : (i64, i64) -> i64
    llvm.call preserve_mostcc @weir.load.4(%205, %44, %266, %265, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> ()
    %267 = llvm.mlir.constant(512 : i64) : i64
    %268 = llvm.getelementptr %arg2[%267] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %269 = llvm.load %268 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %270 = llvm.mlir.constant(544 : i64) : i64
    %271 = llvm.getelementptr %arg2[%270] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %272 = llvm.load %271 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %273 = llvm.mlir.constant(576 : i64) : i64
    %274 = llvm.getelementptr %arg2[%273] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %275 = llvm.load %274 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    %276 = llvm.mlir.constant(608 : i64) : i64
    %277 = llvm.getelementptr %arg2[%276] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %278 = llvm.load %277 {alignment = 1 : i64} : !llvm.ptr -> vector<8xi32>
    llvm.br ^bb8(%269, %272, %275, %278 : vector<8xi32>, vector<8xi32>, vector<8xi32>, vector<8xi32>)
  ^bb8(%279: vector<8xi32>, %280: vector<8xi32>, %281: vector<8xi32>, %282: vector<8xi32>):  // 2 preds: ^bb6, ^bb7
    %283 = llvm.mul %279, %43 : vector<8xi32>
    %284 = llvm.mul %280, %43 : vector<8xi32>
    %285 = llvm.mul %281, %43 : vector<8xi32>
    %286 = llvm.mul %282, %43 : vector<8xi32>
    %287 = llvm.intr.usub.sat(%212, %54) : (i64, i64) -> i64
    %288 = llvm.intr.umin(%287, %53) : (i64, i64) -> i64
    %289 = llvm.add %288, %52 : i64
    %290 = llvm.udiv %289, %51 : i64
    %291 = llvm.trunc %290 : i64 to i32
    %292 = llvm.icmp "ult" %194, %291 : i32
    %293 = llvm.and %119, %292 : i1
    %294 = llvm.zext %194 : i32 to i64
    %295 = llvm.mul %294, %51 : i64
    %296 = llvm.getelementptr %205[%295] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %297 = llvm.getelementptr %296[%50] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%297, %76, %49, %76) : (!llvm.ptr, i32, i32, i32) -> ()
    %298 = llvm.intr.usub.sat(%212, %54) : (i64, i64) -> i64
    %299 = llvm.intr.umin(%298, %53) : (i64, i64) -> i64
    %300 = llvm.add %299, %52 : i64
    %301 = llvm.udiv %300, %51 : i64
    %302 = llvm.trunc %301 : i64 to i32
    %303 = llvm.icmp "ult" %195, %302 : i32
    %304 = llvm.and %119, %303 : i1
    %305 = llvm.zext %195 : i32 to i64
    %306 = llvm.mul %305, %51 : i64
    %307 = llvm.getelementptr %205[%306] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %308 = llvm.getelementptr %307[%50] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.call_intrinsic "llvm.prefetch.p0"(%308, %76, %49, %76) : (!llvm.ptr, i32, i32, i32) -> ()
    %309 = llvm.and %293, %304 : i1
    llvm.cond_br %309 weights([2000, 1]), ^bb9, ^bb13
  ^bb9:  // pred: ^bb8
    %310 = llvm.and %81, %83 : vector<8xi32>
    %311 = llvm.and %85, %87 : vector<8xi32>
    %312 = llvm.and %310, %311 : vector<8xi32>
    %313 = llvm.icmp "slt" %312, %72 : vector<8xi32>
    %314 = llvm.bitcast %313 : vector<8xi1> to i8
    %315 = llvm.icmp "eq" %314, %42 : i8
    llvm.cond_br %315, ^bb10, ^bb11
  ^bb10:  // pred: ^bb9
    llvm.store %283, %296 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %316 = llvm.getelementptr %296[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %284, %316 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.store %285, %307 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %317 = llvm.getelementptr %307[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %286, %317 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.br ^bb12
  ^bb11:  // pred: ^bb9
    %318 = llvm.icmp "slt" %81, %72 : vector<8xi32>
    llvm.intr.masked.store %283, %296, %318 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %319 = llvm.getelementptr %296[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %320 = llvm.icmp "slt" %83, %72 : vector<8xi32>
    llvm.intr.masked.store %284, %319, %320 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %321 = llvm.icmp "slt" %85, %72 : vector<8xi32>
    llvm.intr.masked.store %285, %307, %321 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    %322 = llvm.getelementptr %307[%48] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %323 = llvm.icmp "slt" %87, %72 : vector<8xi32>
    llvm.intr.masked.store %286, %322, %323 {alignment = 1 : i32} : vector<8xi32>, vector<8xi1> into !llvm.ptr
    llvm.br ^bb12
  ^bb12:  // 2 preds: ^bb10, ^bb11
    llvm.br ^bb14
  ^bb13:  // pred: ^bb8
    llvm.store %208, %arg2 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %324 = llvm.mlir.constant(64 : i64) : i64
    %325 = llvm.getelementptr %arg2[%324] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %209, %325 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %326 = llvm.mlir.constant(128 : i64) : i64
    %327 = llvm.getelementptr %arg2[%326] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %210, %327 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %328 = llvm.mlir.constant(192 : i64) : i64
    %329 = llvm.getelementptr %arg2[%328] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %211, %329 {alignment = 1 : i64} : vector<8xi64>, !llvm.ptr
    %330 = llvm.icmp "slt" %81, %72 : vector<8xi32>
    %331 = llvm.bitcast %330 : vector<8xi1> to i8
    %332 = llvm.zext %331 : i8 to i64
    %333 = llvm.icmp "slt" %83, %72 : vector<8xi32>
    %334 = llvm.bitcast %333 : vector<8xi1> to i8
    %335 = llvm.zext %334 : i8 to i64
    %336 = llvm.shl %335, %47 : i64
    %337 = llvm.icmp "slt" %85, %72 : vector<8xi32>
    %338 = llvm.bitcast %337 : vector<8xi1> to i8
    %339 = llvm.zext %338 : i8 to i64
    %340 = llvm.shl %339, %46 : i64
    %341 = llvm.icmp "slt" %87, %72 : vector<8xi32>
    %342 = llvm.bitcast %341 : vector<8xi1> to i8
    %343 = llvm.zext %342 : i8 to i64
    %344 = llvm.shl %343, %45 : i64
    %345 = llvm.or %332, %336 : i64
    %346 = llvm.or %340, %344 : i64
    %347 = llvm.or %345, %346 : i64
    %348 = llvm.intr.usub.sat(%212, %52) : (i64, i64) -> i64
    %349 = llvm.mlir.constant(512 : i64) : i64
    %350 = llvm.getelementptr %arg2[%349] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %283, %350 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %351 = llvm.mlir.constant(544 : i64) : i64
    %352 = llvm.getelementptr %arg2[%351] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %284, %352 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %353 = llvm.mlir.constant(576 : i64) : i64
    %354 = llvm.getelementptr %arg2[%353] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %285, %354 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    %355 = llvm.mlir.constant(608 : i64) : i64
    %356 = llvm.getelementptr %arg2[%355] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %286, %356 {alignment = 1 : i64} : vector<8xi32>, !llvm.ptr
    llvm.call preserve_mostcc @weir.store.4(%205, %44, %348, %347, %arg2) : (!llvm.ptr, i64, i64, i64, !llvm.ptr) -> ()
    llvm.br ^bb14
  ^bb14:  // 2 preds: ^bb12, ^bb13
    llvm.br ^bb15
  ^bb15:  // 2 preds: ^bb4, ^bb14
    %357 = llvm.mlir.constant(1 : i32) : i32
    %358 = llvm.add %96, %357 : i32
    %359 = llvm.mlir.constant(1 : i32) : i32
    %360 = llvm.icmp "ult" %358, %359 : i32
    llvm.cond_br %360, ^bb4(%358 : i32), ^bb16
  ^bb16:  // pred: ^bb15
    llvm.br ^bb17
  ^bb17:  // pred: ^bb16
    %361 = llvm.mlir.constant(0 : i32) : i32
    %362 = llvm.add %29, %41 : i32
    %363 = llvm.icmp "eq" %362, %0 : i32
    %364 = llvm.select %363, %361, %362 : i1, i32
    %365 = llvm.zext %363 : i1 to i32
    %366 = llvm.add %30, %365 : i32
    %367 = llvm.icmp "eq" %366, %9 : i32
    %368 = llvm.select %367, %361, %366 : i1, i32
    %369 = llvm.zext %367 : i1 to i32
    %370 = llvm.add %31, %369 : i32
    %371 = llvm.icmp "eq" %370, %18 : i32
    %372 = llvm.select %371, %361, %370 : i1, i32
    %373 = llvm.zext %371 : i1 to i32
    %374 = llvm.zext %41 : i32 to i64
    %375 = llvm.add %32, %374 : i64
    llvm.br ^bb1(%364, %368, %372, %375 : i32, i32, i32, i64)
  ^bb18:  // pred: ^bb1
    llvm.return
  }
}
