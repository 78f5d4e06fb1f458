/* The presentation filters, each against its definition in real numbers. Averaging below scale 1 is
 * in test_shrinking.c. */
#include "present/screen.h"

/* A weight has 7 bits, so it is off by up to 1/256 on each axis. Then the result is rounded. */
#define MIXING_ERROR (2 * 255.0 / 256 + 0.5)

static const char *const filters[] = {"linear", "nearest", "sharp"};

/* With odd sides, no pixel's centre is ever exactly on the edge of a texel. */
static const dip_size art = {23, 17};

static const dip_size enlarged[] = {{24, 30}, {35, 26}, {46, 40}, {100, 33}, {131, 97}, {300, 250}};
static const dip_size shrunk[] = {{22, 16}, {15, 30}, {30, 7}, {1, 1}};

/* Along one axis: a pixel is texel `first`, with `weight` of the next mixed in. */
typedef struct Sample {
    int32_t first;
    double weight;
} Sample;

typedef Sample Definition(int32_t pixel, double scale);

static Sample nearest(int32_t pixel, double scale)
{
    return (Sample){floor_int((pixel + 0.5) / scale), 0};
}

static Sample linear(int32_t pixel, double scale)
{
    double position = (pixel + 0.5) / scale - 0.5;
    return (Sample){floor_int(position), position - floor(position)};
}

/* Each texel counts for as much of the pixel as it covers. */
static Sample sharp(int32_t pixel, double scale)
{
    int32_t first = floor_int(pixel / scale);
    return (Sample){first, max_real(pixel + 1 - (first + 1) * scale, 0)};
}

static double art_level(int32_t x, int32_t y, int channel)
{
    Pixel texel = noise_at(clamp_int(x, 0, art.width - 1), clamp_int(y, 0, art.height - 1));
    return pixel_channel(texel, channel);
}

static double mixed_level(Sample x, Sample y, int channel)
{
    double rows[2];
    for (int32_t i = 0; i < 2; i++)
        rows[i] = art_level(x.first, y.first + i, channel) * (1 - x.weight) +
                  art_level(x.first + 1, y.first + i, channel) * x.weight;
    return rows[0] * (1 - y.weight) + rows[1] * y.weight;
}

/* Paints, and compares the image with the art as `definition` stretches it. */
static void expect_image(Screen *screen, Definition *definition, double tolerance)
{
    const Picture *shown = screen_paint(screen);
    dip_rect image = screen->paint->image;
    double scale = screen->paint->scale;
    ck_assert_int_gt(image.width * image.height, 0);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        int32_t x = i % image.width;
        int32_t y = i / image.width;
        for (int channel = 0; channel < 4; channel++) {
            uint32_t level = pixel_channel(picture_at(shown, image.x + x, image.y + y), channel);
            double expected = mixed_level(definition(x, scale), definition(y, scale), channel);
            if (fabs(level - expected) > tolerance)
                ck_abort_msg("at scale %g, channel %d of (%d, %d) is %u, not %g", scale, channel, x,
                             y, level, expected);
        }
    }
}

static void expect_at_sizes(Screen *screen, const dip_size *sizes, size_t count,
                            Definition *definition, double tolerance)
{
    for (size_t i = 0; i < count; i++) {
        screen_resize(screen, sizes[i].width, sizes[i].height);
        expect_image(screen, definition, tolerance);
    }
}

START_TEST(the_default_mixes_the_four_nearest_texels_and_never_the_margin)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, art);
    expect_at_sizes(&screen, enlarged, COUNT_OF(enlarged), linear, MIXING_ERROR);
    screen_close(&screen);
}
END_TEST

START_TEST(nearest_shows_the_texel_under_each_pixels_centre)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, art);
    configure(screen.renderer, "filter", "nearest");
    expect_at_sizes(&screen, enlarged, COUNT_OF(enlarged), nearest, 0);
    expect_at_sizes(&screen, shrunk, COUNT_OF(shrunk), nearest, 0);
    screen_close(&screen);
}
END_TEST

START_TEST(sharp_weighs_texels_by_their_area)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, art);
    configure(screen.renderer, "filter", "sharp");
    expect_at_sizes(&screen, enlarged, COUNT_OF(enlarged), sharp, MIXING_ERROR);
    screen_close(&screen);
}
END_TEST

START_TEST(sharp_equals_nearest_at_whole_scales)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, art);
    configure(screen.renderer, "filter", "sharp");
    for (int32_t scale = 1; scale <= 7; scale++) {
        screen_resize(&screen, art.width * scale + 5, art.height * scale);
        expect_image(&screen, nearest, 0);
    }
    configure(screen.renderer, "fit", "integer");
    expect_at_sizes(&screen, enlarged, COUNT_OF(enlarged), nearest, 0);
    screen_close(&screen);
}
END_TEST

/* Returns how many pixels of the first row or column are neither black nor white. */
static int32_t count_mixed_pixels(const Picture *shown, bool down, int32_t texels)
{
    int32_t mixed = 0;
    int32_t length = down ? shown->size.height : shown->size.width;
    for (int32_t i = 0; i < length; i++) {
        Pixel pixel = picture_at(shown, down ? 0 : i, down ? i : 0);
        if (pixel == BLACK || pixel == PIXEL_WHITE)
            continue;
        int32_t first_texel = i * texels / length;
        ck_assert_msg((first_texel + 1) * length < (i + 1) * texels,
                      "pixel %d of %d is mixed, but no edge passes through it", i, length);
        mixed++;
    }
    return mixed;
}

START_TEST(sharp_mixes_only_the_one_pixel_that_a_texels_edge_passes_through)
{
    static const int32_t sides[] = {27, 39, 50, 77, 203};
    Picture board = picture_create((dip_size){26, 26});
    for (int32_t i = 0; i < 26 * 26; i++)
        board.pixels[i] = (i % 26 + i / 26) % 2 ? PIXEL_WHITE : BLACK;
    Screen screen;
    dip_config config = {.logical = board.size, .filter = DIP_FILTER_SHARP};
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config = config}, board.size);
    add_picture(screen.renderer, &board);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        screen_resize(&screen, sides[i], sides[i]);
        const Picture *shown = screen_paint(&screen);
        ck_assert_int_gt(count_mixed_pixels(shown, false, 26), 0);
        ck_assert_int_gt(count_mixed_pixels(shown, true, 26), 0);
    }
    picture_free(&board);
    screen_close(&screen);
}
END_TEST

START_TEST(at_scale_one_every_filter_is_a_plain_copy)
{
    static const dip_size sizes[] = {{23, 17}, {24, 17}, {29, 17}, {23, 20}};
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, art);
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        configure(screen.renderer, "filter", filters[i]);
        expect_at_sizes(&screen, sizes, COUNT_OF(sizes), nearest, 0);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_filter_changes_the_destination_at_once_and_never_the_backbuffer)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, art, (dip_size){131, 97});
    /* A magnified sprite would show it if the filter took the place of its sampler. */
    dip_renderer *renderer = screen.renderer;
    dip_sprite magnified = add_noise(renderer, (dip_size){4, 4});
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, magnified, (dip_vec2){3.3F, 3.3F}));
    Picture first = rig_render(renderer);
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        configure(renderer, "filter", filters[i]);
        configure(renderer, "full-redraw", "on");
        Picture later = rig_render(renderer);
        assert_pictures_match(&first, &later, 0);
        picture_free(&later);
    }

    ASSERT_OK(renderer, dip_sprite_destroy(renderer, magnified));
    configure(renderer, "full-redraw", "off");
    expect_image(&screen, sharp, MIXING_ERROR);
    configure(renderer, "filter", "nearest");
    expect_image(&screen, nearest, 0);
    configure(renderer, "filter", "linear");
    expect_image(&screen, linear, MIXING_ERROR);
    picture_free(&first);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_default_mixes_the_four_nearest_texels_and_never_the_margin);
    ADD_ON_BOTH_BACKENDS(tests, nearest_shows_the_texel_under_each_pixels_centre);
    ADD_ON_BOTH_BACKENDS(tests, sharp_weighs_texels_by_their_area);
    ADD_ON_BOTH_BACKENDS(tests, sharp_equals_nearest_at_whole_scales);
    ADD_ON_BOTH_BACKENDS(tests, sharp_mixes_only_the_one_pixel_that_a_texels_edge_passes_through);
    ADD_ON_BOTH_BACKENDS(tests, at_scale_one_every_filter_is_a_plain_copy);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_new_filter_changes_the_destination_at_once_and_never_the_backbuffer);
}
