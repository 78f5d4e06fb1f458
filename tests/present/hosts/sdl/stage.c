/* A scene simple enough that a test can say what every pixel of any host must be. */
#include "present/hosts/sdl/stage.h"

#include "core/base/geometry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const dip_color margin = {96, 32, 64, 255};
static const dip_color background = {16, 64, 128, 255};

/* Neighbours differ as much as they can, so any blur or shift shows. */
static dip_color sprite_texel(int32_t x, int32_t y)
{
    return (dip_color){(uint8_t)(x * 16), (uint8_t)(y * 16), (x + y) % 2 ? 255 : 0, 255};
}

static uint32_t pack(dip_color color)
{
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static void append_log(dip_log_level level, const char *message, void *user)
{
    Stage *stage = user;
    size_t length = strlen(stage->log);
    snprintf(stage->log + length, sizeof stage->log - length, "%s%s\n",
             level == DIP_LOG_ERROR ? "error: " : "", message);
}

void stage_create(Stage *stage, dip_backend backend)
{
    *stage = (Stage){0};
    dip_renderer_desc desc = {.logger = {append_log, stage}};
    assert_ok(dip_config_load(&desc.config, NULL, NULL));
    desc.config.backend = backend;
    desc.config.logical = (dip_size){STAGE_WIDTH, STAGE_HEIGHT};
    desc.config.filter = DIP_FILTER_NEAREST;
    desc.config.fps = DIP_FPS_EVERY_PAINT;
    stage_build(stage, dip_renderer_create(&desc, NULL));
}

void stage_build(Stage *stage, dip_renderer *renderer)
{
    ck_assert_ptr_nonnull(renderer);
    stage->renderer = renderer;
    stage->logical = (dip_size){STAGE_WIDTH, STAGE_HEIGHT};
    assert_ok(dip_set_clear_color(renderer, margin));
    assert_ok(dip_view_set_background(renderer, dip_default_view(renderer), background));

    dip_color texels[STAGE_SPRITE_SIDE][STAGE_SPRITE_SIDE];
    for (int32_t y = 0; y < STAGE_SPRITE_SIDE; y++) {
        for (int32_t x = 0; x < STAGE_SPRITE_SIDE; x++)
            texels[y][x] = sprite_texel(x, y);
    }
    dip_image image = {.size = {STAGE_SPRITE_SIDE, STAGE_SPRITE_SIDE}, .pixels = texels};
    dip_sprite_desc sprite = {.texture = dip_texture_create(renderer, &image)};
    stage->sprite = dip_sprite_create(renderer, &sprite);
    stage_move_sprite(stage, (dip_point){40, 10});
}

void stage_destroy(Stage *stage)
{
    assert_ok(dip_renderer_destroy(stage->renderer));
}

void stage_move_sprite(Stage *stage, dip_point position)
{
    stage->sprite_position = position;
    assert_ok(dip_sprite_set_position(stage->renderer, stage->sprite, position));
}

void stage_turn(Stage *stage)
{
    dip_event event;
    while (dip_poll_event(stage->renderer, &event))
        continue;
    dip_result result = dip_paint(stage->renderer, dip_now(stage->renderer));
    ck_assert_msg(result == DIP_OK, "%s", dip_last_error(stage->renderer)->message);
}

void stage_switch_backend(Stage *stage, dip_backend backend)
{
    assert_ok(dip_configure(stage->renderer, "backend", dip_backend_name(backend)));
    stage_turn(stage);
    ck_assert_int_eq(dip_last_paint(stage->renderer)->backend, backend);
}

dip_event stage_await(Stage *stage, dip_event_type type)
{
    for (double deadline = 0;; keep_waiting(&deadline, "an event")) {
        dip_event event;
        while (dip_poll_event(stage->renderer, &event)) {
            if (event.type == type)
                return event;
        }
    }
}

void stage_shrink(Stage *stage, dip_size destination)
{
    stage->logical = (dip_size){4 * destination.width, 4 * destination.height};
    assert_ok(dip_set_logical_size(stage->renderer, stage->logical));
    assert_ok(dip_configure(stage->renderer, "filter", "linear"));
}

static uint32_t logical_color(const Stage *stage, int32_t x, int32_t y)
{
    x -= (int32_t)stage->sprite_position.x;
    y -= (int32_t)stage->sprite_position.y;
    bool on_sprite = x >= 0 && y >= 0 && x < STAGE_SPRITE_SIDE && y < STAGE_SPRITE_SIDE;
    return pack(on_sprite ? sprite_texel(x, y) : background);
}

/* The mean of a block of 4x4, whose columns are each rounded first. */
static uint32_t expected_when_shrunk(const Stage *stage, int32_t x, int32_t y)
{
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t across = 2;
        for (int32_t column = 4 * x; column < 4 * x + 4; column++) {
            uint32_t down = 2;
            for (int32_t row = 4 * y; row < 4 * y + 4; row++)
                down += logical_color(stage, column, row) >> shift & 255;
            across += down / 4;
        }
        mean |= across / 4 << shift;
    }
    return mean;
}

uint32_t stage_expected(const Stage *stage, dip_size destination, int32_t x, int32_t y)
{
    dip_size logical = stage->logical;
    if (logical.width == 4 * destination.width)
        return expected_when_shrunk(stage, x, y);
    int32_t scale = min_int(destination.width / logical.width, destination.height / logical.height);
    x -= (destination.width - logical.width * scale) / 2;
    y -= (destination.height - logical.height * scale) / 2;
    if (x < 0 || y < 0 || x >= logical.width * scale || y >= logical.height * scale)
        return pack(margin);
    return logical_color(stage, x / scale, y / scale);
}

int64_t stage_count_wrong(const Stage *stage, dip_size size, Shot shot)
{
    int64_t wrong = (int64_t)size.width * size.height;
    for (int32_t y = 0; y < size.height && size_equal(size, shot.size); y++) {
        for (int32_t x = 0; x < size.width; x++)
            wrong -= shot.pixels[y * size.width + x] == stage_expected(stage, size, x, y);
    }
    free(shot.pixels);
    return wrong;
}

Shot shot_create(dip_size size)
{
    Shot shot = {size, calloc((size_t)size.width * (size_t)size.height, sizeof(uint32_t))};
    ck_assert_ptr_nonnull(shot.pixels);
    return shot;
}

Shot shot_of_destination(dip_renderer *renderer)
{
    Shot shot = shot_create(dip_last_paint(renderer)->destination);
    size_t count = (size_t)shot.size.width * (size_t)shot.size.height;
    assert_ok(dip_read_pixels(renderer, 0, shot.pixels, count * sizeof(dip_color)));
    for (size_t index = 0; index < count; index++) {
        dip_color color;
        memcpy(&color, &shot.pixels[index], sizeof color);
        /* Every picture here is opaque. One that is not matches nothing. */
        shot.pixels[index] = color.a == 255 ? pack(color) : UINT32_MAX;
    }
    return shot;
}

Shot shot_of_png(const char *path)
{
    dip_renderer *reader = dip_renderer_create(NULL, NULL);
    dip_texture texture = dip_texture_load(reader, path);
    ck_assert_msg(texture.id != 0, "%s", dip_last_error(reader)->message);
    dip_sprite_create(reader, &(dip_sprite_desc){.texture = texture});
    dip_config config = {.backend = DIP_BACKEND_BITMAP,
                         .window = dip_texture_get_size(reader, texture)};
    assert_ok(dip_set_config(reader, &config));
    assert_ok(dip_open_headless(reader));
    assert_ok(dip_paint(reader, 0));
    Shot shot = shot_of_destination(reader);
    dip_renderer_destroy(reader);
    return shot;
}
