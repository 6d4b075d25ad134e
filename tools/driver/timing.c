// --mlir-timing: wall-clock time for each pass, its verification included, summed over its runs.
#include "session.h"

typedef struct timing_row {
  const char *name;
  double milliseconds;
  size_t runs;
} timing_row;

struct weir_timing {
  weir_arena *arena;
  double created, started;
  WEIR_VECTOR(timing_row) rows;
};

weir_timing *weir_timing_create(weir_arena *arena) {
  weir_timing *timing = WEIR_NEW(arena, weir_timing, 1);
  timing->arena = arena;
  timing->created = weir_milliseconds();
  return timing;
}

void weir_timing_start(weir_timing *timing) {
  if (timing) timing->started = weir_milliseconds();
}

void weir_timing_stop(weir_timing *timing, const char *name) {
  if (!timing) return;
  size_t index = 0;
  while (index < timing->rows.count && strcmp(timing->rows.at[index].name, name) != 0) index++;
  if (index == timing->rows.count)
    weir_push(timing->arena, &timing->rows, (timing_row){.name = name});
  timing->rows.at[index].milliseconds += weir_milliseconds() - timing->started;
  timing->rows.at[index].runs++;
}

static weir_status before_pass(void *timing, const weir_pass *pass) {
  (void)pass;
  weir_timing_start(timing);
  return WEIR_OK;
}

static weir_status after_pass(void *timing, const weir_pass *pass, weir_status outcome) {
  (void)outcome;
  weir_timing_stop(timing, pass->def->name);
  return WEIR_OK;
}

void weir_timing_watch(weir_timing *timing, weir_pipeline *pipeline) {
  if (timing)
    weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, timing});
}

static void print_row(timing_row row, double total) {
  fprintf(stderr, "%12.3f %6.1f%% %6zu  %s\n", row.milliseconds, 100 * row.milliseconds / total,
          row.runs, row.name);
}

void weir_timing_print(const weir_timing *timing) {
  if (!timing) return;
  double total = weir_milliseconds() - timing->created;
  fprintf(stderr, "Execution time report\n%12s %7s %6s  %s\n", "Wall ms", "Share", "Runs", "Name");
  for (size_t i = 0; i < timing->rows.count; i++) print_row(timing->rows.at[i], total);
  print_row((timing_row){"Total", total, 1}, total);
}
