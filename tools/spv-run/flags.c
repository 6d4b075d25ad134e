// The flags of spv-run.
#include "run.h"

#define FLAG(name, kind, member, value_name, summary)                                              \
  {name, WEIR_FLAG_##kind, offsetof(run_flags, member), value_name, summary}

static const weir_flag flags[] = {
    FLAG("groups", TEXT, groups, "X[,Y[,Z]]", "How many workgroups to run"),
    FLAG("local", TEXT, local, "X[,Y[,Z]]",
         "The local size of an OpenCL kernel that requires none"),
    FLAG("entry", TEXT, entry, "NAME", "The entry point, where there are several"),
    FLAG("buffer", LIST, buffers, "PLACE=SOURCE", "A storage or uniform buffer"),
    FLAG("image", LIST, images, "PLACE=IMAGE", "A sampled or storage image, or a texel buffer"),
    FLAG("sampler", LIST, samplers, "PLACE=WORDS", "A sampler, such as linear,clamp"),
    FLAG("arg", LIST, buffers, "INDEX=SOURCE", "An OpenCL argument; for local memory, its bytes"),
    FLAG("memory", LIST, buffers, "NAME=SOURCE", "Memory that is reached only by its address"),
    FLAG("push", LIST, push, "SOURCE", "The push constants, or OpenCL's arguments by value"),
    FLAG("spec", LIST, specs, "ID=VALUE", "A specialization constant"),
    FLAG("specialize", SWITCH, specialize, NULL,
         "Compile for the push constants and uniforms given"),
    FLAG("output", LIST, outputs, "PLACE=FILE",
         "Write it afterwards: raw, as .npy, or an image as .png"),
    FLAG("print", LIST, prints, "PLACE", "Print that buffer afterwards, by its declared type"),
    FLAG("describe", SWITCH, describe, NULL, "Print the kernel's interface, and run nothing"),
    FLAG("report-bounds", SWITCH, report_bounds, NULL, "Fail on an access that is out of range"),
    FLAG("check-races", SWITCH, check_races, NULL, "Fail on a data race or a divergent barrier"),
    FLAG("steps", TEXT, steps, "N", "Fail if an invocation starts more loop iterations"),
    FLAG("unchecked", SWITCH, unchecked, NULL, "Leave out the bounds checks"),
    FLAG("g", OPTIONAL_TEXT, debug, "lines", "Compile for gdb; with lines, at full speed for perf"),
    FLAG("lanes", TEXT, lanes, "N", "Run 1, 8, 16, 32 or 64 invocations together"),
    FLAG("subgroup-size", TEXT, subgroup_size, "N",
         "8, 16, 32 or 64; by default what the module requires, or 8"),
    FLAG("cpu", TEXT, cpu, "NAME", "Use only what both this CPU and the host's have"),
    FLAG("load-plugin", LIST, plugins, "FILE", "Use this plugin's dialects and extensions"),
    FLAG("load-pass-plugin", LIST, plugins, "FILE", NULL),
    FLAG("load-dialect-plugin", LIST, plugins, "FILE", NULL),
    FLAG("threads", TEXT, threads, "N", "By default, one for each CPU"),
    FLAG("repeat", TEXT, repeat, "N", "Dispatch N times over the same memory"),
    FLAG("time", SWITCH, time, NULL, "Print compile_ms and the median dispatch_ms on stderr"),
    FLAG("help", SWITCH, help, NULL, "Print this text"),
    FLAG("h", SWITCH, help, NULL, NULL),
    FLAG("version", SWITCH, version, NULL, "Print the version"),
};

static void print_help(const weir_command *command) {
  printf(
      "usage: spv-run KERNEL --groups X[,Y[,Z]] [--buffer PLACE=SOURCE]... [--print PLACE]...\n\n"
      "Runs a compute kernel, a SPIR-V binary, assembly or IR text, on the CPU.\n\nFlags:\n");
  weir_print_flags(command);
  printf(
      "\nPLACE is SET:BINDING[:INDEX], or NAME[:INDEX] with the name of a variable, its block or\n"
      "a member. For an OpenCL kernel it is also an argument's number. SOURCE is one of:\n");
  weir_print_help_row(2, "FILE, FILE.npy", "Raw bytes or a NumPy array; the file is never changed");
  weir_print_help_row(2, "1,2,3  scale=0.5,count=4", "Values, laid out by the declared type");
  weir_print_help_row(2, "f32:1,2,u32:7", "Values of the types given: i8 to u64, f16 to f64");
  weir_print_help_row(2, "f32[256]  f32[256]:1.5", "That many zeros, or copies");
  weir_print_help_row(2, "zeros:1024", "That many zero bytes");
  weir_print_help_row(2, "@PLACE  @PLACE+16", "As a value: the address of a buffer or a --memory");
  printf("\nIMAGE is FILE.png, a SOURCE, or nothing for zeros, after any of these and colons:\n");
  weir_print_help_row(2, "640x480  64x64x6", "The size, whose last number may count layers");
  weir_print_help_row(2, "R8G8B8A8_SRGB", "A format, by Vulkan's name");
  weir_print_help_row(2, "levels=N  samples=N", "All of which the source holds");
  weir_print_help_row(2, "swizzle=bgr1", "What a sampled image's channels are read from");
  printf("\nWORDS, with commas between them, change a sampler that is nearest and repeats:\n");
  weir_print_help_row(2, "nearest  linear", "All filters, or one after mag=, min= or mip=");
  weir_print_help_row(2, "repeat  mirror  clamp", "All axes, or one after u=, v= or w=");
  weir_print_help_row(2, "mirror-clamp  border",
                      "The same. color=R/G/B/A or int-color= is the border's");
  weir_print_help_row(2, "compare=less-equal", "Or never, less, equal, greater and so on");
  weir_print_help_row(2, "bias=X  unnormalized", "Also min-lod=X and max-lod=X");
}

weir_status read_flags(session *run, int argc, char **argv) {
  run_flags *given = &run->flags;
  weir_command command = {
      .flags = flags, .flag_count = WEIR_COUNT_OF(flags), .values = given, .input = &given->kernel};
  if (weir_parse_command_line(&run->tool, &command, argc, argv)) return WEIR_FAILED;
  if (given->help) print_help(&command);
  else if (given->version) weir_tool_print_version(&run->tool);
  else if (!given->kernel) return weir_tool_error(&run->tool, "no kernel was given; see --help");
  else if (given->unchecked && given->report_bounds)
    return weir_tool_error(&run->tool, "--report-bounds needs the checks that --unchecked removes");
  else return WEIR_OK;
  return WEIR_NO_MATCH;
}
