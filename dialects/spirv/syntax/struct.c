// The definition and syntax of structs:
//
//   !spirv.struct<Name distinct 1, ("member": f32 [0, NonWritable], i32), Block>
//
// Within itself, an identified struct is !spirv.struct<Name distinct 1>.
#include "parts.h"
#include "types.h"

static weir_spirv_member expect_member(weir_parser *p) {
  weir_spirv_member member = {.offset = WEIR_SPIRV_NO_OFFSET};
  if (weir_peek(p, "\"")) {
    member.name = weir_expect_string(p);
    weir_expect(p, ":");
  }
  member.type = weir_expect_type(p);
  if (!weir_accept(p, "[") || weir_accept(p, "]")) return member;

  weir_attr_vector decorations = {0};
  bool has_offset = weir_accept_int(p, &member.offset);
  if (has_offset && (member.offset < 0 || member.offset > UINT32_MAX))
    weir_parser_error(p, "an offset must be from 0 to %u", UINT32_MAX);
  for (bool more = !has_offset || weir_accept(p, ","); more; more = weir_accept(p, ","))
    weir_push(weir_parser_arena(p), &decorations, weir_spirv_expect_decoration(p));
  weir_expect(p, "]");
  member.decorations = WEIR_AS(weir_attrs, decorations);
  return member;
}

static weir_spirv_struct_body expect_body(weir_parser *p) {
  WEIR_VECTOR(weir_spirv_member) members = {0};
  weir_attr_vector decorations = {0};
  weir_expect(p, "(");
  while (members.count ? weir_accept(p, ",") : !weir_peek(p, ")"))
    weir_push(weir_parser_arena(p), &members, expect_member(p));
  weir_expect(p, ")");
  while (weir_accept(p, ","))
    weir_push(weir_parser_arena(p), &decorations, weir_spirv_expect_decoration(p));
  weir_expect(p, ">");
  return (weir_spirv_struct_body){.members = members.at,
                                  .count = members.count,
                                  .decorations = WEIR_AS(weir_attrs, decorations)};
}

typedef struct nesting {
  const weir_type *outer;
  weir_arena *arena;
  weir_map depth_seen;
} nesting;

// Whether `type` holds the outer struct other than through a pointer, or nests too deeply.
static bool nests_badly(nesting *n, const weir_type *type, uintptr_t depth) {
  if (type == n->outer || depth > WEIR_SPIRV_MAX_TYPE_DEPTH) return true;
  if (weir_is_vector(type) || !weir_spirv_is_composite(type)) return false;
  if ((uintptr_t)weir_map_get(&n->depth_seen, WEIR_KEY(type)) >= depth) return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a number kept in the map, and never followed.
  weir_map_put(n->arena, &n->depth_seen, WEIR_KEY(type), (void *)depth);
  if (!weir_type_is(type, &weir_spirv_struct_type_def))
    return nests_badly(n, weir_spirv_element_type(type, 0), depth + 1);
  weir_types members = weir_spirv_struct_member_types(type);
  for (size_t i = 0; i < members.count; i++)
    if (nests_badly(n, members.at[i], depth + 1)) return true;
  return false;
}

static void define(weir_parser *p, const weir_type *type, const weir_spirv_struct_body *body) {
  nesting n = {.outer = type, .arena = weir_parser_arena(p)};
  const char *name = weir_spirv_struct_name(type).at;
  for (size_t i = 0; i < body->count && !weir_type_body(type); i++)
    if (nests_badly(&n, body->members[i].type, 1))
      weir_parser_error(p, "struct '%s' holds itself, or types nested more than %d deep", name,
                        WEIR_SPIRV_MAX_TYPE_DEPTH);
  if (weir_parser_status(p) == WEIR_OK && !weir_spirv_struct_set_body(type, body))
    weir_parser_error(p, "struct '%s' has other members elsewhere; add `distinct 1` to one name",
                      name);
}

static const weir_type *parse_struct(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  weir_expect(p, "<");
  if (weir_peek(p, "(")) {
    weir_spirv_struct_body body = expect_body(p);
    return weir_spirv_struct_type(ctx, &body);
  }
  weir_string name;
  if (!weir_accept_keyword(p, &name)) name = weir_expect_string(p);
  uint32_t distinct = weir_accept(p, "distinct") ? weir_spirv_expect_word(p) : 0;
  const weir_type *type = weir_spirv_identified_struct_type(ctx, name, distinct);
  if (weir_accept(p, ">")) return type;
  weir_expect(p, ",");
  weir_spirv_struct_body body = expect_body(p);
  define(p, type, &body);
  return type;
}

static void print_member(weir_printer *p, weir_spirv_member member) {
  bool has_offset = member.offset != WEIR_SPIRV_NO_OFFSET;
  if (member.name.count) {
    weir_print_string(p, member.name);
    weir_print_text(p, ": ");
  }
  weir_print_type(p, member.type);
  if (!has_offset && !member.decorations.count) return;
  weir_print_text(p, " [");
  if (has_offset) weir_print_int(p, member.offset);
  weir_spirv_print_decorations(p, has_offset ? ", " : "", member.decorations);
  weir_print_text(p, "]");
}

static void print_body(weir_printer *p, const weir_type *type) {
  weir_print_text(p, "(");
  for (size_t i = 0; i < weir_spirv_element_count(type); i++) {
    if (i) weir_print_text(p, ", ");
    print_member(p, weir_spirv_struct_member(type, i));
  }
  weir_print_text(p, ")");
  weir_spirv_print_decorations(p, ", ", weir_spirv_type_decorations(type));
}

static void print_struct(weir_printer *p, const weir_type *type) {
  weir_print_text(p, "<");
  if (!weir_spirv_struct_is_identified(type)) {
    print_body(p, type);
  } else {
    weir_print_keyword_or_string(p, weir_spirv_struct_name(type));
    if (weir_spirv_struct_distinct(type)) {
      weir_print_text(p, " distinct ");
      weir_print_int(p, weir_spirv_struct_distinct(type));
    }
    if (weir_type_body(type) && !weir_printer_is_inside(p, type)) {
      weir_print_text(p, ", ");
      print_body(p, type);
    }
  }
  weir_print_text(p, ">");
}

static const char *verify_struct(const weir_type *type) {
  weir_types members = weir_spirv_struct_member_types(type);
  const char *fault = NULL;
  for (size_t i = 0; i < members.count && !fault; i++)
    fault = weir_spirv_element_fault(members.at[i]);
  return fault;
}

const weir_type_def weir_spirv_struct_type_def = {
    .name = "spirv.struct",
    .summary = "A struct, known by its content or by its name.",
    .parse = parse_struct,
    .print = print_struct,
    .verify = verify_struct,
    .interfaces = {&weir_spirv_aggregate_parts, 1},
};
