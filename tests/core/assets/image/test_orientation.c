/* EXIF orientation, in each format that can carry it. */
#include "core/assets/image/encoders.h"
#include "core/assets/image/texels.h"

/* The stored picture is six flat blocks, "abc" over "def". */
enum {
    BLOCK = 8,
    WIDTH = 3 * BLOCK,
    HEIGHT = 2 * BLOCK,
    FORMAT_COUNT = TESTS_HAVE_CODECS ? 3 : 2
};

/* How each orientation shows the blocks, row by row. */
static const char *const shown[] = {
    [1] = "abcdef", [2] = "cbafed", [3] = "fedcba", [4] = "defabc",
    [5] = "adbecf", [6] = "daebfc", [7] = "fcebda", [8] = "cfbead",
};

static Heap heap;
static dip_renderer *renderer;
static Pixel pixels[WIDTH * HEIGHT];
static Original original = {.size = {WIDTH, HEIGHT}, .pixels = pixels};

static Pixel color_of(int letter)
{
    int index = letter - 'a';
    return RGBA(40 * index, 200 - 30 * index, 90, 255);
}

static void start(void)
{
    renderer = renderer_on(&heap);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = color_of('a' + i % WIDTH / BLOCK + 3 * (i / WIDTH / BLOCK));
}

static void finish(void)
{
    dip_renderer_destroy(renderer);
}

static void assert_shown_as(int orientation, const Pixmap *texels, int block)
{
    int columns = orientation <= 4 ? 3 : 2;
    assert_size(texels, columns * block, 6 / columns * block);
    for (int y = 0; y < texels->size.height; y++) {
        for (int x = 0; x < texels->size.width; x++)
            assert_texel(texels, x, y,
                         color_of(shown[orientation][x / block + y / block * columns]), 2);
    }
}

START_TEST(each_orientation_comes_out_upright)
{
    for (int i = 0; i < 16; i++) {
        original.exif = exif_with_orientation(1 + i / 2, i % 2);
        assert_shown_as(1 + i / 2, import_texels(renderer, encode_as((FileFormat)_i, original)),
                        BLOCK);
    }
}
END_TEST

START_TEST(fit_bounds_the_upright_picture_and_data_is_turned_too)
{
    for (int orientation = 5; orientation <= 8; orientation++) {
        original.exif = exif_with_orientation(orientation, true);
        dip_image_file file = encode_as((FileFormat)_i, original);
        file.max_size = (dip_size){4, 100};
        file.is_data = orientation % 2;
        assert_shown_as(orientation, import_texels(renderer, file), 2);
    }
}
END_TEST

START_TEST(a_pngs_exif_may_follow_its_pixels_or_keep_jpegs_prefix)
{
    uint8_t prefixed[100] = "Exif";
    Bytes exif = exif_with_orientation(6, true);
    memcpy(prefixed + 6, exif.data, exif.size);
    Original late = original;
    late.exif = (Bytes){prefixed, 6 + exif.size};
    late.has_exif_last = true;
    assert_shown_as(6, import_texels(renderer, encode_as(AS_PNG, late)), BLOCK);
}
END_TEST

START_TEST(exif_that_is_damaged_leaves_the_picture_as_stored)
{
    static const int unknown[] = {0, 9, 65535};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        original.exif = exif_with_orientation(unknown[i], false);
        assert_shown_as(1, import_texels(renderer, encode_as(AS_JPEG, original)), BLOCK);
    }
    /* The orientation's entry ends at byte 34. */
    original.exif = exif_with_orientation(6, false);
    for (original.exif.size = 1; original.exif.size < 34; original.exif.size++)
        assert_shown_as(1, import_texels(renderer, encode_as(AS_JPEG, original)), BLOCK);
    original.exif = (Bytes){(const uint8_t *)"II*\0\xff\xff\xff\xff", 8};
    assert_shown_as(1, import_texels(renderer, encode_as(AS_JPEG, original)), BLOCK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, each_orientation_comes_out_upright, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, fit_bounds_the_upright_picture_and_data_is_turned_too, 0,
                        FORMAT_COUNT);
    tcase_add_test(tests, a_pngs_exif_may_follow_its_pixels_or_keep_jpegs_prefix);
    tcase_add_test(tests, exif_that_is_damaged_leaves_the_picture_as_stored);
}
