"""Prints a module in which each function calls the one before it: call_chain.py LENGTH"""
import sys

length = int(sys.argv[1])
print("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {")
print('spirv.func @f0(%x: i32) -> i32 "None" { spirv.ReturnValue %x : i32 }')
for i in range(1, length + 1):
    selection = """%same = spirv.IEqual %x, %y : i32
spirv.BranchConditional %same, ^then, ^end refs[merge: ^end]
^then: spirv.Branch ^end
^end:""" if i % 2 else ""
    print(f"""spirv.func @f{i}(%x: i32) -> i32 "None" {{
%y = spirv.FunctionCall @f{i - 1}(%x) : (i32) -> i32
{selection} %z = spirv.IMul %x, %y : i32
spirv.ReturnValue %z : i32 }}""")
print(f"""spirv.func @main() "None" {{
%x = spirv.Constant 3 : i32
%y = spirv.FunctionCall @f{length}(%x) : (i32) -> i32
spirv.Return }}
spirv.EntryPoint "GLCompute" @main
}}""")
