// SPIR-V's rules on values (specification, 2.16; SPV_KHR_16bit_storage and SPV_KHR_8bit_storage):
// which may be a phi, leave their block, be replaced, or be computed where they were not. Passes
// ask through weir_value_rules, and verify/values.c checks a function against the same answers.
#include "semantics.h"
#include <weir/internal/spirv_grammar.h>

// ---- Types

enum { NARROW = WEIR_SPIRV_HOLDS_INT8 | WEIR_SPIRV_HOLDS_INT16 | WEIR_SPIRV_HOLDS_FLOAT16 };

static unsigned contents_of_scalar(const weir_type *type) {
  unsigned width = weir_bit_width(type);
  if (weir_is_integer(type))
    return width == 8 ? WEIR_SPIRV_HOLDS_INT8 : width == 16 ? WEIR_SPIRV_HOLDS_INT16 : 0;
  return weir_float_type_format(type) == WEIR_F16 ? WEIR_SPIRV_HOLDS_FLOAT16 : 0;
}

static unsigned contents_of_members(const weir_type *type) {
  unsigned contents = 0;
  for (size_t i = 0; i < weir_spirv_struct_member_types(type).count; i++) {
    weir_spirv_member member = weir_spirv_struct_member(type, i);
    contents |= weir_spirv_contents_of(member.type);
    if (weir_spirv_find_decoration(member.decorations, WEIR_SPIRV_DECORATION_VOLATILE))
      contents |= WEIR_SPIRV_HOLDS_VOLATILE;
    if (weir_spirv_find_decoration(member.decorations, WEIR_SPIRV_DECORATION_COHERENT))
      contents |= WEIR_SPIRV_HOLDS_COHERENT;
  }
  return contents;
}

unsigned weir_spirv_contents_of(const weir_type *type) {
  if (weir_bit_width(weir_element_type(type))) return contents_of_scalar(weir_element_type(type));
  if (weir_spirv_is_pointer(type)) {
    bool is_address =
        weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER;
    return is_address ? 0 : WEIR_SPIRV_HOLDS_POINTER;
  }
  if (!weir_spirv_is_composite(type)) return WEIR_SPIRV_HOLDS_OPAQUE;
  if (!weir_type_is(type, &weir_spirv_struct_type_def))
    return weir_spirv_contents_of(weir_spirv_element_type(type, 0)) |
           (weir_type_is(type, &weir_spirv_matrix_type_def) ? WEIR_SPIRV_HOLDS_MATRIX : 0);

  // Structs share their parts, so walking one each time could take exponential time.
  static const char key;
  weir_context *ctx = weir_type_context(type);
  weir_arena *arena = weir_context_arena(ctx);
  weir_id_map **known = (weir_id_map **)weir_context_slot(ctx, &key);
  if (!*known) *known = WEIR_NEW(arena, weir_id_map, 1);
  unsigned **contents = (unsigned **)weir_id_map_slot(arena, *known, weir_type_id(type));
  if (!*contents) {
    unsigned found = contents_of_members(type);
    *contents = weir_arena_copy(arena, &found, 1, sizeof found);
  }
  return **contents;
}

bool weir_spirv_is_storage_only(const weir_op *op, const weir_type *type) {
  unsigned narrow = weir_spirv_contents_of(type) & NARROW;
  if (!narrow || !weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_SHADER)) return false;
  if (weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_INT8)) narrow &= ~WEIR_SPIRV_HOLDS_INT8;
  if (weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_INT16)) narrow &= ~WEIR_SPIRV_HOLDS_INT16;
  if (weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_FLOAT16)) narrow &= ~WEIR_SPIRV_HOLDS_FLOAT16;
  return narrow;
}

bool weir_spirv_holds_logical_pointer(const weir_op *op, const weir_type *type) {
  return weir_spirv_contents_of(type) & WEIR_SPIRV_HOLDS_POINTER && !weir_spirv_is_in_kernel(op);
}

bool weir_spirv_has_variable_pointers(const weir_op *op) {
  return weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_VARIABLE_POINTERS) ||
         weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_VARIABLE_POINTERS_STORAGE_BUFFER);
}

static bool may_be_variable_pointer(const weir_op *op, const weir_type *pointer) {
  const weir_type *pointee = weir_spirv_pointee(pointer);
  if (pointee && weir_spirv_contents_of(pointee) & WEIR_SPIRV_HOLDS_MATRIX) return false;
  switch (weir_spirv_pointer_storage_class(pointer)) {
  case WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER: return weir_spirv_has_variable_pointers(op);
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP:
    return weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_VARIABLE_POINTERS);
  default: return false;
  }
}

bool weir_spirv_may_be_phi(const weir_op *op, const weir_type *type) {
  unsigned contents = weir_spirv_contents_of(type);
  if (!contents) return true;
  if (contents & WEIR_SPIRV_HOLDS_OPAQUE || weir_spirv_is_storage_only(op, type)) return false;
  if (!weir_spirv_holds_logical_pointer(op, type)) return true;
  return weir_spirv_is_pointer(type) && may_be_variable_pointer(op, type);
}

// ---- Ops

bool weir_spirv_is_pinned(const weir_op *op) {
  return weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_NON_UNIFORM) ||
         weir_op_is(weir_op_parent(op), &weir_spirv_spec_constant_operation_op);
}

bool weir_spirv_must_be_stored(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_fconvert_op) &&
         weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_FP_ROUNDING_MODE) &&
         weir_spirv_contents_of(weir_result_type(op)) == WEIR_SPIRV_HOLDS_FLOAT16 &&
         !weir_spirv_is_in_kernel(op);
}

static bool is_image_or_sampler(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_image_type_def) ||
         weir_type_is(type, &weir_spirv_sampled_image_type_def) ||
         (weir_type_is(type, &weir_spirv_instruction_type_def) &&
          weir_spirv_type_opcode(type) == WEIR_SPIRV_OPCODE_TYPE_SAMPLER);
}

// Each of these gives the same result wherever it is repeated.
bool weir_spirv_is_block_local(const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  if (def == &weir_spirv_sampled_image_op || def == &weir_spirv_image_op) return true;
  if (def == &weir_spirv_fconvert_op) return weir_spirv_must_be_stored(op);
  if (def == &weir_spirv_copy_object_op) return is_image_or_sampler(weir_result_type(op));
  return def == &weir_spirv_load_op && is_image_or_sampler(weir_result_type(op)) &&
         weir_spirv_pointer_storage_class(weir_operand_type(op, 0)) ==
             WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT;
}

static bool is_safe_divisor(const weir_value *value) {
  int64_t divisor;
  return weir_spirv_splat_of(value, &divisor) && divisor > 0;
}

// An undefined result does no harm where it is not used. Undefined behaviour does.
static bool may_speculate(const weir_op *op) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (weir_op_is(op, &weir_spirv_load_op)) return weir_spirv_is_always_readable(op);
  if (!weir_op_has_trait(op, WEIR_PURE) || weir_op_has_trait(op, WEIR_CONVERGENT) ||
      weir_spirv_is_block_local(op))
    return false;
  if (!weir_op_operands(op).count) return true;
  if (weir_spirv_is_access_chain(op)) return weir_spirv_has_constant_indices(op);
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_spirv_is_pointer(weir_value_type(operands.at[i])) ||
        weir_spirv_contents_of(weir_value_type(operands.at[i])) & WEIR_SPIRV_HOLDS_OPAQUE)
      return false;
  if (!instruction || instruction->set != WEIR_SPIRV_SET_CORE) return instruction != NULL;
  switch (instruction->opcode) {
  case WEIR_SPIRV_OPCODE_UDIV:
  case WEIR_SPIRV_OPCODE_SDIV:
  case WEIR_SPIRV_OPCODE_UMOD:
  case WEIR_SPIRV_OPCODE_SMOD:
  case WEIR_SPIRV_OPCODE_SREM: return is_safe_divisor(operands.at[1]);
  case WEIR_SPIRV_OPCODE_VECTOR_EXTRACT_DYNAMIC:
  case WEIR_SPIRV_OPCODE_VECTOR_INSERT_DYNAMIC:
  case WEIR_SPIRV_OPCODE_CONVERT_F_TO_S:
  case WEIR_SPIRV_OPCODE_CONVERT_F_TO_U: return false;
  default:
    return !weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_NO_SIGNED_WRAP) &&
           !weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_NO_UNSIGNED_WRAP);
  }
}

static bool is_annotation(const weir_op *op) { return weir_spirv_debug_instruction(op) >= 0; }

const weir_value_rules weir_spirv_value_rules = {.may_merge = weir_spirv_may_be_phi,
                                                 .is_block_local = weir_spirv_is_block_local,
                                                 .is_pinned = weir_spirv_is_pinned,
                                                 .may_speculate = may_speculate,
                                                 .is_annotation = is_annotation,
                                                 .build_undefined = weir_spirv_build_undef,
                                                 .restore = weir_spirv_restore_values};
