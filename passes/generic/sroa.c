// sroa: splits a memory slot into one for each part that is used, and then splits those.
#include <stdlib.h>
#include <weir/interfaces.h>
#include <weir/internal/ir.h>
#include <weir/passes.h>

// An access to a whole slot becomes one for each part. These bound that growth: for one slot, and
// for all the parts that come from one slot of the input, for each of its uses.
enum { MAX_PARTS_OF_WHOLE_ACCESS = 256, GROWTH_PER_USE = 1024 };

typedef struct splitter {
  weir_arena *arena;
  weir_op_vector worklist;
  uint64_t allowance;
  WEIR_VECTOR(weir_slot_part) parts;
  size_t whole_accesses;
} splitter;

static int compare_parts(const void *left, const void *right) {
  size_t a = ((const weir_slot_part *)left)->index, b = ((const weir_slot_part *)right)->index;
  return (a > b) - (a < b);
}

static void sort_and_deduplicate(splitter *s) {
  if (!s->parts.count) return;
  qsort(s->parts.at, s->parts.count, sizeof *s->parts.at, compare_parts);
  size_t count = 1;
  for (size_t i = 1; i < s->parts.count; i++)
    if (s->parts.at[i].index != s->parts.at[count - 1].index) s->parts.at[count++] = s->parts.at[i];
  s->parts.count = count;
}

static bool find_parts(splitter *s, const weir_op *slot, const weir_splitting *methods) {
  size_t count = methods->part_count(slot);
  bool is_all_read = false;
  s->parts.count = s->whole_accesses = 0;
  if (!count) return false;
  weir_for_each_use (use, weir_op_result(slot, 0)) {
    int64_t part = methods->part_used(use);
    if (part == WEIR_PARTS_UNKNOWN || (part >= 0 && (uint64_t)part >= count)) return false;
    if (part >= 0) weir_push(s->arena, &s->parts, (weir_slot_part){.index = (size_t)part});
    else s->whole_accesses++;
    is_all_read |= part == WEIR_PARTS_ALL_READ;
  }
  if (is_all_read && count > MAX_PARTS_OF_WHOLE_ACCESS) return false;
  for (size_t i = 0; is_all_read && i < count; i++)
    weir_push(s->arena, &s->parts, (weir_slot_part){.index = i});
  sort_and_deduplicate(s);
  return s->whole_accesses * s->parts.count <= s->allowance;
}

static weir_slot_parts parts_for(const splitter *s, int64_t used) {
  if (used < 0) return WEIR_AS(weir_slot_parts, s->parts);
  weir_slot_part key = {.index = (size_t)used};
  return (weir_slot_parts){bsearch(&key, s->parts.at, s->parts.count, sizeof key, compare_parts),
                           1};
}

static weir_status split(splitter *s, weir_op *slot) {
  const weir_splitting *methods = weir_op_interface(slot, &weir_splitting_interface);
  if (!methods || !find_parts(s, slot, methods)) return WEIR_OK;
  s->allowance -= s->whole_accesses * s->parts.count;
  weir_builder b = weir_builder_before(slot);
  for (size_t i = 0; i < s->parts.count; i++) {
    s->parts.at[i].slot = methods->build_part(&b, slot, s->parts.at[i].index);
    weir_push(s->arena, &s->worklist, weir_value_op(s->parts.at[i].slot));
  }
  for (weir_use *use;
       b.status == WEIR_OK && (use = weir_value_first_use(weir_op_result(slot, 0)));) {
    b = weir_builder_before(weir_use_op(use));
    if (methods->rewire(&b, use, parts_for(s, methods->part_used(use))) != WEIR_OK)
      return WEIR_FAILED;
  }
  return b.status == WEIR_OK ? weir_op_erase(slot) : WEIR_FAILED;
}

static weir_status split_repeatedly(splitter *s, weir_op *slot) {
  s->allowance = 0;
  weir_for_each_use (use, weir_op_result(slot, 0)) s->allowance += GROWTH_PER_USE;
  s->worklist.count = 0;
  weir_push(s->arena, &s->worklist, slot);
  for (size_t i = 0; i < s->worklist.count; i++)
    if (split(s, s->worklist.at[i]) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  weir_op_vector slots = {0};
  weir_for_each_op_within (op, pass->root) {
    if (weir_op_interface(op, &weir_splitting_interface)) weir_push(pass->arena, &slots, op);
  }
  splitter s = {.arena = pass->arena};
  for (size_t i = 0; i < slots.count; i++)
    if (split_repeatedly(&s, slots.at[i]) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

const weir_pass_def weir_sroa_pass = {
    .name = "sroa",
    .summary = "Splits aggregate variables whose parts are chosen by constants.",
    .run = run,
};
