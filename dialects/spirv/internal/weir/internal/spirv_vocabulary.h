// The names that SPIR-V assembly gives to numbers. They are the grammar's own, where IR text has
// MLIR's. Lookups take logarithmic time.
#ifndef WEIR_INTERNAL_SPIRV_VOCABULARY_H
#define WEIR_INTERNAL_SPIRV_VOCABULARY_H

#include <weir/internal/containers.h>
#include <weir/internal/spirv_grammar.h>

/// The enumerants of one kind of operand, or the instructions of one set.
typedef struct weir_spirv_vocabulary {
  const char *title;
  bool is_mask;
  uint16_t first_name, name_count, first_value, value_count; ///< For the functions below.
} weir_spirv_vocabulary;

/// The core instructions, without "Op".
WEIR_API const weir_spirv_vocabulary *weir_spirv_opcode_vocabulary(void);
/// NULL unless the slot's word is given by name.
WEIR_API const weir_spirv_vocabulary *weir_spirv_slot_vocabulary(weir_spirv_slot slot);
/// Takes the name in an OpExtInstImport. NULL if that set's instructions are given by number.
WEIR_API const weir_spirv_vocabulary *weir_spirv_set_vocabulary(weir_string name);

/// The first of its aliases, or NULL. For a mask, `value` is 0 or one bit.
WEIR_API const char *weir_spirv_spelling(const weir_spirv_vocabulary *names, uint32_t value);
WEIR_API bool weir_spirv_find_spelling(const weir_spirv_vocabulary *names, weir_string name,
                                       uint32_t *value);
/// What a name that is not found may have been meant to be, or NULL.
WEIR_API const char *weir_spirv_nearest_spelling(const weir_spirv_vocabulary *names,
                                                 weir_string name);

#endif
