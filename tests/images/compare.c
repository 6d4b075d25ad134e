// compare-images KERNEL.spv FOLDED [CPU]: runs a kernel made from
// exec/images/Inputs/operations.comp on seeded random images, samplers and coordinates, and
// compares each result with the reference.
//
// The general kernel meets every format that it can use. For FOLDED of the trials, spread evenly,
// so does a kernel that is compiled for the trial's state. With FOLDED "all", each format
// gets one. Each image lies against a guard page.
#include "reference.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <weir/jit.h>

enum { WIDTH = 16, HEIGHT = 12, CASES = WIDTH * HEIGHT, LEAST_TRIALS = 100 };
enum { ROOM = 1 << 16, UNTOUCHED = 0x7fc0dead };
/// The results of a sampled image. A storage image has a fetch, its own texel, and one to write.
enum { FETCH, LOD, GRADIENTS, GATHER, GATHER_APART, PROJECTED, SIZE, RESULTS };
enum { OWN_TEXEL = 1, TO_WRITE };

typedef struct test_case {
  float coordinate[4], gradients[2][4];
  int texel[4], offset[4];
  float lod, reference;
  int is_wild, padding;
  weir_color results[RESULTS];
} test_case;

static const weir_resource *declared;
static const char *cpu;
static bool compares;
static size_t trial, checked;

// ---- Random inputs

static uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(state >> 32);
}

static int between(int low, int high) { return low + (int)(next_random() % (high - low + 1U)); }

/// With few bits, so that floats compute exactly which texel it is in, and often on an edge.
static float fraction(int low, int high) {
  int steps = between(0, 1) ? 8 : 1024;
  return (float)between(low * steps, high * steps) / (float)steps;
}

static float wild_float(void) {
  static const float values[] = {NAN,     INFINITY, -INFINITY, 3e38F,  -3e38F,
                                 0x1p31F, -0x1p31F, 1e7F,      1e-42F, 0};
  return values[between(0, WEIR_COUNT_OF(values) - 1)];
}

static bool has_floats(void) { return declared->numeric_formats & 1; }
static bool is_storage(void) { return declared->kind == WEIR_RESOURCE_STORAGE_IMAGE; }

static bool suits_kernel(const weir_format *format) {
  if (!(declared->numeric_formats >> format->numeric & 1) || format->bits[0] == 64) return false;
  if (format->block_extent > 1 && declared->image_types >> WEIR_IMAGE_BUFFER) return false;
  return is_storage() ? format->flags & WEIR_FORMAT_STORAGE
                      : !compares || format->flags & WEIR_FORMAT_DEPTH;
}

static weir_sampler random_sampler(void) {
  weir_sampler sampler = {.compare = between(0, 7), .max_lod = 1000};
  uint8_t *filters[] = {&sampler.mag_filter, &sampler.min_filter, &sampler.mip_filter};
  for (int i = 0; i < 3; i++) {
    *filters[i] = has_floats() && between(0, 2);
    sampler.address[i] = between(0, WEIR_ADDRESS_MIRROR_CLAMP_TO_EDGE);
  }
  if (between(0, 1)) sampler.lod_bias = fraction(-1, 1);
  if (!between(0, 3)) sampler.min_lod = fraction(-1, 1);
  if (!between(0, 3)) sampler.max_lod = fraction(1, 2);
  for (int i = 0; i < 4; i++) {
    if (has_floats()) sampler.border.f32[i] = fraction(0, 1);
    else sampler.border.i32[i] = between(0, 3);
  }
  return sampler;
}

/// `room` has a guard page on each side.
static void place_in(weir_image *image, uint8_t *room) {
  uint8_t *bytes = image->data = between(0, 1) ? room : room + ROOM - image->size;
  for (size_t i = 0; i < image->size; i++) bytes[i] = (uint8_t)next_random();
  // Most floats are then of ordinary size.
  size_t step = image->format.bits[0] / 8;
  if (strstr(image->format.name, "SFLOAT") && !image->format.decompress && between(0, 3))
    for (size_t i = step - 1; i < image->size; i += step) bytes[i] = (bytes[i] & 0x83) | 0x3c;
}

static weir_image random_image(const weir_format *format) {
  weir_image image = {.sampler = random_sampler(), .format = *format};
  image.type = (uint32_t)__builtin_ctz(declared->image_types);
  for (int axis = 0; axis < dimensions_of(&image); axis++)
    image.extent[axis] = axis && is_cube(&image)
                             ? image.extent[0]
                             : (uint32_t)between(1, axis || is_cube(&image) ? 7 : 21);
  image.layers = (is_arrayed(&image) ? between(1, 3) : 1) * (is_cube(&image) ? 6 : 1);
  if (declared->is_multisampled) image.samples = 4;
  else if (!is_storage() && image.type != WEIR_IMAGE_BUFFER) image.level_count = between(1, 4);
  for (int i = 0; i < 4 && !is_storage() && image.type != WEIR_IMAGE_BUFFER; i++)
    image.swizzle[i] = between(0, 2) ? 0 : between(0, WEIR_SWIZZLE_A);
  image.sampler.unnormalized =
      image.type <= WEIR_IMAGE_2D && image.level_count == 1 && !between(0, 2);
  weir_image_lay_out(&image);
  return image;
}

static test_case random_case(const weir_image *image) {
  test_case c = {.lod = fraction(-1, 4), .is_wild = !between(0, 9)};
  c.reference = fraction(-1, 2) + 0x1p-12F;
  float scale = ldexpf(1, between(-6, 0));
  for (int i = 0; i < 4; i++) {
    c.coordinate[i] = is_cube(image) && i < 3 ? fraction(-1, 1) : fraction(-2, 3);
    for (int k = 0; k < 2; k++) c.gradients[k][i] = fraction(-1, 1) * scale;
    int count = i < 2    ? (int)image->extent[i]
                : i == 2 ? (int)(image->extent[2] * image->layers)
                         : 3;
    c.texel[i] = between(0, 4) ? between(0, count - 1) : between(-2, count + 1);
    if (c.is_wild && between(0, 1)) c.texel[i] = (int)(next_random() << between(0, 31));
    c.offset[i] = between(-32, 31);
  }
  if (is_cube(image)) c.coordinate[between(0, 2)] = between(0, 1) ? 1 : -1;
  float *operands[] = {&c.lod,           &c.gradients[0][0], &c.coordinate[0],
                       &c.coordinate[1], &c.coordinate[2],   &c.coordinate[3]};
  for (size_t i = 0; c.is_wild && i < WEIR_COUNT_OF(operands); i++)
    if (between(0, 1)) *operands[i] = wild_float();
  for (int i = 0; i < RESULTS; i++) c.results[i] = (weir_color){.u32 = {UNTOUCHED}};
  for (int i = 0; i < 4 && is_storage(); i++) {
    c.results[TO_WRITE].u32[i] = next_random();
    if (has_floats() && between(0, 3))
      c.results[TO_WRITE].f32[i] = c.is_wild ? wild_float() : fraction(-2, 2) / 1.7F;
  }
  return c;
}

// ---- Comparing

static color color_of(const weir_format *format, weir_color bits) {
  color value;
  for (int i = 0; i < 4; i++) {
    value.at[i] = format->numeric == WEIR_NUMERIC_SINT ? (double)bits.i32[i] : bits.u32[i];
    if (has_floats()) value.at[i] = bits.f32[i];
  }
  return value;
}

static void expect(bool holds, const weir_image *image, const char *what, color got, color wanted) {
  checked++;
  if (holds) return;
  printf("trial %zu, %s, %s:\n", trial, image->format.name, what);
  for (int i = 0; i < 4; i++) printf("  %.9g for %.9g\n", got.at[i], wanted.at[i]);
  exit(1);
}

static bool is_near(color got, color wanted, double relative, double absolute) {
  for (int i = 0; i < 4; i++) {
    double x = got.at[i], y = wanted.at[i];
    bool is_same = x == y || (isnan(x) && isnan(y));
    if (!is_same && !(has_floats() && fabs(x - y) <= relative * fabs(y) + absolute)) return false;
  }
  return true;
}

/// `at[3]` is the level or the sample.
static void to_slice(const weir_image *image, int at[4], int *level) {
  if (dimensions_of(image) == 1) at[1] = 0;
  if (dimensions_of(image) < 3 && !is_arrayed(image) && !is_cube(image)) at[2] = 0;
  *level =
      declared->is_multisampled || is_storage() || image->type == WEIR_IMAGE_BUFFER ? 0 : at[3];
  if (!declared->is_multisampled) return;
  bool is_inside = (uint32_t)at[2] < image->layers && (uint32_t)at[3] < image->samples;
  at[2] = is_inside ? at[2] * (int)image->samples + at[3] : -1;
}

static void check_fetch(const weir_image *image, const int *texel, weir_color result) {
  int at[4] = {texel[0], texel[1], texel[2], texel[3]}, level;
  to_slice(image, at, &level);
  color got = color_of(&image->format, result),
        wanted = swizzled(image, read_texel(image, level, at));
  expect(is_near(got, wanted, 0x1p-22, 0), image, "fetch", got, wanted);
}

/// The greatest magnitude that a filter may meet, which its rounding errors go by.
static double greatest_texel(const weir_image *image) {
  double greatest = 1;
  size_t texels = (size_t)image->format.block_extent * image->format.block_extent;
  for (size_t i = 0; image->format.numeric == WEIR_NUMERIC_FLOAT &&
                     i < image->size / image->format.block_size * texels;
       i++) {
    const uint8_t *block = (uint8_t *)image->data + i / texels * image->format.block_size;
    color texel = decode_block(&image->format, block, (int)(i % texels));
    for (int k = 0; k < 4; k++)
      if (isfinite(texel.at[k])) greatest = fmax(greatest, fabs(texel.at[k]));
  }
  return greatest;
}

static sample_request request_of(const test_case *c) {
  return (sample_request){.coordinate = {c->coordinate[0], c->coordinate[1], c->coordinate[2]},
                          .layer = c->coordinate[3],
                          .lod = c->lod,
                          .compares = compares,
                          .reference = c->reference};
}

static void check_sample(const weir_image *image, const test_case *c, int result, double greatest) {
  sample_request request = request_of(c);
  double slack = 0;
  if (result == GRADIENTS) {
    double gradients[2][3];
    for (int i = 0; i < 6; i++) gradients[i / 3][i % 3] = c->gradients[i / 3][i % 3];
    request.lod = lod_of_gradients(image, request.coordinate, gradients);
    if (!is_cube(image)) memcpy(request.offset, (int[]){-8, 1, 7}, sizeof request.offset);
    slack = 1e-5; // The logarithm is rounded, perhaps across a threshold.
  }
  color got = color_of(&image->format, c->results[result]), wanted;
  bool holds = false;
  for (int side = -1; side <= 1 && !holds; side++) {
    sample_request moved = request;
    moved.lod += side * slack;
    wanted = sample(image, moved);
    for (int i = 0; i < 4; i++) {
      if (compares) wanted.at[i] = wanted.at[0];
      // Whether an infinity that has no weight spoils the sum is left open.
      if (isnan(wanted.at[i])) wanted.at[i] = got.at[i];
    }
    holds = is_near(got, wanted, 0, (1e-6 + 4 * slack) * greatest);
  }
  expect(holds, image, result == GRADIENTS ? "sample by gradients" : "sample", got, wanted);
}

static void check_gather(const weir_image *image, const test_case *c, int result) {
  static const int square[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  color got = color_of(&image->format, c->results[result]), wanted = got, texel;
  for (int i = 0; i < 4; i++) {
    sample_request request = request_of(c);
    for (int axis = 0; axis < 2; axis++)
      request.offset[axis] = result == GATHER_APART
                                 ? (axis ? 3 - 2 * i : i)
                                 : square[i][axis] + (is_cube(image) ? 0 : c->offset[axis]);
    if (gather_one(image, request, &texel))
      wanted.at[i] = texel.at[compares ? 0 : result == GATHER ? 1 : 3];
  }
  expect(is_near(got, wanted, 0x1p-22, 0), image, "gather", got, wanted);
}

static void check_sampled(const weir_image *image, const test_case *c, double greatest) {
  for (int result = 0; result < RESULTS; result++) {
    const weir_color *bits = &c->results[result];
    color got = color_of(&image->format, *bits), zero = {{0}};
    if (bits->u32[0] == UNTOUCHED) continue;
    if (result == FETCH) {
      check_fetch(image, c->texel, *bits);
    } else if (result == SIZE) {
      int last = (int)image->level_count - 1,
          layers = (int)image->layers / (is_cube(image) ? 6 : 1);
      int size[] = {extent_of(image, 0, last), extent_of(image, 1, last),
                    extent_of(image, 2, last) * layers, last + 1};
      expect(memcmp(size, bits->i32, sizeof size) == 0, image, "size", got, zero);
    } else if (c->is_wild) {
      // Which texels these reach is undefined, but the result must still be a blend of some.
      bool is_normalized = image->format.numeric < WEIR_NUMERIC_FLOAT;
      expect(!is_normalized || is_near(got, zero, 0, 1.0001), image, "wild sample", got, zero);
    } else if (result == GATHER || result == GATHER_APART) {
      check_gather(image, c, result);
    } else {
      check_sample(image, c, result, greatest);
    }
  }
}

/// What `given` comes to in a channel, and by how much it may be rounded. A kernel's write
/// saturates integers, and a clear casts them.
static double stored_value(const weir_format *format, int bits, double given, bool is_clear,
                           double *error) {
  double range = ldexp(1, bits), low_bits = given - floor(given / range) * range;
  *error = 0;
  switch (format->numeric) {
  case WEIR_NUMERIC_UINT: return is_clear ? low_bits : fmin(given, range - 1);
  case WEIR_NUMERIC_SINT:
    if (is_clear) return low_bits < range / 2 ? low_bits : low_bits - range;
    return fmax(-range / 2, fmin(given, range / 2 - 1));
  case WEIR_NUMERIC_FLOAT:
    if (bits == 32 || isnan(given)) return given;
    if (bits == 16 && fabs(given) >= 65520) return given * INFINITY;
    if (bits < 16) given = given == INFINITY ? given : fmax(0, fmin(given, 65504));
    *error =
        ldexp(1, ilogb(fmin(fmax(fabs(given), 0x1p-14), 65504)) - (bits == 16 ? 11 : bits - 5));
    return given;
  default: {
    bool is_signed = format->numeric == WEIR_NUMERIC_SNORM;
    *error = 0.51 / (is_signed ? range / 2 - 1 : range - 1);
    return isnan(given) ? 0 : fmax(is_signed ? -1 : 0, fmin(given, 1));
  }
  }
}

static void check_block(const weir_image *image, const uint8_t *block, weir_color given,
                        bool is_clear) {
  color got = decode_block(&image->format, block, 0), wanted = color_of(&image->format, given);
  bool holds = true;
  for (int i = 0; i < 4; i++) {
    int bits = channel_of(&image->format, i).bits;
    double error = 0, x = got.at[i];
    double y = bits ? stored_value(&image->format, bits, wanted.at[i], is_clear, &error) : x;
    wanted.at[i] = y;
    holds &= x == y || fabs(x - y) <= error || (isnan(x) && isnan(y));
  }
  expect(holds, image, is_clear ? "packing on the host" : "write", got, wanted);
}

/// `before` has the target's bytes, of which those that no case writes must stay.
static void check_storage(const weir_image *source, const weir_image *target,
                          const test_case *cases, uint8_t *before) {
  for (int i = 0; i < CASES; i++) {
    const test_case *c = &cases[i];
    int at[] = {i % WIDTH - 2, i / WIDTH - 2, c->texel[2], c->texel[3]}, level;
    check_fetch(source, c->texel, c->results[FETCH]);
    check_fetch(source, at, c->results[OWN_TEXEL]);
    uint8_t packed[16];
    weir_format_pack(&target->format, &c->results[TO_WRITE], packed);
    check_block(target, packed, c->results[TO_WRITE], true);

    if (dimensions_of(target) == 1) at[0] = i - 2;
    to_slice(target, at, &level);
    uint8_t *block = block_at(target, level, at);
    if (!block) continue;
    check_block(target, block, c->results[TO_WRITE], false);
    memcpy(before + (block - (uint8_t *)target->data), block, target->format.block_size);
  }
  color none = {{0}};
  expect(memcmp(before, target->data, target->size) == 0, target, "stray write", none, none);
}

// ---- Running

static _Noreturn void fail(const char *message) {
  puts(message);
  exit(1);
}

static weir_kernel *compile(weir_string code, const weir_image_state *states, size_t count) {
  weir_compile_error error;
  weir_compile_options options = {.cpu = cpu, .image_states = states, .image_state_count = count};
  weir_kernel *kernel = weir_kernel_compile(code.at, code.count, &options, &error);
  if (!kernel) fail(error.message);
  return kernel;
}

static void run(const weir_kernel *kernel, weir_image images[2], uint8_t *const rooms[2]) {
  static test_case cases[CASES];
  static uint8_t before[ROOM];
  for (int i = 0; i < 2; i++) place_in(&images[i], rooms[i]);
  for (int i = 0; i < CASES; i++) cases[i] = random_case(&images[0]);
  memcpy(before, images[1].data, images[1].size);
  weir_binding bindings[] = {{.binding = 0, .data = cases, .size = sizeof cases},
                             {.binding = 1, .data = &images[0], .size = sizeof *images},
                             {.binding = 2, .data = &images[1], .size = sizeof *images}};
  weir_launch launch = {.groups = {1, HEIGHT / 4, 1}, .bindings = bindings, .binding_count = 3};
  weir_dispatch_error error;
  if (weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, &error)) fail(error.message);
  if (is_storage()) {
    check_storage(&images[0], &images[1], cases, before);
  } else {
    double greatest = greatest_texel(&images[0]);
    for (int i = 0; i < CASES; i++) check_sampled(&images[0], &cases[i], greatest);
  }
  // Null descriptors are safe too.
  bindings[1].size = bindings[2].size = 0;
  if (weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, &error)) fail(error.message);
}

static uint8_t *guarded_room(void) {
  uint8_t *all = mmap(NULL, (size_t)3 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (all == MAP_FAILED || mprotect(all + ROOM, ROOM, PROT_READ | PROT_WRITE)) fail("no memory");
  return all + ROOM;
}

int main(int argc, char **argv) {
  static char bytes[1 << 16];
  FILE *file = argc >= 3 ? fopen(argv[1], "rb") : NULL;
  if (!file) fail("usage: compare-images KERNEL.spv FOLDED [CPU]");
  weir_string code = {bytes, fread(bytes, 1, sizeof bytes, file)};
  (void)fclose(file);
  cpu = argv[3];
  compares = strstr(argv[1], "Shadow");
  weir_kernel *general = compile(code, NULL, 0);
  const weir_kernel_descriptor *kernel = weir_kernel_descriptor_of(general);
  for (size_t i = 0; i < kernel->resource_count; i++)
    if (kernel->resources[i].binding == 1) declared = &kernel->resources[i];
  if (!declared) fail("the kernel has no binding 1");

  const weir_format *formats[256];
  size_t count = 0, folded = strtoul(argv[2], NULL, 10);
  for (size_t i = 0; weir_format_at(i); i++)
    if (suits_kernel(weir_format_at(i))) formats[count++] = weir_format_at(i);
  if (!count) fail("no format suits the kernel");
  uint8_t *const rooms[] = {guarded_room(), guarded_room()};
  size_t trials = count > LEAST_TRIALS ? count : LEAST_TRIALS, folds = 0;
  for (size_t i = 0; i < code.count; i++) next_random(); // So that kernels meet different states.
  for (trial = 0; trial < trials; trial++) {
    weir_image images[2];
    weir_image_state states[2];
    for (size_t i = 0; i < 2; i++) {
      images[i] = random_image(formats[(trial + i * count / 2) % count]);
      states[i] = weir_image_state_of(declared, &(weir_memory){&images[i], sizeof *images}, 1);
      states[i].binding += i;
    }
    run(general, images, rooms);
    bool is_due = strcmp(argv[2], "all") == 0 ? trial < count
                                              : (trial + code.count) * folded % trials < folded;
    if (!is_due) continue;
    weir_kernel *fixed = compile(code, states, 2);
    run(fixed, images, rooms);
    weir_kernel_destroy(fixed);
    folds++;
  }
  printf("%zu formats, %zu folded, %zu results agree\n", count, folds, checked);
  weir_kernel_destroy(general);
  return 0;
}
