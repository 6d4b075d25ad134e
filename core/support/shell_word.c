// Text as one word of a shell script.
#include <weir/internal/containers.h>

const char *weir_shell_word(weir_arena *arena, const char *word) {
  weir_text_buffer text = {.arena = arena};
  weir_append(&text, weir_str("'"));
  for (; *word; word++)
    weir_append(&text, *word == '\'' ? weir_str("'\\''") : (weir_string){word, 1});
  weir_append(&text, weir_str("'"));
  return text.at;
}
