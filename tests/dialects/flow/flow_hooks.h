// What the flow dialect offers to the generic passes.
#ifndef FLOW_HOOKS_H
#define FLOW_HOOKS_H

#include <weir/interfaces.h>

// The test dialect, which is in the same library, lends its functions' syntax.
weir_status test_func_parse(weir_parser *p);
void test_func_print(weir_printer *p, const weir_op *op);

extern const weir_inlining flow_inlining;
extern const weir_memory_read flow_read;
extern const weir_memory_slot flow_slot_methods;
extern const weir_splitting flow_splitting;

#endif
