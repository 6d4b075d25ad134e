// The memref type and its strided layouts. A memref has its shape as integers, its element as a
// type, and as attributes whichever it has of a layout and a memory space.
#include "kinds.h"
#include <weir/containers.h>
#include <weir/syntax.h>

const weir_type_def weir_memref_type_def = {.name = "builtin.memref"};

const weir_type *weir_memref_type(const weir_memref_spec *spec) {
  const weir_attr *attrs[2];
  size_t count = 0;
  if (spec->layout) attrs[count++] = spec->layout;
  if (spec->memory_space) attrs[count++] = spec->memory_space;
  return weir_type_get(
      weir_type_context(spec->element), &weir_memref_type_def,
      &(weir_params){.ints = spec->shape, .types = {&spec->element, 1}, .attrs = {attrs, count}});
}

static bool is_layout(const weir_attr *attr) {
  static const char map[] = "affine_map";
  return weir_attr_is(attr, &weir_strided_attr_def) ||
         (weir_attr_is(attr, &weir_opaque_attr_def) &&
          !strncmp(weir_attr_params(attr)->text.at, map, sizeof map - 1));
}

weir_memref_spec weir_memref_spec_of(const weir_type *type) {
  if (!weir_type_is(type, &weir_memref_type_def)) return (weir_memref_spec){0};
  const weir_params *params = weir_type_params(type);
  weir_memref_spec spec = {.element = params->types.at[0], .shape = params->ints};
  for (size_t i = 0; i < params->attrs.count; i++)
    *(is_layout(params->attrs.at[i]) ? &spec.layout : &spec.memory_space) = params->attrs.at[i];
  return spec;
}

weir_ints weir_type_shape(const weir_type *type) {
  bool is_shaped = weir_type_is(type, &weir_vector_type_def) ||
                   weir_type_is(type, &weir_tensor_type_def) ||
                   weir_type_is(type, &weir_memref_type_def);
  return is_shaped ? weir_type_params(type)->ints : (weir_ints){0};
}

// ---- strided<[8, ?], offset: 2>

static int64_t parse_number(weir_parser *p) {
  return weir_accept(p, "?") ? WEIR_DYNAMIC : weir_expect_int(p);
}

static const weir_attr *parse_strided(weir_parser *p) {
  weir_int_vector numbers = {0};
  weir_push(weir_parser_arena(p), &numbers, 0);
  weir_expect(p, "<");
  weir_expect(p, "[");
  for (bool more = !weir_peek(p, "]"); more; more = weir_accept(p, ","))
    weir_push(weir_parser_arena(p), &numbers, parse_number(p));
  weir_expect(p, "]");
  if (weir_accept(p, ",")) {
    weir_expect(p, "offset");
    weir_expect(p, ":");
    numbers.at[0] = parse_number(p);
  }
  weir_expect(p, ">");
  return weir_attr_get(weir_parser_context(p), &weir_strided_attr_def,
                       &(weir_params){.ints = WEIR_AS(weir_ints, numbers)});
}

static void print_number(weir_printer *p, const char *before, int64_t number) {
  weir_print_text(p, before);
  if (number == WEIR_DYNAMIC) weir_print_text(p, "?");
  else weir_print_int(p, number);
}

static void print_strided(weir_printer *p, const weir_attr *attr) {
  weir_ints numbers = weir_attr_params(attr)->ints;
  weir_print_text(p, "strided<[");
  for (size_t i = 1; i < numbers.count; i++) print_number(p, i > 1 ? ", " : "", numbers.at[i]);
  weir_print_text(p, "]");
  if (numbers.at[0]) print_number(p, ", offset: ", numbers.at[0]);
  weir_print_text(p, ">");
}

const weir_attr_def weir_strided_attr_def = {
    .name = "builtin.strided", .parse = parse_strided, .print = print_strided};
