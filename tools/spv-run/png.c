// PNG files, through libpng. Samples are taken and given as they are, with no gamma or profile.
#include "run.h"

#include <math.h>
#include <png.h>

typedef struct transfer {
  const weir_tool *tool;
  const char *verb, *path;
  weir_string rest;
  weir_sink sink;
} transfer;

static void report_error(png_structp png, png_const_charp message) {
  const transfer *file = png_get_error_ptr(png);
  weir_tool_error(file->tool, "cannot %s '%s': %s", file->verb, file->path, message);
  png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) { (void)png, (void)message; }

// ---- Reading

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
  transfer *file = png_get_io_ptr(png);
  if (count > file->rest.count) png_error(png, "it is cut short");
  memcpy(bytes, file->rest.at, count);
  file->rest = (weir_string){file->rest.at + count, file->rest.count - count};
}

/// Whatever the file has, each pixel becomes four samples of 16 bits.
static void read_pixels(png_structp png, png_infop info, weir_buffers *inputs, picture *read) {
  enum { MOST_PIXELS_IN_A_BYTE = 8 * 1032 }; // That is as far as deflate can compress.
  png_read_info(png, info);
  *read = (picture){.width = png_get_image_width(png, info),
                    .height = png_get_image_height(png, info),
                    .has_16_bits = png_get_bit_depth(png, info) == 16,
                    .has_color = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR};
  uint64_t count = (uint64_t)read->width * read->height;
  if (count / MOST_PIXELS_IN_A_BYTE > ((const transfer *)png_get_io_ptr(png))->rest.count)
    png_error(png, "it is cut short");
  png_set_expand_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  png_set_swap(png);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  weir_host_memory *pixels = weir_create_memory(inputs, count * 8);
  if (!pixels) png_longjmp(png, 1);
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < read->height; y++)
      png_read_row(png, (png_bytep)pixels->data + y * read->width * 8, NULL);
  read->samples = (const uint16_t *)pixels->data;
}

weir_status read_png(weir_buffers *inputs, const char *path, picture *read) {
  weir_string bytes;
  if (weir_read_file(&inputs->tool, path, &bytes)) return WEIR_FAILED;
  transfer file = {&inputs->tool, "read", path, .rest = bytes};
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, &file, report_error, ignore_warning);
  png_infop info = png_create_info_struct(png);
  read->samples = NULL;
  if (!info) {
    weir_tool_error(&inputs->tool, "there is no memory to read '%s'", path);
  } else if (!setjmp(png_jmpbuf(png))) {
    png_set_read_fn(png, &file, read_bytes);
    read_pixels(png, info, inputs, read);
  }
  png_destroy_read_struct(&png, &info, NULL);
  return read->samples ? WEIR_OK : WEIR_FAILED;
}

void pack_picture(const picture *source, weir_format format, char *texels) {
  if (format.numeric == WEIR_NUMERIC_SRGB) format.numeric = WEIR_NUMERIC_UNORM;
  for (size_t i = 0; i < (size_t)source->width * source->height; i++) {
    weir_color color;
    for (size_t k = 0; k < 4; k++) {
      uint16_t sample = source->samples[4 * i + k];
      if (format.numeric < WEIR_NUMERIC_UINT) color.f32[k] = (float)sample / 65535;
      else color.u32[k] = source->has_16_bits ? sample : sample / 257;
    }
    weir_format_pack(&format, &color, texels + i * format.block_size);
  }
}

// ---- Writing

bool fits_png(const weir_format *format) {
  return !format->decompress && format->numeric != WEIR_NUMERIC_SINT &&
         (format->numeric != WEIR_NUMERIC_UINT || format->bits[0] <= 16);
}

/// From 0 to `most`.
static unsigned sample_of(const weir_format *format, const char *block, int channel,
                          unsigned most) {
  unsigned bits = format->bits[channel], offset = format->offsets[channel];
  uint32_t words[4] = {0};
  if (!bits) return 0;
  memcpy(words, block, format->block_size);
  uint32_t range = UINT32_MAX >> (32 - bits), raw = words[offset / 32] >> offset % 32 & range;
  if (format->numeric == WEIR_NUMERIC_UINT) return raw;
  double x = (double)raw / range;
  if (format->numeric == WEIR_NUMERIC_SNORM) x = raw > range / 2 ? 0 : raw / floor(range / 2.0);
  if (format->numeric == WEIR_NUMERIC_FLOAT)
    x = weir_float_from_bits(bits == 32 ? WEIR_F32 : WEIR_F16,
                             bits < 16 ? raw << (15 - bits) : raw);
  return (unsigned)lrint(fmin(fmax(x, 0), 1) * most);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count) {
  const transfer *file = png_get_io_ptr(png);
  file->sink.write(file->sink.data, (weir_string){(const char *)bytes, count});
}

static void flush_nothing(png_structp png) { (void)png; }

/// The slices of level 0 stand one below another.
static void write_pixels(png_structp png, png_infop info, weir_arena *arena,
                         const weir_image *image) {
  const weir_format *format = &image->format;
  uint32_t width = image->extent[0];
  uint32_t height = image->extent[1] * image->extent[2] * image->layers * image->samples;
  int channels = format->bits[3] ? 4 : format->bits[1] ? 3 : 1;
  int depth = format->bits[0] > 8 && format->numeric != WEIR_NUMERIC_FLOAT ? 16 : 8;
  int type = channels == 4   ? PNG_COLOR_TYPE_RGBA
             : channels == 3 ? PNG_COLOR_TYPE_RGB
                             : PNG_COLOR_TYPE_GRAY;
  png_set_IHDR(png, info, width, height, depth, type, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(png, info);
  png_bytep row = WEIR_NEW(arena, png_byte, (size_t)width * 8);
  const char *block = image->data;
  for (uint32_t y = 0; y < height; y++) {
    png_bytep next = row;
    for (uint32_t x = 0; x < width; x++, block += format->block_size) {
      for (int channel = 0; channel < channels; channel++) {
        unsigned sample = sample_of(format, block, channel, (1U << depth) - 1);
        if (depth == 16) *next++ = (png_byte)(sample >> 8);
        *next++ = (png_byte)sample;
      }
    }
    png_write_row(png, row);
  }
  png_write_end(png, NULL);
}

weir_status write_png(const weir_tool *tool, const char *path, const weir_image *image,
                      weir_sink sink) {
  transfer file = {tool, "write", path, .sink = sink};
  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, &file, report_error, ignore_warning);
  png_infop info = png_create_info_struct(png);
  volatile weir_status status = WEIR_FAILED;
  if (!info) {
    weir_tool_error(tool, "there is no memory to write '%s'", path);
  } else if (!setjmp(png_jmpbuf(png))) {
    png_set_write_fn(png, &file, write_bytes, flush_nothing);
    write_pixels(png, info, tool->arena, image);
    status = WEIR_OK;
  }
  png_destroy_write_struct(&png, &info);
  return status;
}
