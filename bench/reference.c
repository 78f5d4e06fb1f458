/* Draws a scene a pixel at a time, in doubles. */
#include "reference.h"

#include "peers.h"
#include "reference_parts.h"

#include <math.h>

#define LEAST_PLAIN_SCALE 0.75

/* Returns the texel of the frame that is nearest to (x, y). */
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

/* A texel of a mip level: the mean of a block of the frame, whose sides are a power of two. A level
 * is stored in 8 bits, like any texture. */
static uint32_t level_texel(const Picture *art, dip_rect frame, int32_t block, dip_point centre)
{
    int32_t left = (int32_t)fmin(fmax(centre.x, 0), frame.width - 1) / block * block;
    int32_t top = (int32_t)fmin(fmax(centre.y, 0), frame.height - 1) / block * block;
    uint32_t sums[4] = {0};
    for (int32_t y = top; y < top + block; y++) {
        for (int32_t x = left; x < left + block; x++) {
            uint32_t texel = texel_at(art, frame, x, y);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += texel >> 8 * channel & 255;
        }
    }
    uint32_t count = (uint32_t)(block * block);
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (sums[channel] + count / 2) / count << 8 * channel;
    return mean;
}

/* The sample is rounded to 8 bits, as every bilinear sample is. */
static void sample_level(const Picture *art, dip_rect frame, int32_t block, dip_point point,
                         double levels[4])
{
    dip_point first = {floor(point.x / block - 0.5), floor(point.y / block - 0.5)};
    double sums[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        dip_point centre = {(first.x + (corner & 1) + 0.5) * block,
                            (first.y + (corner >> 1) + 0.5) * block};
        uint32_t texel = level_texel(art, frame, block, centre);
        double weight =
            (1 - fabs(point.x - centre.x) / block) * (1 - fabs(point.y - centre.y) / block);
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += channel_of(texel, channel) * weight;
    }
    for (int channel = 0; channel < 4; channel++)
        levels[channel] = round(sums[channel]);
}

/* Mixes two mip levels, as docs/scene.md says. */
static uint32_t sample_mipmapped(const Picture *art, dip_rect frame, dip_point point, double scale)
{
    int32_t block = 1 << (int)floor(-log2(scale));
    double start = block == 1 ? LEAST_PLAIN_SCALE : 1;
    double fraction = (start - scale * block) / (start - 0.5);
    double fine[4];
    double coarse[4];
    sample_level(art, frame, block, point, fine);
    sample_level(art, frame, 2 * block, point, coarse);
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++)
        result |= (uint32_t)lround(mix(fine[channel], coarse[channel], fraction)) << 8 * channel;
    return result;
}

static uint32_t blend(dip_blend equation, uint32_t source, uint32_t destination)
{
    if (source == 0)
        return destination;
    if (equation == DIP_BLEND_NORMAL && channel_of(source, 3) == 255)
        return source;
    double showing = 1 - channel_of(source, 3) / 255.0;
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++) {
        double above = channel_of(source, channel);
        double below = channel_of(destination, channel);
        double level = above + below * showing;
        if (equation == DIP_BLEND_ADD)
            level = fmin(above + below, 255);
        else if (equation == DIP_BLEND_MULTIPLY)
            level = below * (above / 255 + showing);
        result |= (uint32_t)lround(level) << 8 * channel;
    }
    return result;
}

static uint32_t apply_tint(uint32_t texel, dip_color tint)
{
    const uint8_t factors[4] = {tint.b, tint.g, tint.r, 255};
    uint32_t result = 0;
    for (int channel = 0; channel < 4; channel++)
        result |= (uint32_t)lround(channel_of(texel, channel) * factors[channel] / 255.0)
                  << 8 * channel;
    return result;
}

typedef uint32_t Sampler(const Picture *art, dip_rect frame, dip_point point);

/* `point` counts texels from the corner of the sprite, as it is before it is flipped. */
static uint32_t sprite_color(const Scene *scene, size_t sprite, dip_rect frame, dip_point point,
                             bool mipmaps)
{
    const Workload *workload = scene->workload;
    dip_flip flip = scene_flip_of(scene, sprite);
    point.x = flip & DIP_FLIP_X ? frame.width - point.x : point.x;
    point.y = flip & DIP_FLIP_Y ? frame.height - point.y : point.y;
    /* For a blit the two agree, and nearest is quicker. */
    bool mixes = workload->sampler == DIP_SAMPLER_LINEAR && !workload_blits(workload);
    double scale = scene->scales[sprite].x;
    uint32_t texel = mipmaps && scale < LEAST_PLAIN_SCALE
                         ? sample_mipmapped(&scene->art, frame, point, scale)
                         : (mixes ? sample_linear : sample_nearest)(&scene->art, frame, point);
    return workload->tinted ? apply_tint(texel, scene->tints[sprite]) : texel;
}

static void draw_sprite(const Scene *scene, size_t sprite, bool mipmaps, Picture *screen)
{
    dip_rect frame = scene->cells[scene->cell_indices[sprite]];
    dip_point center = scene->centers[sprite];
    double scale = scene->scales[sprite].x;
    double cosine = cos(scene->rotations_degrees[sprite] * M_PI / 180);
    double sine = sin(scene->rotations_degrees[sprite] * M_PI / 180);
    double reach = scale * frame.width / 2 * (fabs(cosine) + fabs(sine));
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
            *pixel = blend(scene->workload->blend,
                           sprite_color(scene, sprite, frame, point, mipmaps), *pixel);
        }
    }
}

static void draw_tile(const Map *map, Tile tile, Picture *screen)
{
    dip_rect area = tile_rect(map, tile);
    for (int32_t y = area.y; y < area.y + area.height && y < screen->size.height; y++) {
        for (int32_t x = area.x > 0 ? area.x : 0; x < area.x + area.width && x < screen->size.width;
             x++) {
            uint32_t texel = texel_at(&map->sheets[tile.sheet], tile_frame(tile.kind),
                                      (x - area.x) / map->zoom, (y - area.y) / map->zoom);
            *picture_at(screen, x, y) = blend(DIP_BLEND_NORMAL, texel, *picture_at(screen, x, y));
        }
    }
}

static void draw_sprites(const Scene *scene, bool mipmaps, Picture *screen)
{
    for (size_t i = 0; i < scene->map.tile_count; i++)
        draw_tile(&scene->map, scene->map.tiles[i], screen);
    scene_sort(scene);
    for (size_t i = 0; i < scene->sprite_count; i++)
        draw_sprite(scene, scene_sprite_at(scene, i), mipmaps, screen);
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

/* The mean of the art between two corners. */
static uint32_t mean_of_area(const Picture *art, dip_point from, dip_point to)
{
    double sums[4] = {0};
    for (int32_t y = (int32_t)from.y; y < to.y; y++) {
        for (int32_t x = (int32_t)from.x; x < to.x; x++) {
            double area =
                (fmin(x + 1, to.x) - fmax(x, from.x)) * (fmin(y + 1, to.y) - fmax(y, from.y));
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += area * channel_of(*picture_at(art, x, y), channel);
        }
    }
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (uint32_t)lround(sums[channel] / (to.x - from.x) / (to.y - from.y)) << 8 * channel;
    return mean;
}

static void shrink(const Picture *art, Picture *screen)
{
    dip_size size = screen->size;
    double width = art->size.width;
    double height = art->size.height;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++)
            *picture_at(screen, x, y) = mean_of_area(
                art, (dip_point){x * width / size.width, y * height / size.height},
                (dip_point){(x + 1) * width / size.width, (y + 1) * height / size.height});
    }
}

/* Nobody else knows where Diptych's particles are, or can draw its groups, its outlined labels,
 * its lights, its shaders or the showcase. Those are held to its plainest way of drawing them.
 * `earlier` is drawn first, unless it is NULL. */
static void draw_plainly(const Driver *driver, const Scene *earlier, const Scene *scene,
                         Picture *screen)
{
    dip_config plain = {
        .backend = DIP_BACKEND_BITMAP, .simd = DIP_SIMD_SCALAR, .threads = 1, .full_redraw = true};
    Meter meter = {0};
    void *state = driver->open(&(Stage){scene, screen, plain, &meter, 1});
    if (earlier)
        driver->draw(state, earlier);
    driver->draw(state, scene);
    driver->close(state);
}

#if BENCH_HAS_SHOWCASE
/* The showcase's camera lags, so the picture depends on the frame before. */
static void draw_showcase(const Scene *scene, Picture *screen)
{
    Scene earlier = *scene;
    earlier.seconds = LIFE_SECONDS;
    draw_plainly(&diptych_showcase, &earlier, scene, screen);
}
#endif

Picture reference_draw(const Scene *scene, bool mipmaps)
{
    Picture screen = picture_create(scene->workload->screen);
    picture_fill(&screen, scene->background);
    switch (scene->workload->kind) {
    case KIND_STRETCH_NEAREST:
        stretch(&scene->art, sample_nearest, &screen);
        break;
    case KIND_STRETCH_LINEAR:
        stretch(&scene->art, sample_linear, &screen);
        break;
    case KIND_SHRINK:
        shrink(&scene->art, &screen);
        break;
    case KIND_RECTS:
    case KIND_CIRCLES:
    case KIND_POLYGONS:
    case KIND_LINES:
    case KIND_GL_RECTS:
    case KIND_GL_POLYGONS:
        reference_draw_shapes(scene, &screen);
        break;
    case KIND_TEXT:
        reference_draw_page(scene->page, &screen);
        break;
    case KIND_GUI:
        reference_draw_gui(scene, &screen);
        break;
    case KIND_PARTICLES:
        draw_plainly(&diptych_particles, NULL, scene, &screen);
        break;
    case KIND_CHARACTERS:
        draw_plainly(&diptych_ungrouped, NULL, scene, &screen);
        break;
    case KIND_CARDS:
        draw_plainly(&diptych_cards, NULL, scene, &screen);
        break;
    case KIND_LABELS:
        draw_plainly(&diptych_labels, NULL, scene, &screen);
        break;
    case KIND_LIGHTS:
    case KIND_GL_LIGHTS:
        draw_plainly(&diptych_lights, NULL, scene, &screen);
        break;
    case KIND_SHADERS:
        draw_plainly(&diptych_span, NULL, scene, &screen);
        break;
    case KIND_SVG:
        draw_plainly(&diptych_svg, NULL, scene, &screen);
        break;
    case KIND_BACKDROP:
        draw_plainly(&diptych_backdrop, NULL, scene, &screen);
        break;
#if BENCH_HAS_SHOWCASE
    case KIND_SHOWCASE:
    case KIND_GL_SHOWCASE:
        draw_showcase(scene, &screen);
        break;
#endif
    default:
        draw_sprites(scene, mipmaps, &screen);
    }
    return screen;
}
