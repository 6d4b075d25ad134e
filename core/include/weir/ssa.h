// SSA construction and repair: code reads and writes variables, and block arguments
// are placed afterwards.
#ifndef WEIR_SSA_H
#define WEIR_SSA_H

#include <weir/builder.h>

WEIR_BEGIN_DECLS

typedef struct weir_ssa weir_ssa;
typedef struct weir_variable weir_variable;

/// Builds the value of a variable that was never written, with `b` at the start of the entry block.
typedef weir_value *weir_initial_value_fn(weir_builder *b, const weir_type *type, void *data);

/// For one region, whose control flow may change until weir_ssa_finish(). It lives in `arena`.
WEIR_API weir_ssa *weir_ssa_create(weir_arena *arena, weir_region *region,
                                   weir_initial_value_fn *initial, void *data);
WEIR_API weir_variable *weir_ssa_variable(weir_ssa *ssa, const weir_type *type,
                                          weir_location location);

// Within one block, reads and writes of a variable must be announced in the order of execution.

WEIR_API void weir_ssa_write(weir_ssa *ssa, weir_variable *variable, weir_block *block,
                             weir_value *value);
/// The last value written in `block`, or else a stand-in whose uses weir_ssa_finish() replaces.
WEIR_API weir_value *weir_ssa_read(weir_ssa *ssa, weir_variable *variable, weir_block *block);

/// Adds the block arguments that are needed, and no others. Values that were written must still
/// exist. It takes about linear time and does not recurse. If millions of arguments are needed, it
/// reports the limit and leaves the region invalid.
WEIR_API WEIR_MUST_USE weir_status weir_ssa_finish(weir_ssa *ssa);

/// After a region's control flow has changed: each use that its value no longer dominates gets that
/// value through block arguments, or `initial` on paths that do not define it.
///
/// `copies` may be NULL, or else the mapping with which blocks were cloned within the region. A use
/// of a value that has a copy then gets whichever of the two was defined last.
WEIR_API WEIR_MUST_USE weir_status weir_ssa_repair(weir_region *region, const weir_mapping *copies,
                                                   weir_initial_value_fn *initial, void *data);

WEIR_END_DECLS
#endif
