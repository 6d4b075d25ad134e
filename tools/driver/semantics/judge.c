// Decides whether a pass changed what one entry point computes.
//
// A difference alone proves nothing, since a kernel may have several right results. So the original
// is first run in other ways that are as right, to see which of its results are fixed.
#include "check.h"

enum { LEAST_INVOCATIONS = 64 };

static const weir_variant undefined_variants[] = {
    {.varies_undefined = true, .undefined_bits = 0},
    {.varies_undefined = true, .undefined_bits = 1},
    {.varies_undefined = true, .undefined_bits = -1},
    {.varies_undefined = true, .undefined_bits = INT64_C(0x4a5b4c5d4e5f4a53)},
};
static const weir_variant order_variants[] = {{.lanes = 1}, {.lanes = 64}};

typedef struct judge {
  weir_check *check;
  weir_verdict *verdict;
  weir_executable before, after;
  /// These are compiled when first needed.
  weir_executable undefined[WEIR_COUNT_OF(undefined_variants)],
      order[WEIR_COUNT_OF(order_variants)];
  const char *unusable; ///< What was wrong with the last input that told nothing.
  bool wrote, has_seeded;
} judge;

static weir_outcome run_variant(const judge *j, const weir_trial *trial, weir_executable *program,
                                weir_variant variant) {
  if (!program->descriptor && !program->refusal)
    *program = weir_compile_executable(j->check, j->check->before, variant);
  return weir_execute(j->check, program, &trial->inputs);
}

/// False if the input leaves everything undefined.
static bool find_undefined_results(judge *j, weir_trial *trial) {
  for (size_t i = 0; i < WEIR_COUNT_OF(undefined_variants); i++) {
    weir_outcome outcome = run_variant(j, trial, &j->undefined[i], undefined_variants[i]);
    if (outcome.ending == WEIR_NOT_RUN) j->verdict->doubt = outcome.reason;
    if (outcome.ending != WEIR_FINISHED) {
      j->unusable = outcome.ending == WEIR_WROTE_WILDLY
                        ? outcome.reason
                        : "whether the kernel ends depends on an undefined value";
      return false;
    }
    weir_push(j->check->tool.arena, &trial->alternatives, outcome);
  }
  return true;
}

static bool depends_on_order(judge *j, const weir_trial *trial) {
  for (size_t i = 0; i < WEIR_COUNT_OF(order_variants); i++) {
    weir_outcome outcome = run_variant(j, trial, &j->order[i], order_variants[i]);
    if (outcome.ending != WEIR_NOT_RUN && weir_compare(j->check, trial, outcome).text) return true;
  }
  return false;
}

static void agree(judge *j, const weir_trial *trial) {
  j->verdict->agreements++;
  for (size_t i = 0; i < trial->inputs.buffers.count; i++) {
    const weir_host_memory *memory = trial->inputs.buffers.at[i].memory;
    j->wrote |= memory->size && memcmp(memory->data, trial->expected.buffers[i], memory->size) != 0;
  }
}

static void examine_difference(judge *j, weir_trial *trial, weir_outcome actual) {
  if (!find_undefined_results(j, trial)) return;
  weir_difference difference = weir_compare(j->check, trial, actual);
  if (!difference.text) {
    j->verdict->ignored_undefined = true;
    agree(j, trial);
  } else if (depends_on_order(j, trial)) {
    j->verdict->doubt = "the results differ, but they depend on the order in which invocations run";
  } else {
    j->verdict->differs = true;
    weir_blame(j->check, trial, difference);
  }
}

static void hold_trial(judge *j, weir_trial *trial) {
  trial->expected = weir_execute(j->check, &j->before, &trial->inputs);
  if (trial->expected.ending != WEIR_FINISHED) {
    j->unusable = trial->expected.reason;
    return;
  }
  weir_outcome actual = weir_execute(j->check, &j->after, &trial->inputs);
  if (actual.ending == WEIR_NOT_RUN)
    j->verdict->doubt = weir_arena_format(j->check->tool.arena, "afterwards, %s", actual.reason);
  else if (weir_compare(j->check, trial, actual).text) examine_difference(j, trial, actual);
  else agree(j, trial);
}

static uint64_t workgroup_size(const judge *j) {
  const uint32_t *size = j->before.descriptor->local_size;
  return (uint64_t)size[0] * size[1] * size[2];
}

static weir_status try_inputs(judge *j, unsigned number) {
  const weir_check *check = j->check;
  const weir_check_flags *flags = check->options->flags;
  weir_trial trial = {.inputs = {.tool = check->tool, .interface = &j->before.interface}};
  uint64_t invocations = workgroup_size(j) * check->groups[0] * check->groups[1] * check->groups[2];
  weir_status status = weir_load_inputs(&trial.inputs, flags->buffers, flags->push);
  if (status == WEIR_OK)
    status =
        weir_seed_inputs(&trial.inputs, invocations, check->options->seed, number, &j->has_seeded);
  if (status == WEIR_OK) hold_trial(j, &trial);
  weir_release_memories(&trial.inputs);
  return status;
}

static void choose_groups(const judge *j) {
  uint32_t *groups = j->check->groups;
  memcpy(groups, j->check->options->groups, sizeof j->check->groups);
  if (j->check->options->flags->groups) return;
  groups[0] = (uint32_t)WEIR_MAX(LEAST_INVOCATIONS / workgroup_size(j), UINT64_C(2));
  groups[1] = j->before.descriptor->local_size[1] > 1 ? 2 : 1;
}

static bool uses_raw_addresses(const weir_module *module) {
  weir_for_each_op_within (op, weir_module_op(module)) {
    const weir_value *result = weir_op_result(op, 0);
    const weir_type *type = result ? weir_value_type(result) : NULL;
    if (type && weir_spirv_is_pointer(type) &&
        weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER)
      return true;
  }
  return false;
}

/// Returns what stands in the way, or NULL.
static const char *prepare(judge *j) {
  weir_check *check = j->check;
  if (!check->options->flags->buffers.count && uses_raw_addresses(check->before))
    return "it uses raw addresses, so give its inputs with --check-buffer and --check-memory";
  j->before = weir_compile_executable(check, check->before, (weir_variant){0});
  if (j->before.refusal) return j->before.refusal;
  choose_groups(j);
  j->after = weir_compile_executable(check, check->after, (weir_variant){0});
  return j->after.refusal ? weir_arena_format(check->tool.arena, "afterwards, %s", j->after.refusal)
                          : NULL;
}

weir_status weir_judge(weir_check *check, weir_verdict *verdict) {
  judge j = {.check = check, .verdict = verdict, .has_seeded = true};
  verdict->doubt = prepare(&j);
  if (verdict->doubt) return WEIR_OK;
  for (unsigned trial = 0; trial < WEIR_TRIAL_COUNT && j.has_seeded && !verdict->differs; trial++)
    if (try_inputs(&j, trial)) return WEIR_FAILED;
  if (!verdict->doubt && !j.wrote)
    verdict->doubt = j.unusable ? j.unusable : "the kernel changed no buffer on any input";
  return WEIR_OK;
}
