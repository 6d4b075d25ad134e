// The simt-watch pass: tells the dispatch library's watcher of each access that may race or is out
// of range, and of each fence and barrier. It runs before any pass moves or merges an access.
//
// A buffer that the kernel only reads costs one uniform test, of whether it overlaps one that is
// written. Neighbouring loads of one line, such as those of a vector, make one call.
#include "report.h"
#include <weir/internal/kernel_checks.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>

_Static_assert((int)WEIR_SIMT_FOR_WORKGROUP == (int)WEIR_SCOPE_WORKGROUP &&
                   (int)WEIR_SIMT_FOR_SUBGROUP == (int)WEIR_SCOPE_SUBGROUP &&
                   (int)WEIR_SIMT_ACQUIRE == (int)WEIR_ACQUIRES &&
                   (int)WEIR_SIMT_RELEASE == (int)WEIR_RELEASES &&
                   WEIR_SIMT_SHARED == WEIR_FIRST_MEMORY_BIT << WEIR_IN_WORKGROUP &&
                   WEIR_SIMT_IMAGES == WEIR_FIRST_MEMORY_BIT << WEIR_IN_IMAGE,
               "the watcher's numbers are the dialect's");

/// An access, with the loads that continue it.
typedef struct stretch {
  weir_op *first;
  weir_simt_site site;
  weir_memory_operands place;
  const weir_value *root; ///< The offset is this, which may be NULL, plus `constant`.
  int64_t constant;
} stretch;

typedef struct instrumenter {
  weir_reporter reporter;
  bool checks_races, checks_bounds;
  weir_value *watcher, *watcher_size, *function, *is_attached;
  weir_map variables;  ///< From a workgroup allocation to its number, from 1.
  weir_map is_written; ///< From a slot's number to an i1.
  weir_map guesses;    ///< The loads that only give a compare-and-swap its first try.
  stretch open;
} instrumenter;

static void add_watch(instrumenter *in, weir_builder *b, weir_simt_site site, weir_value *condition,
                      weir_values arguments) {
  uint32_t number = weir_reporter_place_site(&in->reporter, site, b->location);
  weir_simt_watch(b, weir_llvm_both(b, in->is_attached, condition), in->function, in->watcher,
                  arguments, (int32_t)number - 1);
}

// ---- The start of the kernel

static weir_value *load_from_watcher(const instrumenter *in, weir_builder *b, const weir_type *type,
                                     size_t offset) {
  weir_value *value =
      weir_simt_load(b, type, in->watcher, weir_llvm_i64(b, (int64_t)offset), in->watcher_size);
  if (!b->status) weir_simt_load_set_invariant(weir_value_op(value), true);
  return value;
}

/// Whoever calls the entry function directly has no watcher, and the loads then give 0.
static weir_status attach(instrumenter *in) {
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(in->reporter.kernel)));
  weir_op *slot = weir_simt_resource(&b, in->reporter.report_slot);
  if (b.status) return b.status;
  in->watcher = weir_simt_resource_base(slot);
  in->watcher_size = weir_simt_resource_size(slot);
  in->function =
      load_from_watcher(in, &b, weir_llvm_ptr_type(b.context), offsetof(weir_watcher, watch));
  in->is_attached = weir_llvm_icmp_imm(&b, WEIR_LLVM_UGE, in->watcher_size, sizeof(weir_watcher));
  return b.status;
}

/// NULL if it always is.
static weir_value *is_slot_written(instrumenter *in, uint32_t slot) {
  if (in->reporter.slots.at[slot].written) return NULL;
  weir_value **known = (weir_value **)weir_map_slot(in->reporter.arena, &in->is_written, slot + 1);
  if (*known) return *known;
  weir_builder b = weir_builder_after(weir_value_op(in->is_attached));
  weir_value *flag =
      load_from_watcher(in, &b, weir_int_type(&b, 8), offsetof(weir_watcher, is_written) + slot);
  return *known = weir_llvm_icmp_imm(&b, WEIR_LLVM_NE, flag, 0);
}

static weir_status declare_variable(instrumenter *in, weir_op *allocation, weir_simt_site site) {
  site.what = weir_str("variable");
  site.origin = (uint32_t)in->variables.count + 1;
  weir_map_put(in->reporter.arena, &in->variables, WEIR_KEY(allocation),
               weir_arena_copy(in->reporter.arena, &site.origin, 1, sizeof site.origin));
  weir_builder b = weir_builder_after(allocation);
  weir_value *is_first = weir_llvm_icmp_imm(&b, WEIR_LLVM_EQ, weir_simt_local_index(&b), 0);
  weir_value *start = weir_llvm_i64(&b, 0),
             *size = weir_llvm_i64(&b, weir_simt_allocate_size(allocation));
  add_watch(in, &b, site, is_first, WEIR_VALUES(weir_op_result(allocation, 0), start, size));
  return b.status;
}

/// A loop of compare-and-swap often starts from a plain load, and is right whatever that gives.
static void find_guesses(instrumenter *in, const weir_value *expected, unsigned depth) {
  enum { DEEPEST = 3 };
  const weir_op *op = weir_value_op(expected);
  if (weir_op_is(op, &weir_simt_load_op))
    weir_map_put(in->reporter.arena, &in->guesses, WEIR_KEY(op), op);
  if (depth == DEEPEST) return;
  if (weir_op_is(op, &weir_llvm_bitcast_op)) find_guesses(in, weir_op_operand(op, 0), depth + 1);
  if (op) return;
  weir_for_each_edge (edge, weir_value_block(expected)) {
    weir_successor arriving = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge));
    find_guesses(in, arriving.args.at[weir_value_index(expected)], depth + 1);
  }
}

// ---- Accesses

static weir_value *build_is_outside(weir_builder *b, const stretch *access) {
  weir_matrix_place matrix = weir_matrix_place_of(access->first);
  weir_memory_operands place = access->place;
  if (!matrix.stride)
    return weir_llvm_icmp(b, WEIR_LLVM_UGE, place.offset,
                          weir_room_for(b, place.size, access->site.width));
  weir_value *span = weir_matrix_span(b, &matrix);
  return weir_llvm_icmp(b, WEIR_LLVM_UGT, span, weir_llvm_usub_sat(b, place.size, place.offset));
}

static weir_status watch_open_access(instrumenter *in) {
  stretch access = in->open;
  in->open = (stretch){0};
  if (!access.first) return WEIR_OK;
  weir_simt_site site = access.site;
  weir_memory_operands place = access.place;
  bool may_race = in->checks_races && site.space;
  // What lies outside an image has a meaning.
  bool may_be_outside = in->checks_bounds && place.size && site.space != WEIR_SIMT_IMAGES;
  if (!may_race && !may_be_outside) return WEIR_OK;

  weir_builder b = weir_builder_before(access.first);
  weir_value *condition = NULL;
  if (!may_race) condition = build_is_outside(&b, &access);
  else if (site.origin && site.space != WEIR_SIMT_SHARED)
    condition = is_slot_written(in, site.origin - 1);
  if (may_race && may_be_outside && condition)
    condition = weir_llvm_or(&b, condition, build_is_outside(&b, &access));

  // Private memory whose address is passed on cannot stay in registers.
  bool hides_base = !place.size || (!site.space && !site.origin);
  if (!place.size) {
    weir_value *base = weir_llvm_ptrtoint(&b, weir_int_type(&b, 64), place.base);
    place.offset = weir_llvm_add(&b, base, place.offset);
    place.size = weir_llvm_i64(&b, (int64_t)WEIR_UNKNOWN_SIZE);
  }
  if (hides_base) place.base = weir_llvm_zero(&b, weir_value_type(place.base));
  weir_value *arguments[] = {place.base, place.offset, place.size,
                             weir_matrix_place_of(access.first).stride};
  if (may_race && weir_op_is(access.first, &weir_simt_store_op))
    arguments[3] = weir_simt_store_value(access.first);
  add_watch(in, &b, site, condition, (weir_values){arguments, arguments[3] ? 4 : 3});
  return b.status;
}

static stretch stretch_of(const instrumenter *in, weir_op *op, weir_simt_site site) {
  weir_matrix_place matrix = weir_matrix_place_of(op);
  stretch access = {op, site, .place = matrix.stride ? matrix.memory : weir_memory_operands_of(op)};
  access.site.rows = (uint32_t)matrix.lines;
  access.site.width = (uint32_t)(matrix.stride ? matrix.line_length * matrix.element_bytes
                                               : weir_byte_size(weir_accessed_type(op)));
  if (!site.what.count)
    access.site.what =
        weir_str(weir_map_get(&in->guesses, WEIR_KEY(op)) ? "atomic load" : weir_access_kind(op));
  if (weir_op_is(op, &weir_simt_atomic_op) && weir_simt_atomic_kind(op) == WEIR_LLVM_ATOMIC_XCHG &&
      !weir_value_first_use(weir_op_result(op, 0)))
    access.site.what = weir_str("atomic store");
  const uint32_t *variable =
      weir_map_get(&in->variables, WEIR_KEY(weir_value_op(access.place.base)));
  if (variable) access.site.origin = *variable;

  access.root = access.place.offset;
  for (const weir_op *sum; weir_op_is(sum = weir_value_op(access.root), &weir_llvm_add_op) &&
                           weir_value_constant(weir_op_operand(sum, 1));) {
    access.constant += (int32_t)weir_attr_int(weir_value_constant(weir_op_operand(sum, 1)));
    access.root = weir_op_operand(sum, 0);
  }
  if (weir_value_constant(access.root)) {
    access.constant += (int32_t)weir_attr_int(weir_value_constant(access.root));
    access.root = NULL;
  }
  return access;
}

static bool continues(const stretch *open, const stretch *next) {
  return weir_op_is(open->first, &weir_simt_load_op) &&
         weir_op_is(next->first, &weir_simt_load_op) &&
         weir_op_attr(open->first, "site") == weir_op_attr(next->first, "site") &&
         weir_op_location(open->first).bits == weir_op_location(next->first).bits &&
         weir_string_equal(open->site.what, weir_str("load")) &&
         weir_string_equal(next->site.what, weir_str("load")) &&
         open->place.base == next->place.base && open->place.size == next->place.size &&
         open->root == next->root && open->constant + open->site.width == next->constant;
}

// ---- Fences and barriers

static weir_status watch_synchronization(instrumenter *in, weir_op *op) {
  enum { BOTH_WAYS = WEIR_SIMT_ACQUIRE | WEIR_SIMT_RELEASE };
  bool is_fence = weir_op_is(op, &weir_simt_fence_op), is_wide = weir_is_workgroup_barrier(op);
  const weir_attr *semantics = weir_op_attr(op, "semantics");
  // Such a fence belongs to an atomic, whose site says more.
  if (is_fence && !semantics) return WEIR_OK;
  weir_simt_site site = {.what = weir_str(is_fence  ? "fence"
                                          : is_wide ? "barrier"
                                                    : "subgroup barrier"),
                         .instruction = weir_str(is_fence ? "OpMemoryBarrier" : "OpControlBarrier"),
                         .scope = (uint32_t)weir_attr_int(weir_op_attr(op, "scope")),
                         .semantics =
                             semantics ? (uint32_t)weir_attr_int(semantics) : WEIR_SIMT_ALL_MEMORY};
  if (!semantics) site.scope = is_wide ? WEIR_SIMT_FOR_WORKGROUP : WEIR_SIMT_FOR_SUBGROUP;
  // Older compilers name the memory and no direction.
  if (site.semantics && !(site.semantics & BOTH_WAYS)) site.semantics |= BOTH_WAYS;
  weir_builder b = weir_builder_before(op);
  add_watch(in, &b, site, NULL, WEIR_NO_VALUES);
  if (!is_wide || b.status) return b.status;
  b = weir_builder_after(op);
  add_watch(in, &b, (weir_simt_site){.what = weir_str("after barrier")}, NULL, WEIR_NO_VALUES);
  return b.status;
}

// ---- The pass

static weir_status instrument(instrumenter *in, weir_op *op) {
  const weir_attr *noted = weir_op_attr(op, "site");
  weir_simt_site site = weir_simt_site_read(noted);
  if (site.origin > in->reporter.slots.count)
    return weir_op_error(op, "has a site with no such slot");
  if (noted && weir_op_is(op, &weir_simt_allocate_op))
    return in->checks_races ? declare_variable(in, op, site) : WEIR_OK;
  bool is_access = noted && (weir_memory_operands_of(op).base || weir_tile_count(op) == 1);
  stretch next = is_access ? stretch_of(in, op, site) : (stretch){0};
  if (is_access && continues(&in->open, &next)) {
    in->open.site.width += next.site.width;
    return WEIR_OK;
  }
  if (weir_op_has_trait(op, WEIR_PURE) && !weir_op_has_trait(op, WEIR_TERMINATOR)) return WEIR_OK;
  if (watch_open_access(in)) return WEIR_FAILED;
  in->open = next;
  bool synchronizes = weir_op_is(op, &weir_simt_fence_op) || weir_op_is(op, &weir_simt_barrier_op);
  return synchronizes && in->checks_races ? watch_synchronization(in, op) : WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  instrumenter in = {0};
  weir_names checks = weir_pass_list(pass, "check");
  for (size_t i = 0; i < checks.count; i++) {
    if (strcmp(checks.at[i], "races") == 0) in.checks_races = true;
    else if (strcmp(checks.at[i], "bounds") == 0) in.checks_bounds = true;
    else
      return weir_error(pass->context, (weir_location){0}, "check takes races and bounds, not '%s'",
                        checks.at[i]);
  }
  if (!checks.count) return WEIR_OK;
  weir_reporter_open(&in.reporter, pass);
  if (in.reporter.original.checks) return weir_op_error(pass->root, "has checks already");
  in.reporter.original.checks =
      (in.checks_races ? WEIR_CHECK_RACES : 0) | (in.checks_bounds ? WEIR_CHECK_BOUNDS : 0);

  weir_op_vector ops = {0};
  weir_for_each_op_within (op, pass->root) {
    weir_push(pass->arena, &ops, op);
    if (weir_op_is(op, &weir_simt_atomic_cas_op)) find_guesses(&in, weir_op_operand(op, 0), 0);
  }
  if (attach(&in)) return WEIR_FAILED;
  for (size_t i = 0; i < ops.count; i++)
    if (instrument(&in, ops.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < ops.count; i++) weir_op_set_attr(ops.at[i], "site", NULL);
  weir_reporter_close(&in.reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_watch_pass = {
    .name = "simt-watch",
    .summary = "Has kernels tell a watcher of their accesses and barriers, to find faults.",
    .options = WEIR_OPTIONS(WEIR_CHECK_OPTION),
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
