// Settles the sizes of a workgroup and of its subgroups, between what an entry point requires and
// what the caller chose.
#include "lowering.h"
#include <weir/internal/scalar_text.h>

static weir_status read_chosen(const weir_op *entry_point, weir_names given, int64_t size[3]) {
  if (given.count > 3)
    return weir_op_error(entry_point, "cannot have a local size of %zu dimensions", given.count);
  for (size_t i = 0; i < given.count; i++) {
    if (!weir_read_count(weir_str(given.at[i]), INT32_MAX, (uint64_t *)&size[i]) || !size[i])
      return weir_op_error(entry_point, "needs a local size of positive numbers, not '%s'",
                           given.at[i]);
  }
  return WEIR_OK;
}

weir_status weir_choose_local_size(weir_lowering *lowering, const weir_pass *pass,
                                   const weir_op *entry_point) {
  int64_t *size = lowering->local_size, chosen[3] = {1, 1, 1};
  weir_names given = weir_pass_list(pass, "local");
  if (read_chosen(entry_point, given, chosen)) return WEIR_FAILED;
  if (lowering->opencl && !size[0] && !size[1] && !size[2]) {
    lowering->needs_local_size = !given.count;
    if (!given.count && !weir_pass_bool(pass, "any-launch"))
      return weir_op_error(entry_point, "requires no local size, so choose one: --local X[,Y[,Z]], "
                                        "or the option local");
    memcpy(size, chosen, sizeof chosen);
  }
  if (!given.count || memcmp(size, chosen, sizeof chosen) == 0) return WEIR_OK;
  return weir_op_error(entry_point, "requires the local size %u,%u,%u, not %u,%u,%u",
                       (uint32_t)size[0], (uint32_t)size[1], (uint32_t)size[2], (uint32_t)chosen[0],
                       (uint32_t)chosen[1], (uint32_t)chosen[2]);
}

weir_status weir_choose_subgroup_size(weir_lowering *lowering, const weir_pass *pass,
                                      const weir_op *entry_point, int64_t required_count) {
  int64_t chosen = weir_pass_int(pass, "subgroup-size"), required = lowering->subgroup_size;

  if (required && !weir_is_subgroup_size(required))
    return weir_op_error(entry_point,
                         "requires the subgroup size %u, but the CPU has 8, 16, 32 and 64",
                         (uint32_t)required);
  if (required && chosen && chosen != required)
    return weir_op_error(entry_point, "requires the subgroup size %d, not %d", (int)required,
                         (int)chosen);
  int64_t fixed = WEIR_MAX(chosen, required), *local = lowering->local_size;
  for (int32_t size = WEIR_DEFAULT_SUBGROUP_SIZE; size <= WEIR_MAX_LANES; size *= 2) {
    int64_t count = (local[0] * local[1] * local[2] - 1) / size + 1;
    lowering->subgroup_size = size;
    if ((!fixed || size == fixed) &&
        (!required_count || count == required_count || lowering->needs_local_size))
      return WEIR_OK;
  }
  return weir_op_error(entry_point,
                       "requires %u subgroups in a workgroup, which no subgroup size%s gives",
                       (uint32_t)required_count, fixed ? " that was asked for" : " from 8 to 64");
}
