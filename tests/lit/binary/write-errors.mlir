// What verifies, but would not be valid SPIR-V, is refused when it is written.
// REQUIRES: split-file
// RUN: rm -rf %t && split-file %s %t
// RUN: for part in %t/*; do spv-opt "$part" --emit=spirv --verify-diagnostics -o /dev/null || exit 1; done

//--- no-triple
// expected-error @+1 {{must have a 'vce_triple' attribute}}
spirv.module Logical GLSL450 {}

//--- two-modules
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
}
// expected-error @+1 {{holds exactly one spirv.module, but there are 2}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
}

//--- width
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{needs the capability Int64 for the type i64}}
  spirv.GlobalVariable @v : !spirv.ptr<i64, Private>
}

//--- version
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{needs SPIR-V 1.3 or SPV_KHR_storage_buffer_storage_class}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
}

//--- instruction
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    // expected-error @+1 {{needs the capability GroupNonUniform for OpGroupNonUniformElect}}
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.Return
  }
}

//--- offset
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{has no Offset}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(f32)>, Uniform>
}

//--- array-stride
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{has no ArrayStride}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32> [0])>, Uniform>
}

//--- matrix-stride
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{has no MatrixStride}}
  spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0])>, Uniform>
}

//--- selection
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    // expected-error @+1 {{a selection needs a merge block}}
    spirv.BranchConditional %c, ^a, ^b
  ^a:
    spirv.Return
  ^b:
    spirv.Return
  }
}

//--- switch
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    // expected-error @+1 {{a switch needs a merge block}}
    spirv.Switch %i : i32, [default: ^a]
  ^a:
    spirv.Return
  }
}

//--- back-edge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Branch ^a
  ^a:
    // expected-error @+1 {{branches back to a block that is not a loop header}}
    spirv.Branch ^a
  }
}

//--- early-back-edge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^body refs[merge: ^done, continue: ^latch]
  ^body:
    // expected-error @+1 {{only a loop's continue construct may branch back}}
    spirv.Branch ^header
  ^latch:
    spirv.Branch ^header
  ^done:
    spirv.Return
  }
}

//--- no-back-edge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Branch ^header
  ^header:
    // expected-error @+1 {{no block branches back}}
    spirv.Branch ^done refs[merge: ^done, continue: ^header]
  ^done:
    spirv.Return
  }
}

//--- outer-merge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.BranchConditional %c, ^inner, ^outer_merge refs[merge: ^outer_merge]
  ^inner:
    spirv.BranchConditional %c, ^then, ^merge refs[merge: ^merge]
  ^then:
    // expected-error @+1 {{may not branch to that construct's merge block}}
    spirv.Branch ^outer_merge
  ^merge:
    spirv.Branch ^outer_merge
  ^outer_merge:
    spirv.Return
  }
}

//--- shared-merge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.BranchConditional %c, ^inner, ^merge refs[merge: ^merge]
  ^inner:
    // expected-error @+1 {{its merge block is another construct's too}}
    spirv.BranchConditional %c, ^then, ^merge refs[merge: ^merge]
  ^then:
    spirv.Branch ^merge
  ^merge:
    spirv.Return
  }
}

//--- side-exit
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.BranchConditional %c, ^then, ^merge refs[merge: ^merge]
  ^then:
    spirv.Branch ^after
  ^merge:
    // expected-error @+1 {{leaves or enters a construct other than by}}
    spirv.Branch ^after
  ^after:
    spirv.Return
  }
}

//--- two-fall-through
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Switch %i : i32, [default: ^merge, 0: ^a, 1: ^b, 2: ^last] refs[merge: ^merge]
  ^a:
    spirv.Branch ^last
  ^b:
    // expected-error @+1 {{a case may fall through to one other, and from one other}}
    spirv.Branch ^last
  ^last:
    spirv.Branch ^merge
  ^merge:
    spirv.Return
  }
}

//--- joined-cases
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Switch %i : i32, [default: ^a, 1: ^b] refs[merge: ^merge]
  ^a:
    spirv.Branch ^join
  ^b:
    // expected-error @+1 {{branches into the middle of another case}}
    spirv.Branch ^join
  ^join:
    spirv.Branch ^merge
  ^merge:
    spirv.Return
  }
}

//--- return-while-continuing
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @f(%c: i1, %i: i32) "None" {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^continue refs[merge: ^done, continue: ^continue]
  ^continue:
    spirv.BranchConditional %c, ^leave, ^latch refs[merge: ^latch]
  ^leave:
    // expected-error @+1 {{only the block that branches back may leave a continue construct}}
    spirv.Return
  ^latch:
    spirv.Branch ^header
  ^done:
    spirv.Return
  }
}

//--- unknown-built-in
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{whose parameters are not those that SPIR-V gives that decoration}}
  spirv.GlobalVariable @v built_in("LocalId") : !spirv.ptr<i32, Input>
}

//--- unknown-built-in-number
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{whose parameters are not those that SPIR-V gives that decoration}}
  spirv.GlobalVariable @v {decorations = [#spirv.decoration<BuiltIn=999>]} : !spirv.ptr<i32, Input>
}

//--- decoration-without-parameter
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{whose parameters are not those that SPIR-V gives that decoration}}
  spirv.GlobalVariable @v {decorations = [#spirv.decoration<Location>]} : !spirv.ptr<i32, Input>
}

//--- mode-with-too-few-values
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  // expected-error @+1 {{has other values than its mode takes}}
  spirv.ExecutionMode @main "LocalSize", 1, 1
}

//--- mode-of-a-variable
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.GlobalVariable @v : !spirv.ptr<i32, Private>
  // expected-error @+1 {{refers to @v, which is not a spirv.func}}
  spirv.ExecutionMode @v "LocalSize", 1, 1, 1
}

//--- declaration-with-wrong-arguments
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{has other arguments than OpSourceExtension takes}}
  spirv.Declaration SourceExtension(1)
}

//--- declaration-of-a-capability
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{holds OpCapability, which has a form of its own}}
  spirv.Declaration Capability(1)
}

//--- named-declaration
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{has a name, but OpSourceExtension has no result}}
  spirv.Declaration @extension = SourceExtension("GL_EXT_scalar_block_layout")
}
