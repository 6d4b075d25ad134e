// The host's side of images: the table of formats, layouts and states.
#include "runner.h"
#include <math.h>
#include <string.h>
#include <weir/image.h>

static uint64_t packed(uint32_t number, weir_color color) {
  uint64_t block = 0;
  weir_format_pack(weir_format_find(number), &color, &block);
  return block;
}

START_TEST(packs_colours) {
  ck_assert_uint_eq(packed(44, (weir_color){{1, 0.2F, -3, NAN}}), 0x00ff3300);
  ck_assert_uint_eq(packed(43, (weir_color){{0.5F, 0, 1, 0.2F}}), 0x33ff00bc);
  ck_assert_uint_eq(packed(17, (weir_color){{-2, 1}}), 0x7f81);
  ck_assert_uint_eq(packed(97, (weir_color){{1, -0x1p-24F, 65520, 65519}}), 0x7bff7c0080013c00);
  ck_assert_uint_eq(packed(122, (weir_color){{1, -1, 1e9F}}), 0x3c0 | 0x3dfU << 22);
  ck_assert_uint_eq(packed(123, (weir_color){{1, 0.5F, 0}}), 16U << 27 | 128 << 9 | 256);
  ck_assert_uint_eq(packed(110, (weir_color){.u32 = {1, 2}}), 0x200000001);
  ck_assert_uint_eq(weir_format_find(123)->decompress(16U << 27 | 128 << 9 | 256, 0, 0),
                    0x38003c00);
  ck_assert_ptr_null(weir_format_find(0));
}
END_TEST

static uint64_t texel_of(uint32_t format, uint64_t low, uint64_t high, uint32_t texel) {
  return weir_format_find(format)->decompress(low, high, texel);
}

START_TEST(decodes_bc1_to_bc5) {
  // Texel N has code N. The endpoints are red and blue, or 255 and 0, in either order.
  const uint64_t four = 0xe4001ff800, three = 0xe4f800001f;
  const uint64_t eight = 076543210ULL << 16 | 0x00ff, six = 076543210ULL << 16 | 0xff00;
  ck_assert_uint_eq(texel_of(133, four, 0, 1), 0xffff0000);
  ck_assert_uint_eq(texel_of(133, four, 0, 2), 0xff5500aa);
  ck_assert_uint_eq(texel_of(133, three, 0, 2), 0xff800080);
  ck_assert_uint_eq(texel_of(133, three, 0, 3), 0);
  ck_assert_uint_eq(texel_of(135, 0x3000, three, 3), 0x335500aa);
  ck_assert_uint_eq(texel_of(137, eight, four, 2), 0xdb5500aa);
  ck_assert_uint_eq(texel_of(141, eight, six, 3), 26214 << 16 | 46811);
  ck_assert_uint_eq(texel_of(141, six, six, 7), 0xffffffff);
  ck_assert_uint_eq(texel_of(142, 0x7f80, six ^ 0x8000, 0), 0x8001);
  ck_assert_uint_eq(texel_of(142, six ^ 0x8000, 0, 6), 0x8001);
}
END_TEST

/// The sums are of what lavapipe decodes from the same 4,096 random blocks.
START_TEST(decodes_bc6h_and_bc7) {
  static const uint64_t sums[] = {0xc6324c3328ffcf05, 0x673b323e4a761589, 0xd2a813915105d2eb};
  uint64_t state = 1, sum = 0;
  for (int block = 0; block < 4096; block++) {
    uint64_t halves[2] = {0};
    for (int i = 0; i < 4; i++) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      halves[i / 2] |= state >> 32 << i % 2 * 32;
    }
    for (uint32_t texel = 0; texel < 16; texel++)
      sum = sum * 31 + texel_of(143 + _i, halves[0], halves[1], texel);
  }
  ck_assert_uint_eq(sum, sums[_i]);
}
END_TEST

static void run_nothing(const weir_memory *resources, const uint32_t group_count[3], void *scratch,
                        uint64_t first_group, uint64_t end_group) {
  (void)resources, (void)group_count, (void)scratch, (void)first_group, (void)end_group;
}

static const char *refusal_of(weir_image image, size_t size) {
  static weir_dispatch_error error;
  weir_image_state state = {.fixed = WEIR_FIXED_SAMPLER};
  weir_resource resource = {.kind = WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER,
                            .flags = WEIR_RESOURCE_USED,
                            .state = &state,
                            .image_types = 1 << WEIR_IMAGE_2D};
  weir_kernel_descriptor kernel = {WEIR_KERNEL_ABI_VERSION, .entry = run_nothing,
                                   .resources = &resource, .resource_count = 1};
  weir_launch launch = {.bindings = &(weir_binding){.data = &image, .size = size},
                        .binding_count = 1};
  return weir_dispatch(NULL, &kernel, &launch, &error) ? strstr(error.message, "0:0 ") + 4 : "";
}

START_TEST(refuses_records_that_do_not_fit) {
  uint32_t texels[4];
  weir_image good = {
      .format = *weir_format_find(37), .data = texels, .type = WEIR_IMAGE_2D, .extent = {2, 2}};
  weir_image_lay_out(&good);
  ck_assert_str_eq(refusal_of(good, sizeof good), "");
  ck_assert_str_eq(refusal_of(good, 0), "");
  ck_assert_str_eq(refusal_of(good, 16), "takes a weir_image of 336 bytes, and was given 16");
  weir_image bad[] = {good, good, good};
  bad[0].type = WEIR_IMAGE_3D;
  bad[1].levels[0].row_pitch = 3;
  bad[2].sampler.max_lod = 1;
  ck_assert_str_eq(refusal_of(bad[0], sizeof good),
                   "takes a 2D image, and what was given is a 3D image");
  ck_assert_str_eq(refusal_of(bad[1], sizeof good), "needs 20 bytes for its level 0, and has 16");
  ck_assert_str_eq(refusal_of(bad[2], sizeof good), "was compiled for another sampler");
}
END_TEST

START_TEST(lays_levels_out) {
  weir_image image = {
      .format = *weir_format_find(37), .extent = {5, 3}, .layers = 2, .level_count = 3};
  ck_assert_uint_eq(weir_image_lay_out(&image), (uint64_t)(15 + 2 + 1) * 2 * 4);
  ck_assert_uint_eq(image.levels[2].offset, 34);
  image.extent[0] = image.extent[1] = UINT32_MAX;
  ck_assert_uint_eq(weir_image_lay_out(&image), 0);
}
END_TEST

START_TEST(fixes_what_all_records_share) {
  weir_image a = {.format = *weir_format_find(37), .level_count = 1}, b = a;
  b.sampler.mag_filter = WEIR_FILTER_LINEAR;
  weir_memory records[] = {{&b, sizeof b}, {0}, {&a, sizeof a}};
  weir_resource resource = {.kind = WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER};
  weir_image_state state = weir_image_state_of(&resource, records, 3);
  ck_assert_uint_eq(state.fixed, WEIR_FIXED_FORMAT | WEIR_FIXED_SWIZZLE | WEIR_FIXED_ONE_LEVEL);
  ck_assert_uint_eq(state.format, 37);
  ck_assert_uint_eq(state.sampler.mag_filter, 0);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("formats");
  tcase_add_test(tests, packs_colours);
  tcase_add_test(tests, decodes_bc1_to_bc5);
  tcase_add_loop_test(tests, decodes_bc6h_and_bc7, 0, 3);
  tcase_add_test(tests, refuses_records_that_do_not_fit);
  tcase_add_test(tests, lays_levels_out);
  tcase_add_test(tests, fixes_what_all_records_share);
  return run_test_case(tests);
}
