// What the definitions name from the dialect's other files.
#ifndef WEIR_SCF_HOOKS_H
#define WEIR_SCF_HOOKS_H

#include <weir/dialect/scf_ops.h>

#define DECLARE_SYNTAX(name)                                                                       \
  weir_status weir_scf_parse_##name(weir_parser *p);                                               \
  void weir_scf_print_##name(weir_printer *p, const weir_op *op);

DECLARE_SYNTAX(if)
DECLARE_SYNTAX(for)
DECLARE_SYNTAX(while)
DECLARE_SYNTAX(index_switch)
DECLARE_SYNTAX(execute_region)

extern const weir_patterns weir_scf_canonical_patterns;
/// The region that an scf.if or scf.index_switch runs for this constant; -1 for none.
int64_t weir_scf_way_taken(const weir_op *op, weir_attrs constants);

static inline weir_values weir_scf_without_first(weir_values values) {
  return (weir_values){values.at + 1, values.count - 1};
}

#endif
