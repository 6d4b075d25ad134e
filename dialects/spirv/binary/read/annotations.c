// Gathers the names and decorations of an id, with groups expanded and repetitions dropped.
#include "reader.h"

enum { DECORATION_LIMIT = 256 };

/// Placed after the target and the member; for a group's application, on the group.
static cursor open_annotation(reader *r, const annotation *entry) {
  cursor c = weir_read_instruction_at(r, entry->instruction);
  if (c.opcode != OP(GROUP_DECORATE) && c.opcode != OP(GROUP_MEMBER_DECORATE))
    c.at += entry->member == NO_MEMBER ? 1 : 2;
  return c;
}

static void add_decoration(reader *r, const cursor *c, notes *into, const weir_attr *decoration) {
  for (size_t i = 0; i < into->decorations.count; i++)
    if (into->decorations.at[i] == decoration) return;
  if (into->decorations.count == DECORATION_LIMIT)
    weir_reader_refuse(r, c, "is past the limit of %d decorations on one id", DECORATION_LIMIT);
  weir_push(r->arena, &into->decorations, decoration);
}

static const weir_attr *read_decoration(reader *r, cursor *c) {
  const weir_attr *kind = weir_read_enumerant(r, c, &weir_spirv_decoration_attr_def);
  operand_vector parameters = {0};
  weir_read_parameters(r, c, kind, &parameters);
  expect_end(r, c);
  return weir_spirv_decoration_attr(r->ctx, (weir_spirv_decoration)weir_attr_int(kind),
                                    weir_reader_operand_attrs(r, c, parameters));
}

static void add_name(reader *r, cursor *c, notes *into) {
  weir_string name = weir_read_string(r, c);
  expect_end(r, c);
  if (into->name.count == 0) into->name = name;
  if (name.count == 0 || weir_string_equal(name, into->name)) return;
  add_decoration(r, c, into,
                 weir_spirv_decoration_attr(r->ctx, WEIR_SPIRV_DECORATION_NAME,
                                            WEIR_ATTRS(weir_string_attr(r->ctx, name))));
}

static void add_group(reader *r, cursor *c, notes *into) {
  uint32_t group = read_id(r, c);
  for (const annotation *entry = annotations_of(r, group); entry; entry = entry->next) {
    cursor member = open_annotation(r, entry);
    weir_reader_grow(r, c, member.end - member.start, "expanding decoration groups");
    if (member.opcode != OP(NAME)) add_decoration(r, c, into, read_decoration(r, &member));
  }
}

static void add_annotation(reader *r, const annotation *entry, notes *into) {
  cursor c = open_annotation(r, entry);
  if (c.opcode == OP(NAME) || c.opcode == OP(MEMBER_NAME)) add_name(r, &c, into);
  else if (c.opcode == OP(GROUP_DECORATE) || c.opcode == OP(GROUP_MEMBER_DECORATE))
    add_group(r, &c, into);
  else add_decoration(r, &c, into, read_decoration(r, &c));
}

weir_string weir_read_name(reader *r, uint32_t id) {
  weir_string name = {"", 0};
  for (const annotation *entry = annotations_of(r, id); entry && !name.count; entry = entry->next) {
    cursor c = open_annotation(r, entry);
    if (c.opcode == OP(NAME)) name = weir_read_string(r, &c);
  }
  return name;
}

notes weir_read_notes(reader *r, uint32_t id) {
  notes found = {.name = {"", 0}};
  for (const annotation *entry = annotations_of(r, id); entry; entry = entry->next)
    if (entry->member == NO_MEMBER) add_annotation(r, entry, &found);
  return found;
}

notes *weir_read_member_notes(reader *r, uint32_t id, size_t member_count) {
  notes *members = WEIR_NEW(r->arena, notes, member_count);
  for (const annotation *entry = annotations_of(r, id); entry; entry = entry->next) {
    if (entry->member == NO_MEMBER) continue;
    if (entry->member >= member_count) {
      cursor c = open_annotation(r, entry);
      weir_reader_refuse(r, &c, "names member %u of %s, which has no such member", entry->member,
                         weir_reader_id_text(r, id));
    }
    add_annotation(r, entry, &members[entry->member]);
  }
  return members;
}

WEIR_OUT_OF_LINE static void apply_notes(reader *r, weir_op *op, uint32_t id) {
  notes found = weir_read_notes(r, id);
  if (found.name.count && defining_opcode(r, id) == OP(LABEL))
    weir_op_set_attr(op, "block_name", weir_string_attr(r->ctx, found.name));
  else if (found.name.count) weir_spirv_set_debug_name(op, found.name);
  for (size_t i = 0; i < found.decorations.count; i++)
    weir_spirv_decorate(op, found.decorations.at[i]);
}

void weir_reader_annotate(reader *r, weir_op *op, uint32_t id) {
  if (r->ids[id].is_annotated) apply_notes(r, op, id);
}

void weir_reader_warn_if_decorated(reader *r, uint32_t id) {
  for (const annotation *entry = annotations_of(r, id); entry; entry = entry->next) {
    cursor c = open_annotation(r, entry);
    if (c.opcode != OP(NAME))
      weir_report(r->ctx, WEIR_WARNING, weir_reader_offset(r, c.start),
                  "this decoration has no meaning on an Op%s, and is dropped",
                  weir_spirv_opcode_name(defining_opcode(r, id)));
  }
}

/// The type or plain constant of an id that has no op to hold its name; else NULL.
static const weir_attr *loose_subject(const global *defined, uint32_t opcode) {
  if (defined->type) return opcode == OP(TYPE_STRUCT) ? NULL : weir_type_attr(defined->type);
  return defined->constant && weir_spirv_typed_type(defined->operand) ? defined->operand : NULL;
}

const weir_attr *weir_read_loose_names(reader *r) {
  weir_attr_vector entries = {0};
  for (size_t i = 1; i < r->globals.count; i++) {
    cursor c = weir_read_instruction_at(r, r->globals.at[i].definition);
    weir_string name = weir_read_name(r, c.result_id);
    const weir_attr *subject = name.count ? loose_subject(&r->globals.at[i], c.opcode) : NULL;
    if (!subject) continue;
    const weir_attr *entry =
        weir_array_attr(r->ctx, WEIR_ATTRS(weir_string_attr(r->ctx, name), subject));
    weir_push(r->arena, &entries, entry);
  }
  return entries.count ? weir_array_attr(r->ctx, WEIR_AS(weir_attrs, entries)) : NULL;
}
