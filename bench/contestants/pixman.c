/* pixman, the compositor beneath Cairo and the X server. */
#include "contestants.h"
#include "support.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct Pixman {
    pixman_image_t *screen;
    pixman_image_t **sources;
    size_t source_count;
    pixman_image_t *tiles[TILE_SHEETS][TILE_KINDS];
} Pixman;

/* The image shares the picture's memory. */
static pixman_image_t *wrap(const Picture *picture, dip_rect part, pixman_format_code_t format)
{
    pixman_image_t *image =
        pixman_image_create_bits(format, part.width, part.height,
                                 picture_at(picture, part.x, part.y), picture_pitch(picture));
    if (!image)
        give_up("pixman", "an image could not be created");
    return image;
}

static pixman_image_t *wrap_opaque(const Picture *picture)
{
    dip_rect whole = {0, 0, picture->size.width, picture->size.height};
    return wrap(picture, whole, PIXMAN_x8r8g8b8);
}

static Pixman *create_pixman(const Picture *screen, size_t source_count)
{
    Pixman *pixman = allocate(1, sizeof *pixman);
    pixman->screen = wrap_opaque(screen);
    pixman->sources = allocate(source_count, sizeof(pixman_image_t *));
    pixman->source_count = source_count;
    return pixman;
}

static void close_pixman(void *state)
{
    Pixman *pixman = state;
    for (size_t i = 0; i < pixman->source_count; i++)
        pixman_image_unref(pixman->sources[i]);
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS && pixman->tiles[0][0]; i++)
        pixman_image_unref(pixman->tiles[i / TILE_KINDS][i % TILE_KINDS]);
    pixman_image_unref(pixman->screen);
    free(pixman->sources);
    free(pixman);
}

/* Each cell is an image of its own, so that a filter cannot reach its neighbours. */
static void *open_sprites(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Pixman *pixman = create_pixman(stage->screen, scene->cell_count);
    for (size_t i = 0; i < scene->cell_count; i++) {
        pixman->sources[i] = wrap(&scene->art, scene->cells[i], PIXMAN_a8r8g8b8);
        if (scene->workload->kind == KIND_ROTATIONS)
            pixman_image_set_filter(pixman->sources[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS && scene->map.tiles; i++) {
        int sheet = i / TILE_KINDS;
        pixman->tiles[sheet][i % TILE_KINDS] =
            wrap(&scene->map.sheets[sheet], tile_frame(i % TILE_KINDS),
                 sheet == SHEET_GROUND ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8);
    }
    return pixman;
}

static void clear(Pixman *pixman, dip_size size)
{
    pixman_fill(pixman_image_get_data(pixman->screen), size.width, 32, 0, 0, size.width,
                size.height, BACKGROUND);
}

static void composite(Pixman *pixman, pixman_op_t operation, pixman_image_t *source, dip_rect area)
{
    pixman_image_composite32(operation, source, NULL, pixman->screen, 0, 0, 0, 0, area.x, area.y,
                             area.width, area.height);
}

static void draw_blits(void *state, const Scene *scene)
{
    Pixman *pixman = state;
    if (scene->map.tile_count == 0)
        clear(pixman, scene->workload->screen);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        composite(pixman, tile.sheet == SHEET_GROUND ? PIXMAN_OP_SRC : PIXMAN_OP_OVER,
                  pixman->tiles[tile.sheet][tile.kind],
                  (dip_rect){tile.x, tile.y, TILE_SIDE, TILE_SIDE});
    }
    for (size_t i = 0; i < scene->sprite_count; i++) {
        pixman_image_t *source = pixman->sources[scene->cell_indices[i]];
        composite(pixman, PIXMAN_OP_OVER, source, scene_blit_rect(scene, i));
    }
}

static pixman_fixed_t to_fixed(double value)
{
    return (pixman_fixed_t)lrint(value * pixman_fixed_1);
}

/* pixman filters every pixel of the area that it is given, so that is the tightest box. */
static void draw_rotation(Pixman *pixman, const Scene *scene, size_t sprite)
{
    dip_point center = scene->centers[sprite];
    double scale = scene->scales[sprite].x;
    double cosine = cos(scene->rotations_degrees[sprite] * M_PI / 180);
    double sine = sin(scene->rotations_degrees[sprite] * M_PI / 180);
    double half = scene->workload->cell_side / 2.0;
    double reach = half * scale * (fabs(cosine) + fabs(sine));
    dip_rect box = {.x = (int32_t)floor(center.x - reach), .y = (int32_t)floor(center.y - reach)};
    box.width = (int32_t)ceil(center.x + reach) - box.x;
    box.height = (int32_t)ceil(center.y + reach) - box.y;

    /* The transform leads from the box to the cell. */
    dip_point corner = {(box.x - center.x) / scale, (box.y - center.y) / scale};
    dip_point origin = {half + corner.x * cosine + corner.y * sine,
                        half - corner.x * sine + corner.y * cosine};
    pixman_transform_t transform = {{
        {to_fixed(cosine / scale), to_fixed(sine / scale), to_fixed(origin.x)},
        {to_fixed(-sine / scale), to_fixed(cosine / scale), to_fixed(origin.y)},
        {0, 0, pixman_fixed_1},
    }};
    pixman_image_t *source = pixman->sources[scene->cell_indices[sprite]];
    pixman_image_set_transform(source, &transform);
    composite(pixman, PIXMAN_OP_OVER, source, box);
}

static void draw_rotations(void *state, const Scene *scene)
{
    clear(state, scene->workload->screen);
    for (size_t i = 0; i < scene->sprite_count; i++)
        draw_rotation(state, scene, i);
}

static void *open_stretch(const Stage *stage)
{
    const Picture *art = &stage->scene->art;
    dip_size screen = stage->screen->size;
    bool linear = stage->scene->workload->kind == KIND_STRETCH_LINEAR;
    pixman_transform_t transform;
    pixman_transform_init_scale(&transform, to_fixed((double)art->size.width / screen.width),
                                to_fixed((double)art->size.height / screen.height));

    pixman_image_t *source = wrap_opaque(art);
    pixman_image_set_transform(source, &transform);
    pixman_image_set_filter(source, linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL,
                            0);
    pixman_image_set_repeat(source, PIXMAN_REPEAT_PAD);
    Pixman *pixman = create_pixman(stage->screen, 1);
    pixman->sources[0] = source;
    return pixman;
}

static void draw_stretch(void *state, const Scene *scene)
{
    Pixman *pixman = state;
    dip_size screen = scene->workload->screen;
    composite(pixman, PIXMAN_OP_SRC, pixman->sources[0],
              (dip_rect){0, 0, screen.width, screen.height});
}

const Painter pixman_blits = {open_sprites, draw_blits, NULL, close_pixman};
const Painter pixman_rotations = {open_sprites, draw_rotations, NULL, close_pixman};
const Painter pixman_stretch = {open_stretch, draw_stretch, NULL, close_pixman};
