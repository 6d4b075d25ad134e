// The builtin types and attributes, as MLIR prints them.
// RUN: grep -v '^//' %s > %t.mlir
// RUN: spv-opt --allow-unregistered-dialect %t.mlir | diff -B %t.mlir -
module {
  "t.scalars"() {a = [i0, i1, si8, ui64, i4096, index, none, f16, bf16, tf32, f32, f64, f80, f128]} : () -> ()
  "t.small_floats"() {a = [f8E4M3FN, f8E5M2, f8E4M3, f8E3M4, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN]} : () -> ()
  "t.vectors"() {a = [vector<f32>, vector<2x3xi1>, vector<2x[4]xindex>]} : () -> ()
  "t.tensors"() {a = [tensor<f32>, tensor<0xf32>, tensor<?x0x4xi8>, tensor<*xf32>, tensor<4xcomplex<f32>, "e">]} : () -> ()
  "t.memrefs"() {a = [memref<?xf32>, memref<*xi8, 3>, memref<4x4xf32, strided<[4, 1], offset: ?>, "space">]} : () -> ()
  "t.others"() {a = [tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1, i1) -> (i1, i1), (() -> i1) -> (() -> i1)]} : () -> ()
  "t.integers"() {a = [0, -9223372036854775808, -128 : i8, 255 : ui8, 18446744073709551615 : ui64, 3 : index, true, -1 : si1], b = 1 : i64} : () -> ()
  "t.wide"() {a = [-1 : i128, 18446744073709551616 : ui65, -170141183460469231731687303715884105728 : si128]} : () -> ()
  "t.floats"() {a = [1.000000e+00, -0.000000e+00, 1.000000e-01 : f32, 0.699999988 : f32, 3.14159274 : f32, 1.2345678000000001E-10, 4.940660e-324]} : () -> ()
  "t.float_bits"() {a = [0x7FC00001 : f32, 0xFF800000 : f32, 0x7FF0000000000000 : f64, 0x4996B438 : f32, 6.550400e+04 : f16]} : () -> ()
  "t.dense"() {a = [dense<1> : vector<4xi32>, dense<[[1, 2], [3, -4]]> : tensor<2x2xi8>, dense<[true, false]> : vector<2xi1>, dense<> : tensor<0xi32>]} : () -> ()
  "t.dense_text"() {a = [dense<["a>", "b"]> : tensor<2x!t.string>, dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, dense<1> : vector<[4]xi32>]} : () -> ()
  "t.arrays"() {a = [array<i64>, array<i8: -1, 2>, array<i1: true>, array<f32: 1.500000e+00>, [], [unit, [{}]]]} : () -> ()
  "t.names"() {"a b" = "\22\\\0A\00\C3\A9", a.b = "typed" : i32, c = @a::@"b c"::@d} : () -> ()
  "t.opaque"() <{a = #t.a<"}" -> [(x)]> : i32, b = #t<"b">, c = !t.c, d = !t.d<e>}> : () -> ()
  "t.resource"() {a = dense_resource<blob> : tensor<1xi8>} : () -> ()
  "t.regions"() ({
  }, {
  ^bb0:
  }, {
    %1 = "t.use"(%2) : (i32) -> i32
    %2 = builtin.unrealized_conversion_cast %1, %0 : i32, f32 to i32
  }) : () -> ()
  %0 = unrealized_conversion_cast to f32
  module @inner attributes {t.flag} {
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x0100000007"
    }
  }
#-}
