// The copy that stands for a ByVal parameter has the parameter's own type.
// RUN: spv-opt %s --inline-all --split-input-file --verify-diagnostics | FileCheck %s

// CHECK:      %[[COPY:.*]] = spirv.Variable : !spirv.ptr<i32, Function, stride=4>
// CHECK-NEXT: spirv.CopyMemory {{.*}}%[[COPY]], {{.*}}%arg0
// CHECK-NEXT: spirv.CopyObject %[[COPY]]
!pointer = !spirv.ptr<i32, Function, stride=4>
spirv.module Physical64 OpenCL {
  spirv.func @callee(%p: !pointer {spirv.decorations = [#spirv.decoration<FuncParamAttr="ByVal">]}) "None" {
    %same = spirv.CopyObject %p : (!pointer) -> !pointer
    spirv.Return
  }
  spirv.func @main(%p: !pointer) "None" {
    spirv.FunctionCall @callee(%p) : (!pointer) -> ()
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
}

// -----

!pointer = !spirv.ptr<i32, CrossWorkgroup>
spirv.module Physical64 OpenCL {
  // expected-note @+1 {{the callee is here}}
  spirv.func @callee(%p: !pointer {spirv.decorations = [#spirv.decoration<FuncParamAttr="ByVal">]}) "None" {
    %same = spirv.CopyObject %p : (!pointer) -> !pointer
    spirv.Return
  }
  spirv.func @main(%p: !pointer) "None" {
    // expected-error @+1 {{the callee has a ByVal parameter outside the storage class Function}}
    spirv.FunctionCall @callee(%p) : (!pointer) -> ()
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
}
