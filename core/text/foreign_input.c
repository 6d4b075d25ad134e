// Recognises the files that people hand over in place of IR, to say what to do with them.
#include "parser.h"

#define BYTES(literal) {literal, sizeof(literal) - 1}

typedef struct signature {
  weir_string start;
  const char *message;
} signature;

static const char wide_text[] = "this is UTF-16 or UTF-32 text; save it as UTF-8";
static const char glsl[] =
    "this is GLSL source; compile it first: glslangValidator -V FILE -o OUT.spv";
static const char assembly[] = "this is SPIR-V assembly, not IR text; use the assembly reader";
static const char other_source[] = "this is shader or OpenCL source; compile it to SPIR-V first";
static const char hex_words[] =
    "this is SPIR-V as C source; give the binary, which glslangValidator writes without -x or --vn";
static const char llvm[] = "this is LLVM IR, which Weir writes but does not read";

static const signature file_signatures[] = {
    {BYTES("\xff\xfe"), wide_text},
    {BYTES("\xfe\xff"), wide_text},
    {BYTES("\0\0\xfe\xff"), wide_text},
    {BYTES("\x03\x02\x23\x07"), "this is a SPIR-V binary, not text; use the binary reader"},
    {BYTES("\177ELF"), "this is an object file or a program, not SPIR-V or IR text"},
    {BYTES("BC\xc0\xde"), llvm},
    {BYTES("ML\xefR"), "this is MLIR bytecode; print it as text first: mlir-opt FILE -o OUT.mlir"},
    {BYTES("\x1f\x8b"), "this is a gzip file; decompress it first"},
    {BYTES("version https://git-lfs"),
     "this is a Git LFS pointer; fetch the file first: git lfs pull"},
    {BYTES("\x93NUMPY"), "this is a NumPy array, not SPIR-V or IR text"},
};

/// How a text begins, after blanks and // comments.
static const signature text_signatures[] = {
    {BYTES("#version "), glsl},
    {BYTES("#extension GL_"), glsl},
    {BYTES("layout("), glsl},
    {BYTES("layout ("), glsl},
    {BYTES("void main"), glsl},
    {BYTES("; ModuleID"), llvm},
    {BYTES("; "), assembly},
    {BYTES("OpCapability "), assembly},
    {BYTES("#include <"), other_source},
    {BYTES("#include \""), other_source},
    {BYTES("#define "), other_source},
    {BYTES("#ifndef "), other_source},
    {BYTES("#pragma OPENCL"), other_source},
    {BYTES("#pragma once"), "this is a C header, not SPIR-V or IR text"},
    {BYTES("0x07230203"), hex_words},
    {BYTES("RWStructuredBuffer<"), other_source},
    {BYTES("cbuffer "), other_source},
    {BYTES("__kernel "), other_source},
    {BYTES("kernel void "), other_source},
    {BYTES("@compute"), other_source},
    {BYTES("@group("), other_source},
    {BYTES("[numthreads("), other_source},
};

static bool starts_with(weir_string text, weir_string start) {
  return text.count >= start.count && memcmp(text.at, start.at, start.count) == 0;
}

static const char *match(weir_string bytes, const signature *signatures, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (starts_with(bytes, signatures[i].start)) return signatures[i].message;
  return NULL;
}

static weir_string skip_past(weir_string text, const char *end) {
  while (text.count && !starts_with(text, weir_str(end))) text = weir_drop(text, 1);
  return weir_drop(text, text.count ? strlen(end) : 0);
}

static weir_string skip_blanks_and_comments(weir_string text) {
  if (starts_with(text, weir_str("\xef\xbb\xbf"))) text = weir_drop(text, 3);
  for (;;) {
    if (text.count && text.at[0] && strchr(" \t\r\n", text.at[0])) text = weir_drop(text, 1);
    else if (starts_with(text, weir_str("//"))) text = skip_past(text, "\n");
    else if (starts_with(text, weir_str("/*"))) text = skip_past(text, "*/");
    else return text;
  }
}

/// Text in UTF-16 with no byte order mark has a zero in every other byte.
static bool is_wide_ascii(weir_string bytes) {
  enum { SAMPLE = 8 };
  if (bytes.count < SAMPLE) return false;
  for (size_t i = 1; i < SAMPLE; i++)
    if (!bytes.at[i] == !bytes.at[i - 1]) return false;
  return true;
}

/// `#version = 3` is IR.
static bool defines_alias(weir_string text) {
  if (!starts_with(text, weir_str("#"))) return false;
  return starts_with(skip_blanks_and_comments(skip_past(text, " ")), weir_str("="));
}

const char *weir_describe_foreign_input(weir_string bytes) {
  if (!bytes.count) return NULL;
  const char *message = match(bytes, file_signatures, WEIR_COUNT_OF(file_signatures));
  if (message) return message;
  if (is_wide_ascii(bytes)) return wide_text;
  if (memchr(bytes.at, 0, WEIR_MIN(bytes.count, 64)))
    return "this is neither IR text nor a SPIR-V binary, which starts with the word 0x07230203";
  weir_string text = skip_blanks_and_comments(bytes);
  return defines_alias(text) ? NULL : match(text, text_signatures, WEIR_COUNT_OF(text_signatures));
}
