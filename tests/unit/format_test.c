// The host's side of images: the table of formats, layouts and states.
#include "runner.h"
#include <math.h>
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
  tcase_add_test(tests, lays_levels_out);
  tcase_add_test(tests, fixes_what_all_records_share);
  return run_test_case(tests);
}
