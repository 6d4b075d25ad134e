// What the dialect's definitions name so that the generic passes can work on SPIR-V.
#ifndef WEIR_SPIRV_SEMANTICS_HOOKS_H
#define WEIR_SPIRV_SEMANTICS_HOOKS_H

#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/interfaces.h>
#include <weir/internal/optimizer.h>
#include <weir/rules.h>
#include <weir/value_rules.h>

weir_folded weir_spirv_fold(const weir_op *op, weir_attrs constants);
extern const weir_patterns weir_spirv_canonical_patterns;
extern const weir_rule_semantics weir_spirv_rule_semantics;

extern const weir_branching weir_spirv_branching;
extern const weir_conditional weir_spirv_conditional;
extern const weir_integer_semantics weir_spirv_integer_semantics;
extern const weir_inlining weir_spirv_inlining;
extern const weir_memory_model weir_spirv_memory;
extern const weir_nesting weir_spirv_nesting;
extern const weir_memory_read weir_spirv_load_read;
extern const weir_memory_slot weir_spirv_variable_slot;
extern const weir_splitting weir_spirv_variable_splitting;
extern const weir_symbol_roots weir_spirv_symbol_roots;
extern const weir_value_rules weir_spirv_value_rules;

#define OFFER(name, methods) {&weir_##name##_interface, WEIR_HOOK(&(methods))}

#endif
