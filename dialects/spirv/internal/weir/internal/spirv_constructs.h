// Structured control flow (SPIR-V specification, 2.11): the order of a function's blocks, and the
// construct that each lies in.
#ifndef WEIR_INTERNAL_SPIRV_CONSTRUCTS_H
#define WEIR_INTERNAL_SPIRV_CONSTRUCTS_H

#include <weir/internal/ir.h>

/// The references of a branch. A Switch has only the first.
enum { WEIR_MERGE_FIELD, WEIR_CONTINUE_FIELD };

/// The blocks that a terminator names, or NULL.
WEIR_API weir_block *weir_spirv_merge_of(const weir_op *terminator);
WEIR_API weir_block *weir_spirv_continue_of(const weir_op *terminator);

/// A selection, a loop, a loop's continue construct, or the function's body.
typedef struct weir_construct weir_construct;
struct weir_construct {
  /// These three are NULL for the body. A continue construct shares them with its loop.
  const weir_op *header; ///< The terminator that names the merge block.
  weir_block *merge;
  const weir_construct *outer;

  /// The innermost loop around it, and within that loop the continue construct and the innermost
  /// switch. Each may be the construct itself, or NULL.
  const weir_construct *loop, *continuing, *inner_switch;
  /// The furthest that one break leads: the loop, or else the switch, or else the body.
  const weir_construct *breakable;
  bool is_in_loop, is_in_continue; ///< Of any loop around it.
};

/// What one block is to the constructs.
typedef struct weir_block_role {
  uint32_t position;            ///< In `blocks`.
  const weir_construct *within; ///< The innermost. A header is outside its own construct.
  /// The construct that it is the header, the merge block and the continue target of, or NULL. A
  /// header gets no merge block or continue target that something else reached first.
  const weir_construct *heads, *merges, *continues;
} weir_block_role;

typedef struct weir_constructs {
  bool is_structured; ///< It is a shader's function, and has a header.
  /// Those that branches and references reach. Each comes after its dominators, and each construct
  /// ahead of its merge block.
  weir_block_vector blocks;
  weir_id_map roles;
} weir_constructs;

/// For any function with a body, however it breaks the rules.
WEIR_API weir_constructs weir_spirv_find_structure(weir_arena *arena, const weir_op *function);
/// The same, but empty unless the function is structured.
WEIR_API weir_constructs weir_spirv_find_constructs(weir_arena *arena, const weir_op *function);

/// These two give NULL for a block that is not among `blocks`.
WEIR_API const weir_block_role *weir_spirv_role_of(const weir_constructs *all,
                                                   const weir_block *block);
WEIR_API const weir_construct *weir_spirv_construct_of(const weir_constructs *all,
                                                       const weir_block *block);

#endif
