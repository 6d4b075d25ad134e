// SPIR-V's grammar as tables: how each instruction's words map to the fields of its op, what
// enumerants take, and what each needs. Lookups by number take constant or logarithmic time.
#ifndef WEIR_INTERNAL_SPIRV_GRAMMAR_H
#define WEIR_INTERNAL_SPIRV_GRAMMAR_H

#include <weir/dialect/spirv.h>

/// The instruction sets with tables. Those of any other set take only ids.
typedef enum weir_spirv_set {
  WEIR_SPIRV_SET_CORE,
  WEIR_SPIRV_SET_GL,
  WEIR_SPIRV_SET_CL,
  WEIR_SPIRV_SET_DEBUG_INFO,    ///< No ops.
  WEIR_SPIRV_SET_CL_DEBUG_INFO, ///< No ops.
  WEIR_SPIRV_SET_OTHER,
} weir_spirv_set;

/// What an operand's words are, and where an op keeps them.
typedef enum weir_spirv_encoding {
  /// An id, in operand field `field`.
  WEIR_SPIRV_ENCODE_VALUE,
  /// An id, as an operand attribute in attribute `field`: a callee, or a type.
  WEIR_SPIRV_ENCODE_ID_ATTR,
  /// The id of a constant, as weir_spirv_id_enum_attr() in attribute `field`.
  WEIR_SPIRV_ENCODE_ID_ENUM,
  /// A word, as an i32 in attribute `field`. Variadic ones make one weir_spirv_words_attr().
  WEIR_SPIRV_ENCODE_WORD,
  WEIR_SPIRV_ENCODE_STRING,
  /// A word, as an enumerant in attribute `field`. In an op, its parameters can only be ids, and
  /// the next slot is a variadic VALUE for all of them: weir_spirv_parameter_count() says how many.
  WEIR_SPIRV_ENCODE_ENUM,
  /// A MemoryAccess mask with its parameters, in three attributes from `field` on: the mask, the
  /// alignment (i32), and an array of operand attributes for the ids. Scopes among those ids are
  /// weir_spirv_id_enum_attr(). The first two are also MLIR's.
  WEIR_SPIRV_ENCODE_MEMORY_ACCESS,
  /// A word that the op does not keep: the storage class of its result.
  WEIR_SPIRV_ENCODE_RESULT_STORAGE_CLASS,
  /// Pairs, and numbers as wide as a type. Only structural instructions have these.
  WEIR_SPIRV_ENCODE_SPECIAL,
} weir_spirv_encoding;

/// One operand of an instruction, after its result type and id, or one parameter of an enumerant.
typedef struct weir_spirv_slot {
  uint8_t encoding;    ///< weir_spirv_encoding
  uint8_t arity;       ///< weir_arity
  uint8_t field;       ///< Only where the instruction has a regular op.
  uint8_t enumeration; ///< For weir_spirv_slot_enum() and weir_spirv_slot_vocabulary().
} weir_spirv_slot;

/// The `enumeration` of a WORD that holds a float, and of a slot that has no names.
enum { WEIR_SPIRV_FLOAT_WORD = 254, WEIR_SPIRV_NO_ENUMERATION };

// clang-format off
typedef struct weir_spirv_slots { const weir_spirv_slot *at; size_t count; } weir_spirv_slots;
// clang-format on

enum {
  WEIR_SPIRV_HAS_RESULT_TYPE = 1 << 0,
  WEIR_SPIRV_HAS_RESULT_ID = 1 << 1,
  /// Its slots say all there is to its op. A void result type is no result. Instructions without
  /// this are structural, or have no op.
  WEIR_SPIRV_IS_REGULAR = 1 << 2,
  WEIR_SPIRV_DECLARES_TYPE = 1 << 3,
};

/// It holds no pointers, so the tables need no relocation.
typedef struct weir_spirv_instruction {
  uint16_t opcode; ///< Within its set.
  uint8_t set;     ///< weir_spirv_set
  uint8_t flags;
  // For the functions below.
  uint16_t op, first_slot, slot_count, availability, signature;
} weir_spirv_instruction;

/// The name for OpExtInstImport; NULL for CORE and OTHER.
WEIR_API const char *weir_spirv_set_name(weir_spirv_set set);
WEIR_API weir_spirv_set weir_spirv_set_find(weir_string name);

/// NULL if the grammar lacks it. weir_enum_name(&weir_spirv_opcode_attr_def, ...) names core ones.
WEIR_API const weir_spirv_instruction *weir_spirv_instruction_find(weir_spirv_set set,
                                                                   uint32_t opcode);
/// The `data` of a spirv op. NULL for other dialects, and for ops that are not one instruction.
WEIR_API const weir_spirv_instruction *weir_spirv_instruction_of(const weir_op_def *def);
/// NULL if it has none.
WEIR_API const weir_op_def *
weir_spirv_instruction_op_def(const weir_spirv_instruction *instruction);
WEIR_API weir_spirv_slots weir_spirv_instruction_slots(const weir_spirv_instruction *instruction);
/// The enumeration of an ENUM, ID_ENUM or MEMORY_ACCESS slot.
WEIR_API const weir_attr_def *weir_spirv_slot_enum(weir_spirv_slot slot);

typedef struct weir_spirv_enumerant {
  uint32_t value;
  uint16_t first_slot, slot_count, availability;
} weir_spirv_enumerant;

/// For a mask, `value` is one bit. NULL if the grammar lacks it.
WEIR_API const weir_spirv_enumerant *weir_spirv_enumerant_find(const weir_attr_def *def,
                                                               uint32_t value);
WEIR_API weir_spirv_slots weir_spirv_enumerant_parameters(const weir_spirv_enumerant *enumerant);
/// How many parameters follow `value`, over all its bits if it is a mask.
WEIR_API size_t weir_spirv_parameter_count(const weir_attr_def *def, uint32_t value);

/// Whether the operand attributes are what the slots ask for, in number and kind, with known
/// enumerants that are followed by their parameters.
WEIR_API bool weir_spirv_operands_fit(weir_spirv_slots slots, weir_attrs operands);
/// The same for a decoration's parameters. The verifier leaves this to the writer.
WEIR_API bool weir_spirv_decoration_is_well_formed(const weir_attr *decoration);
/// Whether any FuncParamAttr among the decorations is `wanted`.
WEIR_API bool weir_spirv_has_parameter_attribute(weir_attrs decorations,
                                                 weir_spirv_function_parameter_attribute wanted);

/// The operand attribute for the id of an OpExtInstImport. Its text is the set's name.
WEIR_API const weir_attr_def weir_spirv_import_attr_def;

/// Whether such an OpTypeVector is a builtin vector. Any other is a weir_spirv_instruction_type().
static inline bool weir_spirv_is_plain_vector(const weir_type *component, uint32_t length) {
  return weir_bit_width(component) && length >= 2 && length <= 16;
}

/// Whether a CompositeConstruct or a VectorShuffle would lay vectors end to end, with the result or
/// one of them no builtin vector. Passes count components, so that is a spirv.RawInstruction.
WEIR_API bool weir_spirv_joins_other_vectors(const weir_type *result, weir_values parts);

#define WEIR_SPIRV_NO_VERSION UINT32_MAX

/// Any one of the capabilities will do, and any one of the extensions in place of the version.
/// For a capability itself, `capabilities` are those that it implies.
typedef struct weir_spirv_availability {
  uint32_t first_version; ///< WEIR_SPIRV_NO_VERSION if no version has it in the core.
  uint32_t last_version;  ///< WEIR_SPIRV_NO_VERSION if it was never removed.
  weir_ints capabilities;
  weir_names extensions;
} weir_spirv_availability;

/// Takes the `availability` of an instruction or an enumerant.
WEIR_API weir_spirv_availability weir_spirv_availability_at(uint16_t availability);

/// What it takes to declare a scalar type, which the grammar does not say: any one of the
/// capabilities, of which the first is the usual one, or any one of the extensions.
typedef struct weir_spirv_scalar_needs {
  weir_ints capabilities;
  weir_names extensions;
} weir_spirv_scalar_needs;

/// Empty for any type but an integer or an IEEE float.
WEIR_API weir_spirv_scalar_needs weir_spirv_scalar_needs_of(const weir_type *type);

#endif
