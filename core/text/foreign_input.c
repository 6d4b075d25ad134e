// Recognises the files that people hand over in place of IR, to say what to do with them.
#include "parser.h"

static bool starts_with_any(weir_string text, const char *const *prefixes) {
  for (; *prefixes; prefixes++)
    if (weir_starts_with(text, *prefixes)) return true;
  return false;
}

#define STARTS_WITH_ANY(text, ...) starts_with_any(text, (const char *const[]){__VA_ARGS__, NULL})

static bool is_utf16(weir_string text) {
  if (STARTS_WITH_ANY(text, "\xFF\xFE", "\xFE\xFF")) return true;
  return text.count >= 4 && !text.at[0] != !text.at[1] && !text.at[0] == !text.at[2] &&
         !text.at[1] == !text.at[3];
}

static weir_string skip_block_comments(weir_string text) {
  while (weir_starts_with(text, "/*")) {
    while (text.count && !weir_starts_with(text, "*/")) text = weir_drop(text, 1);
    weir_lexer next = weir_lexer_start(weir_drop(text, WEIR_MIN(text.count, (size_t)2)), 1);
    text = weir_span(next.text.at, next.end);
  }
  return text;
}

static bool is_one_of(weir_string word, const char *const *words) {
  for (; *words; words++)
    if (weir_spells(word, *words)) return true;
  return false;
}

static const char *describe_source(weir_string text) {
  static const char *const glsl[] = {"#version",  "#extension", "#define", "#include",
                                     "#pragma",   "#ifdef",     "#ifndef", "layout",
                                     "precision", "void",       NULL};
  static const char *const opencl[] = {"kernel", "__kernel", NULL};
  weir_lexer first = weir_lexer_start(skip_block_comments(text), 1), second = first;
  weir_lexer_advance(&second);
  if (is_one_of(first.text, glsl) && second.kind != '=')
    return "this is GLSL source, not IR; compile it to SPIR-V first, with "
           "'glslangValidator -V FILE -o FILE.spv'";
  if (is_one_of(first.text, opencl))
    return "this is OpenCL C source, not IR; compile it to SPIR-V first, with "
           "'clang --target=spirv64 -c FILE -o FILE.spv'";
  if (STARTS_WITH_ANY(first.text, ";") || weir_spells(first.text, "OpCapability"))
    return "this is SPIR-V assembly, not IR; assemble it first, with 'spirv-as FILE -o FILE.spv'";
  return NULL;
}

const char *weir_describe_foreign_input(weir_string text) {
  if (is_utf16(text))
    return "this is UTF-16 text; save it as UTF-8, or convert it with 'iconv -f UTF-16 -t UTF-8'";
  if (STARTS_WITH_ANY(text, "\x03\x02\x23\x07", "\x07\x23\x02\x03"))
    return "this is a SPIR-V binary, not text; read it with the binary reader";
  if (weir_starts_with(text, "ML\xEFR"))
    return "this is MLIR bytecode; turn it into text first, with 'mlir-opt FILE'";
  return describe_source(text);
}
