// Types and attributes that are refused.
// RUN: test-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{integer constant out of range for type i8}}
"syntax.plain"() {a = 256 : i8} : () -> ()
// -----
// expected-error @+1 {{integer constant out of range for type i8}}
"syntax.plain"() {a = -129 : i8} : () -> ()
// -----
// expected-error @+1 {{integer constant out of range for type si8}}
"syntax.plain"() {a = 128 : si8} : () -> ()
// -----
// expected-error @+1 {{integer constant out of range for type i64}}
"syntax.plain"() {a = 18446744073709551616} : () -> ()
// -----
// expected-error @+1 {{negative integer literal not valid for unsigned type}}
"syntax.plain"() {a = -1 : ui8} : () -> ()
// -----
// expected-error @+1 {{floating point value not valid for type i32}}
"syntax.plain"() {a = 1.0 : i32} : () -> ()
// -----
// expected-error @+1 {{add a trailing dot}}
"syntax.plain"() {a = 1 : f32} : () -> ()
// -----
// expected-error @+1 {{hexadecimal float constant out of range}}
"syntax.plain"() {a = 0x10000 : f16} : () -> ()
// -----
// expected-error @+1 {{a number is not valid for type vector<2xi32>}}
"syntax.plain"() {a = 1 : vector<2xi32>} : () -> ()
// -----
// expected-error @+1 {{unknown escape in string literal}}
"syntax.plain"() {a = "\q"} : () -> ()
// -----
// expected-error @+1 {{in string literal}}
"syntax.plain"() {a = "open} : () -> ()
// -----
// expected-error @+1 {{duplicate key 'a'}}
"syntax.plain"() {a = 1, a = 2} : () -> ()
// -----
// expected-error @+1 {{3 here, and not 2}}
"syntax.plain"() {a = dense<[1, 2, 3]> : vector<2xi32>} : () -> ()
// -----
// expected-error @+1 {{expected '['}}
"syntax.plain"() {a = dense<[1, 2]> : tensor<2x1xi32>} : () -> ()
// -----
// expected-error @+1 {{static shape}}
"syntax.plain"() {a = dense<1> : tensor<?xi32>} : () -> ()
// -----
// expected-error @+1 {{size of the hexadecimal data}}
"syntax.plain"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()
// -----
// expected-error @+1 {{of whole bytes}}
"syntax.plain"() {a = array<i7: 1>} : () -> ()
// -----
// expected-error @+1 {{positive sizes}}
"syntax.plain"() {a = vector<0xi32>} : () -> ()
// -----
// expected-error @+1 {{not a valid element type for a vector}}
"syntax.plain"() {a = vector<2xvector<2xi32>>} : () -> ()
// -----
// expected-error @+1 {{does not fit in 63 bits}}
"syntax.plain"() {a = tensor<4294967296x4294967296xi8>} : () -> ()
// -----
// expected-error @+1 {{bitwidth is limited}}
"syntax.plain"() {a = i16777216} : () -> ()
// -----
// expected-error @+1 {{undefined symbol alias id 'missing'}}
"syntax.plain"() {a = !missing} : () -> ()
// -----
#a = 1
// expected-error @+1 {{redefinition of alias '#a'}}
#a = 2
// -----
// expected-error @+1 {{type 'syntax.tokn' is unknown; did you mean 'syntax.token'?}}
"syntax.plain"() {a = !syntax.tokn} : () -> ()
// -----
// expected-error @+1 {{there is no dialect 'elsewhere'; to keep it as text, use --allow-unregistered-dialect}}
"syntax.plain"() {a = #elsewhere.thing} : () -> ()
// -----
// expected-error @+1 {{'Gren' is not a case of #syntax.color; did you mean 'Green'?}}
"syntax.plain"() {a = #syntax.color<Gren>} : () -> ()
// -----
// expected-error @+1 {{the length must be positive}}
"syntax.plain"() {a = !syntax.row<0 x f32>} : () -> ()
// -----
// expected-error @+1 {{the location alias '#nowhere' is never defined}}
"syntax.plain"() : () -> () loc(#nowhere)
