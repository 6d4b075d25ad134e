// Runs the user's script on a candidate. A shrunken kernel may well loop for ever, so it gets a
// time limit.
#include "reduce.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

weir_status weir_script_open(weir_script *script, const char *path, weir_setting_vector arguments,
                             const char *name) {
  weir_arena *arena = script->tool->arena;
  const char *parent = getenv("TMPDIR");
  char *folder =
      (char *)weir_arena_format(arena, "%s/spv-reduce-XXXXXX", parent && *parent ? parent : "/tmp");
  if (!mkdtemp(folder))
    return weir_tool_error(script->tool, "cannot make the folder '%s': %s", folder,
                           strerror(errno));
  script->folder = folder;
  script->candidate = weir_arena_format(arena, "%s/%s", folder, name);
  if (!strchr(path, '/') && access(path, F_OK) == 0) path = weir_arena_format(arena, "./%s", path);
  weir_push(arena, &script->arguments, (char *)path);
  for (size_t i = 0; i < arguments.count; i++)
    weir_push(arena, &script->arguments, (char *)arguments.at[i].value);
  weir_push(arena, &script->arguments, (char *)script->candidate);
  weir_push(arena, &script->arguments, NULL);
  return WEIR_OK;
}

/// In a process group of its own, so that all that it starts can be stopped. Returns an errno.
static int start(const weir_script *script, bool shows_output, const sigset_t *mask, pid_t *child) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!shows_output)
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, mask);
  int error = posix_spawnp(child, script->arguments.at[0], &files, &attributes,
                           script->arguments.at, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

/// Returns the signal that asked this process to stop, or 0.
static int await(const weir_script *script, pid_t child, const sigset_t *signals, int *status) {
  double end = weir_milliseconds() + (script->seconds > 0 ? script->seconds : 1e9) * 1e3;
  int stop = 0;
  while (!stop && weir_milliseconds() < end) {
    if (waitpid(child, status, WNOHANG) == child) return 0;
    int number = sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = 100000000});
    if (number > 0 && number != SIGCHLD) stop = number;
  }
  kill(-child, SIGKILL);
  waitpid(child, status, 0);
  return stop;
}

weir_status weir_script_run(weir_script *script, bool shows_output) {
  static const int awaited[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
  sigset_t signals, usual;
  sigemptyset(&signals);
  for (size_t i = 0; i < WEIR_COUNT_OF(awaited); i++) sigaddset(&signals, awaited[i]);
  sigprocmask(SIG_BLOCK, &signals, &usual);
  pid_t child;
  int status = 0, error = start(script, shows_output, &usual, &child);
  int stop = error ? 0 : await(script, child, &signals, &status);
  sigprocmask(SIG_SETMASK, &usual, NULL);
  script->runs++;
  if (stop) return weir_tool_error(script->tool, "stopped: %s", strsignal(stop));
  if (error)
    return weir_tool_error(
        script->tool, "cannot run '%s': %s%s", script->arguments.at[0], strerror(error),
        error == E2BIG
            ? ""
            : "; it must be executable, and a script must start with a #! line that ends in LF");
  return WIFEXITED(status) && WEXITSTATUS(status) == 0 ? WEIR_OK : WEIR_NO_MATCH;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
  (void)info, (void)kind, (void)place;
  return remove(path);
}

void weir_script_close(const weir_script *script) {
  enum { OPEN_FOLDERS = 8 };
  if (script->folder) nftw(script->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
