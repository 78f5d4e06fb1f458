/* Presentation below scale 1, against an average by area in real numbers. */
#include "bitmap/kernels/kernels.h"
#include "present/screen.h"
#include "support/random.h"

/* Each of the two axes rounds to a level, after a scale that is off by under 0.2 of one. */
#define AVERAGING_ERROR (2 * (0.5 + 0.2))

typedef struct Interval {
    double from, to;
} Interval;

/* The texels under a pixel. The last pixel has all that is left. */
static Interval under(int32_t pixel, int32_t pixels, int32_t texels, double scale)
{
    return (Interval){pixel / scale, pixel + 1 < pixels ? (pixel + 1) / scale : texels};
}

static double mean_level(const Picture *art, Interval across, Interval down, int channel)
{
    double sum = 0;
    for (int32_t y = floor_int(down.from); y < down.to; y++) {
        for (int32_t x = floor_int(across.from); x < across.to; x++)
            sum += pixel_channel(picture_at(art, x, y), channel) *
                   (min_real(x + 1, across.to) - max_real(x, across.from)) *
                   (min_real(y + 1, down.to) - max_real(y, down.from));
    }
    return sum / (across.to - across.from) / (down.to - down.from);
}

static void expect_averages(Screen *screen, const Picture *art)
{
    const Picture *shown = screen_paint(screen);
    dip_rect image = screen->paint->image;
    double scale = screen->paint->scale;
    ck_assert(scale < 1 && image.width > 0 && image.height > 0);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        int32_t x = i % image.width;
        int32_t y = i / image.width;
        for (int channel = 0; channel < 4; channel++) {
            uint32_t level = pixel_channel(picture_at(shown, image.x + x, image.y + y), channel);
            double expected = mean_level(art, under(x, image.width, art->size.width, scale),
                                         under(y, image.height, art->size.height, scale), channel);
            if (fabs(level - expected) > AVERAGING_ERROR)
                ck_abort_msg("at scale %g, channel %d of (%d, %d) is %u, not %g", scale, channel, x,
                             y, level, expected);
        }
    }
}

static void open_with(Screen *screen, dip_backend backend, const Picture *art, dip_size size)
{
    screen_open(screen, backend, (dip_renderer_desc){.config = {.logical = art->size}}, size);
    add_picture(screen->renderer, art);
}

START_TEST(linear_and_sharp_average_all_that_a_pixel_covers)
{
    static const dip_size sizes[] = {{210, 200}, {176, 300}, {300, 66}, {106, 100}, {71, 50},
                                     {30, 7},    {17, 40},   {3, 2},    {2, 9},     {1, 1}};
    Picture art = noise_picture((dip_size){211, 131});
    Screen screen;
    open_with(&screen, THIS_BACKEND, &art, art.size);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        configure(screen.renderer, "filter", i % 2 ? "sharp" : "linear");
        screen_resize(&screen, sizes[i / 2].width, sizes[i / 2].height);
        expect_averages(&screen, &art);
    }
    picture_free(&art);
    screen_close(&screen);
}
END_TEST

/* Stripes beat against weights that are rounded, and white is where the sums are largest. */
START_TEST(the_longest_footprints_keep_the_mean_of_stripes_and_the_whole_of_white)
{
    static const dip_size sides[] = {{10923, 2}, {2, 10923}, {DIP_MAX_SIZE, 1}, {1920, 200}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Picture art = picture_create(sides[i]);
        for (int32_t y = 0; y < art.size.height; y++) {
            for (int32_t x = 0; x < art.size.width; x++)
                art.pixels[y * art.size.width + x] =
                    OPAQUE(255, (uint32_t)x % 2 * 255, (uint32_t)y % 2 * 255);
        }
        Screen screen;
        open_with(&screen, THIS_BACKEND, &art, (dip_size){1, 1});
        expect_averages(&screen, &art);
        ck_assert_uint_eq(screen.pixels.pixels[0] & OPAQUE(255, 0, 0), OPAQUE(255, 0, 0));
        picture_free(&art);
        screen_close(&screen);
    }
}
END_TEST

/* At a tenth, 104 texels make 10 pixels, and the last four texels lie past the tenth pixel. */
START_TEST(a_line_shows_wherever_it_is_even_past_the_last_whole_pixel)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config = {.logical = {104, 100}}},
                (dip_size){20, 10});
    add_box(screen.renderer, (dip_rect){0, 0, 104, 100}, BLACK);
    dip_sprite line = add_box(screen.renderer, (dip_rect){0, 0, 1, 100}, PIXEL_WHITE);
    for (int32_t x = 0; x < 104; x++) {
        ASSERT_OK(screen.renderer,
                  dip_sprite_set_position(screen.renderer, line, (dip_point){x, 0}));
        const Picture *shown = screen_paint(&screen);
        for (int32_t i = 0; i < 10; i++) {
            uint32_t lit = i < 9 ? 25 : 18;
            uint32_t level = pixel_channel(picture_at(shown, 5 + i, 4), 0);
            ck_assert_uint_le(level - (i == min_int(x / 10, 9) ? lit : 0), 1);
        }
    }
    screen_close(&screen);
}
END_TEST

/* At a hundredth, the last cell of 32x32 lies wholly past the last whole pixel. */
START_TEST(a_change_past_the_last_whole_pixel_is_presented)
{
    for (int32_t turned = 0; turned < 2; turned++) {
        dip_size logical = turned ? (dip_size){100, 149} : (dip_size){149, 100};
        Screen screen;
        screen_open(&screen, DIP_BACKEND_BITMAP,
                    (dip_renderer_desc){.config = {.logical = logical}},
                    turned ? (dip_size){1, 3} : (dip_size){3, 1});
        ck_assert_uint_eq(screen_paint(&screen)->pixels[1], CLEAR);
        add_box(screen.renderer, turned ? (dip_rect){0, 135, 100, 10} : (dip_rect){135, 0, 10, 100},
                PIXEL_WHITE);
        ck_assert_uint_ne(screen_paint(&screen)->pixels[1], CLEAR);
        screen_close(&screen);
    }
}
END_TEST

static void expect_same_bytes(Screen *screen, const Picture *expected)
{
    screen_resize(screen, expected->size.width, expected->size.height);
    Difference found = picture_difference(screen_paint(screen), expected);
    ck_assert_msg(found.pixels == 0, "at %dx%d, (%d, %d) differs", expected->size.width,
                  expected->size.height, found.x, found.y);
}

START_TEST(every_instruction_set_and_backend_gives_the_scalar_bytes)
{
    Random random = {test_seed(31)};
    Picture art = noise_picture((dip_size){random_int(&random, 300, 700), 401});
    Screen reference;
    Screen other;
    open_with(&reference, DIP_BACKEND_BITMAP, &art, art.size);
    configure(reference.renderer, "simd", "scalar");
    open_with(&other, THIS_BACKEND, &art, art.size);
    dip_config config = *dip_get_config(other.renderer);
    for (int32_t longest = 700; longest > 0; longest = longest * 4 / 5) {
        screen_resize(&reference, random_int(&random, 1 + longest / 2, longest), longest);
        const Picture *expected = screen_paint(&reference);
        expect_same_bytes(&other, expected);
        for (int simd = DIP_SIMD_SSE2; simd <= DIP_SIMD_WASM; simd++) {
            if (THIS_BACKEND != DIP_BACKEND_BITMAP || !dip_choose_kernels((dip_simd)simd))
                continue;
            config.simd = (dip_simd)simd;
            config.threads = random_int(&random, 1, 3);
            ASSERT_OK(other.renderer, dip_set_config(other.renderer, &config));
            expect_same_bytes(&other, expected);
        }
    }
    picture_free(&art);
    screen_close(&other);
    screen_close(&reference);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, linear_and_sharp_average_all_that_a_pixel_covers);
    ADD_ON_BOTH_BACKENDS(tests,
                         the_longest_footprints_keep_the_mean_of_stripes_and_the_whole_of_white);
    ADD_ON_BOTH_BACKENDS(tests, a_line_shows_wherever_it_is_even_past_the_last_whole_pixel);
    tcase_add_test(tests, a_change_past_the_last_whole_pixel_is_presented);
    ADD_ON_BOTH_BACKENDS(tests, every_instruction_set_and_backend_gives_the_scalar_bytes);
}
