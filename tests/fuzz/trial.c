// A context for one input, which watches what is reported.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static bool discard(void *data, weir_string bytes) {
  (void)data;
  (void)bytes;
  return true;
}

/// Goes by how the message starts, since the rest may quote the input.
static bool blames_weir(const weir_diagnostic *diagnostic) {
  const char *message = diagnostic->message;
  if (strncmp(message, "pass '", strlen("pass '")) != 0)
    return strcmp(message, "out of memory") == 0;
  const char *complaint = strchr(message + strlen("pass '"), '\'');
  return complaint && (strcmp(complaint, "' left the IR in this state") == 0 ||
                       strcmp(complaint, "' failed without saying why") == 0);
}

static void record(void *data, const weir_diagnostic *diagnostic) {
  trial *self = data;
  weir_diagnostic_print(diagnostic, (weir_sink){.write = discard});
  if (diagnostic->severity == WEIR_ERROR && !self->errors++)
    snprintf(self->first_error, sizeof self->first_error, "%s", diagnostic->message);
  snprintf(self->last_message, sizeof self->last_message, "%s", diagnostic->message);
  self->blames_weir = self->blames_weir || blames_weir(diagnostic);
}

void trial_begin(trial *self) {
  *self = (trial){.context = weir_context_create(NULL)};
  self->arena = weir_arena_create(self->context);
  weir_context_set_handler(self->context, (weir_diagnostic_handler){record, self});
  for (size_t i = 0; i < weir_registered_dialects.count; i++)
    weir_context_add_dialect(self->context, weir_registered_dialects.at[i]);
}

void trial_end(trial *self) { weir_context_destroy(self->context); }

void require(const trial *self, bool holds, const char *promise) {
  if (holds) return;
  fprintf(stderr, "broken promise: %s\n", promise);
  if (self->errors) fprintf(stderr, "  %s\n  %s\n", self->first_error, self->last_message);
  abort();
}

bool settle(trial *self, bool succeeded) {
  require(self, succeeded || self->errors, "a failure is explained");
  require(self, !succeeded || !self->errors, "an error is a failure");
  require(self, !self->blames_weir, "valid IR stays valid");
  self->errors = 0;
  return succeeded;
}
