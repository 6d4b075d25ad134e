// The families of CPUs, and a target as a dictionary.
#include <weir/dialect/simt.h>
#include <weir/internal/containers.h>
#include <weir/internal/simt_target.h>

// clang-format off
static const struct {
  const char *name;
  weir_simt_target target;
} families[] = {
    {"avx2",   {.register_bits = 256, .registers = 16, .gather_cost = 3, .shuffle_cost = 1}},
    {"avx512", {.register_bits = 512, .registers = 32, .gather_cost = 3, .shuffle_cost = 1, .masks = 1}},
    {"sse4",   {.register_bits = 128, .registers = 16, .gather_cost = 4, .shuffle_cost = 2}},
    {"neon",   {.register_bits = 128, .registers = 32, .gather_cost = 3, .shuffle_cost = 1}},
};

#define ENTRY(member, least, greatest) {#member, offsetof(weir_simt_target, member), least, greatest}
#define FLAG(member) ENTRY(member, 0, 1)

static const struct entry {
  const char *name;
  size_t offset;
  unsigned least, greatest;
} entries[] = {
    ENTRY(register_bits, 128, 512), ENTRY(registers, 8, 64),
    ENTRY(gather_cost, 1, 64),      ENTRY(shuffle_cost, 1, 64),
    FLAG(masks), FLAG(dot), FLAG(f16), FLAG(bf16),
};
// clang-format on

static bool is_flag(const struct entry *entry) { return entry->greatest == 1; }

static unsigned *member(weir_simt_target *target, const struct entry *entry) {
  return (unsigned *)((char *)target + entry->offset);
}

static const struct entry *find_entry(weir_string name) {
  for (size_t i = 0; i < WEIR_COUNT_OF(entries); i++)
    if (weir_string_equal(name, weir_str(entries[i].name))) return &entries[i];
  return NULL;
}

static bool read_words(weir_names words, weir_simt_target *target) {
  size_t family = 0;
  while (strcmp(words.at[0], families[family].name) != 0)
    if (++family == WEIR_COUNT_OF(families)) return false;
  *target = families[family].target;
  for (size_t i = 1; i < words.count; i++) {
    const struct entry *entry = find_entry(weir_str(words.at[i]));
    if (!entry || !is_flag(entry)) return false;
    *member(target, entry) = 1;
  }
  return true;
}

const weir_attr *weir_simt_target_attr(weir_context *ctx, weir_names words) {
  weir_simt_target target;
  if (!words.count || !read_words(words, &target)) {
    weir_error(ctx, (weir_location){0},
               "a target is sse4, avx2, avx512 or neon, and then any of masks, dot, f16 and bf16");
    return NULL;
  }
  const weir_attr *dictionary = NULL;
  for (const struct entry *entry = entries; entry < entries + WEIR_COUNT_OF(entries); entry++) {
    unsigned number = *member(&target, entry);
    const weir_attr *value = is_flag(entry) ? weir_unit_attr(ctx)
                                            : weir_integer_attr(weir_integer_type(ctx, 64), number);
    if (number) dictionary = weir_dictionary_with(ctx, dictionary, weir_str(entry->name), value);
  }
  return dictionary;
}

weir_simt_target weir_simt_target_of(const weir_op *kernel) {
  weir_simt_target target = families[0].target;
  const weir_attr *dictionary = weir_simt_kernel_target(kernel);
  for (const struct entry *entry = entries; entry < entries + WEIR_COUNT_OF(entries); entry++) {
    const weir_attr *value = weir_dictionary_find(dictionary, weir_str(entry->name));
    if (value) *member(&target, entry) = is_flag(entry) ? 1 : (unsigned)weir_attr_int(value);
  }
  return target;
}

weir_status weir_simt_verify_target(const weir_op *kernel) {
  const weir_attr *dictionary = weir_simt_kernel_target(kernel);
  for (size_t i = 0; i < weir_dictionary_count(dictionary); i++) {
    weir_named_attr given = weir_dictionary_entry(dictionary, i);
    const struct entry *entry = find_entry(weir_attr_string(given.name));
    if (!entry)
      return weir_op_error(kernel, "has the unknown entry %s in its target",
                           weir_attr_text(given.name));
    if (is_flag(entry) && !weir_attr_is(given.value, &weir_unit_attr_def))
      return weir_op_error(kernel, "gives a value to %s, which is a flag", entry->name);
    if (!is_flag(entry) &&
        (!weir_attr_is(given.value, &weir_integer_attr_def) ||
         weir_attr_int(given.value) < entry->least || weir_attr_int(given.value) > entry->greatest))
      return weir_op_error(kernel, "needs %s from %u to %u", entry->name, entry->least,
                           entry->greatest);
  }
  if (weir_is_power_of_two(weir_simt_target_of(kernel).register_bits)) return WEIR_OK;
  return weir_op_error(kernel, "needs register_bits of 128, 256 or 512");
}
