// Writes the names and decorations of an id or a member.
#include "writer.h"
#include <weir/internal/spirv_semantics.h>

static size_t begin_annotation(writer *w, uint32_t opcode, uint32_t id, uint32_t member) {
  size_t start = weir_writer_begin(w, opcode);
  put(w, id);
  if (member != WHOLE) put(w, member);
  return start;
}

static void write_name(writer *w, uint32_t id, uint32_t member, weir_string name) {
  if (weir_op_attr(w->module, WEIR_SPIRV_NAMELESS_ATTR)) return;
  size_t start = begin_annotation(w, member == WHOLE ? OP(NAME) : OP(MEMBER_NAME), id, member);
  weir_put_string(w, name);
  weir_writer_finish(w, start, NAMES);
}

static uint32_t decoration_opcode(const writer *w, weir_attrs parameters, bool is_member) {
  size_t strings = 0;
  for (size_t i = 0; i < parameters.count; i++) {
    if (weir_operand_is_id(parameters.at[i]))
      return is_member ? w->recent.member_decorate_id : OP(DECORATE_ID);
    strings += weir_attr_is(parameters.at[i], &weir_string_attr_def);
  }
  // OpenCL's translators give strings to the plain instruction.
  if (strings && strings == parameters.count && weir_writer_allows(w, OP(DECORATE_STRING)) &&
      !weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_KERNEL))
    return is_member ? OP(MEMBER_DECORATE_STRING) : OP(DECORATE_STRING);
  return is_member ? OP(MEMBER_DECORATE) : OP(DECORATE);
}

static void write_decoration(writer *w, uint32_t id, uint32_t member, const weir_attr *decoration) {
  weir_spirv_decoration kind = weir_spirv_decoration_kind(decoration);
  weir_attrs parameters = weir_spirv_decoration_parameters(decoration);
  if (kind == WEIR_SPIRV_DECORATION_NAME) {
    write_name(w, id, member, weir_attr_string(parameters.count ? parameters.at[0] : NULL));
    return;
  }
  if (!weir_spirv_decoration_is_well_formed(decoration))
    weir_writer_fail(w, "has %s, whose parameters are not those that SPIR-V gives that decoration",
                     weir_attr_text(decoration));
  size_t start = begin_annotation(w, decoration_opcode(w, parameters, member != WHOLE), id, member);
  weir_put_enumerant(w, &weir_spirv_decoration_attr_def, kind);
  weir_put_operands(w, parameters,
                    weir_spirv_enumerant_parameters(
                        weir_spirv_enumerant_find(&weir_spirv_decoration_attr_def, kind)));
  weir_writer_finish(w, start, DECORATIONS);
}

void weir_write_notes(writer *w, uint32_t id, uint32_t member, weir_string name,
                      weir_attrs decorations) {
  if (name.count) write_name(w, id, member, name);
  for (size_t i = 0; i < decorations.count; i++) write_decoration(w, id, member, decorations.at[i]);
}

void weir_write_op_notes(writer *w, uint32_t id, const weir_op *op) {
  weir_write_notes(w, id, WHOLE, weir_spirv_debug_name(op), weir_spirv_op_decorations(op));
}

/// 0 if nothing has used it.
static uint32_t written_id(const writer *w, const weir_attr *subject) {
  if (weir_attr_is(subject, &weir_type_attr_def)) {
    size_t index = weir_type_id(weir_attr_type(subject));
    return index < w->type_ids.count ? w->type_ids.at[index] : 0;
  }
  const weir_type *type = weir_spirv_typed_type(subject);
  const uint32_t *id =
      type ? weir_map_get(&w->constant_ids, constant_key(weir_spirv_typed_value(subject), type))
           : NULL;
  return id ? *id : 0;
}

void weir_write_loose_names(writer *w) {
  w->op = w->module;
  const weir_attr *names = weir_op_attr(w->module, NAMES_ATTR);
  weir_attrs entries = names ? weir_attr_elements(names) : (weir_attrs){0};
  for (size_t i = 0; i < entries.count; i++) {
    weir_attrs entry = weir_attr_elements(entries.at[i]);
    if (entry.count != 2 || !weir_attr_is(entry.at[0], &weir_string_attr_def))
      weir_writer_fail(w, "needs a name and a constant or type in each entry of '" NAMES_ATTR "'");
    uint32_t id = written_id(w, entry.at[1]);
    if (id) write_name(w, id, WHOLE, weir_attr_string(entry.at[0]));
  }
}
