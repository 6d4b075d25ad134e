// The state of one weir_spirv_write(), and what its parts offer each other.
//
// Types, constants and symbols are written on demand, each ahead of its first user. Instructions
// are put together on a stack, so that one may be written while another is half made. Any fault is
// reported and unwinds to the start.
#ifndef WEIR_SPIRV_WRITER_H
#define WEIR_SPIRV_WRITER_H

#include "format.h"
#include <setjmp.h>
#include <weir/internal/spirv_constructs.h>

/// In the order of the file. The last three hold the function being written.
typedef enum section_kind {
  CAPABILITIES,
  EXTENSIONS,
  IMPORTS,
  MEMORY_MODEL,
  ENTRY_POINTS,
  EXECUTION_MODES,
  STRINGS,
  SOURCES,
  NAMES,
  PROCESSES,
  DECORATIONS,
  GLOBALS,
  PROTOTYPES,
  FUNCTIONS,
  VARIABLES,
  BODY,
  SECTION_COUNT,
} section_kind;

typedef struct section {
  word_vector words;
  weir_location line; ///< Of the OpLine in force at its end, or unknown.
} section;

/// The edges from one branch to one block.
typedef struct incoming {
  const weir_op *branch;
  uint32_t successor; ///< The first of them.
  /// If they pass different arguments: the first id of the phis that choose among those.
  uint32_t first_choice;
  word_vector other_successors;
} incoming;

/// Edges that pass different arguments.
typedef struct conflict {
  const struct block_plan *target;
  size_t predecessor;
} conflict;

typedef struct block_plan {
  bool may_run;
  uint32_t label;
  uint32_t exit_label; ///< Of the block that holds its branch, which may be a later one.
  WEIR_VECTOR(incoming) predecessors; ///< Only for a block with arguments.
  WEIR_VECTOR(conflict) conflicts;    ///< Among those that leave it.
} block_plan;

typedef struct writer {
  weir_context *ctx;
  weir_arena *arena, *function_arena;
  jmp_buf on_fault;
  recent_opcodes recent;
  const weir_op *module;
  const weir_op *op;    ///< Where a fault is reported.
  weir_string own_file; ///< The file that the module came from.

  uint32_t next_id;
  word_vector stack;
  section sections[SECTION_COUNT];
  WEIR_VECTOR(weir_string) code; ///< The finished functions, in pieces that never have to grow.
  unsigned recursion;

  uint32_t version;
  weir_map capabilities, requirements_met;
  weir_string_map extensions;
  uint64_t core_opcodes_met[(OPCODE_MASK + 1) / 64];

  word_vector type_ids; ///< By weir_type_id().
  weir_map constant_ids, text_ids, symbols, laid_out, open_structs, added_blocks;
  weir_string_map unique_types;
  weir_type_vector forward_pointers; ///< Declared, and yet to be defined.
  unsigned open_types, open_struct_count;

  uint32_t *value_ids;     ///< By weir_value_id().
  block_plan **plans;      ///< By weir_block_id(). NULL until the block has its place in `order`.
  weir_block_vector order; ///< The function's blocks, as they are written.
} writer;

// ---- Instructions

_Noreturn WEIR_PRINTF(2) void weir_writer_fail(writer *w, const char *format, ...);
/// Bracket each step of a recursion that the input controls.
void weir_writer_descend(writer *w);
static inline void ascend(writer *w) { w->recursion--; }

static inline uint32_t new_id(writer *w) { return w->next_id++; }
static inline void put(writer *w, uint32_t word) { weir_push(w->arena, &w->stack, word); }
/// Returns where it starts on the stack.
size_t weir_writer_begin(writer *w, uint32_t opcode);
void weir_writer_finish(writer *w, size_t start, section_kind into);
void weir_write_words(writer *w, section_kind into, uint32_t opcode, const uint32_t *words,
                      size_t count);
#define write_instruction(w, into, opcode, ...)                                                    \
  weir_write_words(w, into, opcode, (const uint32_t[]){__VA_ARGS__},                               \
                   WEIR_COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

void weir_put_string(writer *w, weir_string text);
void weir_put_number(writer *w, const weir_type *type, int64_t value);
void weir_put_word_list(writer *w, const weir_attr *words);
void weir_put_enumerant(writer *w, const weir_attr_def *def, int64_t value);
/// An operand attribute.
void weir_put_operand(writer *w, const weir_attr *operand);
/// Where `slots` say that a literal is an enumerant, it is checked as one.
void weir_put_operands(writer *w, weir_attrs operands, weir_spirv_slots slots);
bool weir_operand_is_id(const weir_attr *operand);
/// Writes OpLine or OpNoLine if the next instruction of the section needs it.
void weir_write_line(writer *w, section_kind into, weir_location location);
uint32_t weir_writer_import_id(writer *w, weir_string set);

// ---- Capabilities, extensions and versions

void weir_writer_enable(writer *w, weir_spirv_vce vce);
bool weir_writer_has_capability(const writer *w, weir_spirv_capability capability);
bool weir_writer_allows(const writer *w, uint32_t opcode);
void weir_require_instruction(writer *w, const weir_spirv_instruction *instruction);
void weir_require_enumerant(writer *w, const weir_attr_def *def, uint32_t value);
void weir_require_scalar_type(writer *w, const weir_type *type);
/// For the struct of a buffer variable.
void weir_require_layout(writer *w, const weir_type *block);

// ---- Names and decorations

#define WHOLE UINT32_MAX

/// `member` may be WHOLE.
void weir_write_notes(writer *w, uint32_t id, uint32_t member, weir_string name,
                      weir_attrs decorations);
void weir_write_op_notes(writer *w, uint32_t id, const weir_op *op);
/// Names the types and constants in NAMES_ATTR, of those that have been written.
void weir_write_loose_names(writer *w);

// ---- Ids outside functions

uint32_t weir_writer_type_id(writer *w, const weir_type *type);
/// Of the first result, or void.
uint32_t weir_writer_result_type_id(writer *w, const weir_op *op);
uint32_t weir_writer_constant_id(writer *w, const weir_attr *value, const weir_type *type);
static inline uint64_t constant_key(const weir_attr *value, const weir_type *type) {
  return (uint64_t)weir_type_id(type) << 32 | weir_attr_id(value);
}
/// One that shares its id with no other, so that it can be decorated.
void weir_write_distinct_constant(writer *w, uint32_t id, const weir_attr *value,
                                  const weir_type *type);
/// OpConstant or OpSpecConstant, or one of their boolean kin, up to its last word.
size_t weir_begin_scalar(writer *w, bool is_specializable, uint32_t id, const weir_attr *value,
                         const weir_type *type);
/// Writes what the symbol names first, unless that is a function.
uint32_t weir_writer_symbol_id(writer *w, const weir_attr *symbol);
uint32_t weir_writer_function_id(writer *w, const weir_op *function);
/// Any op of the module but a function. Does nothing if it was written on demand.
void weir_write_declaration(writer *w, const weir_op *op);

// ---- Functions

void weir_write_function(writer *w, const weir_op *function);
weir_status weir_spirv_check_structure(weir_arena *arena, const weir_constructs *all);
/// Any op of a block but a branch.
void weir_write_op(writer *w, const weir_op *op);
void weir_write_branch(writer *w, const weir_op *branch);
/// Gives each block its labels, and finds what its phis will take.
void weir_plan_blocks(writer *w);
void weir_write_phis(writer *w, const weir_block *block);

static inline block_plan *plan_of(const writer *w, const weir_block *block) {
  return w->plans[weir_block_id(block)];
}

/// The value's id from here on.
uint32_t weir_writer_define(writer *w, const weir_value *value);
/// Makes it stand for an id from outside the function.
void weir_writer_alias(writer *w, const weir_value *value, uint32_t id);
/// For an instruction that must follow the value's definition.
void weir_put_value(writer *w, const weir_value *value);
/// For a phi, which may precede it.
void weir_put_phi_value(writer *w, const weir_value *value);
/// Whether the op only stands for something else, and so is no instruction of its block.
bool weir_is_stand_in(const weir_op *op);
/// The op that carries the name and decorations of a block argument, or NULL.
const weir_op *weir_phi_copy_of(const weir_value *arg);

#endif
