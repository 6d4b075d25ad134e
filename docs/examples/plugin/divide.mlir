// divide.mlir: the pattern's test.
// CHECK-LABEL: @by_eight
// CHECK:       %[[THREE:.*]] = spirv.Constant 3 : i32
// CHECK:       spirv.ShiftRightLogical %arg0, %[[THREE]]
spirv.func @by_eight(%x: i32) -> i32 "None" {
  %eight = spirv.Constant 8 : i32
  %0 = spirv.UDiv %x, %eight : i32
  spirv.ReturnValue %0 : i32
}

// CHECK-LABEL: @by_the_top_bit
// CHECK:       spirv.Constant dense<31> : vector<2xi32>
spirv.func @by_the_top_bit(%x: vector<2xi32>) -> vector<2xi32> "None" {
  %top = spirv.Constant dense<0x80000000> : vector<2xi32>
  %0 = spirv.UDiv %x, %top : vector<2xi32>
  spirv.ReturnValue %0 : vector<2xi32>
}

// CHECK-LABEL: @by_six
// CHECK:       spirv.UDiv
spirv.func @by_six(%x: i32) -> i32 "None" {
  %six = spirv.Constant 6 : i32
  %0 = spirv.UDiv %x, %six : i32
  spirv.ReturnValue %0 : i32
}
