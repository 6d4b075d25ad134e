// RUN: test-opt %s --view-op-graph -o /dev/null 2>&1 | FileCheck %s
// RUN: test-opt %s --view-op-graph=output=%t -o /dev/null && FileCheck %s < %t
// RUN: not test-opt %s --view-op-graph=output=%t/no/folder 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: cannot write '{{.*}}/no/folder'

// A write that fails leaves the old file.
// RUN: echo old > %t && (ulimit -f 0; not test-opt %s --view-op-graph=output=%t -o /dev/null 2>&1) | grep 'cannot write'
// RUN: grep -x old %t

// CHECK:     digraph G {
// CHECK:     label="flow.func\nsym_name = \"a\\{{.*}}]; &amp;lt;\"
// CHECK:     [[ARG:arg[0-9]+]] [shape=ellipse, label="argument 0\ni32"];
// CHECK:     [[BRANCH:op[0-9]+]] [label="flow.br"];
// CHECK:     [[USE:op[0-9]+]] [label="flow.use\nodd\"\\0Aname = unit"];
// CHECK-DAG: [[BRANCH]] -> [[USE]] [style=dashed
// CHECK-DAG: [[BRANCH]] -> [[USE]] [style=dotted
// CHECK-DAG: [[ARG]] -> [[USE]]
flow.func @"a\"]; &lt;"(%a: i32) {
  flow.br ^next refs[merge: ^next]
^next:
  flow.use {"odd\"\nname"} %a : i32
  test.return
}
