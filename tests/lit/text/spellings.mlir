// Text that has a shorter or more usual spelling, and aliases, which are written out.
// RUN: spv-opt --allow-unregistered-dialect %s | FileCheck %s

!pair = tuple<i32, f32>
#seven = 7 : i8
#map = affine_map<(d0) -> (d0)>
!function = () -> !pair

// CHECK: {a = [7 : i8, tuple<i32, f32>], b = #t.b<7 : i8, tuple<i32, f32>, #t.seven>, c = affine_map<(d0) -> (d0)>} : () -> tuple<i32, f32>
"t.aliases"() {c = #map, a = [#seven, !pair], b = #t.b<#seven, !pair, #t.seven>} : !function

// CHECK: [-1 : i8, 255, true, 2.000000e+00, 1.500000e+03 : f32, 1.000000e+00 : f16, 0x7F800000 : f32, "\09\0A"]
"t.numbers"() {a = [255 : i8, 0xff, 1 : i1, 2., 1.5E+3 : f32, 0x3C00 : f16, 1.0e99 : f32, "\t\n"]} : () -> ()

// CHECK: [dense<1> : vector<2xi32>, dense<[1, -2]> : tensor<2xi16>, dense<1.000000e+00> : tensor<3xf32>, dense<[true, false, true]> : tensor<3xi1>]
"t.dense"() {a = [dense<[1, 1]> : vector<2 x i32>, dense<"0x0100FEFF"> : tensor<2xi16>,
                  dense<"0x0000803F"> : tensor<3xf32>, dense<"0x05"> : tensor<3xi1>]} : () -> ()

// CHECK: [affine_set<(d0) : (d0 - 1 >= 0)>, distinct[3]<1 : i64>, sparse<0, 1> : tensor<2xi32>]
"t.text"() {a = [affine_set<(d0) : (d0 - 1 >= 0)>, distinct[3]<1>, sparse<0, 1> : tensor<2xi32>]} : () -> ()

// CHECK:      "t.use"(%1#2, %1#0) : (i3, i1) -> ()
// CHECK-NEXT: %1:3 = "t.define"
"t.use"(%b#1, %a) : (i3, i1) -> ()
%a, %b:2 = "t.define"() : () -> (i1, i2, i3)
