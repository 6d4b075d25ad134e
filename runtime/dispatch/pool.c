// The worker threads. A caller posts its job, works on it, withdraws it and waits for the workers
// that joined in. It needs none of them, so a busy or slow worker never holds a dispatch up.
//
// The child of a fork() inherits pools but not their threads. Forks are counted, and a pool that
// sees a new count starts afresh.
#include "pool.h"
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum {
  WORKER_STACK_SIZE = 8 << 20,
  SPIN_NANOSECONDS = 100 * 1000, // A few times what it takes to wake a thread.
  SPINS_BETWEEN_CLOCK_READS = 64,
};

typedef struct worker {
  weir_pool *pool;
  pthread_t thread;
  unsigned number; // From 1; callers are 0.
  workspace space;
} worker;

struct weir_pool {
  allocator heap;
  pthread_mutex_t lock; // Guards every change to what follows.
  pthread_cond_t job_posted, helper_left;
  _Atomic uint64_t last_serial; // Grows with each job, and when stopping.
  bool stopping;
  job *jobs; // Oldest first.
  workspace *idle_workspaces;
  _Atomic uint64_t forks_seen;
  unsigned worker_count, started_count; // Fewer run only if a child could not start them all.
  worker workers[];
};

// ---- Spinning

typedef struct spin {
  uint64_t deadline;
  unsigned count;
} spin;

static uint64_t nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/// Pauses for a moment. False once it is time to sleep instead.
static bool keep_spinning(spin *state) {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
  if (++state->count % SPINS_BETWEEN_CLOCK_READS) return true;
  uint64_t now = nanoseconds_now();
  if (!state->deadline) state->deadline = now + SPIN_NANOSECONDS;
  return now < state->deadline;
}

/// The lock is held only for moments, which are not worth sleeping through.
static void lock_pool(weir_pool *pool) {
  for (spin state = {0}; keep_spinning(&state);)
    if (pthread_mutex_trylock(&pool->lock) == 0) return;
  pthread_mutex_lock(&pool->lock);
}

// ---- Workers

/// Joins the oldest job after the one numbered `*seen`, once there is one. NULL when stopping.
static job *join_next_job(weir_pool *pool, uint64_t *seen) {
  for (;;) {
    for (spin state = {0}; pool->last_serial == *seen && keep_spinning(&state);) continue;
    lock_pool(pool);
    while (pool->last_serial == *seen && !pool->stopping)
      pthread_cond_wait(&pool->job_posted, &pool->lock);
    job *work = pool->jobs;
    while (work && work->serial <= *seen) work = work->next;
    if (work) work->helpers++;
    *seen = work ? work->serial : pool->last_serial;
    bool stopping = pool->stopping;
    pthread_mutex_unlock(&pool->lock);
    if (work || stopping) return work;
  }
}

static void leave_job(weir_pool *pool, job *work) {
  lock_pool(pool);
  if (--work->helpers == 0) pthread_cond_broadcast(&pool->helper_left);
  pthread_mutex_unlock(&pool->lock);
}

static void *run_worker(void *data) {
  worker *self = data;
  uint64_t seen = 0;
  for (job *work; (work = join_next_job(self->pool, &seen)); leave_job(self->pool, work)) {
    void *scratch =
        weir_buffer_reserve(self->space.heap, &self->space.scratch, work->kernel->scratch_size, 1);
    if (scratch) weir_job_run(work, self->number, scratch); // Otherwise the others do its share.
  }
  return NULL;
}

// ---- Callers

static void post_job(weir_pool *pool, job *work) {
  lock_pool(pool);
  job **end = &pool->jobs;
  while (*end) end = &(*end)->next;
  *end = work;
  work->serial = ++pool->last_serial;
  pthread_mutex_unlock(&pool->lock);
  if (work->share_count > pool->worker_count) pthread_cond_broadcast(&pool->job_posted);
  else
    for (unsigned i = 1; i < work->share_count; i++) pthread_cond_signal(&pool->job_posted);
}

static void withdraw_job(weir_pool *pool, const job *work) {
  lock_pool(pool);
  job **link = &pool->jobs;
  while (*link != work) link = &(*link)->next;
  *link = work->next;
  pthread_mutex_unlock(&pool->lock);
}

static void wait_for_helpers(weir_pool *pool, const job *work) {
  for (spin state = {0}; keep_spinning(&state);)
    if (work->helpers == 0) return;
  int cancellation; // The job is on this thread's stack, which must outlive the helpers' work.
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  lock_pool(pool);
  while (work->helpers) pthread_cond_wait(&pool->helper_left, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
  pthread_setcancelstate(cancellation, NULL);
}

void weir_pool_run(weir_pool *pool, job *work, void *scratch) {
  post_job(pool, work);
  weir_job_run(work, 0, scratch);
  withdraw_job(pool, work);
  wait_for_helpers(pool, work);
}

// ---- Starting and stopping

static unsigned usable_cpus(void) {
#ifdef CPU_COUNT_S
  cpu_set_t allowed[8]; // The kernel refuses a mask that is smaller than its own.
  if (sched_getaffinity(0, sizeof allowed, allowed) == 0)
    return (unsigned)CPU_COUNT_S(sizeof allowed, allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (unsigned)online : 1;
}

static bool start_worker(weir_pool *pool) {
  worker *self = &pool->workers[pool->started_count];
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
  bool started = pthread_create(&self->thread, &attributes, run_worker, self) == 0;
  pthread_attr_destroy(&attributes);
  pool->started_count += started;
  return started;
}

/// Workers inherit a mask under which the program's signals go to its own threads.
static bool start_workers(weir_pool *pool) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGPROF};
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  while (pool->started_count < pool->worker_count && start_worker(pool)) continue;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return pool->started_count == pool->worker_count;
}

static uint64_t fork_count;                                    // Changes only in a new child.
static pthread_mutex_t restarting = PTHREAD_MUTEX_INITIALIZER; // Is held to restart any pool.

static void count_fork(void) {
  fork_count++;
  pthread_mutex_init(&restarting, NULL);
}

static void watch_forks(void) { pthread_atfork(NULL, NULL, count_fork); }

/// Forgets the threads of another process, and what they were doing.
static void forget_threads(weir_pool *pool) {
  // One of them may have been in the middle of changing this list.
  if (pthread_mutex_trylock(&pool->lock) != 0) pool->idle_workspaces = NULL;
  else pthread_mutex_unlock(&pool->lock);
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->job_posted, NULL);
  pthread_cond_init(&pool->helper_left, NULL);
  pool->jobs = NULL;
  pool->started_count = 0;
}

static void restart_after_fork(weir_pool *pool) {
  pthread_mutex_lock(&restarting);
  if (pool->forks_seen != fork_count) {
    forget_threads(pool);
    start_workers(pool); // A dispatch needs none of them.
    pool->forks_seen = fork_count;
  }
  pthread_mutex_unlock(&restarting);
}

weir_pool *weir_pool_create(const weir_pool_options *options) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  weir_pool_options chosen = options ? *options : (weir_pool_options){0};
  unsigned threads = chosen.threads ? chosen.threads : usable_cpus();
  unsigned workers = (threads < WEIR_MAX_THREADS ? threads : WEIR_MAX_THREADS) - 1;
  allocator heap = {chosen.reallocate, chosen.allocator};
  weir_pool *pool = weir_dispatch_allocate(heap, sizeof *pool + workers * sizeof(worker));
  if (!pool) return NULL;
  *pool = (weir_pool){.heap = heap,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .job_posted = PTHREAD_COND_INITIALIZER,
                      .helper_left = PTHREAD_COND_INITIALIZER,
                      .forks_seen = fork_count,
                      .worker_count = workers};
  for (unsigned i = 0; i < workers; i++)
    pool->workers[i] = (worker){.pool = pool, .number = i + 1, .space.heap = heap};
  if (start_workers(pool)) return pool;
  weir_pool_destroy(pool);
  return NULL;
}

static void stop_workers(weir_pool *pool) {
  lock_pool(pool);
  pool->stopping = true;
  pool->last_serial++;
  pthread_cond_broadcast(&pool->job_posted);
  pthread_mutex_unlock(&pool->lock);
  for (unsigned i = 0; i < pool->started_count; i++) pthread_join(pool->workers[i].thread, NULL);
}

void weir_pool_destroy(weir_pool *pool) {
  if (!pool) return;
  if (pool->forks_seen == fork_count) stop_workers(pool);
  else forget_threads(pool);
  for (unsigned i = 0; i < pool->worker_count; i++) weir_workspace_clear(&pool->workers[i].space);
  while (pool->idle_workspaces) {
    workspace *space = pool->idle_workspaces;
    pool->idle_workspaces = space->next_idle;
    weir_workspace_clear(space);
    weir_release(pool->heap, space);
  }
  pthread_cond_destroy(&pool->job_posted);
  pthread_cond_destroy(&pool->helper_left);
  pthread_mutex_destroy(&pool->lock);
  weir_release(pool->heap, pool);
}

unsigned weir_pool_threads(const weir_pool *pool) { return pool ? pool->worker_count + 1 : 1; }

// ---- Callers' workspaces

workspace *weir_pool_borrow(weir_pool *pool) {
  if (pool->forks_seen != fork_count) restart_after_fork(pool);
  lock_pool(pool);
  workspace *space = pool->idle_workspaces;
  if (space) pool->idle_workspaces = space->next_idle;
  pthread_mutex_unlock(&pool->lock);
  if (space) return space;
  space = weir_dispatch_allocate(pool->heap, sizeof *space);
  if (space) space->heap = pool->heap;
  return space;
}

void weir_pool_give_back(weir_pool *pool, workspace *space) {
  lock_pool(pool);
  space->next_idle = pool->idle_workspaces;
  pool->idle_workspaces = space;
  pthread_mutex_unlock(&pool->lock);
}
