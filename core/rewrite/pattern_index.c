// Finds the patterns for an op, and names patterns from the way their rows were written.
#include "rewrite/pattern_index.h"
#include "rewrite/rules/rules.h"

typedef struct kind_entry {
  weir_candidates candidates;
  bool is_known;
} kind_entry;

static weir_status add_rows(weir_pattern_index *index, const weir_patterns *set, void *data,
                            const weir_op *root, unsigned depth) {
  weir_context *ctx = weir_op_context(root);
  if (depth > WEIR_MAX_NESTING)
    return weir_error(ctx, weir_op_location(root), "a pattern set includes itself");
  for (size_t i = 0; i < set->count; i++) {
    const weir_pattern *row = &set->at[i];
    if (row->include) {
      void *own = row->arg_pointer ? (void *)row->arg_pointer : data;
      if (add_rows(index, row->include, own, root, depth + 1) != WEIR_OK) return WEIR_FAILED;
    } else if (row->rewrite || row->becomes || row->rules) {
      weir_push(
          index->arena, &index->all,
          (weir_candidate){.pattern = row, .set = set, .data = data, .benefit = row->benefit});
    } else {
      return weir_error(ctx, weir_op_location(root),
                        "the pattern for '%s' has none of 'rewrite', 'becomes' and 'include'",
                        row->root ? row->root->name : "any op");
    }
  }
  return WEIR_OK;
}

weir_status weir_pattern_index_add(weir_pattern_index *index, const weir_patterns *set,
                                   const weir_op *root) {
  return add_rows(index, set, NULL, root, 0);
}

static bool may_match(const weir_pattern *pattern, const weir_op_def *def) {
  if (pattern->root) return pattern->root == def;
  return (def->traits & pattern->root_traits) == pattern->root_traits;
}

static void insert_by_benefit(weir_arena *arena, weir_candidates *list, weir_candidate *added) {
  weir_push(arena, list, added);
  size_t place = list->count - 1;
  for (; place > 0 && list->at[place - 1]->benefit < added->benefit; place--)
    list->at[place] = list->at[place - 1];
  list->at[place] = added;
}

const weir_candidates *weir_candidates_for(weir_pattern_index *index, const weir_op *op) {
  kind_entry *entry = WEIR_ID_SLOT(kind_entry, index->arena, &index->by_kind, weir_op_kind_id(op));
  if (entry->is_known) return &entry->candidates;
  entry->is_known = true;
  const weir_op_def *def = weir_op_def_of(op);
  for (size_t i = 0; i < index->all.count; i++) {
    weir_candidate *row = &index->all.at[i];
    if (!row->pattern->rules) {
      if (may_match(row->pattern, def)) insert_by_benefit(index->arena, &entry->candidates, row);
      continue;
    }
    weir_patterns rules = weir_patterns_of_rules(weir_op_context(op), row->pattern->rules, def);
    weir_candidate *added = WEIR_NEW(index->arena, weir_candidate, rules.count);
    for (size_t j = 0; j < rules.count; j++) {
      added[j] = (weir_candidate){.pattern = &rules.at[j],
                                  .benefit = row->benefit,
                                  .required_kinds = (uint64_t)rules.at[j].arg};
      insert_by_benefit(index->arena, &entry->candidates, &added[j]);
    }
  }
  return &entry->candidates;
}

// ---- Names

/// The comma or NUL that ends the row which starts at `text`.
static const char *end_of_row(const char *text) {
  int depth = 0;
  bool in_string = false;
  for (; *text && (in_string || depth > 0 || *text != ','); text++) {
    if (in_string && *text == '\\' && text[1]) text++;
    else if (*text == '"') in_string = !in_string;
    else if (!in_string) depth += (strchr("({", *text) != NULL) - (strchr(")}", *text) != NULL);
  }
  return text;
}

/// Empty if the rows cannot be told apart, as when a macro stands for several.
static weir_string row_spelling(const weir_patterns *set, size_t wanted) {
  weir_string found = {0};
  size_t count = 0;
  for (const char *row = set->spelling; row && *row; count++) {
    const char *end = end_of_row(row);
    if (count == wanted) found = (weir_string){row, (size_t)(end - row)};
    row = end + strspn(end, ", ");
  }
  return count == set->count ? found : (weir_string){0};
}

static const char *rewrite_name(weir_arena *arena, weir_string row) {
  static const char member[] = ".rewrite";
  const char *name = row.count ? strstr(row.at, member) : NULL;
  if (!name || name >= row.at + row.count) return NULL;
  name += strlen(member);
  name += strspn(name, " =&");
  return weir_arena_format(arena, "%.*s", (int)strcspn(name, " ,}"), name);
}

static const char *derive_name(weir_arena *arena, const weir_candidate *candidate) {
  const weir_pattern *pattern = candidate->pattern;
  if (pattern->name) return pattern->name;
  if (!pattern->rewrite) return weir_arena_format(arena, "becomes %s", pattern->becomes->name);
  size_t row = (size_t)(pattern - candidate->set->at);
  const char *name = rewrite_name(arena, row_spelling(candidate->set, row));
  if (name) return name;
  return weir_arena_format(arena, "row %zu, for %s", row + 1,
                           pattern->root ? pattern->root->name : "any op");
}

const char *weir_candidate_name(weir_arena *arena, weir_candidate *candidate) {
  if (!candidate->name) candidate->name = derive_name(arena, candidate);
  return candidate->name;
}
