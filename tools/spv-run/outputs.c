// --output and --print. No file is replaced until all have been written.
#include "run.h"

static weir_status find_output(const session *run, size_t index, weir_buffer *source,
                               const char **path) {
  weir_string name;
  if (weir_split_assignment(&run->inputs, run->flags.outputs.at[index], &name, path))
    return WEIR_FAILED;
  if (weir_has_extension(*path, ".npz"))
    return weir_tool_error(&run->tool, "cannot write the archive '%s'; name a .npy file", *path);
  if (weir_find_buffer(&run->inputs, name, source)) return WEIR_FAILED;
  if (!source->image && source->place.slot && weir_slot_has_record(source->place.slot))
    return weir_tool_error(&run->tool, "%.*s is null, and holds nothing", (int)name.count, name.at);
  if (!source->image || !weir_has_extension(*path, ".png") || fits_png(&source->image->format))
    return WEIR_OK;
  return weir_tool_error(&run->tool, "a PNG file cannot hold %s; write %.*s to a .npy file",
                         source->image->format.name, (int)name.count, name.at);
}

weir_status check_outputs(const session *run) {
  weir_buffer source;
  const char *path;
  for (size_t i = 0; i < run->flags.outputs.count; i++)
    if (find_output(run, i, &source, &path)) return WEIR_FAILED;
  for (size_t i = 0; i < run->flags.prints.count; i++)
    if (weir_find_buffer(&run->inputs, weir_str(run->flags.prints.at[i].value), &source))
      return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status write_output(const session *run, size_t index, weir_output **output) {
  weir_buffer source;
  const char *path;
  if (find_output(run, index, &source, &path)) return WEIR_FAILED;
  weir_string header =
      weir_has_extension(path, ".npy") ? weir_make_npy_header(&run->inputs, source) : weir_str("");
  *output = weir_output_open(run->tool.arena, path);
  if (!*output) return WEIR_FAILED;
  weir_sink sink = weir_output_sink(*output);
  if (source.image && weir_has_extension(path, ".png")) {
    if (write_png(&run->tool, path, source.image, sink)) return WEIR_FAILED;
  } else {
    sink.write(sink.data, header);
    sink.write(sink.data, (weir_string){source.memory->data, source.memory->size});
  }
  return weir_output_flush(*output);
}

weir_status write_outputs(const session *run) {
  size_t count = run->flags.outputs.count;
  weir_output **outputs = WEIR_NEW(run->tool.arena, weir_output *, count + 1);
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < count && status == WEIR_OK; i++)
    status = write_output(run, i, &outputs[i]);
  for (size_t i = 0; outputs[i]; i++) status = weir_output_close(outputs[i], status);
  for (size_t i = 0; i < run->flags.prints.count && status == WEIR_OK; i++) {
    const char *name = run->flags.prints.at[i].value;
    weir_buffer source;
    status = weir_find_buffer(&run->inputs, weir_str(name), &source);
    if (status == WEIR_OK) print_buffer(run, name, source);
  }
  return status;
}
