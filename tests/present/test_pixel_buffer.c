/* Painting into the caller's memory: formats, pitch, rotation and age. */
#include "present/props.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNWRITTEN = 0xa4,
    FORMATS = DIP_FORMAT_RGB565_SWAPPED + 1,
    ROTATIONS = DIP_ROTATION_270 + 1
};

static const dip_size logical = {131, 77};

/* A buffer starts at an odd address and ends with its last pixel, where a sanitizer is watching. */
typedef struct Buffer {
    dip_pixel_buffer desc;
    uint8_t *block;
    size_t pixel_bytes, pitch, size;
} Buffer;

static Buffer buffer_create(dip_size upright, dip_pixel_format format, dip_rotation rotation,
                            size_t padding)
{
    dip_size size = rotation % 2 ? (dip_size){upright.height, upright.width} : upright;
    Buffer buffer = {.pixel_bytes = format >= DIP_FORMAT_RGB565 ? 2 : 4};
    buffer.pitch = (size_t)size.width * buffer.pixel_bytes + padding;
    buffer.size = 1 + buffer.pitch * (size_t)size.height - padding;
    buffer.block = malloc(buffer.size);
    if (!buffer.block)
        abort();
    memset(buffer.block, UNWRITTEN, buffer.size);
    buffer.desc = (dip_pixel_buffer){.pixels = buffer.block + 1,
                                     .size = size,
                                     .pitch = padding ? buffer.pitch : 0,
                                     .format = format,
                                     .rotation = rotation};
    return buffer;
}

static void paint_into(dip_renderer *renderer, Buffer *buffer, int32_t age)
{
    buffer->desc.age = age;
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer->desc));
    rig_paint(renderer);
}

static uint32_t nearest_level(uint32_t level, int bits)
{
    return (uint32_t)lround(level / 255.0 * ((1 << bits) - 1));
}

static void encode(Pixel pixel, dip_pixel_format format, uint8_t *bytes)
{
    uint32_t r = pixel_channel(pixel, 0);
    uint32_t g = pixel_channel(pixel, 1);
    uint32_t b = pixel_channel(pixel, 2);
    uint32_t word = nearest_level(r, 5) << 11 | nearest_level(g, 6) << 5 | nearest_level(b, 5);
    const uint32_t encodings[FORMATS][4] = {{r, g, b, pixel_alpha(pixel)},
                                            {b, g, r, pixel_alpha(pixel)},
                                            {b, g, r, 255},
                                            {word & 255, word >> 8},
                                            {word >> 8, word & 255}};
    for (int i = 0; i < (format >= DIP_FORMAT_RGB565 ? 2 : 4); i++)
        bytes[i] = (uint8_t)encodings[format][i];
}

/* Where the upright picture's pixel is in the buffer. */
static uint8_t *turned_pixel(const Buffer *buffer, int32_t x, int32_t y)
{
    int32_t right = buffer->desc.size.width - 1;
    int32_t bottom = buffer->desc.size.height - 1;
    const int32_t places[ROTATIONS][2] = {
        {x, y}, {right - y, x}, {right - x, bottom - y}, {y, bottom - x}};
    const int32_t *place = places[buffer->desc.rotation];
    return buffer->block + 1 + (size_t)place[1] * buffer->pitch +
           (size_t)place[0] * buffer->pixel_bytes;
}

/* The buffer must hold the picture, and its padding must be unwritten. */
static void expect_holds(const Buffer *buffer, const Picture *picture)
{
    Buffer expected =
        buffer_create(picture->size, buffer->desc.format, buffer->desc.rotation,
                      buffer->pitch - (size_t)buffer->desc.size.width * buffer->pixel_bytes);
    ck_assert_uint_eq(expected.size, buffer->size);
    for (int32_t y = 0; y < picture->size.height; y++) {
        for (int32_t x = 0; x < picture->size.width; x++)
            encode(picture_at(picture, x, y), expected.desc.format, turned_pixel(&expected, x, y));
    }
    for (size_t i = 0; i < expected.size; i++) {
        if (buffer->block[i] != expected.block[i])
            ck_abort_msg("byte %zu is %u, not %u", i, buffer->block[i], expected.block[i]);
    }
    free(expected.block);
}

static dip_renderer *create(void)
{
    return rig_create((dip_renderer_desc){.config = {.logical = logical}});
}

START_TEST(every_format_and_rotation_holds_the_picture_and_keeps_off_the_padding)
{
    static const size_t paddings[] = {0, 1, 64};
    for (size_t i = 0; i < 2 * COUNT_OF(paddings); i++) {
        dip_renderer *renderer = create();
        configure(renderer, "simd", i % 2 ? "scalar" : "auto");
        /* A translucent margin tells the formats with alpha from those without. */
        ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){255, 0, 85, 153}));
        Picture expected = picture_create((dip_size){logical.width, logical.height + 1});
        for (int32_t k = 0; k < logical.width * expected.size.height; k++)
            expected.pixels[k] = noise_at(k % logical.width, k / logical.width);
        picture_fill(&expected, (dip_rect){0, 77, 131, 1}, pixel_pack(153, 0, 51, 153));
        add_noise(renderer, logical);

        Buffer buffer = buffer_create(expected.size, (dip_pixel_format)(_i % FORMATS),
                                      (dip_rotation)(_i / FORMATS), paddings[i / 2]);
        paint_into(renderer, &buffer, 0);
        expect_holds(&buffer, &expected);

        add_box(renderer, (dip_rect){100, 40, 9, 5}, GREEN);
        picture_fill(&expected, (dip_rect){100, 40, 9, 5}, GREEN);
        rig_paint(renderer);
        ck_assert(!all_is_damaged(renderer));
        expect_holds(&buffer, &expected);
        dip_renderer_destroy(renderer);
        picture_free(&expected);
        free(buffer.block);
    }
}
END_TEST

START_TEST(a_scaled_picture_is_fitted_upright_and_then_turned)
{
    dip_renderer *renderer = create();
    add_noise(renderer, logical);
    Buffer buffer = buffer_create((dip_size){200, 150}, DIP_FORMAT_RGB565, (dip_rotation)_i, 6);
    paint_into(renderer, &buffer, 0);
    ASSERT_RECT(dip_last_paint(renderer)->image, 0, 16, 200, 118);
    ck_assert(size_equal(dip_last_paint(renderer)->destination, buffer.desc.size));

    Picture upright = picture_create((dip_size){200, 150});
    ASSERT_OK(renderer, dip_read_pixels(renderer, 0, upright.pixels, sizeof(Pixel) * 200 * 150));
    ck_assert_uint_eq(picture_count(&upright, BLACK), 200 * (150 - 118));
    expect_holds(&buffer, &upright);
    dip_renderer_destroy(renderer);
    picture_free(&upright);
    free(buffer.block);
}
END_TEST

START_TEST(a_shrunk_picture_is_the_same_in_every_format_and_rotation_and_in_parts)
{
    static const dip_size sizes[] = {{120, 60}, {50, 33}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        dip_renderer *renderer = create();
        add_noise(renderer, logical);
        Buffer buffer = buffer_create(sizes[i], (dip_pixel_format)(_i % FORMATS),
                                      (dip_rotation)(_i / FORMATS), 6);
        paint_into(renderer, &buffer, 0);
        add_box(renderer, (dip_rect){64, 32, 32, 32}, GREEN);
        rig_paint(renderer);

        Picture whole = picture_create(sizes[i]);
        ASSERT_OK(renderer, dip_use_pixels(renderer, &(dip_pixel_buffer){.pixels = whole.pixels,
                                                                         .size = whole.size}));
        rig_paint(renderer);
        expect_holds(&buffer, &whole);
        dip_renderer_destroy(renderer);
        picture_free(&whole);
        free(buffer.block);
    }
}
END_TEST

START_TEST(a_buffer_is_read_back_with_only_what_its_format_holds)
{
    static const int depths[FORMATS][4] = {
        {8, 8, 8, 8}, {8, 8, 8, 8}, {8, 8, 8, 0}, {5, 6, 5, 0}, {5, 6, 5, 0}};
    const dip_size size = {logical.width, logical.height + 1};
    dip_renderer *renderer = create();
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){255, 0, 85, 153}));
    add_noise(renderer, logical);
    Buffer buffer = buffer_create(size, (dip_pixel_format)_i, DIP_ROTATION_180, 0);
    paint_into(renderer, &buffer, 0);

    Picture read = picture_of_destination(renderer);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        int32_t y = i / size.width;
        Pixel drawn =
            y < logical.height ? noise_at(i % size.width, y) : pixel_pack(153, 0, 51, 153);
        for (int channel = 0; channel < 4; channel++) {
            int bits = depths[_i][channel];
            uint32_t held = nearest_level(pixel_channel(drawn, channel), bits);
            ck_assert_int_eq(pixel_channel(read.pixels[i], channel),
                             bits > 0 ? lround(held * 255.0 / ((1 << bits) - 1)) : 255);
        }
    }
    expect_holds(&buffer, &read);
    Picture backbuffer = picture_of_backbuffer(renderer);
    Picture noise = noise_picture(logical);
    assert_pictures_match(&backbuffer, &noise, 0);
    dip_renderer_destroy(renderer);
    picture_free(&read);
    picture_free(&backbuffer);
    picture_free(&noise);
    free(buffer.block);
}
END_TEST

START_TEST(a_turned_buffer_gives_the_logical_size_its_upright_sides)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Buffer buffer = buffer_create((dip_size){48, 32}, DIP_FORMAT_RGBA, (dip_rotation)_i, 0);
    paint_into(renderer, &buffer, 0);
    ASSERT_SIZE(dip_last_paint(renderer)->logical, 48, 32);
    dip_renderer_destroy(renderer);
    free(buffer.block);
}
END_TEST

START_TEST(a_paint_writes_the_reported_rectangles_and_nothing_else)
{
    dip_renderer *renderer = create();
    dip_sprite box = add_box(renderer, (dip_rect){3, 3, 5, 5}, GREEN);
    Buffer buffer = buffer_create((dip_size){200, 150}, DIP_FORMAT_RGBA, (dip_rotation)_i, 0);
    paint_into(renderer, &buffer, 0);
    memset(buffer.block, UNWRITTEN, buffer.size);
    move_sprite(renderer, box, 100, 40);
    rig_paint(renderer);

    int32_t written = 0;
    int32_t width = buffer.desc.size.width;
    for (int32_t i = 0; i < 200 * 150; i++) {
        bool is_written = buffer.block[1 + 4 * i + 3] != UNWRITTEN;
        if (is_written != is_damaged(renderer, i % width, i / width))
            ck_abort_msg("the report is wrong about (%d, %d)", i % width, i / width);
        written += is_written;
    }
    ck_assert(written > 0 && written < 200 * 150 / 4);
    dip_renderer_destroy(renderer);
    free(buffer.block);
}
END_TEST

START_TEST(damage_is_aligned_in_the_buffer_as_it_is_stored)
{
    static uint16_t pixels[100][75];
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_pixel_buffer buffer = {.pixels = pixels,
                               .size = {75, 100},
                               .format = DIP_FORMAT_RGB565,
                               .rotation = DIP_ROTATION_90,
                               .alignment = {10, 7}};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    rig_paint(renderer);
    add_box(renderer, (dip_rect){40, 5, 2, 2}, RED);
    rig_paint(renderer);
    /* The cell is 32x32 at (32, 0) upright, and so at (43, 32) as stored. */
    ck_assert_uint_eq(dip_last_paint(renderer)->damage_count, 1);
    ASSERT_RECT(dip_last_paint(renderer)->damage[0], 40, 28, 35, 42);
    buffer.alignment.width = -2;
    assert_refused(renderer, dip_use_pixels(renderer, &buffer), DIP_ERROR_ARGUMENT, "alignment");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(buffers_that_take_turns_get_what_they_missed)
{
    Buffer buffers[8];
    int32_t count = _i;
    dip_renderer *renderer = create();
    configure(renderer, "fps", "30"); /* A reused frame ages the buffers too. */
    dip_sprite box = add_box(renderer, (dip_rect){0, 0, 5, 5}, GREEN);
    Picture expected = picture_create(logical);
    for (int32_t i = 0; i < count; i++)
        buffers[i] = buffer_create(logical, DIP_FORMAT_RGB565_SWAPPED, DIP_ROTATION_90, 2);

    for (int32_t paint = 0; paint < 30; paint++) {
        dip_rect area = {paint / 2 * 37 % 120, paint / 2 * 23 % 70, 5, 5};
        move_sprite(renderer, box, area.x, area.y);
        paint_into(renderer, &buffers[paint % count], paint < count ? 0 : count);
        picture_fill(&expected, rect_to_public(rect_of_size(logical)), BLACK);
        picture_fill(&expected, area, GREEN);
        expect_holds(&buffers[paint % count], &expected);
        ck_assert(count > 3 || paint <= count || !all_is_damaged(renderer));
    }
    dip_renderer_destroy(renderer);
    picture_free(&expected);
    for (int32_t i = 0; i < count; i++)
        free(buffers[i].block);
}
END_TEST

/* A buffer that holds nothing must come out whole. */
static void expect_written_whole(dip_renderer *renderer, dip_pixel_format format,
                                 dip_rotation rotation, int32_t age)
{
    Buffer buffer = buffer_create(logical, format, rotation, 0);
    paint_into(renderer, &buffer, age);
    ck_assert(all_is_damaged(renderer));
    Picture expected = noise_picture(logical);
    expect_holds(&buffer, &expected);
    picture_free(&expected);
    free(buffer.block);
}

START_TEST(an_age_that_is_unknown_or_cannot_be_true_writes_everything)
{
    dip_renderer *renderer = create();
    add_noise(renderer, logical);
    expect_written_whole(renderer, DIP_FORMAT_RGBA, DIP_ROTATION_0, 1); /* Before any paint. */
    expect_written_whole(renderer, DIP_FORMAT_RGBA, DIP_ROTATION_0, 2);
    expect_written_whole(renderer, DIP_FORMAT_RGBA, DIP_ROTATION_0, 0);
    expect_written_whole(renderer, DIP_FORMAT_RGBA, DIP_ROTATION_0, INT32_MAX);
    expect_written_whole(renderer, DIP_FORMAT_BGRA, DIP_ROTATION_0, 1);
    expect_written_whole(renderer, DIP_FORMAT_BGRA, DIP_ROTATION_180, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_buffer_is_not_touched_once_it_has_been_replaced_or_let_go)
{
    dip_renderer *renderer = create();
    dip_sprite noise = add_noise(renderer, logical);
    Buffer buffer = buffer_create(logical, DIP_FORMAT_XRGB, DIP_ROTATION_0, 0);
    paint_into(renderer, &buffer, 0);
    move_sprite(renderer, noise, 1, 1);
    ASSERT_OK(renderer, dip_use_pixels(renderer, &(dip_pixel_buffer){.size = {0, 9}}));
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer.desc));
    ASSERT_OK(renderer, dip_close_host(renderer));
    assert_refused(renderer, dip_paint(renderer, 1), DIP_ERROR_STATE, "nowhere to paint");
    dip_renderer_destroy(renderer);

    Picture expected = noise_picture(logical);
    expect_holds(&buffer, &expected);
    picture_free(&expected);
    free(buffer.block);
}
END_TEST

START_TEST(an_older_buffer_is_written_where_it_lags_but_has_changed_only_since_the_last)
{
    static Pixel buffers[2][32][128];
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    const dip_paint_info *info = dip_last_paint(renderer);
    for (int32_t paint = 0; paint < 4; paint++) {
        add_box(renderer, (dip_rect){32 * paint + 8, 8, 4, 4}, GREEN);
        dip_pixel_buffer buffer = {
            .pixels = buffers[paint % 2], .size = {128, 32}, .age = paint < 2 ? 0 : 2};
        ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
        rig_paint(renderer);
        ck_assert(info->damage_count == 1 && info->changed_count == 1);
        ck_assert_int_eq(info->damage[0].width, paint < 2 ? 128 : 64);
        ASSERT_RECT(info->changed[0], paint < 2 ? 0 : 32 * paint, 0, paint < 2 ? 128 : 32, 32);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_buffer_is_read_back_with_only_what_its_format_holds, 0, FORMATS);
    tcase_add_loop_test(tests,
                        a_shrunk_picture_is_the_same_in_every_format_and_rotation_and_in_parts, 0,
                        FORMATS * ROTATIONS);
    tcase_add_test(tests, damage_is_aligned_in_the_buffer_as_it_is_stored);
    tcase_add_loop_test(tests,
                        every_format_and_rotation_holds_the_picture_and_keeps_off_the_padding, 0,
                        FORMATS * ROTATIONS);
    tcase_add_loop_test(tests, a_scaled_picture_is_fitted_upright_and_then_turned, 0, ROTATIONS);
    tcase_add_loop_test(tests, a_turned_buffer_gives_the_logical_size_its_upright_sides, 0,
                        ROTATIONS);
    tcase_add_loop_test(tests, a_paint_writes_the_reported_rectangles_and_nothing_else, 0,
                        ROTATIONS);
    tcase_add_loop_test(tests, buffers_that_take_turns_get_what_they_missed, 1, 8);
    tcase_add_test(tests, an_age_that_is_unknown_or_cannot_be_true_writes_everything);
    tcase_add_test(tests, a_buffer_is_not_touched_once_it_has_been_replaced_or_let_go);
    tcase_add_test(tests,
                   an_older_buffer_is_written_where_it_lags_but_has_changed_only_since_the_last);
}
