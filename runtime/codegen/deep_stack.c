// LLVM's analyses recurse along chains of values. Where the caller's stack might not bear that, its
// passes run on a thread of their own.
#include "unit.h"

#include <pthread.h>
#include <signal.h>

enum { BASE_SIZE = 1 << 20, SIZE_FOR_EACH_OP = 4 << 10, SIZE_WITHOUT_ANALYSES = 4 << 20 };

/// 0 on a stack that is not the thread's own, such as a coroutine's.
static size_t room_on_stack(void) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes)) return 0;
  void *lowest = NULL;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  size_t room = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)lowest;
  return room <= size ? room : 0;
}

static int start(pthread_t *thread, size_t stack_size, void *(*body)(void *data), void *data) {
  pthread_attr_t attributes;
  int failure = pthread_attr_init(&attributes);
  if (failure) return failure;
  failure = pthread_attr_setstacksize(&attributes, stack_size);
  sigset_t all, callers; // The program's signals are for its own threads.
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_SETMASK, &all, &callers);
  if (!failure) failure = pthread_create(thread, &attributes, body, data);
  pthread_sigmask(SIG_SETMASK, &callers, NULL);
  pthread_attr_destroy(&attributes);
  return failure;
}

weir_status weir_call_on_deep_stack(const weir_unit *unit, void *(*body)(void *data), void *data) {
  size_t needed = unit->skips_optimization ? SIZE_WITHOUT_ANALYSES
                                           : BASE_SIZE + SIZE_FOR_EACH_OP * unit->largest_function;
  if (room_on_stack() >= needed) {
    body(data);
    return WEIR_OK;
  }
  pthread_t thread;
  int failure = start(&thread, needed, body, data);
  if (failure)
    return weir_error(unit->context, (weir_location){0}, "cannot start a thread for LLVM: %s",
                      strerror(failure));
  int cancellation; // The thread works on what is on this one's stack.
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  pthread_join(thread, NULL);
  pthread_setcancelstate(cancellation, NULL);
  return WEIR_OK;
}
