// A declarative format, compiled into the tree that the parser and the printer both walk.
#ifndef WEIR_TEXT_FORMAT_H
#define WEIR_TEXT_FORMAT_H

#include <weir/internal/generic_form.h>
#include <weir/internal/ir.h>

typedef enum weir_element_kind {
  WEIR_ELEMENT_LITERAL,
  WEIR_ELEMENT_SPACE,
  WEIR_ELEMENT_NEWLINE,
  WEIR_ELEMENT_GROUP,
  WEIR_ELEMENT_OPERANDS,
  WEIR_ELEMENT_RESULTS, ///< Only ever an argument of a directive.
  WEIR_ELEMENT_TYPES,
  WEIR_ELEMENT_FUNCTIONAL_TYPE,
  WEIR_ELEMENT_ATTR,
  WEIR_ELEMENT_ATTR_DICT,
  WEIR_ELEMENT_REGIONS,
  WEIR_ELEMENT_SUCCESSORS,
  WEIR_ELEMENT_REFERENCES,
  WEIR_ELEMENT_SIGNATURE,
  WEIR_ELEMENT_PARAM,
} weir_element_kind;

/// The directive around an attribute.
typedef enum weir_spelling {
  WEIR_SPELL_PLAIN,
  WEIR_SPELL_QUALIFIED,
  WEIR_SPELL_QUOTED,
  WEIR_SPELL_KEYWORD,
  WEIR_SPELL_SYMBOL,
  WEIR_SPELL_NOTHING, ///< A flag that anchors a group.
} weir_spelling;

enum { WEIR_ALL_FIELDS = -1 };

typedef struct weir_element weir_element;
struct weir_element {
  weir_element_kind kind;
  weir_spelling spelling;
  bool space_before;
  const char *text;        ///< Of a literal; the keyword of an attribute dictionary.
  int index;               ///< Of the field, or WEIR_ALL_FIELDS; of a parameter among its kind.
  const weir_field *field; ///< NULL for all fields.
  weir_param_kind param_kind;
  /// A directive's arguments, or a group's two branches.
  weir_element *first, *second;
  const weir_element *anchor;
  weir_element *next;
};

/// Operand fields and then result fields are numbered together, as slots.
typedef struct weir_inference {
  size_t slot;
  enum { WEIR_FROM_CONSTRAINT, WEIR_FROM_SLOT, WEIR_FROM_ATTR } from;
  size_t source;
  const weir_type *(*derive)(const weir_type *type);
} weir_inference;

typedef struct weir_format {
  weir_element *elements;
  bool *shows_attr; ///< For each attribute field: whether attr-dict leaves it out.
  bool has_signature;
  bool infers_results;                    ///< By the definition's `infer`.
  WEIR_VECTOR(weir_inference) inferences; ///< In an order in which each source is known.
  const char *problem;                    ///< Why the format cannot be used.
} weir_format;

/// Both compile on first use. They report a bad format at `location`, and return NULL.
const weir_format *weir_op_format(weir_context *ctx, const weir_op_def *def,
                                  weir_location location);
/// `params` is the member of a type's or an attribute's definition. `text` may be NULL.
const weir_format *weir_params_format(weir_context *ctx, const char *name,
                                      const weir_param_list *params, const char *text,
                                      weir_location location);

/// Checks that an op's format loses nothing, and plans how the types left out are found.
void weir_format_check_op(weir_arena *arena, weir_format *format, const weir_op_def *def);

/// The op's name without its dialect, if that is its first alias; else NULL.
static inline const char *weir_bare_alias(const weir_op_def *def) {
  return def->aliases.count && !strchr(def->aliases.at[0], '.') ? def->aliases.at[0] : NULL;
}

/// NULL where the properties are just the op's attributes.
const weir_generic_form *weir_generic_form_of(weir_context *ctx, const weir_op_def *def);

static inline const weir_field *weir_slot_field(const weir_op_def *def, size_t slot) {
  size_t operands = def->operands.count;
  return slot < operands ? &def->operands.at[slot] : &def->results.at[slot - operands];
}

static inline weir_attr_form weir_field_form(const weir_field *field) {
  return field->constraint ? field->constraint->form : WEIR_FORM_ANY;
}

/// Whether an attribute must be there, and is 0 when an optional group leaves it out.
static inline bool weir_field_defaults_to_zero(const weir_field *field) {
  weir_attr_form form = weir_field_form(field);
  return field->arity == WEIR_ONE && (form == WEIR_FORM_ENUM || form == WEIR_FORM_I32 ||
                                      form == WEIR_FORM_I64 || form == WEIR_FORM_BOOL);
}

static inline bool weir_is_builtin_name(const char *name) {
  return strncmp(name, "builtin.", strlen("builtin.")) == 0;
}

/// The dialect's definition of an attribute that a format writes without "#dialect.name", or NULL.
static inline const weir_attr_def *weir_stripped_attr_def(const weir_element *element) {
  const weir_constraint *constraint = element->field->constraint;
  if (element->spelling != WEIR_SPELL_PLAIN || !constraint || !constraint->attr) return NULL;
  return weir_is_builtin_name(constraint->attr->name) ? NULL : constraint->attr;
}

// ---- The generic form lists successors' arguments among the operands, and says how to part them.

#define WEIR_SEGMENT_SIZES "operandSegmentSizes"

static inline bool weir_has_segment_sizes(const weir_op_def *def) {
  if (def->traits & WEIR_UNREGISTERED) return false;
  size_t open_groups = def->successors.count;
  for (size_t i = 0; i < def->operands.count; i++)
    open_groups += def->operands.at[i].arity != WEIR_ONE;
  return open_groups > 1 || (def->traits & WEIR_OPERAND_SEGMENTS);
}

static inline const char *weir_successor_segments_name(const weir_field *field) {
  return field->segments ? field->segments : "successorSegmentSizes";
}

#endif
