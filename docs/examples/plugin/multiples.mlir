// multiples.mlir: the analysis follows a value round a loop.
func.func @sum(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = arith.constant 64 : i32
  %twelve = arith.constant 12 : i32
  // expected-remark @+1 {{a multiple of 4}}
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%total = %start) -> i32 {
    %step = arith.muli %x, %twelve : i32 // expected-remark {{a multiple of 4}}
    %next = arith.addi %total, %step : i32 // expected-remark {{a multiple of 4}}
    scf.yield %next : i32
  }
  %square = arith.muli %sum, %sum : i32 // expected-remark {{a multiple of 16}}
  %any = arith.addi %square, %x : i32
  return %any : i32
}
