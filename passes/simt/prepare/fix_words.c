// simt-fix-words: puts constants in place of integers that a kernel reads from its push constants
// and uniform buffers. With sizes and strides known, divisions become shifts, loops get their trip
// counts, and accesses turn out to be contiguous.
//
// Floats are left alone: folding them gains little, and could change how their products round.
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

static weir_status read_word(weir_pass *pass, const weir_simt_interface *interface,
                             const char *given, weir_map *words) {
  bool is_pushed = strncmp(given, "push+", strlen("push+")) == 0;
  const char *text = is_pushed ? given + strlen("push+") : given;
  uint64_t set = 0, binding = 0, offset, *value = WEIR_NEW(pass->arena, uint64_t, 1);
  if ((!is_pushed && !(take_number(&text, ':', &set) && take_number(&text, '+', &binding))) ||
      !take_number(&text, '=', &offset) || !take_number(&text, 0, value) || offset % 4)
    return weir_error(pass->context, (weir_location){0},
                      "a fixed word is push+OFFSET=VALUE or SET:BINDING+OFFSET=VALUE, at a "
                      "multiple of 4 and below 2^32, not '%s'",
                      given);
  for (size_t i = 0; i < interface->slot_count; i++) {
    const weir_slot *slot = &interface->slots[i];
    if (is_pushed ? slot->kind == WEIR_SLOT_PUSH
                  : slot->kind == WEIR_SLOT_UNIFORM && !slot->is_array && slot->set == set &&
                        slot->binding == binding)
      weir_map_put(pass->arena, words, key_of(i, offset), value);
  }
  return WEIR_OK;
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

static weir_status run(weir_pass *pass) {
  weir_names given = weir_pass_list(pass, "fixed");
  if (!given.count) return WEIR_OK;
  weir_simt_interface interface;
  weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &interface);
  weir_map words = {0};
  for (size_t i = 0; i < given.count; i++)
    if (read_word(pass, &interface, given.at[i], &words)) return WEIR_FAILED;
  weir_for_each_op_within (op, pass->root) {
    weir_builder b = weir_builder_before(op);
    uint64_t value;
    if (weir_op_is(op, &weir_simt_load_op) && find_value(&words, op, &value) &&
        weir_replace(&b, op, weir_llvm_constant_int(&b, weir_result_type(op), (int64_t)value)))
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_simt_fix_words_pass = {
    .name = "simt-fix-words",
    .summary = "Specializes a kernel on integers in its push constants and uniform buffers.",
    .options = WEIR_OPTIONS(WEIR_FIXED_WORDS_OPTION),
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
