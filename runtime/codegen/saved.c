// A saved kernel is a checksum, its descriptor's symbol with a NUL, and its object. The checksum
// covers the key too, and the key covers the compiler, so the form needs no version of its own.
#include "saved.h"

#include <link.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/blake3.h>
#include <pthread.h>
#include <weir/dialect/spirv.h>
#include <weir/pipelines.h>

/// After its length, so that no two lists of parts give the same bytes.
static void add_part(llvm_blake3_hasher *hasher, const void *bytes, size_t size) {
  llvm_blake3_hasher_update(hasher, &size, sizeof size);
  llvm_blake3_hasher_update(hasher, bytes, size);
}

static void add_text(llvm_blake3_hasher *hasher, const char *text) {
  add_part(hasher, text, text ? strlen(text) + 1 : 0);
}

static weir_kernel_key finish(const llvm_blake3_hasher *hasher) {
  weir_kernel_key digest;
  llvm_blake3_hasher_finalize(hasher, digest.bytes, sizeof digest.bytes);
  return digest;
}

// ---- The compiler and the host

typedef struct build_search {
  uintptr_t address;
  llvm_blake3_hasher *hasher;
} build_search;

/// Adds the notes, among which is the build id, of the loaded object that holds the address.
static int add_build_id(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  const build_search *search = data;
  const ElfW(Phdr) *segments = object->dlpi_phdr;
  bool holds = false;
  for (size_t i = 0; i < object->dlpi_phnum; i++)
    holds |= segments[i].p_type == PT_LOAD &&
             search->address - object->dlpi_addr - segments[i].p_vaddr < segments[i].p_memsz;
  for (size_t i = 0; holds && i < object->dlpi_phnum; i++)
    if (segments[i].p_type == PT_NOTE)
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      add_part(search->hasher, (void *)(object->dlpi_addr + segments[i].p_vaddr),
               segments[i].p_memsz);
  return holds;
}

static llvm_blake3_hasher compiler;

static void digest_compiler(void) {
  llvm_blake3_hasher_init(&compiler);
  const uintptr_t one_in_each_library[] = {
      (uintptr_t)weir_context_create, (uintptr_t)weir_spirv_dialect.name,
      (uintptr_t)weir_spirv_to_cpu_pass.name, (uintptr_t)digest_compiler,
      (uintptr_t)LLVMGetHostCPUName};
  for (size_t i = 0; i < WEIR_COUNT_OF(one_in_each_library); i++)
    dl_iterate_phdr(add_build_id, &(build_search){one_in_each_library[i], &compiler});
  char *host[] = {LLVMGetHostCPUName(), LLVMGetHostCPUFeatures()};
  for (size_t i = 0; i < WEIR_COUNT_OF(host); i++) {
    add_text(&compiler, host[i]);
    LLVMDisposeMessage(host[i]);
  }
}

weir_kernel_key weir_digest_request(weir_string code, weir_settings settings, const char *cpu) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, digest_compiler);
  llvm_blake3_hasher hasher = compiler;
  add_part(&hasher, code.at, code.count);
  add_text(&hasher, cpu);
  for (size_t i = 0; i < settings.count; i++) {
    add_text(&hasher, settings.at[i].name);
    add_text(&hasher, settings.at[i].value);
  }
  return finish(&hasher);
}

// ---- Sealing

static weir_kernel_key checksum(const weir_kernel_key *key, const char *content, size_t size) {
  llvm_blake3_hasher hasher;
  llvm_blake3_hasher_init_keyed(&hasher, key->bytes);
  add_part(&hasher, content, size);
  return finish(&hasher);
}

weir_string weir_seal_object(weir_arena *arena, const weir_kernel_key *key, weir_object object) {
  size_t symbol_size = strlen(object.symbol) + 1, size = symbol_size + object.bytes.count;
  char *saved = WEIR_NEW(arena, char, sizeof *key + size), *content = saved + sizeof *key;
  memcpy(content, object.symbol, symbol_size);
  memcpy(content + symbol_size, object.bytes.at, object.bytes.count);
  weir_kernel_key sum = checksum(key, content, size);
  memcpy(saved, &sum, sizeof sum);
  return (weir_string){saved, sizeof *key + size};
}

bool weir_unseal_object(const weir_kernel_key *key, weir_string saved, weir_object *object) {
  if (saved.count < sizeof *key) return false;
  const char *content = saved.at + sizeof *key;
  size_t size = saved.count - sizeof *key, symbol_size = strnlen(content, size) + 1;
  weir_kernel_key sum = checksum(key, content, size);
  if (memcmp(saved.at, &sum, sizeof sum) != 0 || symbol_size > size) return false;
  *object = (weir_object){{content + symbol_size, size - symbol_size}, content};
  return true;
}
