// Pointers, arrays and structs, and the memory effects attribute: how to make, read and spell them.
#include "hooks.h"
#include <weir/internal/llvm.h>

const weir_type *weir_llvm_ptr_type_in(weir_context *ctx, unsigned address_space) {
  return weir_type_get(ctx, &weir_llvm_ptr_type_def,
                       &(weir_params){.ints = WEIR_INTS(address_space)});
}

const weir_type *weir_llvm_ptr_type(weir_context *ctx) { return weir_llvm_ptr_type_in(ctx, 0); }

const weir_type *weir_llvm_array_type(const weir_type *element, uint64_t length) {
  return weir_type_get(
      weir_type_context(element), &weir_llvm_array_type_def,
      &(weir_params){.ints = WEIR_INTS((int64_t)length), .types = WEIR_TYPES(element)});
}

static const weir_type *named_struct_type(weir_context *ctx, weir_string name, weir_types members,
                                          bool packed) {
  return weir_type_get(ctx, &weir_llvm_struct_type_def,
                       &(weir_params){.ints = WEIR_INTS(packed), .types = members, .text = name});
}

const weir_type *weir_llvm_struct_type(weir_context *ctx, weir_types members, bool packed) {
  return named_struct_type(ctx, (weir_string){0}, members, packed);
}

bool weir_llvm_is_ptr(const weir_type *type) { return weir_type_is(type, &weir_llvm_ptr_type_def); }

bool weir_llvm_is_aggregate(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_array_type_def) ||
         weir_type_is(type, &weir_llvm_struct_type_def);
}

static bool is_scalar(const weir_type *type) {
  if (weir_is_integer(type))
    return weir_integer_signedness(type) == WEIR_SIGNLESS && weir_bit_width(type) > 0;
  if (weir_is_float(type)) return weir_float_type_format(type) <= WEIR_BF16;
  return weir_llvm_is_ptr(type);
}

bool weir_llvm_is_value_type(const weir_type *type) {
  if (weir_is_vector(type)) return is_scalar(weir_element_type(type));
  return is_scalar(type) || weir_llvm_is_aggregate(type);
}

unsigned weir_llvm_address_space(const weir_type *pointer) {
  return (unsigned)weir_type_int_param(pointer, 0);
}

bool weir_llvm_struct_is_packed(const weir_type *type) { return weir_type_int_param(type, 0) != 0; }

weir_types weir_llvm_struct_members(const weir_type *type) { return weir_type_params(type)->types; }

uint64_t weir_llvm_member_count(const weir_type *type) {
  if (weir_type_is(type, &weir_llvm_array_type_def)) return (uint64_t)weir_type_int_param(type, 0);
  if (weir_type_is(type, &weir_llvm_struct_type_def)) return weir_llvm_struct_members(type).count;
  return weir_is_vector(type) ? weir_element_count(type) : 0;
}

const weir_type *weir_llvm_member_type(const weir_type *type, uint64_t index) {
  if (weir_type_is(type, &weir_llvm_array_type_def)) return weir_type_type_param(type, 0);
  if (weir_is_vector(type)) return weir_element_type(type);
  return index < weir_llvm_member_count(type) ? weir_llvm_struct_members(type).at[index] : NULL;
}

uint64_t weir_llvm_scalar_count(weir_arena *arena, weir_map *known, const weir_type *type) {
  if (!weir_is_vector(type) && !weir_llvm_is_aggregate(type)) return 1;
  const uint64_t *found = weir_map_get(known, WEIR_KEY(type));
  if (found) return *found;
  uint64_t count = 0, members = WEIR_MIN(weir_llvm_member_count(type), UINT32_MAX);
  bool is_struct = weir_type_is(type, &weir_llvm_struct_type_def);
  for (uint64_t i = 0; i < (is_struct ? members : 1); i++)
    count += weir_llvm_scalar_count(arena, known, weir_llvm_member_type(type, i));
  count = WEIR_MIN(is_struct ? count : count * members, UINT32_MAX);
  weir_map_put(arena, known, WEIR_KEY(type), weir_arena_copy(arena, &count, 1, sizeof count));
  return count;
}

// ---- Text

static const weir_type *expect_member_type(weir_parser *p) {
  const weir_type *type = weir_expect_type_in(p, &weir_llvm_dialect);
  if (!weir_llvm_is_value_type(type))
    weir_parser_error(p, "%s is not a type of the llvm dialect", weir_type_text(type));
  return type;
}

const weir_type *weir_llvm_parse_ptr_type(weir_parser *p) {
  enum { LAST_ADDRESS_SPACE = (1 << 24) - 1 };
  int64_t space = 0;
  if (weir_accept(p, "<")) {
    space = weir_expect_int(p);
    if (space < 0 || space > LAST_ADDRESS_SPACE)
      weir_parser_error(p, "an address space must be from 0 to %d", LAST_ADDRESS_SPACE);
    weir_expect(p, ">");
  }
  return weir_llvm_ptr_type_in(weir_parser_context(p), (unsigned)space);
}

void weir_llvm_print_ptr_type(weir_printer *p, const weir_type *type) {
  if (weir_llvm_address_space(type) == 0) return;
  weir_print_text(p, "<");
  weir_print_int(p, weir_llvm_address_space(type));
  weir_print_text(p, ">");
}

const weir_type *weir_llvm_parse_array_type(weir_parser *p) {
  weir_expect(p, "<");
  int64_t length = weir_expect_int(p);
  if (length < 0) weir_parser_error(p, "an array's length may not be negative");
  weir_expect_x(p);
  const weir_type *element = expect_member_type(p);
  weir_expect(p, ">");
  return weir_llvm_array_type(element, (uint64_t)length);
}

void weir_llvm_print_array_type(weir_printer *p, const weir_type *type) {
  weir_print_text(p, "<");
  weir_print_int(p, (int64_t)weir_llvm_member_count(type));
  weir_print_text(p, " x ");
  weir_print_type_in(p, &weir_llvm_dialect, weir_llvm_member_type(type, 0));
  weir_print_text(p, ">");
}

const weir_type *weir_llvm_parse_struct_type(weir_parser *p) {
  weir_string name = {0};
  weir_expect(p, "<");
  if (weir_peek(p, "\"")) {
    name = weir_expect_string(p);
    weir_expect(p, ",");
  }
  bool packed = weir_accept(p, "packed");
  weir_type_vector members = {0};
  weir_expect(p, "(");
  if (!weir_peek(p, ")")) {
    do weir_push(weir_parser_arena(p), &members, expect_member_type(p));
    while (weir_accept(p, ","));
  }
  weir_expect(p, ")");
  weir_expect(p, ">");
  return named_struct_type(weir_parser_context(p), name, WEIR_AS(weir_types, members), packed);
}

void weir_llvm_print_struct_type(weir_printer *p, const weir_type *type) {
  const weir_params *params = weir_type_params(type);
  weir_print_text(p, "<");
  if (params->text.count) {
    weir_print_string(p, params->text);
    weir_print_text(p, ", ");
  }
  weir_print_text(p, weir_llvm_struct_is_packed(type) ? "packed (" : "(");
  for (size_t i = 0; i < params->types.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_print_type_in(p, &weir_llvm_dialect, params->types.at[i]);
  }
  weir_print_text(p, ")>");
}

// ---- Memory effects

static const char *const memory_kinds[] = {"other",    "argMem",     "inaccessibleMem",
                                           "errnoMem", "targetMem0", "targetMem1"};
enum { MEMORY_KIND_COUNT = WEIR_COUNT_OF(memory_kinds) };

const weir_attr *weir_llvm_memory_effects_attr(weir_context *ctx, weir_llvm_access arguments,
                                               weir_llvm_access other) {
  weir_params params = {.ints = WEIR_INTS(other, arguments, other, other, other, other)};
  return weir_attr_get(ctx, &weir_llvm_memory_effects_attr_def, &params);
}

const weir_attr *weir_llvm_parse_memory_effects(weir_parser *p) {
  int64_t accesses[MEMORY_KIND_COUNT];
  for (size_t i = 0; i < MEMORY_KIND_COUNT; i++) {
    weir_expect(p, i ? "," : "<");
    weir_expect(p, memory_kinds[i]);
    weir_expect(p, "=");
    accesses[i] = weir_expect_enum(p, &weir_llvm_access_attr_def);
  }
  weir_expect(p, ">");
  return weir_attr_get(weir_parser_context(p), &weir_llvm_memory_effects_attr_def,
                       &(weir_params){.ints = {accesses, MEMORY_KIND_COUNT}});
}

void weir_llvm_print_memory_effects(weir_printer *p, const weir_attr *attr) {
  for (size_t i = 0; i < MEMORY_KIND_COUNT; i++) {
    weir_print_text(p, i ? ", " : "<");
    weir_print_text(p, memory_kinds[i]);
    weir_print_text(p, " = ");
    weir_print_enum(p, &weir_llvm_access_attr_def, weir_attr_params(attr)->ints.at[i]);
  }
  weir_print_text(p, ">");
}
