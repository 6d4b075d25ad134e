// convert-simt-to-llvm: gives a kernel that runs one workgroup the signature of the kernel ABI, and
// a loop over a range of workgroups.
#include <weir/conversion.h>

#include <weir/internal/llvm.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_to_llvm.h>

enum { RESOURCES, GROUP_COUNTS, SCRATCH, FIRST_GROUP, END_GROUP };
// The loop's header takes the three coordinates of the workgroup, and then its number.
enum { DIMENSIONS = 3, GROUP_NUMBER = DIMENSIONS };
enum { MEMORY_SIZE = 16, MEMORY_SIZE_OFFSET = 8 }; // Of weir_memory.

// The function whose ops are being converted.
typedef struct frame {
  weir_block *entry, *header, *latch;
  weir_value *counts[DIMENSIONS], *bases[DIMENSIONS];
  weir_value *end;
  weir_value *span; // The workgroups that one run of the body serves.
  bool has_bases;   // They follow the counts.
} frame;

static weir_value *load_argument(weir_builder *b, const frame *f, size_t array, int64_t offset,
                                 const weir_type *type) {
  return weir_llvm_load(b, type,
                        weir_llvm_byte_offset_imm(b, weir_block_arg(f->entry, array), offset));
}

static void clear_ranges(weir_builder *b, const frame *f, weir_ints pairs) {
  for (size_t i = 0; i + 1 < pairs.count; i += 2)
    weir_llvm_clear(b, weir_llvm_byte_offset_imm(b, weir_block_arg(f->entry, SCRATCH), pairs.at[i]),
                    pairs.at[i + 1]);
}

static weir_value *load_size(weir_builder *b, const frame *f, int64_t slot) {
  return load_argument(b, f, RESOURCES, slot * MEMORY_SIZE + MEMORY_SIZE_OFFSET,
                       weir_int_type(b, 64));
}

// The range is empty if a resource is smaller than the kernel relies on.
static weir_value *build_end(weir_builder *b, const frame *f, weir_ints least_sizes) {
  weir_value *end = weir_block_arg(f->entry, END_GROUP);
  for (size_t slot = 0; slot < least_sizes.count; slot++) {
    if (!least_sizes.at[slot]) continue;
    weir_value *suffices =
        weir_llvm_icmp_imm(b, WEIR_LLVM_UGE, load_size(b, f, (int64_t)slot), least_sizes.at[slot]);
    end = weir_llvm_select(b, suffices, end, weir_llvm_i64(b, 0));
  }
  return end;
}

static void build_entry(weir_builder *b, frame *f, const weir_op *kernel) {
  clear_ranges(b, f, weir_simt_layout_of(kernel).margins);
  f->end = build_end(b, f, weir_simt_kernel_least_sizes(kernel));
  weir_value *start[DIMENSIONS + 1], *rest = weir_block_arg(f->entry, FIRST_GROUP);
  start[GROUP_NUMBER] = rest;
  for (int64_t i = 0; i < DIMENSIONS; i++) {
    f->counts[i] = load_argument(b, f, GROUP_COUNTS, 4 * i, weir_int_type(b, 32));
    if (f->has_bases)
      f->bases[i] = load_argument(b, f, GROUP_COUNTS, 4 * (DIMENSIONS + i), weir_int_type(b, 32));
    weir_value *count = weir_llvm_zext(b, weir_int_type(b, 64), f->counts[i]);
    count = weir_llvm_umax_imm(b, count, 1);
    start[i] = weir_llvm_trunc(b, weir_int_type(b, 32), weir_llvm_urem(b, rest, count));
    rest = weir_llvm_udiv(b, rest, count);
  }
  for (size_t i = 0; i < WEIR_COUNT_OF(start); i++)
    weir_block_add_arg(f->header, weir_value_type(start[i]), b->location);
  weir_llvm_jump(b, f->header, (weir_values){start, WEIR_COUNT_OF(start)});
}

// Joined workgroups reach neither past their row nor past the range.
static weir_value *build_span(weir_builder *b, const frame *f, int64_t joined) {
  if (!joined) return weir_llvm_i32(b, 1);
  weir_value *in_range = weir_llvm_sub(b, f->end, weir_block_arg(f->header, GROUP_NUMBER));
  weir_value *in_row = weir_llvm_sub(b, f->counts[0], weir_block_arg(f->header, 0));
  return weir_llvm_umin(b, weir_llvm_to_width(b, 32, weir_llvm_umin_imm(b, in_range, joined)),
                        weir_llvm_umax_imm(b, in_row, 1));
}

static void build_latch(weir_builder *b, const frame *f) {
  weir_value *next[DIMENSIONS + 1], *carry = f->span, *zero = weir_llvm_i32(b, 0);
  for (size_t i = 0; i < DIMENSIONS; i++) {
    weir_value *raised = weir_llvm_add(b, weir_block_arg(f->header, i), carry);
    weir_value *wraps = weir_llvm_icmp(b, WEIR_LLVM_EQ, raised, f->counts[i]);
    next[i] = weir_llvm_select(b, wraps, zero, raised);
    carry = weir_llvm_zext(b, weir_int_type(b, 32), wraps);
  }
  next[GROUP_NUMBER] =
      weir_llvm_add(b, weir_block_arg(f->header, GROUP_NUMBER), weir_llvm_to_width(b, 64, f->span));
  weir_llvm_jump(b, f->header, (weir_values){next, WEIR_COUNT_OF(next)});
}

static void describe_function(weir_builder *b, weir_op *function, const weir_op *kernel) {
  const weir_attr *none = weir_dictionary_attr(b->context, NULL, 0);
  const weir_attr *own =
      weir_dictionary_with(b->context, NULL, weir_str("llvm.noalias"), weir_unit_attr(b->context));
  const weir_attr *aligned = weir_dictionary_with(b->context, own, weir_str("llvm.align"),
                                                  weir_integer_attr(weir_int_type(b, 64), 64));
  weir_llvm_func_set_arg_attrs(
      function, weir_array_attr(b->context, WEIR_ATTRS(none, none, aligned, none, none)));
  weir_llvm_func_set_no_unwind(function, true);
  weir_op_set_attr(function, "simt.interface", weir_simt_kernel_interface(kernel));
  weir_ints size = weir_simt_kernel_local_size(kernel);
  int64_t width = size.at[0] / WEIR_MAX(weir_simt_kernel_joined_groups(kernel), 1);
  weir_op_set_attr(
      function, "simt.local_size",
      weir_int_array_attr(weir_int_type(b, 32), WEIR_INTS(width, size.at[1], size.at[2])));
  weir_op_set_attr(function, "simt.joined_groups", weir_op_attr(kernel, "joined_groups"));
  weir_op_set_attr(function, "simt.subgroup_size", weir_op_attr(kernel, "subgroup_size"));
  weir_op_set_attr(function, "simt.scratch_size", weir_op_attr(kernel, "simt.scratch_size"));
  weir_op_set_attr(function, "simt.lanes", weir_op_attr(kernel, "simt.lanes"));
  weir_op_set_attr(function, WEIR_DEBUG_VARIABLES_ATTR, weir_op_attr(kernel, "debug_variables"));
}

static weir_status lower_kernel(weir_builder *b, const weir_match *m) {
  weir_simt_layout layout = weir_simt_layout_of(m->op);
  if (!layout.lanes || layout.gangs)
    return weir_no_match(b, "it must go through --simt-widen and --simt-cut-barriers first");
  const weir_type *ptr = weir_llvm_ptr_type(b->context), *i64 = weir_int_type(b, 64);
  const weir_type *type =
      weir_function_type(b->context, WEIR_TYPES(ptr, ptr, ptr, i64, i64), WEIR_NO_TYPES);
  weir_op *function = weir_llvm_define_function(b, weir_simt_kernel_sym_name(m->op), type);
  if (b->status != WEIR_OK) return b->status;
  describe_function(b, function, m->op);

  weir_region *region = weir_op_region(function, 0);
  frame *f = m->data;
  f->entry = weir_op_body(function);
  f->header = weir_block_create(region, NULL);
  weir_block *group = weir_block_create(region, NULL), *body = weir_op_body(m->op);
  weir_region_move_blocks(weir_op_region(m->op, 0), region, NULL);
  f->latch = weir_block_create(region, NULL);
  weir_block *done = weir_block_create(region, NULL);

  weir_builder_move_to_end(b, f->entry);
  build_entry(b, f, m->op);
  weir_builder_move_to_end(b, f->header);
  weir_llvm_branch(
      b, weir_llvm_icmp(b, WEIR_LLVM_ULT, weir_block_arg(f->header, GROUP_NUMBER), f->end), group,
      done);
  weir_builder_move_to_end(b, group);
  f->span = build_span(b, f, weir_simt_kernel_joined_groups(m->op));
  clear_ranges(b, f, layout.group_memory);
  weir_llvm_jump(b, body, WEIR_NO_VALUES);
  weir_builder_move_to_end(b, f->latch);
  build_latch(b, f);
  weir_builder_move_to_end(b, done);
  weir_llvm_return(b, NULL);
  return weir_erase(b, m->op);
}

// NULL, with the reason given, outside the kernel that was converted last.
static const frame *frame_of(weir_builder *b, const weir_match *m) {
  const frame *f = m->data;
  if (f->entry && weir_block_parent(f->entry) == weir_op_parent(m->op)) return f;
  weir_no_match(b, "it is not in a kernel that could be converted");
  return NULL;
}

static weir_status lower_return(weir_builder *b, const weir_match *m) {
  const frame *f = frame_of(b, m);
  if (!f) return WEIR_NO_MATCH;
  weir_llvm_jump(b, f->latch, WEIR_NO_VALUES);
  return weir_erase(b, m->op);
}

static weir_status lower_resource(weir_builder *b, const weir_match *m) {
  const frame *f = frame_of(b, m);
  if (!f) return WEIR_NO_MATCH;
  weir_builder_move_before(b, weir_block_last_op(f->entry));
  int64_t slot = weir_simt_resource_slot(m->op);
  weir_value *base =
      load_argument(b, f, RESOURCES, slot * MEMORY_SIZE, weir_llvm_ptr_type(b->context));
  return weir_replace_all(b, m->op, WEIR_VALUES(base, load_size(b, f, slot)));
}

static weir_status lower_scratch(weir_builder *b, const weir_match *m) {
  const frame *f = frame_of(b, m);
  if (!f) return WEIR_NO_MATCH;
  return weir_replace(b, m->op,
                      weir_llvm_byte_offset_imm(b, weir_block_arg(f->entry, SCRATCH),
                                                weir_simt_scratch_offset(m->op)));
}

static weir_status lower_coordinate(weir_builder *b, const weir_match *m) {
  const frame *f = frame_of(b, m);
  if (!f) return WEIR_NO_MATCH;
  size_t dimension = (size_t)weir_attr_int(weir_op_attr(m->op, "dimension"));
  if (weir_op_is(m->op, &weir_simt_group_count_op))
    return weir_replace(b, m->op, f->counts[dimension]);
  weir_value *id = weir_block_arg(f->header, dimension);
  return weir_replace(b, m->op, f->has_bases ? weir_llvm_add(b, id, f->bases[dimension]) : id);
}

static weir_status lower_span(weir_builder *b, const weir_match *m) {
  const frame *f = frame_of(b, m);
  return f ? weir_replace(b, m->op, f->span) : WEIR_NO_MATCH;
}

static weir_status lower_fence(weir_builder *b, const weir_match *m) {
  weir_llvm_fence(b, WEIR_LLVM_SEQ_CST);
  return weir_erase(b, m->op);
}

static const weir_conversion simt_to_llvm = {
    .target = {.legal = WEIR_DIALECTS(&weir_llvm_dialect),
               .illegal = WEIR_DIALECTS(&weir_simt_dialect)},
    .patterns = WEIR_PATTERNS({.root = &weir_simt_kernel_op, .rewrite = lower_kernel},
                              {.root = &weir_simt_return_op, .rewrite = lower_return},
                              {.root = &weir_simt_resource_op, .rewrite = lower_resource},
                              {.root = &weir_simt_scratch_op, .rewrite = lower_scratch},
                              {.root = &weir_simt_group_id_op, .rewrite = lower_coordinate},
                              {.root = &weir_simt_group_count_op, .rewrite = lower_coordinate},
                              {.root = &weir_simt_group_span_op, .rewrite = lower_span},
                              {.root = &weir_simt_fence_op, .rewrite = lower_fence}),
};

static weir_status run(weir_pass *pass) {
  weir_conversion conversion = simt_to_llvm;
  conversion.data = &(frame){.has_bases = weir_pass_bool(pass, "base-groups")};
  return weir_convert_partial(pass->root, &conversion);
}

const weir_pass_def weir_simt_to_llvm_pass = {
    .name = "convert-simt-to-llvm",
    .summary = "Makes each kernel an llvm.func that runs a range of workgroups.",
    .options = WEIR_OPTIONS(WEIR_BASE_GROUPS_OPTION),
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
