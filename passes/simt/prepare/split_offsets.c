// simt-split-offsets: writes each offset as a root plus a constant. Once cse has run, neighbouring
// accesses such as a[i] and a[i + 1] have their root in common, and can be merged.
#include "prepare/split_offsets.h"
#include <weir/internal/cfg.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

// ---- Ids. With the local index alone, it is arithmetic that says how they vary across lanes.

static weir_status expand_local_id(weir_builder *b, const weir_match *m) {
  weir_ints size = weir_simt_kernel_local_size(weir_op_ancestor(m->op, WEIR_ISOLATED));
  int32_t dimension = weir_simt_local_id_dimension(m->op);
  if (size.at[dimension] == 1) return weir_replace(b, m->op, weir_llvm_i32(b, 0));
  int64_t stride = 1, beyond = 1;
  for (int32_t i = 0; i < 3; i++)
    if (i != dimension) *(i < dimension ? &stride : &beyond) *= size.at[i];
  weir_value *id = weir_simt_local_index(b);
  if (stride > 1) id = weir_llvm_udiv_imm(b, id, stride);
  return weir_replace(b, m->op, beyond > 1 ? weir_llvm_urem_imm(b, id, size.at[dimension]) : id);
}

// ---- Offsets. The patterns' `data` is the weir_offsets.

static weir_linear_form form_of(const weir_match *m, weir_value *value) {
  return weir_linear_form_at(m->data, value, m->op);
}

static weir_status move_access(weir_builder *b, const weir_match *m, weir_memory_operands place) {
  if (!b->status) weir_set_memory_operands(m->op, place);
  return b->status;
}

// It stays in a 32-bit root, which a constant this large could make wrap.
static bool is_large(int64_t constant) { return constant > 1 << 29 || constant < -(1 << 29); }

static bool is_narrow(const weir_match *m, const weir_linear_form *offset) {
  if (!weir_is_indexed(offset) || offset->terms[0].scale != 1) return false;
  weir_linear_form root = form_of(m, offset->terms[0].index);
  if (!root.count || is_large(root.constant)) return !offset->constant;
  return !root.constant && !is_large(offset->constant);
}

// Out of range in an allocation, an access may go anywhere within it. So its offset can be taken
// modulo 2^32, as sext(root) + constant, and it needs no size.
static weir_status narrow_offset(weir_builder *b, const weir_match *m) {
  if (!weir_allocation_of(m->op)) return WEIR_NO_MATCH;
  weir_memory_operands place = weir_memory_operands_of(m->op);
  weir_linear_form offset = form_of(m, place.offset);
  if (offset.root && !place.size && is_narrow(m, &offset)) return WEIR_NO_MATCH;

  const weir_type *i32 = weir_int_type(b, 32);
  weir_value *root = NULL;
  uint64_t sum = (uint64_t)offset.constant;
  for (size_t i = 0; i < offset.count; i++) {
    weir_term term = offset.terms[i];
    weir_value *narrow =
        weir_llvm_resize(b, i32, term.index ? term.index : term.value, term.is_signed);
    weir_linear_form inner = form_of(m, narrow);
    sum += (uint64_t)inner.constant * (uint64_t)term.scale;
    if (!inner.count) continue;
    narrow = weir_llvm_mul_imm(b, weir_build_root(b, &inner), (int32_t)term.scale);
    root = root ? weir_llvm_add(b, root, narrow) : narrow;
  }
  int64_t constant = (int32_t)sum;
  if (!root || is_large(constant)) {
    root = root ? weir_llvm_add_imm(b, root, constant) : weir_llvm_i32(b, constant);
    constant = 0;
  }
  place.offset = weir_llvm_add_imm(b, weir_llvm_sext(b, weir_int_type(b, 64), root), constant);
  place.size = NULL;
  return move_access(b, m, place);
}

// A raw address that varies is an offset from nothing, which has a shape where a pointer has none.
static weir_status move_address_into_offset(weir_builder *b, const weir_match *m) {
  weir_memory_operands place = weir_memory_operands_of(m->op);
  const weir_op *cast = weir_value_op(place.base);
  if (place.size || !weir_op_is(cast, &weir_llvm_inttoptr_op)) return WEIR_NO_MATCH;
  weir_linear_form offset = form_of(m, place.offset);
  weir_value *root = weir_llvm_resize(b, weir_int_type(b, 64), weir_op_operand(cast, 0), false);
  if (offset.count) root = weir_llvm_add(b, root, weir_build_root(b, &offset));
  place.offset = weir_llvm_add_imm(b, root, offset.constant);
  place.base = weir_llvm_zero(b, weir_value_type(place.base));
  return move_access(b, m, place);
}

static weir_status gather_constants(weir_builder *b, const weir_match *m) {
  weir_memory_operands place = weir_memory_operands_of(m->op);
  weir_linear_form offset = form_of(m, place.offset);
  if (offset.root || !offset.count) return WEIR_NO_MATCH;
  place.offset = weir_llvm_add_imm(b, weir_build_root(b, &offset), offset.constant);
  return move_access(b, m, place);
}

static bool may_wrap(weir_offsets *offsets, const weir_value *index) {
  weir_interval range = weir_interval_of(offsets, index);
  return is_large(range.low) || is_large(range.high);
}

// An index that cannot wrap gives up its constant, as the inner ones of a[i].b[j + 1] usually can.
static weir_status hoist_inner_constants(weir_builder *b, const weir_match *m) {
  weir_memory_operands place = weir_memory_operands_of(m->op);
  if (weir_allocation_of(m->op)) return WEIR_NO_MATCH;
  weir_linear_form offset = form_of(m, place.offset);
  bool has_changed = false;
  for (weir_term *term = offset.terms; term < offset.terms + offset.count; term++) {
    if (!term->index || !term->is_signed || weir_bit_width(weir_value_type(term->index)) != 32)
      continue;
    weir_linear_form index = form_of(m, term->index);
    if (!index.count || !index.constant || is_large(index.constant) ||
        may_wrap(m->data, term->index))
      continue;
    term->value = weir_llvm_sext(b, weir_int_type(b, 64), weir_build_root(b, &index));
    offset.constant =
        (int64_t)((uint64_t)offset.constant + (uint64_t)index.constant * (uint64_t)term->scale);
    has_changed = true;
  }
  if (!has_changed) return WEIR_NO_MATCH;
  offset.root = NULL;
  place.offset = weir_llvm_add_imm(b, weir_build_root(b, &offset), offset.constant);
  return move_access(b, m, place);
}

// sext(i + c) * stride differs from sext(i) * stride + c * stride where i + c wraps. Then the first
// is negative and the second at least 2^31 * stride, so limiting the size to that makes them alike.
static weir_status split_index(weir_builder *b, weir_offsets *offsets, weir_op *op) {
  enum { LARGEST_CONSTANT = 1 << 14 };
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_linear_form offset = weir_linear_form_at(offsets, place.offset, op);
  int64_t stride = offset.terms[0].scale, member = offset.constant;
  if (!weir_is_indexed(&offset) || stride > LARGEST_CONSTANT || member < 0 ||
      member > stride - weir_byte_size(weir_accessed_type(op)) ||
      !may_wrap(offsets, offset.terms[0].index))
    return WEIR_OK;
  // Even with nothing to split, since neighbours must have one size.
  place.size = weir_llvm_umin_imm(b, place.size, stride << 31);
  weir_linear_form index = weir_linear_form_at(offsets, offset.terms[0].index, op);
  if (index.count && index.constant > 0 && index.constant <= LARGEST_CONSTANT) {
    weir_value *wide = weir_llvm_sext(b, weir_int_type(b, 64), weir_build_root(b, &index));
    place.offset =
        weir_llvm_add_imm(b, weir_llvm_mul_imm(b, wide, stride), index.constant * stride + member);
  }
  if (!b->status) weir_set_memory_operands(op, place);
  return b->status;
}

#define FOR_ACCESS(kind, function)                                                                 \
  {.root = &weir_simt_##kind##_op, .rewrite = (function), .name = #function}
#define FOR_ACCESSES(function)                                                                     \
  FOR_ACCESS(load, function), FOR_ACCESS(store, function), FOR_ACCESS(atomic, function),           \
      FOR_ACCESS(atomic_cas, function)

static const weir_patterns id_patterns =
    WEIR_PATTERNS({.root = &weir_simt_local_id_op, .rewrite = expand_local_id});
static const weir_patterns offset_patterns =
    WEIR_PATTERNS(FOR_ACCESSES(narrow_offset), FOR_ACCESSES(move_address_into_offset),
                  FOR_ACCESSES(hoist_inner_constants), FOR_ACCESSES(gather_constants));

// ---- The pass

const weir_schedule *weir_split_offsets(weir_pass *pass) {
  // Also merge and continue blocks, which other passes keep.
  weir_region *region = weir_op_region(pass->root, 0);
  const weir_schedule *schedule = weir_pass_analysis(pass, &weir_schedule_analysis, pass->root);
  if (!schedule) return NULL;
  weir_for_each_block (block, region) {
    if (weir_node_of(schedule, block)) continue;
    for (const weir_edge *edge; (edge = weir_block_first_reference(block));)
      weir_op_set_reference(weir_edge_op(edge), weir_edge_index(edge), NULL);
  }
  weir_erase_unreachable_blocks(region);

  // Folding would replace values that the analysis has seen, as the ids' patterns do.
  weir_greedy_options options = {.data = weir_offsets_of(pass, schedule), .no_folding = true};
  if (weir_apply_patterns(pass->root, &id_patterns, &options)) return NULL;
  weir_forget_offsets(options.data);
  return weir_apply_patterns(pass->root, &offset_patterns, &options) ? NULL : schedule;
}

static weir_status run(weir_pass *pass) {
  const weir_schedule *schedule = weir_split_offsets(pass);
  if (!schedule) return WEIR_FAILED;
  weir_offsets *offsets = weir_offsets_of(pass, schedule);
  weir_for_each_op_within (op, pass->root) {
    weir_builder b = weir_builder_before(op);
    if (weir_memory_operands_of(op).size && split_index(&b, offsets, op)) return WEIR_FAILED;
  }
  weir_pass_preserve(pass, &weir_schedule_analysis);
  weir_pass_preserve(pass, &weir_offsets_analysis);
  return WEIR_OK;
}

const weir_pass_def weir_simt_split_offsets_pass = {
    .name = "simt-split-offsets",
    .summary =
        "Separates the constant part of each offset, so that neighbouring accesses can merge.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
