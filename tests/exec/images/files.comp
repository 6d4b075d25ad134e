// spv-run reads and writes images as PNG, as NumPy arrays and as values, and names what does not fit.
// REQUIRES: codegen, glslangValidator
// RUN: rm -rf %t && mkdir %t && cd %t && glslangValidator --quiet -V %s -o k.spv
// DEFINE: %{run} = spv-run k.spv --groups 1 --image sum=2x2
// DEFINE: %{npy} = %python %S/../spv_run/Inputs/npy.py

// RUN: spv-run k.spv --describe | FileCheck %s --check-prefix=DESCRIBE
// DESCRIBE:      combined image sampler 0:0, read
// DESCRIBE-NEXT:   source: 2D image of floats
// DESCRIBE-NEXT: storage image 0:1, written
// DESCRIBE-NEXT:   target: 2D image of R8G8B8A8_UNORM

// RUN: %{run} --image source=2x2:R8G8_UNORM:swizzle=grr1:1,2,3,4,5,6,7,255 --image target=2x2 \
// RUN:   --output target=a.png --output source=raw.bin --print target | FileCheck %s --check-prefix=COLOR
// RUN: %{run} --image source=a.png --image target=2x2 --print target | FileCheck %s --check-prefix=COLOR
// RUN: %{run} --image source=R16G16B16A16_UNORM:a.png --image target=a.png --output source=b.png
// RUN: %{run} --image source=b.png --image target=2x2 --print target | FileCheck %s --check-prefix=COLOR
// RUN: %{run} --image source=r8g8_unorm:2x2:swizzle=grr1:raw.bin --image target=2x2 --print target \
// RUN:   | FileCheck %s --check-prefix=COLOR
// COLOR: target = [2, 1, 1, 255, 4, 3, 3, 255, 6, 5, 5, 255, 255, 7, 7, 255]

// The array has two rows of three. The sampler reads between its first two columns.
// RUN: %{npy} in.npy '<f4' '(2, 3)' False 0 1 2 4 6 8
// RUN: %{run} --image source=in.npy --sampler source=linear,u=clamp,unnormalized --image target=1x1 --output sum=out.npy
// RUN: %{npy} out.npy | FileCheck %s --check-prefix=ARRAY
// ARRAY: <f4 (2, 2) [0.5, 1.5, 5.0, 7.0]

// RUN: head -c 60 a.png > short.png && %{npy} double.npy '<f8' '(1, 1)' False 0
// RUN: for flags in 'target=R32_SFLOAT:2x2' target=in.npy target=2x2x2 target=3x3:a.png target=2x2:raw.bin \
// RUN:     target=raw.bin target=short.png target=R8G8B8A8_UNROM:2x2 target=65536x65536 '0:7=1x1' \
// RUN:     'target=1x1 --sampler source=u=wrap' 'target=1x1 --sampler target=linear' 'target=1x1 --buffer 0:1=1'; do \
// RUN:   not %{run} --image source=1x1 --image $flags || exit 1; \
// RUN: done 2> errors
// RUN: for source in R8_UINT:1x1 R8_UNORM:a.png double.npy; do \
// RUN:   not %{run} --image target=1x1 --image source=$source || exit 1; \
// RUN: done 2>> errors
// RUN: not %{run} --image target=1x1 2>> errors
// RUN: FileCheck %s --check-prefix=ERROR < errors
// ERROR: binding 0:1 ('target') takes the format R8G8B8A8_UNORM, and was given R32_SFLOAT
// ERROR: target has the format R8G8B8A8_UNORM, and 'in.npy' has 1 channel of f32
// ERROR: target is a 2D image, and cannot have 2 x 2 x 2 texels
// ERROR: target has 3 x 3 x 1 texels of R8G8B8A8_UNORM in 1 level(s), and 'a.png' is 2 x 2
// ERROR: which take 16 bytes, and 'raw.bin' has 8
// ERROR: target needs a size, as in target=640x480:raw.bin
// ERROR: cannot read 'short.png': it is cut short
// ERROR: there is no format R8G8B8A8_UNROM; try one such as R8G8B8A8_UNORM
// ERROR: target is past the limit of 16 levels and 2^31 blocks
// ERROR: the kernel has no binding 0:7
// ERROR: u must be repeat, mirror, clamp, border or mirror-clamp, not 'wrap'
// ERROR: target is a storage image, so --sampler does not apply
// ERROR: 0:1 takes --image or --sampler, not a buffer
// ERROR: binding 0:0 ('source') takes floats, and was given R8_UINT
// ERROR: source has the format R8_UNORM, and 'a.png' is a colour picture of 8 bits
// ERROR: 'double.npy' has 1 channel of f64, and no format for source does
// ERROR: it uses binding 0:0 ('source'), but no image was supplied for it

// RUN: spv-opt k.spv --canonicalize --mem2reg --check-semantics=strict -o checked.spv
#version 450
layout(local_size_x = 2, local_size_y = 2) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(binding = 2, r32f) writeonly uniform image2D sum;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  imageStore(target, at, texelFetch(source, at, 0));
  imageStore(sum, at, textureLod(source, at + vec2(1, 0.5), 0));
}
