// Runs printf.comp's object, and prints its messages as spv-run does.
#include <err.h>
#include <stdio.h>
#include <string.h>
#include <weir/dispatch.h>

extern const weir_kernel_descriptor weir_aot_printf_main;

static void count(void *total, const weir_message *message) {
  *(int *)total += message->text[0] != 0;
}

static void print(void *data, const weir_message *message) {
  (void)data;
  if (message->text[0] == 'g' &&
      (message->local_index != 19 || message->text[6] != '0' + (int)message->group_id[0]))
    errx(1, "a message names the wrong invocation");
  printf("%.*s\n", (int)strcspn(message->text, "\n"), message->text);
}

static weir_memory run(uint64_t log_size) {
  static uint64_t log[1 << 13];
  weir_binding binding = {
      .set = WEIR_LOG_SET, .binding = WEIR_LOG_BINDING, .data = log, .size = log_size};
  weir_launch launch = {.groups = {3, 2, 1}, .bindings = &binding, .binding_count = log_size > 0};
  weir_dispatch_error error;
  if (weir_dispatch(NULL, &weir_aot_printf_main, &launch, &error)) errx(1, "%s", error.message);
  if (log_size < sizeof log && log[log_size / 8]) errx(1, "the kernel wrote past its log");
  return (weir_memory){log, log_size};
}

int main(void) {
  run(0);
  int kept = 0;
  if (weir_take_messages(run(200), count, &kept) != WEIR_DISPATCH_OUT_OF_MEMORY || kept != 3)
    errx(1, "a log with room for 3 messages gave %d", kept);
  return weir_take_messages(run(1 << 16), print, NULL);
}
