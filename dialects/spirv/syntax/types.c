// The definitions and syntax of pointers, arrays, matrices and the types that keep their operands.
#include "types.h"

#include <weir/define.h>

#include "parts.h"
#include "type_classes.h"

const char *weir_spirv_element_fault(const weir_type *type) {
  bool is_builtin = weir_bit_width(type) || weir_type_is(type, &weir_vector_type_def);
  if (is_builtin ? weir_spirv_accepts_scalars(type)
                 : weir_spirv_type_opcode(type) != WEIR_SPIRV_OPCODE_NOP)
    return NULL;
  return "it may hold only SPIR-V types: scalars of at most 64 bits, vectors of 2 to 16 of them, "
         "and the dialect's own";
}

// An id that is usually a constant: `4`, `4 : si32` or `@symbol`.
static const weir_attr *expect_count(weir_parser *p) {
  int64_t count;
  if (!weir_accept_int(p, &count)) return weir_expect_attr(p, NULL);
  const weir_type *word = weir_spirv_word_type(weir_parser_context(p));
  const weir_type *type = weir_accept(p, ":") ? weir_expect_type(p) : word;
  if (weir_spirv_accepts_integer(type) &&
      weir_zero_extend((uint64_t)count, weir_bit_width(type)) == (uint64_t)count)
    return weir_integer_attr(type, count);
  weir_parser_error(p, "%lld is not a count of type %s", (long long)count, weir_type_text(type));
  return weir_integer_attr(word, 1);
}

static bool is_plain_count(const weir_attr *count) {
  return weir_attr_is(count, &weir_integer_attr_def) &&
         weir_attr_type(count) == weir_spirv_word_type(weir_attr_context(count));
}

static void print_count(weir_printer *p, const weir_attr *count) {
  if (!weir_attr_is(count, &weir_integer_attr_def)) {
    weir_print_attr(p, count);
    return;
  }
  const weir_type *type = weir_attr_type(count);
  weir_print_int(p,
                 (int64_t)weir_zero_extend((uint64_t)weir_attr_int(count), weir_bit_width(type)));
  if (is_plain_count(count)) return;
  weir_print_text(p, " : ");
  weir_print_type(p, type);
}

// ---- <4 x f32, stride=4, distinct 1, decorations>, <f32, Function, ...> and <f32, ...>

static void accept_options(weir_parser *p, weir_spirv_type_spec *spec) {
  weir_attr_vector decorations = {0};
  while (weir_accept(p, ",")) {
    if (weir_accept(p, "stride")) {
      weir_expect(p, "=");
      spec->stride = weir_spirv_expect_word(p);
      if (!spec->stride) weir_parser_error(p, "a stride must be greater than zero");
    } else if (weir_accept(p, "distinct")) {
      spec->distinct = weir_spirv_expect_word(p);
    } else {
      weir_push(weir_parser_arena(p), &decorations, weir_spirv_expect_decoration(p));
    }
  }
  spec->decorations = WEIR_AS(weir_attrs, decorations);
}

static const weir_type *parse_spec(weir_parser *p, const weir_type_def *def) {
  weir_spirv_type_spec spec = {.def = def};
  weir_expect(p, "<");
  if (def == &weir_spirv_array_type_def || def == &weir_spirv_matrix_type_def) {
    spec.length = expect_count(p);
    weir_expect_x(p);
  }
  spec.element = weir_expect_type(p);
  if (def == &weir_spirv_pointer_type_def) {
    weir_expect(p, ",");
    spec.storage_class =
        (weir_spirv_storage_class)weir_expect_enum(p, &weir_spirv_storage_class_attr_def);
  }
  accept_options(p, &spec);
  weir_expect(p, ">");
  return weir_spirv_type_from_spec(&spec);
}

static void print_option(weir_printer *p, const char *name, uint32_t value) {
  if (!value) return;
  weir_print_text(p, name);
  weir_print_int(p, value);
}

static void print_spec(weir_printer *p, const weir_type *type) {
  weir_spirv_type_spec spec = weir_spirv_type_spec_of(type);
  weir_print_text(p, "<");
  if (spec.length) {
    print_count(p, spec.length);
    weir_print_text(p, " x ");
  }
  weir_print_type(p, spec.element);
  if (spec.def == &weir_spirv_pointer_type_def) {
    weir_print_text(p, ", ");
    weir_print_enum(p, &weir_spirv_storage_class_attr_def, spec.storage_class);
  }
  print_option(p, ", stride=", spec.stride);
  print_option(p, ", distinct ", spec.distinct);
  weir_spirv_print_decorations(p, ", ", spec.decorations);
  weir_print_text(p, ">");
}

static const char *verify_element(const weir_type *type) {
  return weir_spirv_element_fault(weir_spirv_type_spec_of(type).element);
}

static const char *verify_array(const weir_type *type) {
  if (weir_spirv_element_count(type) > INT64_MAX) return "its length must be below 2^63";
  if (!weir_spirv_element_count(type) &&
      !weir_attr_is(weir_spirv_type_spec_of(type).length, &weir_symbol_attr_def))
    return "its length must be a symbol, or greater than zero";
  return verify_element(type);
}

static const char *verify_matrix(const weir_type *type) {
  const weir_type *column = weir_spirv_element_type(type, 0);
  size_t columns = weir_spirv_element_count(type);
  if (!weir_is_vector(column) || !weir_spirv_accepts_float_vector(column) ||
      weir_element_count(column) > 4)
    return "its columns must be vectors of 2, 3 or 4 floats";
  return columns >= 2 && columns <= 4 ? NULL : "it must have 2, 3 or 4 columns";
}

#define DEFINE_SPEC_TYPE(c_name, text_name, text, check)                                           \
  static const weir_type *parse_##c_name(weir_parser *p) {                                         \
    return parse_spec(p, &weir_spirv_##c_name##_type_def);                                         \
  }                                                                                                \
  const weir_type_def weir_spirv_##c_name##_type_def = {                                           \
      .name = (text_name),                                                                         \
      .summary = (text),                                                                           \
      .parse = parse_##c_name,                                                                     \
      .print = print_spec,                                                                         \
      .verify = (check),                                                                           \
      .interfaces = {&weir_spirv_aggregate_parts, 1}}

DEFINE_SPEC_TYPE(pointer, "spirv.ptr", "A pointer into a storage class.", verify_element);
DEFINE_SPEC_TYPE(array, "spirv.array", "An array of fixed length.", verify_array);
DEFINE_SPEC_TYPE(runtime_array, "spirv.rtarray", "An array that fills its buffer.", verify_element);
DEFINE_SPEC_TYPE(matrix, "spirv.matrix", "A matrix, as its columns.", verify_matrix);

// ---- Types that keep their operands, and end in their decorations

static const weir_type *finish_type(weir_parser *p, int64_t opcode, weir_attrs operands) {
  weir_attr_vector decorations = {0};
  while (weir_accept(p, ","))
    weir_push(weir_parser_arena(p), &decorations, weir_spirv_expect_decoration(p));
  weir_expect(p, ">");
  return weir_spirv_instruction_type(weir_parser_context(p), (weir_spirv_opcode)opcode, operands,
                                     WEIR_AS(weir_attrs, decorations));
}

static void print_type_end(weir_printer *p, const weir_type *type) {
  weir_spirv_print_decorations(p, ", ", weir_spirv_type_decorations(type));
  weir_print_text(p, ">");
}

static const weir_type *first_operand(const weir_type *type) {
  return weir_attr_type(weir_spirv_type_operands(type).at[0]);
}

// !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown[, ReadOnly]>

static const weir_attr_def depth = {.name = "spirv.image_depth_info",
                                    .cases = WEIR_CASES({"NoDepth", 0}, {"IsDepth", 1},
                                                        {"DepthUnknown", 2})},
                           arrayed = {.name = "spirv.image_arrayed_info",
                                      .cases = WEIR_CASES({"NonArrayed", 0}, {"Arrayed", 1})},
                           sampling = {.name = "spirv.image_sampling_info",
                                       .cases =
                                           WEIR_CASES({"SingleSampled", 0}, {"MultiSampled", 1})},
                           sampler_use = {.name = "spirv.image_sampler_use_info",
                                          .cases =
                                              WEIR_CASES({"SamplerUnknown", 0}, {"NeedSampler", 1},
                                                         {"NoSampler", 2})};

static const weir_attr_def *const image_enums[] = {&weir_spirv_dim_attr_def,
                                                   &depth,
                                                   &arrayed,
                                                   &sampling,
                                                   &sampler_use,
                                                   &weir_spirv_image_format_attr_def,
                                                   &weir_spirv_access_qualifier_attr_def};

static const weir_type *parse_image(weir_parser *p) {
  enum { REQUIRED = WEIR_COUNT_OF(image_enums) - 1 };
  const weir_attr *operands[1 + WEIR_COUNT_OF(image_enums)];
  size_t count = 0;
  weir_expect(p, "<");
  operands[0] = weir_type_attr(weir_expect_type(p));
  // The access qualifier comes with no comma, which would start a decoration.
  for (; count < REQUIRED || (count == REQUIRED && weir_accept(p, "access")); count++) {
    weir_expect(p, count < REQUIRED ? "," : "=");
    uint32_t value = (uint32_t)weir_expect_enum(p, image_enums[count]);
    operands[1 + count] = weir_spirv_literal_attr(weir_parser_context(p), value);
  }
  return finish_type(p, WEIR_SPIRV_OPCODE_TYPE_IMAGE, (weir_attrs){operands, 1 + count});
}

static void print_image(weir_printer *p, const weir_type *type) {
  weir_attrs operands = weir_spirv_type_operands(type);
  weir_print_text(p, "<");
  weir_print_type(p, first_operand(type));
  for (size_t i = 1; i < operands.count; i++) {
    weir_print_text(p, i < WEIR_COUNT_OF(image_enums) ? ", " : " access=");
    weir_print_enum(p, image_enums[i - 1], weir_attr_int(operands.at[i]));
  }
  print_type_end(p, type);
}

static const char *verify_first_operand(const weir_type *type) {
  return weir_spirv_element_fault(first_operand(type));
}

const weir_type_def weir_spirv_image_type_def = {
    .name = "spirv.image",
    .summary = "An image.",
    .parse = parse_image,
    .print = print_image,
    .verify = verify_first_operand,
};

// !spirv.sampled_image<image type>

static const weir_type *parse_sampled_image(weir_parser *p) {
  weir_expect(p, "<");
  const weir_attr *image = weir_type_attr(weir_expect_type(p));
  return finish_type(p, WEIR_SPIRV_OPCODE_TYPE_SAMPLED_IMAGE, WEIR_ATTRS(image));
}

static void print_sampled_image(weir_printer *p, const weir_type *type) {
  weir_print_text(p, "<");
  weir_print_type(p, first_operand(type));
  print_type_end(p, type);
}

static const char *verify_sampled_image(const weir_type *type) {
  return weir_spirv_accepts_image(first_operand(type)) ? NULL : "it must hold an image";
}

const weir_type_def weir_spirv_sampled_image_type_def = {
    .name = "spirv.sampled_image",
    .summary = "An image with a sampler.",
    .parse = parse_sampled_image,
    .print = print_sampled_image,
    .verify = verify_sampled_image,
};

// !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>

enum { COMPONENT, SCOPE, ROWS, COLUMNS, USE, MATRIX_OPERAND_COUNT };

static const weir_attr *expect_id_enum_operand(weir_parser *p, const weir_attr_def *def) {
  weir_expect(p, ",");
  return weir_spirv_id_enum_operand(weir_spirv_expect_id_enum(p, def));
}

static const weir_type *parse_cooperative_matrix(weir_parser *p) {
  const weir_attr *operands[MATRIX_OPERAND_COUNT];
  weir_expect(p, "<");
  for (size_t i = ROWS; i <= COLUMNS; i++) {
    operands[i] = expect_count(p);
    weir_expect_x(p);
  }
  operands[COMPONENT] = weir_type_attr(weir_expect_type(p));
  operands[SCOPE] = expect_id_enum_operand(p, &weir_spirv_scope_attr_def);
  operands[USE] = expect_id_enum_operand(p, &weir_spirv_cooperative_matrix_use_attr_def);
  return finish_type(p, WEIR_SPIRV_OPCODE_TYPE_COOPERATIVE_MATRIX_KHR,
                     (weir_attrs){operands, MATRIX_OPERAND_COUNT});
}

static void print_id_enum_operand(weir_printer *p, const weir_attr_def *def, const weir_attr *id) {
  weir_print_text(p, ", ");
  weir_spirv_print_bare_id_enum(p, weir_spirv_id_enum_attr(def, id));
}

static void print_cooperative_matrix(weir_printer *p, const weir_type *type) {
  const weir_attr *const *operands = weir_spirv_type_operands(type).at;
  bool is_plain = is_plain_count(operands[ROWS]) && is_plain_count(operands[COLUMNS]);
  weir_print_text(p, "<");
  for (size_t i = ROWS; i <= COLUMNS; i++) {
    print_count(p, operands[i]);
    weir_print_text(p, is_plain ? "x" : " x ");
  }
  weir_print_type(p, first_operand(type));
  print_id_enum_operand(p, &weir_spirv_scope_attr_def, operands[SCOPE]);
  print_id_enum_operand(p, &weir_spirv_cooperative_matrix_use_attr_def, operands[USE]);
  print_type_end(p, type);
}

static const char *verify_cooperative_matrix(const weir_type *type) {
  return weir_spirv_accepts_number(first_operand(type)) ? NULL : "its components must be numbers";
}

static const weir_attr *splat_cooperative_matrix(const weir_type *type, const weir_attr *element) {
  return weir_spirv_typed_attr(weir_array_attr(weir_type_context(type), WEIR_ATTRS(element)), type);
}

static const weir_splat_form cooperative_matrix_splats = {
    .element_type = weir_spirv_foreign_component, .splat = splat_cooperative_matrix};

const weir_type_def weir_spirv_cooperative_matrix_type_def = {
    .name = "spirv.coopmatrix",
    .summary = "A matrix that is spread over the invocations of a scope.",
    .parse = parse_cooperative_matrix,
    .print = print_cooperative_matrix,
    .verify = verify_cooperative_matrix,
    .interfaces = WEIR_INTERFACES({&weir_splat_form_interface, &cooperative_matrix_splats}),
};

// !spirv.type<Sampler> and !spirv.type<Pipe(0)>

static const char opcode_prefix[] = "Type";

static const weir_type *parse_instruction_type(weir_parser *p) {
  weir_string name = weir_str("");
  int64_t opcode = WEIR_SPIRV_OPCODE_TYPE_SAMPLER;
  weir_expect(p, "<");
  weir_accept_keyword(p, &name);
  const char *full =
      weir_arena_format(weir_parser_arena(p), "%s%.*s", opcode_prefix, (int)name.count, name.at);
  if (!weir_enum_find(&weir_spirv_opcode_attr_def, weir_str(full), &opcode))
    weir_parser_error(p, "this build's SPIR-V grammar has no Op%s", full);
  return finish_type(p, opcode,
                     weir_peek(p, "(") ? weir_spirv_expect_operand_attrs(p) : (weir_attrs){0});
}

static void print_instruction_type(weir_printer *p, const weir_type *type) {
  const char *name = weir_enum_name(&weir_spirv_opcode_attr_def, weir_spirv_type_opcode(type));
  weir_attrs operands = weir_spirv_type_operands(type);
  weir_print_text(p, "<");
  weir_print_text(p, name && strlen(name) > strlen(opcode_prefix) ? name + strlen(opcode_prefix)
                                                                  : "?");
  if (operands.count) weir_spirv_print_operand_attrs(p, operands);
  print_type_end(p, type);
}

static bool has_own_syntax(weir_spirv_opcode opcode) {
  bool is_opaque =
      opcode == WEIR_SPIRV_OPCODE_TYPE_SAMPLER || opcode == WEIR_SPIRV_OPCODE_TYPE_OPAQUE;
  return (opcode <= WEIR_SPIRV_OPCODE_TYPE_FUNCTION && !is_opaque &&
          opcode != WEIR_SPIRV_OPCODE_TYPE_VECTOR) ||
         opcode == WEIR_SPIRV_OPCODE_TYPE_COOPERATIVE_MATRIX_KHR;
}

/// Extensions allow vectors of any length, and of pointers.
static const char *verify_other_vector(weir_attrs operands) {
  const weir_type *component =
      weir_attr_is(operands.at[0], &weir_type_attr_def) ? weir_attr_type(operands.at[0]) : NULL;
  uint32_t length = (uint32_t)weir_attr_int(operands.at[1]);
  if (!component || (!weir_spirv_accepts_scalar(component) && !weir_spirv_is_pointer(component)))
    return "its components must be scalars or pointers";
  if (!length) return "it must have components";
  return weir_spirv_is_plain_vector(component, length) ? "it is written as vector<...>" : NULL;
}

static const char *verify_instruction_type(const weir_type *type) {
  weir_spirv_opcode opcode = weir_spirv_type_opcode(type);
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
  if (!instruction || !(instruction->flags & WEIR_SPIRV_HAS_RESULT_ID) || has_own_syntax(opcode))
    return "that instruction's types are written in another way";
  if (!weir_spirv_operands_fit(weir_spirv_instruction_slots(instruction),
                               weir_spirv_type_operands(type)))
    return "its instruction takes other operands";
  if (opcode != WEIR_SPIRV_OPCODE_TYPE_VECTOR) return NULL;
  return verify_other_vector(weir_spirv_type_operands(type));
}

const weir_type_def weir_spirv_instruction_type_def = {
    .name = "spirv.type",
    .summary = "Any other type, as its instruction.",
    .parse = parse_instruction_type,
    .print = print_instruction_type,
    .verify = verify_instruction_type,
};
