// The run-time half of generated builders: reads their arguments by the op's definition. It must
// agree with the parameter lists that cmake/opgen.c prints.
#include "ir/storage.h"

enum { FEW = 16 };

// Gathers lists on the stack, and moves to an arena only for long ones.
typedef struct gathered {
  const void **at;
  size_t count, capacity;
  const void *few[FEW];
} gathered;

typedef struct reader {
  weir_context *context;
  weir_arena *arena;
  va_list *arguments;
} reader;

static void *scratch(reader *r, size_t count, size_t size) {
  if (!r->arena) r->arena = weir_arena_create(r->context);
  return weir_arena_alloc(r->arena, count, size);
}

static void start(gathered *list) {
  list->at = list->few;
  list->count = 0;
  list->capacity = FEW;
}

static void gather(reader *r, gathered *list, const void *const *elements, size_t count) {
  if (list->count + count > list->capacity) {
    list->capacity = 2 * (list->count + count);
    void *grown = scratch(r, list->capacity, sizeof(void *));
    list->at = (const void **)memcpy(grown, (void *)list->at, list->count * sizeof(void *));
  }
  if (count)
    memcpy((void *)(list->at + list->count), (const void *)elements, count * sizeof(void *));
  list->count += count;
}

static const weir_attr *read_attr(reader *r, const weir_constraint *constraint) {
  weir_context *ctx = r->context;
  weir_attr_form form = constraint ? constraint->form : WEIR_FORM_ANY;
  unsigned width = form == WEIR_FORM_I32 || form == WEIR_FORM_I32_ARRAY ? 32 : 64;
  switch (form) {
  case WEIR_FORM_I32:
  case WEIR_FORM_I64:
    return weir_integer_attr(weir_integer_type(ctx, width), va_arg(*r->arguments, int64_t));
  case WEIR_FORM_BOOL: return weir_bool_attr(ctx, va_arg(*r->arguments, int64_t));
  case WEIR_FORM_FLAG: return va_arg(*r->arguments, int64_t) ? weir_unit_attr(ctx) : NULL;
  case WEIR_FORM_ENUM: return weir_enum_attr(ctx, constraint->attr, va_arg(*r->arguments, int64_t));
  case WEIR_FORM_STRING: return weir_string_attr(ctx, va_arg(*r->arguments, weir_string));
  case WEIR_FORM_I32_ARRAY:
  case WEIR_FORM_I64_ARRAY:
    return weir_int_array_attr(weir_integer_type(ctx, width), va_arg(*r->arguments, weir_ints));
  case WEIR_FORM_TYPE: {
    const weir_type *type = va_arg(*r->arguments, const weir_type *);
    return type ? weir_type_attr(type) : NULL;
  }
  default: {
    const weir_attr *attr = va_arg(*r->arguments, const weir_attr *);
    return form == WEIR_FORM_SYMBOL && attr ? weir_symbol_attr(attr) : attr;
  }
  }
}

// Leaves NULL for each result that is inferred or absent. Returns whether a field is variadic, in
// which case the types no longer line up with the fields and none is inferred.
static bool read_results(reader *r, const weir_op_def *def, gathered *types) {
  bool variadic = false;
  for (size_t i = 0; i < def->results.count; i++) {
    if (def->results.at[i].arity == WEIR_VARIADIC) {
      weir_types given = va_arg(*r->arguments, weir_types);
      gather(r, types, (const void *const *)given.at, given.count);
      variadic = true;
    } else {
      const void *type =
          weir_result_is_inferred(def, i) ? NULL : va_arg(*r->arguments, const weir_type *);
      gather(r, types, &type, 1);
    }
  }
  return variadic;
}

static void read_operands(reader *r, weir_fields fields, gathered *values, int64_t *segments) {
  for (size_t i = 0; i < fields.count; i++) {
    weir_value *one;
    weir_values given = {&one, 1};
    if (fields.at[i].arity == WEIR_VARIADIC) {
      given = va_arg(*r->arguments, weir_values);
    } else {
      one = va_arg(*r->arguments, weir_value *);
      given.count = one || fields.at[i].arity == WEIR_ONE;
    }
    gather(r, values, (const void *const *)given.at, given.count);
    segments[i] = (int64_t)given.count;
  }
}

static void read_attrs(reader *r, weir_fields fields, const weir_attr **attrs) {
  for (size_t i = 0; i < fields.count; i++) {
    const weir_field *field = &fields.at[i];
    bool is_flag = field->constraint && field->constraint->form == WEIR_FORM_FLAG;
    attrs[i] = field->arity == WEIR_ONE && !is_flag ? read_attr(r, field->constraint) : NULL;
  }
}

static weir_successors read_successors(reader *r, weir_fields fields, weir_successor *few) {
  weir_successor *all = few;
  size_t count = 0;
  for (size_t i = 0; i < fields.count; i++) {
    if (fields.at[i].arity != WEIR_VARIADIC) {
      all[count] = va_arg(*r->arguments, weir_successor);
      count += all[count].block || fields.at[i].arity == WEIR_ONE;
      continue;
    }
    weir_successors given = va_arg(*r->arguments, weir_successors);
    void *grown = scratch(r, count + given.count + fields.count, sizeof *all);
    all = memcpy(grown, all, count * sizeof *all);
    for (size_t j = 0; j < given.count; j++) all[count++] = given.at[j];
  }
  return (weir_successors){all, count};
}

weir_op *weir_build_from_fields(weir_builder *b, const weir_op_def *def, ...) {
  if (WEIR_MAX(def->operands.count, def->attrs.count) > WEIR_MAX_FIELDS ||
      def->successors.count > FEW)
    return result_op(weir_builder_fail(b, "'%s' op is defined with too many fields", def->name));
  gathered types, operands;
  int64_t segments[WEIR_MAX_FIELDS];
  const weir_attr *attrs[WEIR_MAX_FIELDS];
  weir_successor successors[FEW];
  start(&types);
  start(&operands);

  va_list arguments;
  va_start(arguments, def);
  reader r = {.context = b->context, .arguments = &arguments};
  bool variadic_results = read_results(&r, def, &types);
  read_operands(&r, def->operands, &operands, segments);
  read_attrs(&r, def->attrs, attrs);
  weir_op_spec spec = {.def = def,
                       .operands = {(weir_value *const *)operands.at, operands.count},
                       .operand_segments = {segments, def->operands.count},
                       .results = {(const weir_type *const *)types.at, types.count},
                       .attrs = {attrs, def->attrs.count},
                       .successors = read_successors(&r, def->successors, successors)};
  va_end(arguments);

  weir_op *op =
      weir_build_inferring(b, &spec, variadic_results ? NULL : (const weir_type **)types.at);
  weir_arena_destroy(r.arena);
  return op;
}

void weir_op_set_attr_from_field(weir_op *op, size_t field, ...) {
  if (op->placeholder) return;
  va_list arguments;
  va_start(arguments, field);
  reader r = {.context = op->kind->context, .arguments = &arguments};
  const weir_attr *attr = read_attr(&r, op->kind->def->attrs.at[field].constraint);
  va_end(arguments);
  weir_op_set_attr_field(op, field, attr);
}
