// What an op does besides giving its results, and whether it may run where it did not.
#ifndef WEIR_EFFECTS_H
#define WEIR_EFFECTS_H

#include <weir/ir.h>

WEIR_BEGIN_DECLS

typedef uint32_t weir_effects;
enum {
  WEIR_EFFECT_READ = 1 << 0,
  WEIR_EFFECT_WRITE = 1 << 1,
  WEIR_EFFECT_ALLOCATE = 1 << 2,
  WEIR_EFFECT_FREE = 1 << 3,
  /// Synchronises, ends the invocation, or is seen from outside in some other way.
  WEIR_EFFECT_OTHER = 1 << 4,
  WEIR_ALL_EFFECTS = (1 << 5) - 1,
  /// Those that an unused op may have and still be erased.
  WEIR_REMOVABLE_EFFECTS = WEIR_EFFECT_READ | WEIR_EFFECT_ALLOCATE,
};

/// `address` is the operand or result whose memory is affected; NULL stands for any memory.
typedef void weir_effect_fn(weir_effects effects, weir_value *address, void *data);

/// Without this, effects follow from WEIR_PURE, weir_memory_read and WEIR_REMOVABLE. Branches and
/// returns have none, and any other op has all.
typedef struct weir_memory_effects {
  void (*list)(const weir_op *op, weir_effect_fn *found, void *data);
  WEIR_RESERVED(2);
} weir_memory_effects;

WEIR_API const weir_interface weir_memory_effects_interface;
/// The op has the effects of the ops in its regions, and any that weir_memory_effects lists.
WEIR_API const weir_interface weir_recursive_effects_trait;

WEIR_API void weir_op_for_each_effect(const weir_op *op, weir_effect_fn *found, void *data);
WEIR_API weir_effects weir_op_effects(const weir_op *op);

/// Whether the op may run where it did not: it has no effect, is not convergent, and its dialect's
/// weir_value_rules allow it. A loop never may, and an op with regions only if all within it may.
WEIR_API bool weir_op_is_speculatable(const weir_op *op);

WEIR_END_DECLS
#endif
