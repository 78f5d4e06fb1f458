/* The ordered dither of a destination with 5, 6 and 5 bits. */
#include "present/screen.h"

enum {
    BLOCK = 4, /* The side of the pattern. */
    WIDTH = 256 * BLOCK,
    HEIGHT = BLOCK + 2 /* The picture has a margin of one row above it and below. */
};

static const int32_t highest[] = {31, 63, 31};

static uint32_t widen(uint32_t level, int channel)
{
    return (uint32_t)lround(level * 255.0 / highest[channel]);
}

/* A renderer whose picture has a block of each grey. */
static dip_renderer *create_ramp(void)
{
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.config = {.logical = {WIDTH, BLOCK}, .dither = true}});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, pixel_to_color(CLEAR)));
    for (uint32_t grey = 0; grey < 256; grey++)
        add_box(renderer, (dip_rect){(int32_t)grey * BLOCK, 0, BLOCK, BLOCK},
                OPAQUE(grey, grey, grey));
    return renderer;
}

/* Paints into a buffer, and returns the levels that it then holds. A read must give them too. */
static Picture paint_buffer(dip_renderer *renderer, dip_rotation rotation)
{
    static uint16_t words[WIDTH * HEIGHT];
    dip_size size = rotation ? (dip_size){HEIGHT, WIDTH} : (dip_size){WIDTH, HEIGHT};
    dip_pixel_buffer buffer = {
        .pixels = words, .size = size, .format = DIP_FORMAT_RGB565, .rotation = rotation};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    rig_paint(renderer);
    Picture held = picture_create((dip_size){WIDTH, HEIGHT});
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t word = words[rotation ? i % WIDTH * HEIGHT + HEIGHT - 1 - i / WIDTH : i];
        held.pixels[i] =
            OPAQUE(widen(word >> 11, 0), widen(word >> 5 & 63, 1), widen(word & 31, 2));
    }
    Picture read = picture_of_destination(renderer);
    read.size = held.size; /* A read is upright. */
    assert_pictures_match(&read, &held, 0);
    picture_free(&read);
    return held;
}

static void expect_block(const Picture *held, uint32_t grey, int channel)
{
    double step = 255.0 / highest[channel];
    bool is_exact = widen((uint32_t)lround(grey / step), channel) == grey;
    double sum = 0;
    for (int32_t i = 0; i < BLOCK * BLOCK; i++) {
        Pixel pixel = picture_at(held, (int32_t)grey * BLOCK + i % BLOCK, 1 + i / BLOCK);
        double level = pixel_channel(pixel, channel);
        ck_assert_double_le(fabs(level - grey), is_exact ? 0 : step);
        sum += level;
    }
    ck_assert_double_le(fabs(sum / (BLOCK * BLOCK) - grey), ceil(step) / (2 * BLOCK * BLOCK));
}

START_TEST(each_block_averages_to_its_colour_and_one_that_the_panel_has_stays_solid)
{
    dip_renderer *renderer = create_ramp();
    Picture held = paint_buffer(renderer, _i ? DIP_ROTATION_90 : DIP_ROTATION_0);
    for (uint32_t grey = 0; grey < 256; grey++) {
        for (int channel = 0; channel < 3; channel++)
            expect_block(&held, grey, channel);
    }
    ck_assert_uint_ne(held.pixels[0], held.pixels[1]); /* The margin is dithered too. */

    configure(renderer, "dither", "off");
    Picture plain = paint_buffer(renderer, DIP_ROTATION_0);
    ck_assert_uint_eq(plain.pixels[0], plain.pixels[1]);
    picture_free(&plain);
    picture_free(&held);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_destination_with_eight_bits_is_not_dithered)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config.dither = true},
                (dip_size){16, 16});
    screen_paint(&screen);
    ck_assert(screen_is_all(&screen, CLEAR));
    screen_close(&screen);
}
END_TEST

#if TESTS_HAVE_GL
/* A driver may widen 5 or 6 bits to 8 by repeating them, which is up to a level from rounding. */
START_TEST(a_gl_framebuffer_gets_the_same_pattern)
{
    dip_renderer *renderer = create_ramp();
    Picture expected = paint_buffer(renderer, DIP_ROTATION_0);
    Owner owner;
    owner_open(&owner);
    dip_gl_destination destination = {.load = spy_load,
                                      .size = expected.size,
                                      .framebuffer =
                                          owner_framebuffer(&owner, expected.size, GL_RGB565, 0)};
    ASSERT_OK(renderer, dip_gl_use_context(renderer, &destination));
    rig_paint(renderer);
    Picture held = {expected.size, owner_read(&owner, destination.framebuffer, expected.size)};
    Picture read = picture_of_destination(renderer);
    assert_pictures_match(&held, &expected, 1);
    assert_pictures_match(&read, &expected, 0);
    picture_free(&read);
    picture_free(&held);
    picture_free(&expected);
    dip_renderer_destroy(renderer);
    owner_close(&owner);
}
END_TEST
#endif

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, each_block_averages_to_its_colour_and_one_that_the_panel_has_stays_solid, 0, 2);
    ADD_ON_BOTH_BACKENDS(tests, a_destination_with_eight_bits_is_not_dithered);
#if TESTS_HAVE_GL
    tcase_add_test(tests, a_gl_framebuffer_gets_the_same_pattern);
#endif
}
