// Runs a program in a child process. Its writes go to the child's copy of the inputs, which so have
// the same content and addresses in every run, and a stray raw address harms nothing.
#include "check.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/// In memory that the two processes share.
typedef struct message {
  bool is_complete;
  weir_dispatch_status status;
  weir_dispatch_error error;
  char races[WEIR_RACE_KIND_COUNT][1024];
  weir_simt_experiment *experiment;
  char *memories;
} message;

static void die_quietly_on_faults(void) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
  for (size_t i = 0; i < WEIR_COUNT_OF(faults); i++) (void)signal(faults[i], SIG_DFL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

static void note_finding(void *data, const weir_finding *finding) {
  message *sent = data;
  bool is_race = finding->kind == WEIR_FINDING_RACE;
  if (!is_race && finding->kind != WEIR_FINDING_DIVERGENT_BARRIER) return;
  weir_race_kind kind = !is_race                                         ? WEIR_RACE_AT_BARRIER
                        : strstr(finding->element, "(workgroup memory)") ? WEIR_RACE_IN_WORKGROUP
                                                                         : WEIR_RACE_IN_RESOURCE;
  if (!*sent->races[kind])
    snprintf(sent->races[kind], sizeof sent->races[kind], "%s", finding->place->text);
}

static _Noreturn void run_child(const weir_check *check, const weir_executable *program,
                                const weir_buffers *inputs, weir_launch launch, message *sent) {
  die_quietly_on_faults();
  launch.checker = check->options->codegen->create_checker(note_finding, sent);
  sent->status =
      check->options->codegen->dispatch(NULL, program->descriptor, &launch, &sent->error);
  char *next = sent->memories;
  for (size_t i = 0; i < inputs->memories.count; i++) {
    memcpy(next, inputs->memories.at[i]->data, inputs->memories.at[i]->size);
    next += inputs->memories.at[i]->size;
  }
  sent->is_complete = true;
  _exit(0);
}

static char **copy_buffers(weir_arena *arena, const weir_buffers *inputs, const char *memories) {
  weir_map copies = {0};
  for (size_t i = 0; i < inputs->memories.count; i++) {
    const weir_host_memory *memory = inputs->memories.at[i];
    weir_map_put(arena, &copies, WEIR_KEY(memory),
                 weir_arena_copy(arena, memories, memory->size, 1));
    memories += memory->size;
  }
  char **buffers = WEIR_NEW(arena, char *, inputs->buffers.count + 1);
  for (size_t i = 0; i < inputs->buffers.count; i++)
    buffers[i] = weir_map_get(&copies, WEIR_KEY(inputs->buffers.at[i].memory));
  return buffers;
}

static weir_outcome unfinished(weir_ending ending, const char *reason) {
  return (weir_outcome){.ending = ending, .reason = reason};
}

static weir_outcome read_outcome(const weir_check *check, const weir_buffers *inputs,
                                 const message *sent) {
  weir_arena *arena = inputs->tool.arena;
  const weir_simt_report *report = &sent->experiment->report;
  if (!sent->is_complete) return unfinished(WEIR_CRASHED, "the kernel crashes");
  if (sent->status && sent->status != WEIR_DISPATCH_FAULT)
    return unfinished(WEIR_NOT_RUN,
                      weir_arena_format(check->tool.arena, "%s", sent->error.message));
  if (report->out_of_steps.site)
    return unfinished(WEIR_OUT_OF_STEPS, "a loop does not end within --check-steps");
  if (report->out_of_range.site)
    return unfinished(WEIR_WROTE_WILDLY, "the kernel writes far out of range");
  weir_outcome outcome = {
      WEIR_FINISHED,
      NULL,
      copy_buffers(arena, inputs, sent->memories),
      weir_arena_copy(arena, sent->experiment->reached, check->changes.count + 1, sizeof(bool)),
      {NULL}};
  for (size_t i = 0; i < WEIR_RACE_KIND_COUNT; i++)
    if (*sent->races[i])
      outcome.races[i] = weir_arena_format(check->tool.arena, "%s", sent->races[i]);
  return outcome;
}

weir_outcome weir_execute(const weir_check *check, const weir_executable *program,
                          const weir_trial *trial, weir_simt_variation variation) {
  if (!program->descriptor) return unfinished(WEIR_NOT_RUN, program->refusal);
  const weir_buffers *inputs = &trial->inputs;
  size_t experiment_size = sizeof(weir_simt_experiment) + check->changes.count + 1;
  size_t size = sizeof(message) + experiment_size;
  for (size_t i = 0; i < inputs->memories.count; i++) size += inputs->memories.at[i]->size;
  message *sent = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (sent == MAP_FAILED) return unfinished(WEIR_NOT_RUN, "there is no memory for the results");
  sent->experiment = (weir_simt_experiment *)(sent + 1);
  sent->experiment->variation = variation;
  sent->memories = (char *)sent->experiment + experiment_size;
  weir_launch launch = weir_make_launch(inputs, trial->groups, &sent->experiment->report);
  for (size_t i = 0; i < launch.binding_count; i++)
    if (launch.bindings[i].data == sent->experiment)
      ((weir_binding *)launch.bindings)[i].size = experiment_size;
  pid_t child = fork();
  if (child == 0) run_child(check, program, inputs, launch, sent);
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  weir_outcome outcome = child < 0 ? unfinished(WEIR_NOT_RUN, "no process can be started")
                                   : read_outcome(check, inputs, sent);
  munmap(sent, size);
  return outcome;
}
