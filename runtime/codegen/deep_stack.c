// LLVM's analyses recurse along chains of values, so its passes get a thread whose stack suits the
// code, whatever the caller's own is.
#include "unit.h"

#include <pthread.h>

enum { BASE_SIZE = 8 << 20, SIZE_FOR_EACH_OP = 4 << 10 };

weir_status weir_call_on_deep_stack(const weir_unit *unit, void *(*body)(void *data), void *data,
                                    void **result) {
  size_t ops = unit->is_too_large_to_optimize ? 0 : unit->largest_function;
  pthread_attr_t attributes;
  pthread_t thread;
  int failure = pthread_attr_init(&attributes);
  if (!failure) {
    failure = pthread_attr_setstacksize(&attributes, BASE_SIZE + SIZE_FOR_EACH_OP * ops);
    if (!failure) failure = pthread_create(&thread, &attributes, body, data);
    pthread_attr_destroy(&attributes);
  }
  if (failure)
    return weir_error(unit->context, (weir_location){0}, "cannot start a thread for LLVM: %s",
                      strerror(failure));
  pthread_join(thread, result);
  return WEIR_OK;
}
