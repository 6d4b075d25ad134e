// The command line, files and timing of a peer's runner.
#include "runner.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char *what, const char *detail) {
  fprintf(stderr, "error: %s: %s\n", what, detail);
  exit(1);
}

void check_result(int result, const char *call) {
  char code[16];
  snprintf(code, sizeof code, "%d", result);
  if (result) fail(call, code);
}

file_bytes read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (size < 0 || fseek(file, 0, SEEK_SET)) fail("cannot read", path);
  file_bytes bytes = {calloc((size_t)size + 1, 1), (size_t)size};
  if (!bytes.data || fread(bytes.data, 1, bytes.size, file) != bytes.size)
    fail("cannot read", path);
  (void)fclose(file);
  return bytes;
}

void write_output(const bound_buffer *buffer, const void *data) {
  if (!buffer->output_path) return;
  FILE *file = fopen(buffer->output_path, "wb");
  if (!file || fwrite(data, 1, buffer->input.size, file) != buffer->input.size || fclose(file))
    fail("cannot write", buffer->output_path);
}

/// Reads a number and the separator after it, if there is one.
static uint32_t take_number(const char **text) {
  char *end;
  uint32_t number = (uint32_t)strtoul(*text, &end, 10);
  if (end == *text) fail("expected a number", *text);
  *text = *end ? end + 1 : end;
  return number;
}

/// Reads "0:BINDING=".
static bound_buffer *take_buffer(run_request *request, const char **text) {
  uint32_t set = take_number(text), binding = take_number(text);
  if (set || binding >= MAX_BUFFERS) fail("unsupported set or binding", *text);
  if (binding >= request->buffer_count) request->buffer_count = binding + 1;
  return &request->buffers[binding];
}

static void read_option(run_request *request, const char *name, const char *value) {
  if (!strcmp(name, "--groups")) {
    for (size_t i = 0; i < 3 && *value; i++) request->groups[i] = take_number(&value);
  } else if (!strcmp(name, "--buffer")) {
    bound_buffer *buffer = take_buffer(request, &value);
    buffer->input = read_file(value);
  } else if (!strcmp(name, "--image")) {
    bound_buffer *image = take_buffer(request, &value);
    image->width = take_number(&value);
    image->height = take_number(&value);
    image->input = read_file(value + strlen("R8G8B8A8_UNORM:"));
  } else if (!strcmp(name, "--sampler")) {
    take_buffer(request, &value)->has_sampler = true;
  } else if (!strcmp(name, "--output")) {
    bound_buffer *buffer = take_buffer(request, &value);
    buffer->output_path = value;
  } else if (!strcmp(name, "--spec") && request->constant_count < MAX_CONSTANTS) {
    constant_setting *constant = &request->constants[request->constant_count++];
    constant->id = take_number(&value);
    constant->value = take_number(&value);
  } else if (!strcmp(name, "--push")) request->push = read_file(value);
  else if (!strcmp(name, "--threads")) request->threads = value;
  else if (!strcmp(name, "--repeat")) request->repeat = take_number(&value);
  else fail("unknown option", name);
}

run_request read_request(int argc, char **argv) {
  run_request request = {.threads = "1", .groups = {1, 1, 1}, .repeat = 1};
  for (int i = 1; i < argc; i++) {
    const char *argument = argv[i];
    if (!strcmp(argument, "--time")) continue;
    if (argument[0] != '-') request.kernel_path = argument;
    else if (++i < argc) read_option(&request, argument, argv[i]);
    else fail("no value was given", argument);
  }
  if (!request.kernel_path || !request.repeat) fail("usage", "KERNEL, with spv-run's options");
  return request;
}

double milliseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int by_duration(const void *first, const void *second) {
  double difference = *(const double *)first - *(const double *)second;
  return difference < 0 ? -1 : difference > 0;
}

double median_milliseconds(void (*dispatch)(void *data), void *data, uint32_t repeat) {
  double *durations = calloc(repeat, sizeof *durations);
  if (!durations) fail("out of memory", "--repeat");
  for (uint32_t i = 0; i < repeat; i++) {
    double started = milliseconds_now();
    dispatch(data);
    durations[i] = milliseconds_now() - started;
  }
  qsort(durations, repeat, sizeof *durations, by_duration);
  double median = durations[repeat / 2];
  free(durations);
  return median;
}

void print_times(double compile_milliseconds, double dispatch_milliseconds) {
  fprintf(stderr, "compile_ms=%.3f dispatch_ms=%.6f\n", compile_milliseconds,
          dispatch_milliseconds);
}
