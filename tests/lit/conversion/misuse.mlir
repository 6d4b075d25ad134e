// RUN: test-opt %s --test-convert --split-input-file --verify-diagnostics
// RUN: test-opt %s --test-greedy --split-input-file --verify-diagnostics

// expected-error @+1 {{pattern 'misbehave', applied to 'test.misuse', changed the IR and then declined}}
test.misuse <change_then_decline>

// -----
// expected-error @+1 {{pattern 'misbehave', applied to 'test.misuse', claimed success without changing anything}}
test.misuse <succeed_idly>

// -----
// expected-error @+1 {{pattern 'misbehave', applied to 'test.misuse', failed without reporting an error}}
test.misuse <fail_silently>

// -----
// expected-error @+1 {{pattern 'misbehave' erased 'test.misuse', whose result is still in use}}
%0 = test.misuse <erase_used>
// expected-note @+1 {{'test.legal' uses it}}
test.legal(%0) : (i32) -> ()

// -----
// expected-error @+2 {{use}}
// expected-note @+1 {{in pattern 'misbehave'}}
%0 = test.misuse <erase_directly>
test.legal(%0) : (i32) -> ()

// -----
// expected-error @+2 {{cannot replace 'test.misuse' by NULL or by its own result}}
// expected-note @+1 {{in pattern 'misbehave'}}
test.misuse <replace_by_itself>

// -----
// expected-error @+1 {{cannot replace the 1 results of 'test.misuse' by 2 values}}
test.misuse <replace_by_two>

// -----
// expected-error @+2 {{'test.add' op}}
// expected-note @+1 {{in pattern 'misbehave', applied to 'test.misuse'}}
test.misuse <build_wrongly>

// -----
// expected-error @+1 {{rewriting does not end: pattern 'count_down' applies to its own result}}
test.countdown -1
