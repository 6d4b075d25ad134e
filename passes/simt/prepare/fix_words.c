// simt-fix-words: puts constants in place of integers that a kernel reads from its push constants
// and uniform buffers. With sizes and strides known, divisions become shifts, loops get their trip
// counts, and accesses turn out to be contiguous. With the counts of workgroups and the sizes of
// the buffers too, many accesses turn out to need no test.
//
// Floats are left alone: folding them gains little.
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/scalar_text.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

static uint64_t key_of(uint64_t slot, uint64_t offset) { return slot << 32 | offset; }

// Reads a number up to `separator`, and steps past that.
static bool take_number(const char **text, char separator, uint64_t *number) {
  const char *start = *text, *end = strchr(start, separator);
  if (end) *text = end + (separator != 0);
  return end && weir_read_count((weir_string){start, (size_t)(end - start)}, UINT32_MAX, number);
}

static bool take_prefix(const char **text, const char *prefix) {
  bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
  if (is_there) *text += strlen(prefix);
  return is_there;
}

typedef struct knowledge {
  weir_simt_interface interface;
  weir_map words;
  uint64_t group_counts[3]; // 0 if unknown, as is a size.
  int64_t *sizes;           // By slot.
} knowledge;

static bool take_offset(const char **text, uint64_t *offset) {
  return take_number(text, '=', offset) && *offset % 4 == 0;
}

// Gives SIZE_MAX if the kernel has no single buffer there.
static bool take_buffer(const char **text, char separator, const knowledge *known, size_t *found) {
  uint64_t set, binding;
  if (!take_number(text, ':', &set) || !take_number(text, separator, &binding)) return false;
  *found = SIZE_MAX;
  for (size_t i = 0; i < known->interface.slot_count; i++) {
    const weir_slot *slot = &known->interface.slots[i];
    if ((slot->kind == WEIR_SLOT_STORAGE || slot->kind == WEIR_SLOT_UNIFORM) && !slot->is_array &&
        slot->set == set && slot->binding == binding)
      *found = i;
  }
  return true;
}

static bool read_word(weir_arena *arena, const char *text, knowledge *known) {
  uint64_t offset, *value = WEIR_NEW(arena, uint64_t, 1);
  size_t slot = SIZE_MAX;
  if (take_prefix(&text, "groups+"))
    return take_offset(&text, &offset) && offset / 4 < WEIR_COUNT_OF(known->group_counts) &&
           take_number(&text, 0, &known->group_counts[offset / 4]);
  if (take_prefix(&text, "size:")) {
    if (!take_buffer(&text, '=', known, &slot) || !take_number(&text, 0, value)) return false;
    if (slot != SIZE_MAX) known->sizes[slot] = (int64_t)*value;
    return true;
  }
  bool is_pushed = take_prefix(&text, "push+");
  if ((!is_pushed && !take_buffer(&text, '+', known, &slot)) || !take_offset(&text, &offset) ||
      !take_number(&text, 0, value))
    return false;
  for (size_t i = 0; i < known->interface.slot_count; i++) {
    weir_slot_kind kind = known->interface.slots[i].kind;
    if (is_pushed ? kind == WEIR_SLOT_PUSH : i == slot && kind == WEIR_SLOT_UNIFORM)
      weir_map_put(arena, &known->words, key_of(i, offset), value);
  }
  return true;
}

static bool find_value(const weir_map *words, const weir_op *load, uint64_t *value) {
  const weir_op *resource = weir_value_op(weir_simt_load_base(load));
  uint64_t offset;
  if (!weir_op_is(resource, &weir_simt_resource_op) || !weir_simt_load_invariant(load) ||
      !weir_is_integer(weir_result_type(load)) ||
      !weir_value_is_uint(weir_simt_load_offset(load), &offset) || offset > INT32_MAX)
    return false;
  *value = 0;
  for (uint64_t byte = offset + (uint64_t)weir_byte_size(weir_result_type(load));
       byte-- > offset;) {
    const uint64_t *word =
        weir_map_get(words, key_of((uint64_t)weir_simt_resource_slot(resource), byte - byte % 4));
    if (!word) return false;
    *value = *value << 8 | (uint8_t)(*word >> byte % 4 * 8);
  }
  return true;
}

// Each analysis of ranges understands a minimum, and it stays true whatever the dispatch is.
static void bound_group_id(weir_op *op, const knowledge *known) {
  uint64_t count = known->group_counts[weir_simt_group_id_dimension(op)];
  if (!count) return;
  weir_builder b = weir_builder_before(op);
  weir_value *id = weir_simt_group_id(&b, weir_simt_group_id_dimension(op));
  weir_replace(&b, op, weir_llvm_umin_imm(&b, id, (int64_t)count - 1));
}

static weir_status run(weir_pass *pass) {
  weir_names given = weir_pass_list(pass, "fixed");
  if (!given.count) return WEIR_OK;
  knowledge known = {0};
  weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &known.interface);
  known.sizes = WEIR_NEW(pass->arena, int64_t, known.interface.slot_count);
  for (size_t i = 0; i < given.count; i++)
    if (!read_word(pass->arena, given.at[i], &known))
      return weir_error(pass->context, (weir_location){0},
                        "a fixed word is push+OFFSET=VALUE or SET:BINDING+OFFSET=VALUE or "
                        "groups+OFFSET=VALUE or size:SET:BINDING=VALUE, at a multiple of 4 and "
                        "below 2^32, not '%s'",
                        given.at[i]);
  weir_simt_kernel_set_least_sizes(pass->root,
                                   (weir_ints){known.sizes, known.interface.slot_count});
  weir_for_each_op_within (op, pass->root) {
    weir_builder b = weir_builder_before(op);
    uint64_t value;
    if (weir_op_is(op, &weir_simt_group_id_op)) bound_group_id(op, &known);
    else if (weir_op_is(op, &weir_simt_load_op) && find_value(&known.words, op, &value) &&
             weir_replace(&b, op, weir_llvm_constant_int(&b, weir_result_type(op), (int64_t)value)))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_simt_fix_words_pass = {
    .name = "simt-fix-words",
    .summary = "Specializes a kernel on pushed and uniform integers, workgroup counts and sizes.",
    .options = WEIR_OPTIONS(WEIR_FIXED_WORDS_OPTION),
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
