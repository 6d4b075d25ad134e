// Keeps one finding of each kind for each pair of source lines, and delivers them after the
// dispatch.
#include "check.h"
#include <stdlib.h>

struct weir_checker {
  weir_finding_fn *receive;
  void *data;
  pthread_mutex_t lock;
  table delivered;
};

typedef struct finding {
  struct finding *next;
  uint64_t lines[2]; ///< As line_key() gives them; the second is 0 if there is only one.
  wording words;
} finding;

weir_checker *weir_checker_create(weir_finding_fn *receive, void *data) {
  weir_checker *checker = malloc(sizeof *checker);
  if (checker) *checker = (weir_checker){receive, data, .lock = PTHREAD_MUTEX_INITIALIZER};
  return checker;
}

void weir_checker_destroy(weir_checker *checker) {
  if (!checker) return;
  weir_table_clear(&checker->delivered);
  pthread_mutex_destroy(&checker->lock);
  free(checker);
}

// ---- Keys, which hold for every compilation of one source

static uint64_t line_key(const check_run *run, stamp s) {
  const weir_check_site *site = site_of(run, s);
  uint64_t key = mix(mix(1, site->line), site->line ? 0 : site->column);
  for (const char *at = run->texts + site->file; *at; at++) key = mix(key, (unsigned char)*at);
  return key;
}

static uint64_t pair_key(weir_finding_kind kind, uint64_t a, uint64_t b) {
  return mix(mix(mix(1, kind), a < b ? a : b), a < b ? b : a);
}

/// Marks a line that has a read in some race.
static uint64_t racing_key(uint64_t line) { return pair_key(WEIR_FINDING_RACE, line, 0); }

// ---- During the dispatch

static bool keep(worker *w, const fault *found) {
  check_run *run = w->run;
  uint64_t lines[] = {line_key(run, found->current),
                      found->other ? line_key(run, found->other) : 0};
  uint64_t key = pair_key(found->kind, lines[0], lines[1]);
  if (weir_table_get(&run->by_lines, key)) return true;
  finding *added = malloc(sizeof *added);
  if (!added) return false;
  added->next = NULL;
  *run->last_finding = added;
  run->last_finding = &added->next;
  weir_word_fault(w, found, &added->words);
  for (int i = 0; i < 2; i++) {
    added->lines[i] = lines[i];
    bool is_read = !is_write(site_of(run, i ? found->other : found->current));
    if (found->kind == WEIR_FINDING_RACE && is_read &&
        !weir_table_get(&run->by_lines, racing_key(lines[i])))
      weir_table_add(&run->by_lines, racing_key(lines[i]), added);
  }
  return weir_table_add(&run->by_lines, key, added);
}

void weir_note_fault(worker *w, fault found) {
  check_run *run = w->run;
  stamp sites = run->format.agrees - 1;
  uint64_t key = pair_key(found.kind, found.current & sites, found.other & sites);
  if (weir_table_get(&w->reported, key)) return;
  weir_table_add(&w->reported, key, w);
  pthread_mutex_lock(&run->lock);
  run->has_lost_findings |= !keep(w, &found);
  pthread_mutex_unlock(&run->lock);
}

void weir_give_up(worker *w, const weir_check_site *site, const char *limit) {
  if (atomic_exchange(&w->run->tracks_races, false))
    weir_note_fault(w, (fault){WEIR_FINDING_INCOMPLETE, stamp_now(w, site, 0), .limit = limit});
}

// ---- After it

/// A race on the same lines says more than a warning does, or than that a read came first.
static bool is_superseded(const check_run *run, const finding *each) {
  switch (each->words.finding.kind) {
  case WEIR_FINDING_SAME_VALUE:
    return weir_table_get(&run->by_lines,
                          pair_key(WEIR_FINDING_RACE, each->lines[0], each->lines[1]));
  case WEIR_FINDING_UNWRITTEN_READ:
    return weir_table_get(&run->by_lines, racing_key(each->lines[0]));
  default: return false;
  }
}

static void deliver(weir_checker *checker, const finding *each) {
  uint64_t key = pair_key(each->words.finding.kind, each->lines[0], each->lines[1]);
  pthread_mutex_lock(&checker->lock);
  if (!weir_table_get(&checker->delivered, key)) {
    weir_table_add(&checker->delivered, key, checker);
    if (checker->receive) checker->receive(checker->data, &each->words.finding);
  }
  pthread_mutex_unlock(&checker->lock);
}

weir_dispatch_status weir_deliver_findings(check_run *run, const request *call) {
  weir_dispatch_status status = WEIR_DISPATCH_OK;
  for (finding *each = run->findings, *next; each; each = next) {
    const weir_finding *found = &each->words.finding;
    if (!is_superseded(run, each)) {
      if (call->checker) deliver(call->checker, each);
      if (found->is_error && !status) status = weir_request_fault(call, found->text);
    }
    next = each->next;
    free(each);
  }
  weir_table_clear(&run->by_lines);
  if (run->has_lost_findings && !status)
    status = weir_request_fault(call, "error: memory ran out for the findings");
  return status;
}
