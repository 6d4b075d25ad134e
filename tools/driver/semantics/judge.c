// Decides whether a pass changed what one entry point computes.
//
// A difference alone proves nothing, since a kernel may have several right results. So the original
// is first run in other ways that are as right, to see which of its results are fixed.
#include "check.h"
#include <weir/internal/spirv_semantics.h>

enum {
  LEAST_INVOCATIONS = 64,
  /// A round has a trial for each recipe. There are more while changed code is not reached.
  LEAST_ROUNDS = 3,
  MOST_ROUNDS = 9,
  /// The same for sets of specialization constants.
  LEAST_SETUPS = 2,
  MOST_SETUPS = 5,
};

#define MIXED_BITS UINT64_C(0x4a5b4c5d4e5f4a53)
static const struct {
  uint64_t bits, stride;
} choices[] = {{MIXED_BITS, 0},
               {UINT64_MAX, 0},
               {1, 0},
               {0, 0},
               {MIXED_BITS, UINT64_C(0x2545f4914f6cdd1d)},
               {~MIXED_BITS, -UINT64_C(0x2545f4914f6cdd1d)},
               {3, UINT64_C(0xd1342543de82ef95)},
               {~UINT64_C(3), -UINT64_C(0xd1342543de82ef95)}};
enum { UNIFORM_CHOICES = 4 };

/// For one set of specialization constants.
typedef struct judge {
  weir_check *check;
  weir_verdict *verdict;
  weir_version before, after;
  const char *unusable; ///< What was wrong with the last input that told nothing.
  bool wrote, has_seeded;
  bool is_endless[WEIR_RECIPE_COUNT]; ///< Such a trial takes long, so a recipe gets only one.
} judge;

static weir_outcome run(judge *j, weir_version *version, weir_build_kind kind,
                        const weir_trial *trial, weir_simt_variation variation) {
  return weir_execute(j->check, weir_executable_of(j->check, version, kind), trial, variation);
}

// ---- Examining a difference

/// Adds what these variations do to the results. False if they leave everything open.
static bool add_latitudes(judge *j, weir_version *version, weir_trial *trial,
                          weir_simt_variation variation, weir_outcome usual) {
  for (size_t i = variation.rounding ? UNIFORM_CHOICES : 0; i < WEIR_COUNT_OF(choices); i++) {
    variation.bits = choices[i].bits;
    variation.stride = choices[i].stride;
    weir_outcome other = run(j, version, WEIR_THOROUGH_BUILD, trial, variation);
    if (other.ending == WEIR_NOT_RUN) j->verdict->doubt = other.reason;
    if (other.ending != WEIR_FINISHED) {
      j->unusable = other.ending == WEIR_WROTE_WILDLY
                        ? other.reason
                        : "whether the kernel ends depends on an undefined value";
      return false;
    }
    weir_push(trial->inputs.tool.arena, &trial->latitudes,
              (weir_latitude){usual, other, variation.rounding});
  }
  return true;
}

/// Likewise for the rewritten kernel, which may round where the original did not, or overflow.
static void add_later_latitudes(judge *j, weir_trial *trial, weir_simt_variation variation) {
  weir_outcome usual = run(j, &j->after, WEIR_THOROUGH_BUILD, trial, (weir_simt_variation){0});
  if (usual.ending == WEIR_FINISHED) add_latitudes(j, &j->after, trial, variation, usual);
}

static bool depends_on_order(judge *j, const weir_trial *trial) {
  for (weir_build_kind kind = WEIR_NARROW_BUILD; kind <= WEIR_WIDE_BUILD; kind++) {
    weir_outcome outcome = run(j, &j->before, kind, trial, (weir_simt_variation){0});
    if (outcome.ending != WEIR_NOT_RUN && weir_compare(j->check, trial, outcome).text) return true;
  }
  return false;
}

typedef enum finding { SAME, DIFFERENT, UNUSABLE } finding;

/// Widens the trial's latitudes, the cheapest first, until they cover `actual`.
static finding examine(judge *j, weir_trial *trial, weir_outcome actual) {
  const weir_check *check = j->check;
  const weir_simt_variation undefined = {.undefined = true}, rounding = {.rounding = true},
                            non_finite = {.undefined = true, .non_finite = true};
  if (!weir_compare(check, trial, actual).text) return SAME;
  weir_outcome usual = trial->expected;
  if (trial->variation.undefined) {
    trial->expected = run(j, &j->before, WEIR_QUICK_BUILD, trial, (weir_simt_variation){0});
    if (trial->expected.ending != WEIR_FINISHED) return UNUSABLE;
    weir_push(trial->inputs.tool.arena, &trial->latitudes,
              (weir_latitude){trial->expected, .other = usual});
    usual = trial->expected;
  }

  if (!add_latitudes(j, &j->before, trial, undefined, usual)) return UNUSABLE;
  if (!weir_compare(check, trial, actual).text) return j->verdict->ignored_undefined = true, SAME;

  if (check->options->tolerance > 0 && check->has_floats) {
    if (!add_latitudes(j, &j->before, trial, rounding, usual)) return UNUSABLE;
    if (weir_compare(check, trial, actual).text) add_later_latitudes(j, trial, rounding);
  }
  const char *difference = weir_compare(check, trial, actual).text;
  if (!difference) return SAME;
  if (!check->has_floats) return DIFFERENT;

  if (!add_latitudes(j, &j->before, trial, non_finite, usual)) return UNUSABLE;
  if (trial->has_extreme_floats)
    add_later_latitudes(j, trial, (weir_simt_variation){.non_finite = true});
  if (weir_compare(check, trial, actual).text) return DIFFERENT;
  if (!j->verdict->non_finite_difference) j->verdict->non_finite_difference = difference;
  return SAME;
}

static void convict(judge *j, const weir_trial *trial, weir_outcome actual) {
  if (depends_on_order(j, trial)) {
    j->verdict->doubt = "the results differ, but they depend on the order in which invocations run";
    return;
  }
  weir_difference difference = weir_compare(
      j->check, trial, run(j, &j->after, WEIR_QUICK_BUILD, trial, (weir_simt_variation){0}));
  if (!difference.text) {
    difference = weir_compare(j->check, trial, actual);
    difference.is_undefined = true;
  }
  j->verdict->differs = true;
  weir_blame(j->check, trial, difference);
}

/// Right results prove little here, since Weir runs a workgroup's invocations in one order.
static bool brings_a_race(judge *j, weir_trial *trial) {
  if (!j->check->synchronizes) return false;
  weir_outcome actual = run(j, &j->after, WEIR_RACE_BUILD, trial, (weir_simt_variation){0});
  weir_difference difference = weir_compare_races(trial, actual);
  if (!difference.text) return false;
  trial->watched = run(j, &j->before, WEIR_RACE_BUILD, trial, (weir_simt_variation){0});
  difference = weir_compare_races(trial, actual);
  if (trial->watched.ending != WEIR_FINISHED || !difference.text) return false;
  j->verdict->differs = true;
  weir_blame(j->check, trial, difference);
  return true;
}

// ---- One trial

static void agree(judge *j, const weir_trial *trial, weir_outcome actual) {
  j->verdict->agreements++;
  for (size_t i = 0; i < trial->inputs.buffers.count; i++) {
    const weir_host_memory *memory = trial->inputs.buffers.at[i].memory;
    j->wrote |= memory->size && memcmp(memory->data, trial->expected.buffers[i], memory->size) != 0;
  }
  for (size_t i = 0; i < j->check->changes.count; i++)
    j->check->changes.at[i].is_reached |= trial->expected.reached[i] || actual.reached[i];
}

static void hold_trial(judge *j, weir_trial *trial) {
  trial->expected = run(j, &j->before, WEIR_QUICK_BUILD, trial, trial->variation);
  if (trial->expected.ending != WEIR_FINISHED) {
    j->unusable = trial->expected.reason;
    return;
  }
  weir_outcome actual = run(j, &j->after, WEIR_QUICK_BUILD, trial, trial->variation);
  if (actual.ending == WEIR_NOT_RUN) {
    j->verdict->doubt = weir_arena_format(j->check->tool.arena, "afterwards, %s", actual.reason);
    return;
  }
  finding found = examine(j, trial, actual);
  if (found == DIFFERENT) convict(j, trial, actual);
  if (found != UNUSABLE && !j->verdict->differs && !brings_a_race(j, trial) && found == SAME)
    agree(j, trial, actual);
}

/// Workgroups that a kernel cannot tell apart mostly race, so they lie along the axes that it
/// reads. Many kernels are meant for a single one, which every third round gives.
static void choose_groups(const judge *j, unsigned round, uint32_t groups[3]) {
  const weir_check *check = j->check;
  memcpy(groups, check->options->groups, sizeof check->options->groups);
  if (check->options->flags->groups || round % 3 == 2) return;
  const uint32_t *size = j->before.builds[WEIR_QUICK_BUILD].descriptor->local_size;
  uint32_t invocations = size[0] * size[1] * size[2];
  for (size_t i = 3; i-- > 0;) {
    if (!check->uses_group_id[i]) continue;
    groups[i] = i ? 2 + (invocations < 8) : WEIR_MAX(LEAST_INVOCATIONS / invocations, 2);
    invocations *= groups[i];
  }
}

static weir_status try_inputs(judge *j, unsigned number) {
  const weir_check *check = j->check;
  const weir_check_flags *flags = check->options->flags;
  const weir_executable *original = &j->before.builds[WEIR_QUICK_BUILD];
  unsigned recipe = number % WEIR_RECIPE_COUNT, round = number / WEIR_RECIPE_COUNT;
  if (j->is_endless[recipe]) return WEIR_OK;
  weir_trial trial = {.inputs = {.tool = check->tool, .interface = &original->interface},
                      .variation = {.bits = choices[number % 3].bits, .undefined = round % 3 != 0}};
  trial.inputs.tool.arena = weir_arena_create(check->tool.context);
  choose_groups(j, round, trial.groups);
  weir_status status = weir_load_inputs(&trial.inputs, flags->buffers, flags->push);
  if (status == WEIR_OK)
    status =
        weir_seed_inputs(check, &trial, original->descriptor->local_size, number, &j->has_seeded);
  if (status == WEIR_OK) hold_trial(j, &trial);
  j->is_endless[recipe] = trial.expected.ending == WEIR_OUT_OF_STEPS;
  weir_release_memories(&trial.inputs);
  weir_arena_destroy(trial.inputs.tool.arena);
  return status;
}

// ---- All trials

size_t weir_unreached_count(const weir_check *check) {
  size_t count = 0;
  for (size_t i = 0; i < check->changes.count; i++) count += !check->changes.at[i].is_reached;
  return count;
}

/// Returns what stands in the way, or NULL.
static const char *prepare(judge *j) {
  weir_check *check = j->check;
  const char *refusal = weir_executable_of(check, &j->before, WEIR_QUICK_BUILD)->refusal;
  if (refusal) return refusal;
  refusal = weir_executable_of(check, &j->after, WEIR_QUICK_BUILD)->refusal;
  return refusal ? weir_arena_format(check->tool.arena, "afterwards, %s", refusal) : NULL;
}

/// `reason` says why this set of constants told nothing, and is NULL if it did.
static weir_status try_setup(weir_check *check, weir_verdict *verdict, const char **reason) {
  judge j = {
      check, verdict, {.module = check->before}, {.module = check->after}, .has_seeded = true};
  *reason = prepare(&j);
  if (*reason) return WEIR_OK;
  for (unsigned number = 0; j.has_seeded && !verdict->differs; number++) {
    unsigned rounds = weir_unreached_count(check) ? MOST_ROUNDS : LEAST_ROUNDS;
    if (number >= rounds * WEIR_RECIPE_COUNT) break;
    if (try_inputs(&j, number)) return WEIR_FAILED;
  }
  if (!j.wrote) *reason = j.unusable ? j.unusable : "the kernel changed no buffer on any input";
  return WEIR_OK;
}

static bool has_raw_address(const weir_type *type) {
  return weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER);
}

static bool uses_raw_addresses(const weir_module *module) {
  weir_for_each_op_within (op, weir_module_op(module))
    if (weir_op_result(op, 0) && has_raw_address(weir_result_type(op))) return true;
  return false;
}

weir_status weir_judge(weir_check *check, weir_verdict *verdict) {
  if (!check->options->flags->buffers.count && uses_raw_addresses(check->before)) {
    verdict->doubt =
        "it uses raw addresses, so give its inputs with --check-buffer and --check-memory";
    return WEIR_OK;
  }
  const char *reason, *later_reason;
  weir_setting_vector sizes = check->made_up_specs = weir_make_up_specs(check, 0);
  if (try_setup(check, verdict, &reason)) return WEIR_FAILED;
  for (unsigned setup = 1; !verdict->differs; setup++) {
    check->made_up_specs = weir_make_up_specs(check, setup);
    if (check->made_up_specs.count == sizes.count ||
        setup >= (weir_unreached_count(check) ? MOST_SETUPS : LEAST_SETUPS))
      break;
    if (try_setup(check, verdict, &later_reason)) return WEIR_FAILED;
    if (!later_reason) reason = NULL;
  }
  if (!verdict->doubt) verdict->doubt = reason;
  return WEIR_OK;
}
