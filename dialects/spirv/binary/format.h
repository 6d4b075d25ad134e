// Facts about the binary format that the reader, the writer and the assembler share.
#ifndef WEIR_SPIRV_FORMAT_H
#define WEIR_SPIRV_FORMAT_H

#include <weir/dialect/spirv_binary.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_grammar.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "strings are read in place from words");

#define OP(NAME) WEIR_SPIRV_OPCODE_##NAME
#define MAGIC_NUMBER UINT32_C(0x07230203)
#define NO_OPCODE UINT32_MAX
/// On a buffer variable whose struct has no Block decoration, and is to get none.
#define NOT_BLOCK_ATTR "spirv.not_block"
/// On a module: the names of plain constants and of types other than structs, as an array of
/// [name, constant or type].
#define NAMES_ATTR "spirv.names"

enum { VERSION_WORD = 1, ID_BOUND_WORD = 3, HEADER_WORDS = 5 };
enum { WORD_COUNT_SHIFT = 16, OPCODE_MASK = 0xffff, INSTRUCTION_LIMIT = 0xffff };

typedef WEIR_VECTOR(uint32_t) word_vector;

/// Instructions that the oldest supported grammar lacks. Each is NO_OPCODE if this build's does
/// too.
typedef struct recent_opcodes {
  uint32_t untyped_pointer, untyped_variable, member_decorate_id;
} recent_opcodes;

recent_opcodes weir_spirv_recent_opcodes(void);

static inline bool weir_spirv_is_extended(uint32_t opcode) {
  return opcode == OP(EXT_INST) || opcode == OP(EXT_INST_WITH_FORWARD_REFS_KHR);
}

/// The instruction of SPV_INTEL_long_composites that takes further operands of this, or NO_OPCODE.
static inline uint32_t weir_spirv_continuation(uint32_t opcode) {
  switch (opcode) {
  case OP(TYPE_STRUCT): return OP(TYPE_STRUCT_CONTINUED_INTEL);
  case OP(CONSTANT_COMPOSITE): return OP(CONSTANT_COMPOSITE_CONTINUED_INTEL);
  case OP(SPEC_CONSTANT_COMPOSITE): return OP(SPEC_CONSTANT_COMPOSITE_CONTINUED_INTEL);
  default: return NO_OPCODE;
  }
}

/// Without "Op", or "unknown".
const char *weir_spirv_opcode_name(uint32_t opcode);
/// Why a spirv.Declaration cannot hold this known instruction, completing "OpName ..."; or NULL.
const char *weir_spirv_declaration_fault(uint32_t opcode);
/// The enumeration's name as a message gives it, such as "storage_class".
const char *weir_spirv_enumeration_name(const weir_attr_def *def);

/// OpTypeFloat's operands for one format.
typedef struct float_encoding {
  weir_float_format format;
  uint32_t width;
  bool is_ieee;
  uint32_t encoding; ///< Unless it is IEEE.
} float_encoding;

/// Completes one of which only `format` is set. False if the grammar has no such type.
bool weir_spirv_encode_float(float_encoding *type);
/// Sets `format` from the rest. False if Weir has no such type.
bool weir_spirv_decode_float(float_encoding *type);

/// The struct that a variable of this pointer type must have decorated as a block, or NULL.
const weir_type *weir_spirv_interface_struct(const weir_type *pointer);
bool weir_spirv_is_block(const weir_type *type);

/// The arguments of a function that writes, for weir_protect().
typedef struct write_request {
  const weir_op *op;
  weir_sink sink;
} write_request;

typedef struct text_place {
  uint32_t line, column;
} text_place;

/// The text that a binary was assembled from.
typedef struct assembly_origin {
  const text_place *places;    ///< One for each word, and one for the end.
  const weir_string *id_names; ///< One for each id below the bound.
} assembly_origin;

/// weir_spirv_read(), whose locations and messages speak of `origin` unless that is NULL.
weir_module *weir_spirv_read_words(weir_context *ctx, weir_string name, weir_string bytes,
                                   const assembly_origin *origin);

static inline uint32_t lowest_bit(uint32_t mask) { return mask & (0 - mask); }

#endif
