module {
  llvm.mlir.global private constant @weir.null_record("\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00")
  simt.kernel @main local_size [16, 2, 1] interface {entry = "main", resources = [{binding = 0 : i64, image_types = 2 : i64, kind = "storage_image", numeric_formats = 48 : i64, set = 0 : i64, state = "R32_UINT", used = true, views = [{name = "picture", type = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>}], written = true}]} attributes {joined_groups = 16 : i32} {
    %0 = simt.local_index
    %1 = llvm.mlir.constant(16 : i32) : i32
    %2 = llvm.urem %0, %1 : i32
    %3 = llvm.mlir.constant(1 : i32) : i32
    %4 = llvm.udiv %2, %3 : i32
    %5 = simt.group_id 0
    %6 = llvm.add %5, %4 : i32
    %7 = llvm.mlir.constant(16 : i32) : i32
    %8 = llvm.udiv %0, %7 : i32
    %9 = llvm.mlir.constant(1 : i32) : i32
    %10 = llvm.urem %0, %9 : i32
    %11 = llvm.add %8, %10 : i32
    %12 = simt.group_span
    %13 = llvm.icmp "ult" %4, %12 : i32
    llvm.cond_br %13, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %14 = llvm.mlir.constant(4 : i64) : i64
    %15 = llvm.mlir.constant(88 : i64) : i64
    %16 = llvm.mlir.constant(80 : i64) : i64
    %17 = llvm.mlir.constant(-2147483648 : i32) : i32
    %18 = llvm.mlir.constant(2147483647 : i32) : i32
    %19 = llvm.mlir.constant(1 : i32) : i32
    %20 = llvm.mlir.constant(-1 : i32) : i32
    %21 = llvm.mlir.constant(148 : i64) : i64
    %22 = llvm.mlir.constant(144 : i64) : i64
    %23 = llvm.mlir.constant(108 : i64) : i64
    %24 = llvm.mlir.constant(104 : i64) : i64
    %25 = llvm.mlir.constant(336 : i64) : i64
    %26 = llvm.mlir.constant(2 : i32) : i32
    %27:2 = simt.resource 0
    %28 = simt.group_id 1
    %29 = llvm.mul %28, %26 : i32
    %30 = llvm.add %29, %11 : i32
    %31 = llvm.icmp "uge" %27#1, %25 : i64
    %32 = llvm.mlir.addressof @weir.null_record : !llvm.ptr
    %33 = llvm.select %31, %27#0, %32 : i1, !llvm.ptr
    %34 = simt.load %33[%24] {invariant} : i32
    %35 = simt.load %33[%23] {invariant} : i32
    %36 = simt.load %33[%22] {invariant} : i32
    %37 = simt.load %33[%21] {invariant} : i32
    %38 = llvm.add %35, %20 : i32
    %39 = llvm.intr.umin(%30, %38) : (i32, i32) -> i32
    %40 = llvm.sub %30, %39 : i32
    %41 = llvm.intr.umin(%40, %19) : (i32, i32) -> i32
    %42 = llvm.add %41, %20 : i32
    %43 = llvm.and %34, %42 : i32
    %44 = llvm.icmp "ult" %6, %43 : i32
    %45 = llvm.mul %39, %37 : i32
    %46 = llvm.add %36, %45 : i32
    %47 = llvm.and %46, %18 : i32
    %48 = llvm.select %44, %6, %17 : i1, i32
    %49 = llvm.add %47, %48 : i32
    %50 = llvm.sext %49 : i32 to i64
    %51 = simt.load %33[%16] {invariant} : !llvm.ptr
    %52 = simt.load %33[%15] {invariant} : i64
    %53 = llvm.mul %50, %14 : i64
    %54 = llvm.mlir.constant(8589934592 : i64) : i64
    %55 = llvm.intr.umin(%52, %54) : (i64, i64) -> i64
    %56 = simt.load %51[%53 of %55] : i32
    %57 = llvm.mul %56, %26 : i32
    %58 = llvm.mlir.constant(8589934592 : i64) : i64
    %59 = llvm.intr.umin(%52, %58) : (i64, i64) -> i64
    simt.store %57, %51[%53 of %59] : i32
    simt.return
  ^bb2:  // pred: ^bb0
    simt.return
  }
}
