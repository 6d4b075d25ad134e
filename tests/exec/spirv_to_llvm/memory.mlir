// Explicit layouts, pointers and initializers. `words` points to 0, 1, 2, ...
// RUN: %python %S/Inputs/run_lowered.py %s

!Word = !spirv.ptr<i32, StorageBuffer>
!Eight = !spirv.array<8 x i32, stride=4>
!EightPtr = !spirv.ptr<!Eight, StorageBuffer>

// CALL: load_whole(words) = [5, [8, 12], [1, 2, 3]]
!Scattered = !spirv.struct<(i32 [20], !spirv.array<2 x i32, stride=16> [32], vector<3xi32> [4])>
spirv.func @load_whole(%p: !spirv.ptr<!Scattered, StorageBuffer>) -> !Scattered "None" {
  %0 = spirv.Load "StorageBuffer" %p : !Scattered
  spirv.ReturnValue %0 : !Scattered
}

// CALL: store_keeps_gaps(words, words, [[71, 72, 73], 74, 75]) = [71, 72, 73, 74, 4, 5, 75, 7]
!Gapped = !spirv.struct<(vector<3xi32> [0], i32 [12], i32 [24])>
spirv.func @store_keeps_gaps(%p: !spirv.ptr<!Gapped, StorageBuffer>, %all: !EightPtr, %value: !Gapped) -> !Eight "None" {
  spirv.Store "StorageBuffer" %p, %value : !Gapped
  %0 = spirv.Load "StorageBuffer" %all : !Eight
  spirv.ReturnValue %0 : !Eight
}

// As floats the words are subnormal, so their bits are returned.
// CALL: matrix_columns(words, 1) = [4, 5, 9, 13]
!Matrix = !spirv.matrix<2 x vector<2xf32>>
!Column = !spirv.ptr<vector<2xf32>, StorageBuffer>
!Matrices = !spirv.ptr<!spirv.struct<(!Matrix [0, ColMajor, MatrixStride=16], !Matrix [32, RowMajor, MatrixStride=16])>, StorageBuffer>
spirv.func @matrix_columns(%p: !Matrices, %i: i32) -> vector<4xi32> "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%zero, %i] : !Matrices, i32, i32 -> !Column
  %1 = spirv.AccessChain %p[%one] : !Matrices, i32 -> !spirv.ptr<!Matrix, StorageBuffer>
  %2 = spirv.AccessChain %1[%i] : !spirv.ptr<!Matrix, StorageBuffer>, i32 -> !Column
  %3 = spirv.Load "StorageBuffer" %0 : vector<2xf32>
  %4 = spirv.Load "StorageBuffer" %2 : vector<2xf32>
  %5 = spirv.CompositeConstruct %3, %4 : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  %6 = spirv.Bitcast %5 : vector<4xf32> to vector<4xi32>
  spirv.ReturnValue %6 : vector<4xi32>
}

// CALL: row_major_entry(words, [[1.0, 2.0], [3.0, 4.0]], 1, 0) = 3.0
spirv.func @row_major_entry(%p: !Matrices, %m: !Matrix, %column: i32, %row: i32) -> f32 "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one] : !Matrices, i32 -> !spirv.ptr<!Matrix, StorageBuffer>
  spirv.Store "StorageBuffer" %0, %m : !Matrix
  %1 = spirv.AccessChain %p[%one, %column, %row] : !Matrices, i32, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
  %2 = spirv.Load "StorageBuffer" %1 : f32
  spirv.ReturnValue %2 : f32
}

// The callee cannot see that its vector is at offset 4.
// CALL: misaligned_argument(words) = [2, 4, 6, 8]
!Quad = !spirv.ptr<vector<4xi32>, StorageBuffer>
!Tight = !spirv.ptr<!spirv.struct<(i32 [0], vector<4xi32> [4])>, StorageBuffer>
spirv.func @doubled(%p: !Quad) -> vector<4xi32> "DontInline" {
  %0 = spirv.Load "StorageBuffer" %p : vector<4xi32>
  %1 = spirv.IAdd %0, %0 : vector<4xi32>
  spirv.ReturnValue %1 : vector<4xi32>
}
spirv.func @misaligned_argument(%p: !Tight) -> vector<4xi32> "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one] : !Tight, i32 -> !Quad
  %1 = spirv.FunctionCall @doubled(%0) : (!Quad) -> vector<4xi32>
  spirv.ReturnValue %1 : vector<4xi32>
}

// CALL: pointer_arithmetic(words, 5, -2) = [6, 3]
!Strided = !spirv.ptr<i32, StorageBuffer, stride=8>
spirv.func @pointer_arithmetic(%p: !Strided, %forwards: i32, %back: i8) -> vector<2xi32> "None" {
  %0 = spirv.PtrAccessChain %p[%forwards] : !Strided, i32 -> !Strided
  %1 = spirv.PtrAccessChain %0[%back] : !Strided, i8 -> !Strided
  %2 = "spirv.Load"(%1) : (!Strided) -> i32
  %3 = spirv.PtrDiff %1, %p : (!Strided, !Strided) -> i32
  %4 = spirv.CompositeConstruct %2, %3 : (i32, i32) -> vector<2xi32>
  spirv.ReturnValue %4 : vector<2xi32>
}

// CALL: through_address(words) = 3
!Physical = !spirv.ptr<i32, PhysicalStorageBuffer>
spirv.func @through_address(%p: !Physical) -> i32 "None" {
  %twelve = spirv.Constant 12 : i64
  %0 = spirv.ConvertPtrToU %p : !Physical to i64
  %1 = spirv.IAdd %0, %twelve : i64
  %2 = spirv.Bitcast %1 : i64 to vector<2xi32>
  %3 = spirv.Bitcast %2 : vector<2xi32> to !Physical
  %4 = spirv.Load "PhysicalStorageBuffer" %3 ["Aligned", 4] : i32
  spirv.ReturnValue %4 : i32
}

// CALL: copy_between_layouts(words) = [[0, 1, 2], 3, 6]
!Plain = !spirv.struct<(vector<3xi32>, i32, i32)>
spirv.func @copy_between_layouts(%p: !spirv.ptr<!Gapped, StorageBuffer>) -> !Plain "None" {
  %v = spirv.Variable : !spirv.ptr<!Gapped, Function>
  spirv.CopyMemory "Function" %v, "StorageBuffer" %p : !Gapped
  %0 = spirv.Load "Function" %v : !Gapped
  %1 = spirv.CopyLogical %0 : (!Gapped) -> !Plain
  spirv.ReturnValue %1 : !Plain
}

// CALL: initial_values() = [[1, -2], [[3.0, 4.0], [5.0, 6.0]], 0]
!Record = !spirv.struct<(!spirv.array<2 x si32>, !Matrix, i32)>
spirv.GlobalVariable @record {initializer = #spirv.typed<[[1 : si32, -2 : si32], [dense<[3.0, 4.0]> : vector<2xf32>, dense<[5.0, 6.0]> : vector<2xf32>], #spirv.null] : !Record>} : !spirv.ptr<!Record, Private>
spirv.func @initial_values() -> !Record "None" {
  %0 = spirv.mlir.addressof @record : !spirv.ptr<!Record, Private>
  %1 = spirv.Load "Private" %0 : !Record
  spirv.ReturnValue %1 : !Record
}

// CALL: stored_parts(-6.5) = [-0.5, -6.0, -0.8125, 3.0]
spirv.func @stored_parts(%x: f32) -> vector<4xf32> "None" {
  %whole = spirv.Variable : !spirv.ptr<f32, Function>
  %exponent = spirv.Variable : !spirv.ptr<si32, Function>
  %0 = spirv.GL.Modf %x, %whole : (f32, !spirv.ptr<f32, Function>) -> f32
  %1 = spirv.Load "Function" %whole : f32
  %2 = spirv.GL.Frexp %x, %exponent : (f32, !spirv.ptr<si32, Function>) -> f32
  %3 = spirv.Load "Function" %exponent : si32
  %4 = spirv.ConvertSToF %3 : si32 to f32
  %5 = spirv.CompositeConstruct %0, %1, %2, %4 : (f32, f32, f32, f32) -> vector<4xf32>
  spirv.ReturnValue %5 : vector<4xf32>
}

// Each result is what the step before left.
// CALL: atomics(words, 12, -3) = [0, 12, 13, -3, 12, -15, 12, 12, 12, -3]
!Ten = !spirv.array<10 x i32>
spirv.func @atomics(%p: !Word, %a: i32, %b: i32) -> !Ten "None" {
  %0 = spirv.AtomicIAdd <Device> <None> %p, %a : !Word
  %1 = spirv.AtomicIIncrement <Device> <AcquireRelease> %p : !Word
  %2 = spirv.AtomicSMin <Workgroup> <Acquire> %p, %b : !Word
  %3 = spirv.AtomicUMin <Device> <SequentiallyConsistent> %p, %a : !Word
  %4 = spirv.AtomicXor <Device> <Release> %p, %b : !Word
  %5 = spirv.AtomicSMax <Device> <None> %p, %a : !Word
  spirv.MemoryBarrier <Device>, <AcquireRelease|UniformMemory>
  %6 = spirv.AtomicCompareExchange <Device> <AcquireRelease> <Acquire> %p, %0, %b : !Word
  %7 = spirv.AtomicLoad %p {memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<Acquire>} : (!Word) -> i32
  %8 = spirv.AtomicCompareExchange <Device> <None> <None> %p, %b, %a : !Word
  %9 = spirv.AtomicExchange <Device> <None> %p, %a : !Word
  %all = spirv.CompositeConstruct %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> !Ten
  spirv.ReturnValue %all : !Ten
}

// CALL: float_atomics(words, 1.5) = 3.0
!Real = !spirv.ptr<f32, StorageBuffer>
spirv.func @float_atomics(%p: !Real, %x: f32) -> f32 "None" {
  spirv.AtomicStore %p, %x {memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<Release>} : (!Real, f32) -> ()
  %0 = spirv.EXT.AtomicFAdd <Device> <None> %p, %x : !Real
  %1 = spirv.Load "StorageBuffer" %p : f32
  spirv.ReturnValue %1 : f32
}

// CALL: switch(-1, 10, 20) = 10
// CALL: switch(5, 10, 20) = 20
// CALL: switch(6, 10, 20) = 6
spirv.func @switch(%selector: si32, %a: si32, %b: si32) -> si32 "None" {
  spirv.Switch %selector : si32, [default: ^end(%selector : si32), -1: ^end(%a : si32), 5: ^end(%b : si32)]
^end(%result: si32):
  spirv.ReturnValue %result : si32
}
