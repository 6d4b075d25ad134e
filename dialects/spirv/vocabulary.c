// The generated names of SPIR-V assembly, and the lookups among them.
#include <stdlib.h>
#include <weir/internal/spirv_vocabulary.h>

typedef struct term {
  uint32_t name; // An offset into `spellings`, so that the tables need no relocation.
  uint32_t value;
} term;

#include "vocabularies.inc"

const weir_spirv_vocabulary *weir_spirv_opcode_vocabulary(void) {
  return &operand_vocabularies[OPCODES];
}

const weir_spirv_vocabulary *weir_spirv_slot_vocabulary(weir_spirv_slot slot) {
  if (slot.encoding == WEIR_SPIRV_ENCODE_ID_ENUM || slot.enumeration >= WEIR_SPIRV_FLOAT_WORD)
    return NULL;
  return &operand_vocabularies[slot.enumeration];
}

const weir_spirv_vocabulary *weir_spirv_set_vocabulary(weir_string name) {
  for (size_t i = 0; i < WEIR_COUNT_OF(set_vocabularies); i++) {
    weir_string title = weir_str(set_vocabularies[i].title), start = name;
    if (title.at[title.count - 1] == '.') start.count = WEIR_MIN(name.count, title.count);
    if (weir_string_equal(start, title)) return &set_vocabularies[i];
  }
  return NULL;
}

static int compare_value(const void *value, const void *other) {
  uint32_t a = *(const uint32_t *)value, b = ((const term *)other)->value;
  return (a > b) - (a < b);
}

const char *weir_spirv_spelling(const weir_spirv_vocabulary *names, uint32_t value) {
  const term *found = bsearch(&value, by_value + names->first_value, names->value_count,
                              sizeof(term), compare_value);
  return found ? spellings + found->name : NULL;
}

static int compare_name(const void *name, const void *other) {
  weir_string a = *(const weir_string *)name, b = weir_str(spellings + ((const term *)other)->name);
  int order = memcmp(a.at, b.at, WEIR_MIN(a.count, b.count));
  return order ? order : (a.count > b.count) - (a.count < b.count);
}

bool weir_spirv_find_spelling(const weir_spirv_vocabulary *names, weir_string name,
                              uint32_t *value) {
  const term *found =
      bsearch(&name, by_name + names->first_name, names->name_count, sizeof(term), compare_name);
  if (found) *value = found->value;
  return found;
}

const char *weir_spirv_nearest_spelling(const weir_spirv_vocabulary *names, weir_string name) {
  weir_suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < names->name_count; i++)
    weir_suggestion_offer(&suggestion, spellings + by_name[names->first_name + i].name);
  return suggestion.best;
}
