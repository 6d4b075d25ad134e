// The state of one weir_spirv_read(), and what its parts offer each other.
//
// The words are indexed first. Types, constants and symbols are then made on demand, so a forward
// reference needs no special case. Any fault is reported and unwinds to the start, so nothing here
// returns a status or NULL.
#ifndef WEIR_SPIRV_READER_H
#define WEIR_SPIRV_READER_H

#include "format.h"
#include <setjmp.h>

#define NEWER_HEADERS_HINT                                                                         \
  "if the module is valid, build Weir against newer SPIRV-Headers (-DWEIR_SPIRV_HEADERS=PREFIX)"

/// One instruction, and how far it has been read. Positions count words from the file's start.
typedef struct cursor {
  uint32_t start, at, end;
  uint32_t opcode;
  uint32_t type_id, result_id; ///< 0 if it has none.
  const weir_spirv_instruction *grammar;
} cursor;

/// There is one for every id, so it is small.
typedef struct id_entry {
  /// If it is local, the position of its instruction; otherwise its index in `globals`. 0 if it is
  /// not defined.
  uint32_t place : 29;
  uint32_t is_local : 1; ///< Defined inside a function.
  uint32_t is_annotated : 1;
  uint32_t is_extended_operand : 1;
} id_entry;

/// What an id outside functions stands for.
typedef struct global {
  const weir_attr *operand;        ///< As an operand attribute. Types have it only once asked.
  const weir_type *type;           ///< NULL unless it is a type.
  const weir_attr *constant;       ///< Its value, if it is a constant that holds no symbol.
  const struct stand_in *stand_in; ///< How a function refers to it, once one has.
  weir_value *value;               ///< Its stand-in within the function at `value_function`.
  uint32_t value_function;
  uint32_t definition; ///< The position of its instruction.
  uint32_t depth;
  uint64_t weight; ///< Its parts, with shared ones counted at each use as text spells them.
  bool is_begun, is_done, is_forward_pointer;
  weir_spirv_set set; ///< Of an OpExtInstImport.
} global;

#define NO_MEMBER UINT32_MAX

/// A name or a decoration that some id has.
typedef struct annotation {
  uint32_t instruction; ///< Its position.
  uint32_t member;
  const struct annotation *next;
} annotation;

/// All that is said about one id or member.
typedef struct notes {
  weir_string name;
  weir_attr_vector decorations;
} notes;

/// An id, or else a literal as an operand attribute.
typedef struct operand {
  uint32_t id;
  const weir_attr *literal;
} operand;

typedef WEIR_VECTOR(operand) operand_vector;

typedef struct function_reader {
  uint32_t start, end; ///< Positions.
  weir_region *body;
  weir_block *block; ///< NULL between blocks.
  weir_op *last_stand_in;
  void **locals; ///< Values and blocks, by half the distance of their instruction from `start`.
} function_reader;

typedef struct reader {
  weir_context *ctx;
  weir_arena *arena, *function_arena;
  jmp_buf on_fault;
  weir_string name, bytes;
  weir_location file_start;      ///< Of a binary.
  const assembly_origin *origin; ///< NULL for a binary.
  const uint32_t *words;
  uint32_t *edited_words; ///< The same, once instructions have been joined.
  weir_map joined_ends;   ///< Where those instructions end, by their position.
  uint32_t word_count, id_count;
  recent_opcodes recent;
  bool is_kernel; ///< The module has that capability.
  id_entry *ids;
  WEIR_VECTOR(global) globals;
  word_vector function_ends; ///< Positions, in order.
  size_t functions_read;
  weir_map annotations;   ///< By id.
  uint64_t growth_budget; ///< In words.
  unsigned recursion;
  weir_map symbols_taken, next_distinct;

  weir_module *module;
  weir_block *module_body;
  weir_location line;      ///< From the OpLine in force, or unknown.
  weir_map deferred_lines; ///< From a location in assembly to that of its OpLine.
  function_reader function;
  weir_value_vector values; ///< Of the instruction being read.
} reader;

// ---- Words

_Noreturn WEIR_PRINTF(3) void weir_reader_fail(reader *r, uint32_t position, const char *format,
                                               ...);
/// Puts the instruction's name ahead of the message.
_Noreturn WEIR_PRINTF(3) void weir_reader_refuse(reader *r, const cursor *c, const char *format,
                                                 ...);
/// For what the IR repeats although the file says it once.
void weir_reader_grow(reader *r, const cursor *c, size_t words, const char *cause);
/// "%7", or what the assembly calls it.
const char *weir_reader_id_text(const reader *r, uint32_t id);
/// The place of a word: its byte offset, or its line and column in the assembly.
weir_location weir_reader_offset(const reader *r, uint32_t position);
/// The OpLine in force, or else the place of the instruction. In assembly it is always that place
/// until the module has been verified, since a fault there is one of the text.
weir_location weir_reader_location(reader *r, const cursor *c);

static inline uint32_t words_up_to_result(const weir_spirv_instruction *grammar) {
  return 1U + !!(grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE) +
         !!(grammar->flags & WEIR_SPIRV_HAS_RESULT_ID);
}
/// The words of an instruction that has been joined. Refuses one that is unknown or cut short.
uint32_t weir_reader_unusual_length(reader *r, uint32_t position);
/// Placed after the result id.
static inline cursor weir_read_instruction_at(reader *r, uint32_t position) {
  const uint32_t *words = r->words + position;
  uint32_t length = words[0] >> WORD_COUNT_SHIFT, opcode = words[0] & OPCODE_MASK;
  const weir_spirv_instruction *grammar = weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
  if (!grammar || length < words_up_to_result(grammar) || length > r->word_count - position)
    length = weir_reader_unusual_length(r, position);
  uint32_t taken = words_up_to_result(grammar);
  return (cursor){.start = position,
                  .at = position + taken,
                  .end = position + length,
                  .opcode = opcode,
                  .type_id = grammar->flags & WEIR_SPIRV_HAS_RESULT_TYPE ? words[1] : 0,
                  .result_id = grammar->flags & WEIR_SPIRV_HAS_RESULT_ID ? words[taken - 1] : 0,
                  .grammar = grammar};
}
/// Extends `c` over the instructions that continue it. It is found whole from then on.
void weir_join_continuations(reader *r, cursor *c);
static inline bool has_more(const cursor *c) { return c->at < c->end; }
static inline uint32_t read_word(reader *r, cursor *c) {
  if (!has_more(c)) weir_reader_refuse(r, c, "has too few operands");
  return r->words[c->at++];
}
static inline void expect_end(reader *r, const cursor *c) {
  if (has_more(c)) weir_reader_refuse(r, c, "has too many operands");
}
static inline id_entry *entry_of(reader *r, const cursor *user, uint32_t id) {
  if (id >= r->id_count || !r->ids[id].place)
    weir_reader_refuse(r, user, "uses %s, which is not defined", weir_reader_id_text(r, id));
  return &r->ids[id];
}
/// One that some instruction defines.
static inline uint32_t read_id(reader *r, cursor *c) {
  uint32_t id = read_word(r, c);
  entry_of(r, c, id);
  return id;
}
static inline uint32_t position_of(const reader *r, uint32_t id) {
  return r->ids[id].is_local ? r->ids[id].place : r->globals.at[r->ids[id].place].definition;
}
static inline uint32_t defining_opcode(const reader *r, uint32_t id) {
  return r->words[position_of(r, id)] & OPCODE_MASK;
}
static inline cursor definition_of(reader *r, uint32_t id) {
  return weir_read_instruction_at(r, position_of(r, id));
}
/// For an id of the function being read.
static inline void **local_slot(const reader *r, uint32_t id) {
  return &r->function.locals[(r->ids[id].place - r->function.start) / 2];
}
weir_string weir_read_string(reader *r, cursor *c);
/// Takes as many words as an integer or float of this type needs.
int64_t weir_read_number(reader *r, cursor *c, const weir_type *type);
/// The rest of the instruction as weir_spirv_words_attr().
const weir_attr *weir_read_remaining_words(reader *r, cursor *c);
/// A case, or a mask, that the grammar knows.
const weir_attr *weir_read_enumerant(reader *r, cursor *c, const weir_attr_def *def);
void weir_read_parameters(reader *r, cursor *c, const weir_attr *enumerant, operand_vector *into);
/// The rest of the instruction, whose layout `grammar` gives. NULL takes ids.
operand_vector weir_read_operands(reader *r, cursor *c, const weir_spirv_instruction *grammar);

// ---- The index

/// Checks the header and the framing, and notes where each id is defined and annotated.
void weir_reader_index(reader *r);
bool weir_reader_is_annotation(const reader *r, uint32_t opcode);

// ---- Names and decorations

/// The first in the file, or NULL.
static inline const annotation *annotations_of(const reader *r, uint32_t id) {
  return r->ids[id].is_annotated ? weir_map_get(&r->annotations, id) : NULL;
}
weir_string weir_read_name(reader *r, uint32_t id);
notes weir_read_notes(reader *r, uint32_t id);
/// One for each member of a struct.
notes *weir_read_member_notes(reader *r, uint32_t id, size_t member_count);
void weir_reader_annotate(reader *r, weir_op *op, uint32_t id);
/// The value of NAMES_ATTR, or NULL if there are no such names.
const weir_attr *weir_read_loose_names(reader *r);
/// For an id whose kind has no place for decorations.
void weir_reader_warn_if_decorated(reader *r, uint32_t id);

// ---- Ids outside functions

static inline global *global_of(reader *r, const cursor *user, uint32_t id) {
  const id_entry *entry = entry_of(r, user, id);
  if (entry->is_local)
    weir_reader_refuse(r, user, "cannot take %s here, as it is defined inside a function",
                       weir_reader_id_text(r, id));
  return &r->globals.at[entry->place];
}
/// The same, with a type or a plain constant completed, or a symbol named.
global *weir_reader_resolve(reader *r, const cursor *user, uint32_t id);
/// Counts `part` towards the depth and the weight of `whole`, and refuses what is past the limits.
void weir_reader_add_part(reader *r, const cursor *c, global *whole, const global *part);
const weir_attr *weir_reader_operand_attr(reader *r, const cursor *user, uint32_t id);
weir_attrs weir_reader_operand_attrs(reader *r, const cursor *user, operand_vector operands);
/// The none type for void.
const weir_type *weir_reader_type(reader *r, const cursor *user, uint32_t id);
/// Refuses void.
const weir_type *weir_reader_value_type(reader *r, const cursor *user, uint32_t id);
void weir_read_type(reader *r, cursor *c, global *type);
/// Leaves `constant->operand` NULL if it needs a symbol.
void weir_read_constant(reader *r, cursor *c, global *constant);
/// The value of OpConstant, OpSpecConstant and their boolean kin.
const weir_attr *weir_read_scalar(reader *r, cursor *c, const weir_type *type);

/// Appends an op to the module, named and decorated as the instruction's result is.
weir_op *weir_reader_declare(reader *r, const cursor *c, const weir_op_def *def, weir_attrs attrs);
const weir_attr *weir_reader_symbol_name(reader *r, const cursor *c);
void weir_read_declaration(reader *r, cursor *c);

typedef struct extended_instruction {
  weir_spirv_set set;
  weir_string set_name;
  uint32_t number;
  const weir_spirv_instruction *grammar; ///< NULL if its set has no table.
} extended_instruction;

/// The first two operands of OpExtInst.
extended_instruction weir_read_extended_instruction(reader *r, cursor *c);
/// The rest of them.
operand_vector weir_read_extended_operands(reader *r, cursor *c, extended_instruction extended);

// ---- Functions

/// Takes OpLine and OpNoLine, and what has no meaning. False for any other instruction.
bool weir_read_marker(reader *r, cursor *c);
/// Returns the position after its OpFunctionEnd.
uint32_t weir_read_function(reader *r, cursor *c);
/// An instruction within a block that has no successors.
weir_op *weir_read_instruction(reader *r, cursor *c);
weir_value *weir_reader_value(reader *r, const cursor *user, uint32_t id);
/// A spirv.mlir.operand.
weir_value *weir_reader_operand_value(reader *r, const cursor *user, const weir_attr *attr);
void weir_reader_define(reader *r, uint32_t id, weir_value *value);
weir_block *weir_reader_block(reader *r, const cursor *user, uint32_t id);

/// A branch that waits until its function's values and phis are all known.
typedef struct pending_branch {
  uint32_t label, branch, merge; ///< An id and two positions; `merge` may be 0.
  weir_location location;
} pending_branch;

/// Notes what each edge to the current block passes for one argument.
void weir_read_phi_sources(reader *r, cursor phi, size_t arg_index, weir_map *edge_args);
weir_op *weir_read_branch(reader *r, const pending_branch *pending, const weir_map *edge_args);

#endif
