// A language model with random weights, run by llama.cpp on Vulkan device 0 or on its own CPU back
// end.
//   llama make MODEL TYPE                   writes the model, with weights of that ggml type (q4_K,
//   f16, ...) llama vulkan|cpu MODEL prompt|generate LOGITS    writes the logits as f32, and prints
//   the least milliseconds
#include <ggml.h>
#include <gguf.h>
#include <llama.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIE(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(1))
enum {
  WIDTH = 1024,
  HIDDEN = 2816,
  HEADS = 16,
  KV_HEADS = 4,
  LAYERS = 2,
  WORDS = 4096,
  PROMPT = 64,
  GENERATED = 4
};

static struct ggml_context *tensors;
static struct gguf_context *file;

// One row makes a norm's weights. LAYER is -1 outside the layers.
static void add(int layer, const char *name, enum ggml_type type, int columns, int rows) {
  struct ggml_tensor *t =
      ggml_new_tensor_2d(tensors, rows == 1 ? GGML_TYPE_F32 : type, columns, rows);
  if (layer < 0) ggml_format_name(t, "%s.weight", name);
  else ggml_format_name(t, "blk.%d.%s.weight", layer, name);
  float *values = malloc(sizeof *values * columns * rows);
  for (int i = 0; i < columns * rows; i++)
    values[i] = (rows == 1) + (drand48() - 0.5) * 3 / sqrt(columns);
  ggml_quantize_chunk(t->type, values, t->data, 0, rows, columns, NULL);
  free(values);
  gguf_add_tensor(file, t);
}

static int make(const char *path, const char *type_name) {
  enum ggml_type type = 0;
  while (type < GGML_TYPE_COUNT &&
         (!ggml_type_name(type) || strcmp(ggml_type_name(type), type_name)))
    type++;
  if (type == GGML_TYPE_COUNT) DIE("no type %s", type_name);
  tensors = ggml_init((struct ggml_init_params){.mem_size = 256 << 20});
  file = gguf_init_empty();
  gguf_set_val_str(file, "general.architecture", "llama");
  gguf_set_val_str(file, "tokenizer.ggml.model", "none");
  gguf_set_val_u32(file, "llama.vocab_size", WORDS);
  gguf_set_val_u32(file, "llama.context_length", 256);
  gguf_set_val_u32(file, "llama.embedding_length", WIDTH);
  gguf_set_val_u32(file, "llama.feed_forward_length", HIDDEN);
  gguf_set_val_u32(file, "llama.block_count", LAYERS);
  gguf_set_val_u32(file, "llama.attention.head_count", HEADS);
  gguf_set_val_u32(file, "llama.attention.head_count_kv", KV_HEADS);
  gguf_set_val_f32(file, "llama.attention.layer_norm_rms_epsilon", 1e-5f);
  add(-1, "token_embd", type, WIDTH, WORDS);
  add(-1, "output_norm", type, WIDTH, 1);
  add(-1, "output", type, WIDTH, WORDS);
  for (int i = 0; i < LAYERS; i++) {
    add(i, "attn_norm", type, WIDTH, 1);
    add(i, "attn_q", type, WIDTH, WIDTH);
    add(i, "attn_k", type, WIDTH, WIDTH / HEADS * KV_HEADS);
    add(i, "attn_v", type, WIDTH, WIDTH / HEADS * KV_HEADS);
    add(i, "attn_output", type, WIDTH, WIDTH);
    add(i, "ffn_norm", type, WIDTH, 1);
    add(i, "ffn_gate", type, WIDTH, HIDDEN);
    add(i, "ffn_up", type, WIDTH, HIDDEN);
    add(i, "ffn_down", type, HIDDEN, WIDTH);
  }
  return !gguf_write_to_file(file, path, false);
}

static void log_errors(enum ggml_log_level level, const char *text, void *data) {
  if (level == GGML_LOG_LEVEL_ERROR) fputs(text, stderr);
}

static int run(bool on_vulkan, const char *path, bool is_prompt, const char *output) {
  llama_log_set(log_errors, NULL);
  llama_backend_init();
  ggml_backend_dev_t devices[2] = {on_vulkan ? ggml_backend_dev_by_name("Vulkan0") : NULL};
  if (on_vulkan && !devices[0]) DIE("llama.cpp found no Vulkan device");
  struct llama_model_params model_options = llama_model_default_params();
  model_options.devices = devices;
  model_options.n_gpu_layers = on_vulkan ? 99 : 0;
  struct llama_model *model = llama_model_load_from_file(path, model_options);
  if (!model) DIE("cannot load %s", path);
  struct llama_context_params options = llama_context_default_params();
  options.n_ctx = 256;
  options.n_threads = options.n_threads_batch = 2;
  struct llama_context *context = llama_init_from_model(model, options);
  if (!context) DIE("cannot make a context");

  llama_token tokens[PROMPT];
  for (int i = 0; i < PROMPT; i++) tokens[i] = (i * 977 + 5) % WORDS;
  static float logits[GENERATED][WORDS];
  int steps = is_prompt ? 1 : GENERATED;
  double least = INFINITY;
  // The first round also compiles the pipelines. The others take three seconds, so that a driver
  // can warm up.
  int64_t deadline = 0;
  for (int round = 0; round < 3 || (on_vulkan && ggml_time_us() < deadline); round++) {
    llama_memory_clear(llama_get_memory(context), true);
    int64_t start = ggml_time_us();
    for (int i = 0; i < steps; i++) {
      if (llama_decode(context, llama_batch_get_one(tokens + i, is_prompt ? PROMPT : 1)))
        DIE("decoding failed");
      memcpy(logits[i], llama_get_logits_ith(context, -1), sizeof logits[i]);
    }
    least = fmin(least, (ggml_time_us() - start) / 1e3);
    if (round == 0) deadline = ggml_time_us() + 3000000;
  }
  FILE *f = fopen(output, "wb");
  if (!f || fwrite(logits, sizeof *logits, steps, f) != (size_t)steps || fclose(f))
    DIE("cannot write %s", output);
  printf("%.3f\n", least);
  llama_free(context);
  llama_model_free(model);
  return 0;
}

int main(int argc, char **argv) {
  if (argc == 4 && !strcmp(argv[1], "make")) return make(argv[2], argv[3]);
  if (argc == 5)
    return run(!strcmp(argv[1], "vulkan"), argv[2], !strcmp(argv[3], "prompt"), argv[4]);
  DIE("see the top of llama.c");
}
