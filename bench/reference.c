/* Draws a scene a pixel at a time, in doubles, with no code from any contestant. */
#include "reference.h"

#include <math.h>

/* The nearest texel that the frame has. */
static uint32_t texel_at(const Picture *art, dip_rect frame, int32_t x, int32_t y)
{
    x = x < 0 ? 0 : x < frame.width ? x : frame.width - 1;
    y = y < 0 ? 0 : y < frame.height ? y : frame.height - 1;
    return *picture_at(art, frame.x + x, frame.y + y);
}

/* `point` counts texels from the frame's corner. */
static uint32_t sample_nearest(const Picture *art, dip_rect frame, dip_point point)
{
    return texel_at(art, frame, (int32_t)point.x, (int32_t)point.y);
}

static double mix(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}

static uint32_t sample_linear(const Picture *art, dip_rect frame, dip_point point)
{
    int32_t left = (int32_t)floor(point.x - 0.5);
    int32_t top = (int32_t)floor(point.y - 0.5);
    double across = point.x - 0.5 - left;
    double down = point.y - 0.5 - top;
    uint32_t above[2] = {texel_at(art, frame, left, top), texel_at(art, frame, left + 1, top)};
    uint32_t below[2] = {texel_at(art, frame, left, top + 1),
                         texel_at(art, frame, left + 1, top + 1)};
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++) {
        double upper = mix(channel_of(above[0], channel), channel_of(above[1], channel), across);
        double lower = mix(channel_of(below[0], channel), channel_of(below[1], channel), across);
        result |= (uint32_t)lround(mix(upper, lower, down)) << 8 * channel;
    }
    return result;
}

static uint32_t blend(uint32_t source, uint32_t destination)
{
    double showing = 1 - channel_of(source, 3) / 255.0;
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++) {
        double level = channel_of(source, channel) + channel_of(destination, channel) * showing;
        result |= (uint32_t)lround(level) << 8 * channel;
    }
    return result;
}

typedef uint32_t Sampler(const Picture *art, dip_rect frame, dip_point point);

static void draw_sprite(const Scene *scene, size_t sprite, Sampler *sample, Picture *screen)
{
    dip_rect frame = scene->frames[sprite];
    dip_point center = scene->centers[sprite];
    double scale = scene->scales[sprite].x;
    double cosine = cos(scene->rotations_degrees[sprite] * M_PI / 180);
    double sine = sin(scene->rotations_degrees[sprite] * M_PI / 180);
    double reach = scale * hypot(frame.width, frame.height) / 2;
    int32_t left = (int32_t)fmax(center.x - reach, 0);
    int32_t top = (int32_t)fmax(center.y - reach, 0);
    for (int32_t y = top; y < center.y + reach && y < screen->size.height; y++) {
        for (int32_t x = left; x < center.x + reach && x < screen->size.width; x++) {
            dip_point offset = {(x + 0.5 - center.x) / scale, (y + 0.5 - center.y) / scale};
            dip_point point = {frame.width / 2.0 + offset.x * cosine + offset.y * sine,
                               frame.height / 2.0 - offset.x * sine + offset.y * cosine};
            if (point.x < 0 || point.x >= frame.width || point.y < 0 || point.y >= frame.height)
                continue;
            uint32_t *pixel = picture_at(screen, x, y);
            *pixel = blend(sample(&scene->art, frame, point), *pixel);
        }
    }
}

static void draw_tile(const Map *map, Tile tile, Picture *screen)
{
    for (int32_t y = tile.y; y < tile.y + TILE_SIDE && y < screen->size.height; y++) {
        for (int32_t x = tile.x > 0 ? tile.x : 0; x < tile.x + TILE_SIDE && x < screen->size.width;
             x++) {
            uint32_t texel =
                texel_at(&map->sheets[tile.sheet], tile_frame(tile.kind), x - tile.x, y - tile.y);
            *picture_at(screen, x, y) = blend(texel, *picture_at(screen, x, y));
        }
    }
}

static void draw_sprites(const Scene *scene, Sampler *sample, Picture *screen)
{
    picture_fill(screen, BACKGROUND);
    for (size_t i = 0; i < scene->map.tile_count; i++)
        draw_tile(&scene->map, scene->map.tiles[i], screen);
    for (size_t i = 0; i < scene->sprite_count; i++)
        draw_sprite(scene, i, sample, screen);
}

static void stretch(const Picture *art, Sampler *sample, Picture *screen)
{
    dip_rect whole = {0, 0, art->size.width, art->size.height};
    for (int32_t y = 0; y < screen->size.height; y++) {
        for (int32_t x = 0; x < screen->size.width; x++) {
            dip_point point = {(x + 0.5) * whole.width / screen->size.width,
                               (y + 0.5) * whole.height / screen->size.height};
            *picture_at(screen, x, y) = sample(art, whole, point);
        }
    }
}

Picture reference_draw(const Scene *scene)
{
    Picture screen = picture_create(scene->workload->screen);
    switch (scene->workload->kind) {
    case KIND_BLITS:
    case KIND_MAP:
        draw_sprites(scene, sample_nearest, &screen);
        break;
    case KIND_ROTATIONS:
        draw_sprites(scene, sample_linear, &screen);
        break;
    case KIND_STRETCH_NEAREST:
        stretch(&scene->art, sample_nearest, &screen);
        break;
    case KIND_STRETCH_LINEAR:
        stretch(&scene->art, sample_linear, &screen);
        break;
    }
    return screen;
}
