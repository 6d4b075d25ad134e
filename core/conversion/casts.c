// The casts that bridge old and new types: making them, cancelling them and materializing them.
#include "conversion/driver.h"

/// The cast whose results are exactly `values`, or NULL.
static weir_op *cast_giving(weir_values values) {
  weir_op *cast = values.count ? weir_value_op(values.at[0]) : NULL;
  if (!weir_op_is(cast, &weir_builtin_cast_op)) return NULL;
  weir_values results = weir_op_results(cast);
  if (results.count != values.count) return NULL;
  for (size_t i = 0; i < values.count; i++)
    if (results.at[i] != values.at[i]) return NULL;
  return cast;
}

weir_values weir_look_through_casts(weir_values values, weir_types types) {
  // Bounded, since casts in unreachable code may form a ring.
  weir_values source = values;
  for (int i = 0; i < WEIR_MAX_NESTING; i++) {
    if (weir_values_have_types(source, types)) return source;
    const weir_op *cast = cast_giving(source);
    if (!cast) break;
    source = weir_op_operands(cast);
  }
  return values;
}

weir_builder weir_builder_after_value(weir_value *value, weir_op *user) {
  weir_op *definition = weir_value_op(value);
  if (weir_op_has_trait(definition, WEIR_TERMINATOR)) return weir_builder_before(user);
  if (definition) return weir_builder_after(definition);
  weir_builder b = weir_builder_at_end(weir_value_block(value), weir_value_location(value));
  b.before = weir_block_first_op(b.block);
  return b;
}

weir_op *weir_add_cast(weir_converter *converter, weir_builder at, weir_values inputs,
                       weir_types types, weir_cast_role role) {
  bool was_quiet = converter->is_quiet;
  converter->is_quiet = true;
  weir_op_spec spec = {.def = &weir_builtin_cast_op, .operands = inputs, .results = types};
  weir_op *cast = weir_op_create(&spec, at.location, at.block, at.before);
  converter->is_quiet = was_quiet;
  *weir_flags_of(converter, cast) |= WEIR_OP_EXEMPT;
  weir_push(converter->rewriter.arena, &converter->casts,
            (weir_cast){.handle = weir_handle_of(cast), .role = role});
  return cast;
}

// ---- Cancelling

static weir_types types_of(weir_arena *arena, weir_values values) {
  const weir_type **types = WEIR_NEW(arena, const weir_type *, values.count);
  for (size_t i = 0; i < values.count; i++) types[i] = weir_value_type(values.at[i]);
  return (weir_types){types, values.count};
}

static void cancel(weir_arena *arena, weir_op *cast) {
  weir_values results = weir_op_results(cast);
  weir_types types = types_of(arena, results);
  weir_values source = weir_look_through_casts(weir_op_operands(cast), types);
  if (!weir_values_have_types(source, types)) return;
  for (size_t i = 0; i < results.count; i++)
    if (source.at[i] != results.at[i]) weir_value_replace_uses(results.at[i], source.at[i]);
}

static weir_op *first_user(const weir_op *op) {
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++) {
    weir_use *use = weir_value_first_use(results.at[i]);
    if (use) return weir_use_op(use);
  }
  return NULL;
}

/// Erases `cast` if it is unused, and then likewise the casts that it used.
static void erase_unused(weir_rewriter *rewriter, weir_op_handle cast) {
  weir_op_handles suspects = {0};
  for (;; cast = weir_pop(&suspects)) {
    if (weir_handle_is_live(rewriter, cast) && !first_user(cast.op)) {
      weir_values inputs = weir_op_operands(cast.op);
      for (size_t i = 0; i < inputs.count; i++) {
        weir_op *definition = weir_value_op(inputs.at[i]);
        if (weir_op_is(definition, &weir_builtin_cast_op))
          weir_push(weir_rewriter_scratch(rewriter), &suspects, weir_handle_of(definition));
      }
      weir_op_erase(cast.op);
    }
    if (!suspects.count) return;
  }
}

static void reconcile(weir_converter *converter) {
  weir_rewriter *rewriter = &converter->rewriter;
  for (size_t i = 0; i < converter->casts.count; i++) {
    weir_op_handle cast = converter->casts.at[i].handle;
    if (weir_handle_is_live(rewriter, cast) && first_user(cast.op))
      cancel(weir_rewriter_scratch(rewriter), cast.op);
    weir_rewriter_reset_scratch(rewriter);
  }
  for (size_t i = 0; i < converter->casts.count; i++) {
    erase_unused(rewriter, converter->casts.at[i].handle);
    weir_rewriter_reset_scratch(rewriter);
  }
}

weir_status weir_reconcile_casts(weir_op *root) {
  // A conversion without rules or patterns does just that.
  return weir_convert_partial(root, &(weir_conversion){0});
}

// ---- Materializing

static const char *type_list_text(weir_arena *arena, weir_values values) {
  weir_text_buffer text = {.arena = arena};
  weir_append(&text, weir_str("("));
  for (size_t i = 0; i < values.count; i++)
    weir_append_format(&text, "%s'%s'", i ? ", " : "",
                       weir_type_text(weir_value_type(values.at[i])));
  weir_append(&text, weir_str(")"));
  return text.at;
}

static weir_status report_cast(weir_converter *converter, const weir_cast *cast, const char *what) {
  weir_context *ctx = converter->rewriter.context;
  weir_arena *arena = weir_rewriter_scratch(&converter->rewriter);
  const weir_op *op = cast->handle.op, *user = first_user(op);
  weir_error(ctx, weir_op_location(op),
             "failed to legalize unresolved materialization from %s to %s %s",
             type_list_text(arena, weir_op_operands(op)),
             type_list_text(arena, weir_op_results(op)), what);
  weir_report(ctx, WEIR_NOTE, weir_op_location(user), "see existing live user here: '%s' %s",
              weir_op_name(user),
              cast->role == WEIR_CAST_TO_SOURCE ? "was not converted, but its operand was"
                                                : "was converted, but its operand was not");
  return WEIR_FAILED;
}

static weir_status run_materialization(weir_converter *converter, const weir_cast *cast,
                                       weir_materialize_fn *materialize) {
  weir_op *op = cast->handle.op;
  weir_arena *arena = weir_rewriter_scratch(&converter->rewriter);
  weir_values results = weir_op_results(op);
  weir_types types = types_of(arena, results);
  weir_value **built = WEIR_NEW(arena, weir_value *, results.count);
  weir_builder b = weir_builder_before(op);
  weir_status status = materialize(&b, weir_op_operands(op), types, built, converter->types.data);
  if (b.status != WEIR_OK) return WEIR_FAILED;
  if (status != WEIR_OK) return status;

  for (size_t i = 0; i < results.count; i++)
    if (!built[i] || weir_value_type(built[i]) != types.at[i])
      return report_cast(converter, cast, "because the type converter built other types");
  for (size_t i = 0; i < results.count; i++) weir_value_replace_uses(results.at[i], built[i]);
  return weir_op_erase(op);
}

static weir_status materialize(weir_converter *converter, const weir_cast *cast) {
  if (cast->role == WEIR_CAST_ERASED)
    return weir_report_erased_in_use(converter->rewriter.context, cast->erasure,
                                     first_user(cast->handle.op));
  for (const weir_type_converter *types = converter->types.converter; types;
       types = types->fallback) {
    weir_materialize_fn *hook =
        cast->role == WEIR_CAST_TO_SOURCE ? types->to_source : types->to_target;
    weir_status status = hook ? run_materialization(converter, cast, hook) : WEIR_NO_MATCH;
    if (status != WEIR_NO_MATCH) return status;
  }
  if (converter->conversion->keep_casts) return WEIR_OK;
  return report_cast(converter, cast, "that remained live after conversion");
}

weir_status weir_finish_casts(weir_converter *converter) {
  converter->is_quiet = true;
  reconcile(converter);
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < converter->casts.count && !converter->had_veto; i++) {
    const weir_cast *cast = &converter->casts.at[i];
    if (cast->role == WEIR_CAST_GIVEN || !weir_handle_is_live(&converter->rewriter, cast->handle))
      continue;
    if (first_user(cast->handle.op) && materialize(converter, cast) != WEIR_OK)
      status = WEIR_FAILED;
    weir_rewriter_reset_scratch(&converter->rewriter);
  }
  return status;
}
