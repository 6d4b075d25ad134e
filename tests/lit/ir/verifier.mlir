// RUN: spv-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

llvm.func @use_on_another_path(%c: i1, %x: i32) -> i32 {
  llvm.cond_br %c, ^a, ^b
^a:
  // expected-note @+1 {{operand defined here}}
  %0 = llvm.add %x, %x : i32
  llvm.br ^b
^b:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  llvm.return %0 : i32
}

// -----

llvm.func @wrong_argument(%x: i32) {
  // expected-error @+1 {{passes i32 for argument #0 of successor #0, which is i64}}
  llvm.br ^a(%x : i32)
^a(%y: i64):
  llvm.return
}

// -----

llvm.func @no_terminator(%x: i32) {
  // expected-error @+1 {{ends a block but is not a terminator}}
  %0 = llvm.add %x, %x : i32
}

// -----

// expected-note @+1 {{see existing symbol definition here}}
llvm.func @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
llvm.func @twice()

// -----

llvm.func @too_few(%x: i32) {
  // expected-error @+1 {{expects 2 operands, but has 1}}
  %0 = "llvm.add"(%x) : (i32) -> i32
  llvm.return
}
