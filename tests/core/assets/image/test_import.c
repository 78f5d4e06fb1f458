/* The options of dip_texture_import(). */
#include "core/assets/image/encoders.h"
#include "core/assets/image/texels.h"

#include <math.h>

enum {
    FORMAT_COUNT = TESTS_HAVE_CODECS ? 3 : 2,
    PHOTO_WIDTH = 2000,
    PHOTO_HEIGHT = 1500
};

static Heap heap;
static dip_renderer *renderer;
static Pixel pixels[PHOTO_WIDTH * PHOTO_HEIGHT];

static void start(void)
{
    heap = (Heap){0};
    renderer = renderer_on(&heap);
}

static void finish(void)
{
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(heap.live_blocks, 0);
}

static dip_image_file encode_pixels(FileFormat format, int32_t width, int32_t height)
{
    return encode_as(format, (Original){.size = {width, height}, .pixels = pixels});
}

START_TEST(colours_are_premultiplied_unless_they_are_already_or_are_data)
{
    pixels[0] = RGBA(100, 50, 20, 128);
    pixels[1] = RGBA(200, 150, 255, 0);
    dip_image_file file = encode_pixels(AS_PNG, 2, 1);
    const Pixmap *texels = import_texels(renderer, file);
    assert_texel(texels, 0, 0, RGBA(50, 25, 10, 128), 0);
    assert_texel(texels, 1, 0, 0, 0);

    file.premultiplied = true;
    assert_texel(import_texels(renderer, file), 0, 0, pixels[0], 0);

    file.premultiplied = false;
    file.is_data = true;
    texels = import_texels(renderer, file);
    assert_texel(texels, 0, 0, pixels[0], 0);
    assert_texel(texels, 1, 0, pixels[1], 0);
}
END_TEST

static const struct {
    dip_size stored, fit, expected;
} fits[] = {
    {{40, 30}, {20, 20}, {20, 15}},     {{30, 40}, {20, 20}, {15, 20}},
    {{40, 30}, {10, 0}, {10, 8}},       {{40, 30}, {0, 10}, {13, 10}},
    {{40, 30}, {80, 60}, {40, 30}},     {{40, 30}, {INT32_MAX, 29}, {39, 29}},
    {{400, 2}, {10, 10}, {10, 1}},      {{40, 30}, {1, 1}, {1, 1}},
    {{20000, 4}, {5000, 0}, {5000, 1}},
};

START_TEST(fit_keeps_the_proportions_and_never_enlarges)
{
    dip_image_file file = encode_pixels(AS_PNG, fits[_i].stored.width, fits[_i].stored.height);
    file.max_size = fits[_i].fit;
    assert_size(import_texels(renderer, file), fits[_i].expected.width, fits[_i].expected.height);
}
END_TEST

static double overlap(int pixel, int fitted_pixel, double scale)
{
    return fmax(0, fmin(pixel + 1, (fitted_pixel + 1) * scale) - fmax(pixel, fitted_pixel * scale));
}

static Pixel mean_of_area(dip_size stored, dip_size fitted, int x, int y)
{
    double scale_x = (double)stored.width / fitted.width;
    double scale_y = (double)stored.height / fitted.height;
    double sums[4] = {0};
    for (int row = (int)(y * scale_y); row < stored.height && row < (y + 1) * scale_y; row++) {
        for (int i = (int)(x * scale_x); i < stored.width && i < (x + 1) * scale_x; i++) {
            double weight = overlap(i, x, scale_x) * overlap(row, y, scale_y) / scale_x / scale_y;
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += weight * pixel_channel(pixels[row * stored.width + i], channel);
        }
    }
    return RGBA(lround(sums[0]), lround(sums[1]), lround(sums[2]), lround(sums[3]));
}

static void assert_means(const Pixmap *texels, dip_size stored, int tolerance)
{
    for (int y = 0; y < texels->size.height; y++) {
        for (int x = 0; x < texels->size.width; x++)
            assert_texel(texels, x, y, mean_of_area(stored, texels->size, x, y), tolerance);
    }
}

START_TEST(a_fitted_texel_is_the_mean_of_its_area)
{
    const dip_size stored = {61, 47};
    for (uint32_t i = 0; i < 61 * 47; i++)
        pixels[i] = i * i * 2654435761U | 0xff000000;
    dip_image_file file = encode_pixels((FileFormat)_i, stored.width, stored.height);
    for (file.max_size.width = 1; file.max_size.width <= stored.width; file.max_size.width++)
        assert_means(import_texels(renderer, file), stored, 1);
}
END_TEST

/* The sides are no multiple of eight, so each row of reduced pixels ends with a partial one. */
START_TEST(a_jpeg_that_is_reduced_as_it_decodes_keeps_its_geometry)
{
    const dip_size stored = {201, 137};
    for (int i = 0; i < stored.width * stored.height; i++) {
        int grey = i % stored.width * 3 / 4 + i / stored.width * 3 / 4;
        pixels[i] = RGBA(grey, grey, grey, 255);
    }
    dip_image_file file = encode_pixels(AS_JPEG, stored.width, stored.height);
    for (file.max_size.width = 3; file.max_size.width < stored.width; file.max_size.width += 7)
        assert_means(import_texels(renderer, file), stored, 2);
}
END_TEST

START_TEST(what_is_transparent_adds_no_colour_to_a_mean_unless_it_is_data)
{
    for (int i = 0; i < 16; i++)
        pixels[i] = i % 2 ? RGBA(0, 200, 0, 1) : RGBA(200, 0, 0, 255);
    dip_image_file file = encode_pixels((FileFormat)_i, 4, 4);
    file.max_size = (dip_size){1, 1};
    assert_texel(import_texels(renderer, file), 0, 0, RGBA(100, 0, 0, 128), 1);
    file.is_data = true;
    assert_texel(import_texels(renderer, file), 0, 0, RGBA(100, 100, 0, 128), 0);
}
END_TEST

START_TEST(a_thumbnail_never_asks_for_the_memory_of_its_photo)
{
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = RGBA(200, 100, 50, 255);
    dip_image_file file = encode_pixels((FileFormat)_i, PHOTO_WIDTH, PHOTO_HEIGHT);
    file.max_size = (dip_size){100, 100};
    heap.largest_request = 0;
    const Pixmap *texels = import_texels(renderer, file);
    assert_size(texels, 100, 75);
    assert_texel(texels, 99, 74, pixels[0], 1);
    ck_assert_uint_lt(heap.largest_request, sizeof pixels / 100);
}
END_TEST

START_TEST(running_out_of_memory_while_fitting_is_an_error)
{
    dip_image_file file = encode_pixels((FileFormat)_i, 40, 30);
    file.max_size = (dip_size){25, 25};
    for (size_t request = 1; heap.fails_in == 0; request++) {
        heap.fails_in = request;
        if (dip_texture_import(renderer, &file).id)
            ck_assert_msg(heap.fails_in > 0, "request %zu failed unnoticed", request);
        else
            assert_last_error(renderer, DIP_ERROR_MEMORY, "out of memory");
    }
    heap.fails_in = 0;
}
END_TEST

static void assert_import_fails(dip_image_file file, dip_result code, const char *cause)
{
    ck_assert_uint_eq(dip_texture_import(renderer, &file).id, 0);
    assert_last_error(renderer, code, cause);
}

START_TEST(an_image_to_fit_has_limits_too)
{
    dip_image_file file = encode_pixels(AS_PNG, 20000, 1);
    file.max_size = (dip_size){17000, 0};
    assert_import_fails(file, DIP_ERROR_LIMIT, "20000x1; a side may be at most 16384");
    file = encode_pixels(AS_PNG, 65536, 1);
    file.max_size = (dip_size){100, 100};
    assert_import_fails(file, DIP_ERROR_LIMIT, "65535 a side");
}
END_TEST

START_TEST(bad_arguments_are_named)
{
    ck_assert_uint_eq(dip_texture_import(NULL, &(dip_image_file){.path = "a.png"}).id, 0);
    ck_assert_uint_eq(dip_texture_import(renderer, NULL).id, 0);
    assert_last_error(renderer, DIP_ERROR_ARGUMENT, "file is NULL");
    assert_import_fails((dip_image_file){0}, DIP_ERROR_ARGUMENT, "path and bytes are both NULL");
    assert_import_fails((dip_image_file){.path = "a.png", .max_size = {4, -1}}, DIP_ERROR_ARGUMENT,
                        "max_size.height");
    assert_import_fails((dip_image_file){.path = "pack/a.png", .bytes = "qoif", .size = 4},
                        DIP_ERROR_FORMAT, "pack/a.png: the file's format is QOI");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, colours_are_premultiplied_unless_they_are_already_or_are_data);
    tcase_add_loop_test(tests, fit_keeps_the_proportions_and_never_enlarges, 0,
                        (int)COUNT_OF(fits));
    for (int format = AS_PNG; format < FORMAT_COUNT; format += AS_WEBP - AS_PNG) {
        tcase_add_loop_test(tests, a_fitted_texel_is_the_mean_of_its_area, format, format + 1);
        tcase_add_loop_test(tests, what_is_transparent_adds_no_colour_to_a_mean_unless_it_is_data,
                            format, format + 1);
    }
    tcase_add_test(tests, a_jpeg_that_is_reduced_as_it_decodes_keeps_its_geometry);
    if (TESTS_HAVE_CODECS)
        tcase_add_loop_test(tests, a_thumbnail_never_asks_for_the_memory_of_its_photo, 0,
                            FORMAT_COUNT);
    tcase_add_loop_test(tests, running_out_of_memory_while_fitting_is_an_error, 0, FORMAT_COUNT);
    tcase_add_test(tests, an_image_to_fit_has_limits_too);
    tcase_add_test(tests, bad_arguments_are_named);
}
