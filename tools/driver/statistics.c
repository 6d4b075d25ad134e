// --mlir-pass-statistics: for each pass, the ops that it added or removed, how often each pattern
// fired, and what it counted itself. All are summed over its runs.
#include "session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <weir/internal/rewrite.h>

typedef struct counter {
  const char *name;
  uint64_t count;
} counter;

typedef struct pass_row {
  const char *name;
  uint64_t runs, ops_before, ops_after;
  weir_string_map by_name;
  WEIR_VECTOR(counter *) counters;
} pass_row;

struct weir_statistics {
  weir_arena *arena;
  weir_map by_pass;
  WEIR_VECTOR(pass_row *) rows;
  pass_row *current;
};

weir_statistics *weir_statistics_create(weir_arena *arena) {
  weir_statistics *statistics = WEIR_NEW(arena, weir_statistics, 1);
  statistics->arena = arena;
  return statistics;
}

static void add(void *data, const char *name, uint64_t amount) {
  weir_statistics *s = data;
  if (!s->current) return;
  counter *found = weir_string_map_get(&s->current->by_name, weir_str(name));
  if (!found) {
    found = WEIR_NEW(s->arena, counter, 1);
    found->name = weir_arena_format(s->arena, "%s", name);
    *weir_string_map_slot(s->arena, &s->current->by_name, weir_str(found->name)) = found;
    weir_push(s->arena, &s->current->counters, found);
  }
  found->count += amount;
}

static void after_rewrite(void *data, const weir_rewrite_event *event, bool applied) {
  if (!applied) return;
  char name[512];
  snprintf(name, sizeof name, "%s: %s", event->op_name, event->pattern);
  add(data, name, 1);
}

static uint64_t count_ops(const weir_op *root) {
  uint64_t count = 0;
  weir_for_each_op_within (op, root) count++;
  return count;
}

static weir_status before_pass(void *data, const weir_pass *pass) {
  weir_statistics *s = data;
  void **row = weir_map_slot(s->arena, &s->by_pass, WEIR_KEY(pass->def));
  if (!*row) weir_push(s->arena, &s->rows, *row = WEIR_NEW(s->arena, pass_row, 1));
  s->current = *row;
  s->current->name = pass->def->name;
  s->current->runs++;
  s->current->ops_before += count_ops(pass->root);
  return WEIR_OK;
}

static weir_status after_pass(void *data, const weir_pass *pass, weir_status outcome) {
  (void)outcome;
  weir_statistics *s = data;
  s->current->ops_after += count_ops(pass->root);
  s->current = NULL;
  return WEIR_OK;
}

void weir_statistics_watch(weir_statistics *statistics, weir_context *ctx,
                           weir_pipeline *pipeline) {
  if (!statistics) return;
  weir_rewrite_observer observer = weir_context_rewrite_observer(ctx);
  observer.after = after_rewrite;
  observer.counted = add;
  observer.data = statistics;
  weir_context_set_rewrite_observer(ctx, observer);
  weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, statistics});
}

static int most_first(const void *a, const void *b) {
  const counter *x = *(counter *const *)a, *y = *(counter *const *)b;
  return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                              : strcmp(x->name, y->name);
}

void weir_statistics_print(const weir_statistics *statistics) {
  if (!statistics) return;
  fprintf(stderr, "Pass statistics report\n");
  for (size_t i = 0; i < statistics->rows.count; i++) {
    const pass_row *row = statistics->rows.at[i];
    fprintf(stderr, "%s: %" PRIu64 " run%s, %+" PRId64 " ops\n", row->name, row->runs,
            row->runs == 1 ? "" : "s", (int64_t)(row->ops_after - row->ops_before));
    if (row->counters.count)
      qsort((void *)row->counters.at, row->counters.count, sizeof(void *), most_first);
    for (size_t j = 0; j < row->counters.count; j++)
      fprintf(stderr, "  (S) %" PRIu64 " %s\n", row->counters.at[j]->count,
              row->counters.at[j]->name);
  }
}
