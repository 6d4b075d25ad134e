// Runs the loaded kernel as often as was asked, prints its messages, and reports what
// --report-bounds and --check-races found.
#include "run.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_REPEAT = 100000000, LOG_BYTES = 16 << 20 };

static weir_status read_groups(const session *run, uint32_t groups[3]) {
  const char *text = run->flags.groups;
  if (!text)
    return weir_tool_error(&run->tool, "say how many workgroups to run: --groups X[,Y[,Z]]");
  if (weir_read_groups(text, groups)) return WEIR_OK;
  return weir_tool_error(&run->tool, "--groups takes X[,Y[,Z]], each below 2^32, not '%s'", text);
}

static weir_status read_positive(const session *run, const char *flag, const char *text,
                                 uint64_t limit, uint64_t *count) {
  if (!text || (weir_read_count(weir_str(text), limit, count) && *count > 0)) return WEIR_OK;
  return weir_tool_error(&run->tool, "--%s takes a number from 1 to %" PRIu64 ", not '%s'", flag,
                         limit, text);
}

weir_status read_schedule(session *run) {
  // With one thread, the first access to be reported is the same on every run.
  uint64_t threads = run->flags.report_bounds || run->flags.check_races ? 1 : 0, repeat = 1;
  if (read_positive(run, "threads", run->flags.threads, WEIR_MAX_THREADS, &threads) ||
      read_positive(run, "repeat", run->flags.repeat, MAX_REPEAT, &repeat))
    return WEIR_FAILED;
  run->plan = (schedule){{1, 1, 1}, (unsigned)threads, repeat};
  return read_groups(run, run->plan.groups);
}

static weir_location location_of(weir_context *ctx, const weir_simt_site *site) {
  if (!site->file.count) return (weir_location){0};
  return site->line ? weir_file_location(ctx, site->file, site->line, site->column)
                    : weir_binary_location(ctx, site->file, site->column);
}

static void suggest_debug_information(weir_context *ctx) {
  weir_report(
      ctx, WEIR_NOTE, (weir_location){0},
      "for the source line, compile the kernel with debug information (glslangValidator -g)");
}

/// Reports `what` happened, at the event's site and with its invocation.
static weir_status report_event(const session *run, const weir_simt_event *event,
                                const weir_simt_site *site, const char *what) {
  weir_context *ctx = run->tool.context;
  const uint32_t *local = event->local_id, *group = event->group_id;
  weir_error(ctx, location_of(ctx, site), "%s, by invocation %u,%u,%u of workgroup %u,%u,%u", what,
             local[0], local[1], local[2], group[0], group[1], group[2]);
  if (!site->line) suggest_debug_information(ctx);
  return WEIR_FAILED;
}

static const weir_simt_site *site_of(const session *run, const weir_simt_event *event) {
  const weir_simt_interface *interface = &run->kernel->interface;
  static const weir_simt_site unknown = {.what = {"access", sizeof "access" - 1}};
  return event->site <= interface->site_count ? &interface->sites[event->site - 1] : &unknown;
}

static weir_status report_access(const session *run, const weir_simt_event *event) {
  const weir_simt_site *site = site_of(run, event);
  const char *target = site->memory.count ? escaped(run->tool.arena, site->memory) : "its memory";
  const char *what =
      weir_arena_format(run->tool.arena,
                        "out-of-range %s of %" PRIu32 " bytes at offset %" PRId64
                        " in %s, which has %" PRIu64 " bytes",
                        site->what.at, event->width, event->offset, target, event->size);
  return report_event(run, event, site, what);
}

static void report_place(weir_context *ctx, weir_severity severity,
                         const weir_finding_place *place) {
  weir_simt_site site = {
      .file = weir_str(place->file), .line = place->line, .column = place->column};
  weir_report(ctx, severity, location_of(ctx, &site), "%s", place->text);
}

static void report_finding(void *data, const weir_finding *finding) {
  report_place(data, finding->is_error ? WEIR_ERROR : WEIR_WARNING, finding->place);
  if (finding->other) report_place(data, WEIR_NOTE, finding->other);
  if (!finding->place->line) suggest_debug_information(data);
}

// ---- Messages from debugPrintfEXT

/// Binds a log, if the kernel prints.
static weir_memory add_log(const session *run, weir_launch *launch) {
  const weir_simt_interface *interface = &run->kernel->interface;
  bool prints = false;
  for (size_t i = 0; i < interface->slot_count; i++)
    prints |= weir_slot_is_log(&interface->slots[i]);
  if (!prints) return (weir_memory){0};
  weir_memory log = {WEIR_NEW(run->tool.arena, uint64_t, LOG_BYTES / sizeof(uint64_t)), LOG_BYTES};
  weir_binding *bindings = WEIR_NEW(run->tool.arena, weir_binding, launch->binding_count + 1);
  for (size_t i = 0; i < launch->binding_count; i++) bindings[i] = launch->bindings[i];
  bindings[launch->binding_count++] = (weir_binding){
      .set = WEIR_LOG_SET, .binding = WEIR_LOG_BINDING, .data = log.data, .size = log.size};
  launch->bindings = bindings;
  return log;
}

typedef struct printer {
  weir_context *context;
  bool is_repeat;
  weir_status status;
} printer;

static void print_message(void *data, const weir_message *message) {
  printer *out = data;
  size_t length = strlen(message->text);
  length -= length && message->text[length - 1] == '\n';
  const uint32_t *group = message->group_id;
  if (!message->is_abort && !out->is_repeat) printf("%.*s\n", (int)length, message->text);
  if (message->is_abort && !out->status)
    out->status =
        weir_error(out->context, (weir_location){0},
                   "invocation %u of workgroup %u,%u,%u aborted%s%.*s", message->local_index,
                   group[0], group[1], group[2], length ? ": " : "", (int)length, message->text);
}

static int compare_times(const void *a, const void *b) {
  double left = *(const double *)a, right = *(const double *)b;
  return (left > right) - (left < right);
}

weir_status dispatch_kernel(session *run, double *median_milliseconds) {
  const schedule *plan = &run->plan;
  run->pool = weir_pool_create(&(weir_pool_options){.threads = plan->threads});
  if (!run->pool) return weir_tool_error(&run->tool, "cannot start the threads; try --threads 1");
  weir_simt_report report = {0};
  weir_launch launch = weir_make_launch(&run->inputs, plan->groups, &report);
  launch.checker = run->checker = weir_checker_create(report_finding, run->tool.context);
  if (!run->checker) return weir_tool_error(&run->tool, "out of memory");
  weir_memory log = add_log(run, &launch);
  double *times = WEIR_NEW(run->tool.arena, double, plan->repeat);
  for (size_t i = 0; i < plan->repeat; i++) {
    weir_dispatch_error error;
    double started = weir_milliseconds();
    weir_dispatch_status status =
        weir_dispatch(run->pool, weir_kernel_descriptor_of(run->loaded), &launch, &error);
    if (status && status != WEIR_DISPATCH_FAULT)
      return weir_tool_error(&run->tool, "%s", error.message);
    times[i] = weir_milliseconds() - started;
    printer out = {run->tool.context, .is_repeat = i > 0};
    if (log.size && weir_take_messages(log, print_message, &out) && !i)
      weir_report(run->tool.context, WEIR_WARNING, (weir_location){0},
                  "some messages were lost, past the limit of %d MiB", LOG_BYTES >> 20);
    if (out.status) return out.status;
    if (report.out_of_range.site) return report_access(run, &report.out_of_range);
    if (report.out_of_steps.site)
      return report_event(run, &report.out_of_steps, site_of(run, &report.out_of_steps),
                          "the limit on loop iterations was passed in this loop");
    if (status) return WEIR_FAILED;
  }
  qsort(times, plan->repeat, sizeof *times, compare_times);
  *median_milliseconds = (times[(plan->repeat - 1) / 2] + times[plan->repeat / 2]) / 2;
  return WEIR_OK;
}
