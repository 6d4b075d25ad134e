// Lists and files as people paste and save them give the right values, or a message that says why not.
// REQUIRES: codegen, glslangValidator
// RUN: rm -rf %t && mkdir %t && cd %t && glslangValidator -V %s -o k.spv
#version 450
layout(local_size_x = 1) in;
struct Body { vec3 at; };
layout(binding = 0) buffer A { float a[]; };
layout(binding = 1) buffer B { Body bodies[]; };
layout(binding = 2) buffer C { uint count; vec2 scale; };

void main() { a[0] += 1; }

// RUN: %python %S/Inputs/as_given.py
// DEFINE: %{run} = spv-run k.spv --groups 1 --print a --buffer
// RUN: %{run} a='[1, 2, 3, 4]' > good 2>&1
// RUN: %{run} a=' [[1. 2.]  [3. 4.]] ' >> good 2>&1
// RUN: %{run} a='{1; 2; 3; 4;}' >> good 2>&1
// RUN: %{run} a="$(printf '1,2,\r3,4')" >> good 2>&1
// RUN: %{run} a='f32[1]:1 f32: 2 3 4' >> good 2>&1
// RUN: %{run} a="$(cat excel.csv)" >> good 2>&1
// RUN: for f in LOUD.NPY unnamed one.npz complex.npy records.npy version2.npy; do %{run} a=$f >> good 2>&1; done
// RUN: test "$(uniq good)" = 'a = [2, 2, 3, 4]' && test $(wc -l < good) = 12

// What --print writes can be given back.
// RUN: %{run} a=0 --buffer C='{count = 3, scale = [0.5, 2]}' --print C --output a=OUT.NPY | FileCheck %s
// CHECK: C = {count = 3, scale = [0.5, 2]}
// RUN: %python %S/Inputs/npy.py OUT.NPY | grep -F '<f4 (1,) [1.0]'

// RUN: %{run} a=0 --buffer bodies=padded.npy 2> errors
// RUN: %{run} a=0 --buffer bodies=packed.npy 2>> errors
// RUN: for f in mask.npy excel.csv model.pt; do %{run} a=$f 2>> errors; done
// RUN: for v in 1,,2 '1,5 2,5' '1,5;2,5' 1e39 1.0f,2; do not %{run} a="$v" 2>> errors; done
// RUN: for f in two.npz small.npz cut.npz short.npy deep.npy; do not %{run} a=$f 2>> errors; done
// RUN: not %{run} a=1 --output a=out.npz 2>> errors
// RUN: FileCheck %s --check-prefix=BAD --input-file=errors --implicit-check-not=padded
// BAD:      warning: 'packed.npy' holds i32 at byte 24, but the kernel reads its bytes as f32
// BAD-NEXT: warning: 'mask.npy' holds bools
// BAD-NEXT: warning: the kernel gets the bytes of 'excel.csv' as they are, {{.*}} text
// BAD-NEXT: warning: the kernel gets the bytes of 'model.pt' as they are, {{.*}} ZIP archive
// BAD-NEXT: error: a value is missing before a comma or semicolon, after '1'
// BAD-NEXT: error: values near '5' are separated by commas and also
// BAD-NEXT: error: values near '5' are separated by commas and also
// BAD-NEXT: error: '1e39' is not a value of type f32
// BAD-NEXT: error: '1.0f' is not a value of type f32
// BAD-NEXT: holds several arrays
// BAD-NEXT: the archive is compressed
// BAD-NEXT: the archive is cut short
// BAD-NEXT: its size is not that of its shape
// BAD-NEXT: its header is damaged
// BAD-NEXT: cannot write the archive 'out.npz'
