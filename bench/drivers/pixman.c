/* The drivers of pixman, the compositor beneath Cairo and the X server. */
#include "peers.h"
#include "support.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct Pixman {
    pixman_image_t *screen;
    pixman_image_t **sources;
    size_t source_count;
    pixman_image_t *tiles[TILE_SHEETS][TILE_KINDS];
    Picture prepared_art[DIP_FLIP_XY + 1]; /* By dip_flip; empty where the scene's art serves. */
    pixman_image_t *tint, *tinted_cell;
    pixman_image_t *black;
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
    for (size_t i = 0; i < COUNT_OF(pixman->prepared_art); i++)
        picture_destroy(&pixman->prepared_art[i]);
    if (pixman->black)
        pixman_image_unref(pixman->black);
    if (pixman->tint) {
        pixman_image_unref(pixman->tint);
        pixman_image_unref(pixman->tinted_cell);
    }
    pixman_image_unref(pixman->screen);
    free(pixman->sources);
    free(pixman);
}

static pixman_fixed_t to_fixed(double value)
{
    return (pixman_fixed_t)lrint(value * pixman_fixed_1);
}

static pixman_filter_t filter_of(const Workload *workload)
{
    return workload->sampler == DIP_SAMPLER_LINEAR ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST;
}

/* Makes a mask of how much of each channel multiplying takes away. Black through this mask has a
 * vector path, which PIXMAN_OP_MULTIPLY lacks, and rounds once where that rounds twice. */
static Picture darkening_mask(const Picture *art)
{
    Picture mask = picture_create(art->size);
    for (size_t i = 0; i < picture_area(art); i++)
        mask.pixels[i] = channel_of(art->pixels[i], 3) * 0x01010101U - art->pixels[i];
    return mask;
}

/* Each cell is an image of its own, so that a filter cannot reach its neighbours. pixman has no
 * fast path for a mirroring transform, so a program keeps mirrored copies. */
static void add_cells(Pixman *pixman, const Scene *scene, dip_flip flip)
{
    bool multiplies = scene->workload->blend == DIP_BLEND_MULTIPLY;
    Picture *prepared = &pixman->prepared_art[flip];
    if (flip != DIP_FLIP_NONE)
        *prepared = art_mirror_cells(&scene->art, scene->workload->cell_side, flip);
    else if (multiplies)
        *prepared = darkening_mask(&scene->art);
    const Picture *art = prepared->pixels ? prepared : &scene->art;
    for (size_t i = 0; i < scene->cell_count; i++) {
        pixman_image_t *cell = wrap(art, scene->cells[i], PIXMAN_a8r8g8b8);
        pixman_image_set_component_alpha(cell, multiplies);
        if (!workload_blits(scene->workload))
            pixman_image_set_filter(cell, filter_of(scene->workload), NULL, 0);
        pixman->sources[flip * scene->cell_count + i] = cell;
    }
}

static void add_tiles(Pixman *pixman, const Map *map)
{
    pixman_transform_t zoom;
    pixman_transform_init_scale(&zoom, to_fixed(1.0 / map->zoom), to_fixed(1.0 / map->zoom));
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS; i++) {
        int sheet = i / TILE_KINDS;
        pixman_image_t *tile = wrap(&map->sheets[sheet], tile_frame(i % TILE_KINDS),
                                    sheet == SHEET_GROUND ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8);
        if (map->zoom != 1)
            pixman_image_set_transform(tile, &zoom);
        pixman->tiles[sheet][i % TILE_KINDS] = tile;
    }
}

/* pixman takes one repeating pixel for a solid colour. */
static void add_tint(Pixman *pixman, int32_t side)
{
    pixman->tint = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, NULL, 0);
    pixman->tinted_cell = pixman_image_create_bits(PIXMAN_a8r8g8b8, side, side, NULL, 0);
    if (!pixman->tint || !pixman->tinted_cell)
        give_up("pixman", "an image could not be created");
    pixman_image_set_repeat(pixman->tint, PIXMAN_REPEAT_NORMAL);
    pixman_image_set_component_alpha(pixman->tint, true);
}

static void *open_sprites(const Stage *stage)
{
    const Scene *scene = stage->scene;
    size_t flip_count = scene->workload->flipped ? DIP_FLIP_XY + 1 : 1;
    Pixman *pixman = create_pixman(stage->screen, flip_count * scene->cell_count);
    for (size_t flip = 0; flip < flip_count; flip++)
        add_cells(pixman, scene, (dip_flip)flip);
    if (scene->map.tiles)
        add_tiles(pixman, &scene->map);
    if (scene->workload->tinted)
        add_tint(pixman, scene->workload->cell_side);
    if (scene->workload->blend == DIP_BLEND_MULTIPLY)
        pixman->black = pixman_image_create_solid_fill(&(pixman_color_t){.alpha = 0xffff});
    return pixman;
}

static void composite(Pixman *pixman, pixman_op_t operation, pixman_image_t *source, dip_rect area)
{
    pixman_image_composite32(operation, source, NULL, pixman->screen, 0, 0, 0, 0, area.x, area.y,
                             area.width, area.height);
}

/* The tint takes a pass of its own: as the mask of an OVER, it would also scale the alpha. */
static pixman_image_t *apply_tint(Pixman *pixman, pixman_image_t *cell, int32_t side,
                                  dip_color tint)
{
    *pixman_image_get_data(pixman->tint) =
        0xff000000U | (uint32_t)tint.r << 16 | (uint32_t)tint.g << 8 | tint.b;
    pixman_image_composite32(PIXMAN_OP_SRC, cell, pixman->tint, pixman->tinted_cell, 0, 0, 0, 0, 0,
                             0, side, side);
    return pixman->tinted_cell;
}

static void draw_blit(Pixman *pixman, const Scene *scene, size_t sprite)
{
    dip_blend blend = scene->workload->blend;
    dip_rect area = scene_blit_rect(scene, sprite);
    pixman_image_t *source = pixman->sources[scene_flip_of(scene, sprite) * scene->cell_count +
                                             scene->cell_indices[sprite]];
    if (pixman->tint)
        source = apply_tint(pixman, source, area.width, scene->tints[sprite]);
    if (blend == DIP_BLEND_MULTIPLY)
        pixman_image_composite32(PIXMAN_OP_OVER, pixman->black, source, pixman->screen, 0, 0, 0, 0,
                                 area.x, area.y, area.width, area.height);
    else
        composite(pixman, blend == DIP_BLEND_ADD ? PIXMAN_OP_ADD : PIXMAN_OP_OVER, source, area);
}

/* pixman filters every pixel of the area that it is given, so that is the tightest box. */
static void draw_transformed(Pixman *pixman, const Scene *scene, size_t sprite)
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

static void draw_sprites(void *state, const Scene *scene)
{
    Pixman *pixman = state;
    dip_size size = scene->workload->screen;
    if (scene->map.tile_count == 0)
        pixman_fill(pixman_image_get_data(pixman->screen), size.width, 32, 0, 0, size.width,
                    size.height, scene->background);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        composite(pixman, tile.sheet == SHEET_GROUND ? PIXMAN_OP_SRC : PIXMAN_OP_OVER,
                  pixman->tiles[tile.sheet][tile.kind], tile_rect(&scene->map, tile));
    }
    scene_sort(scene);
    bool blits = workload_blits(scene->workload);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        if (blits)
            draw_blit(pixman, scene, scene_sprite_at(scene, i));
        else
            draw_transformed(pixman, scene, scene_sprite_at(scene, i));
    }
}

/* Sets a box filter over each pixel, of texels that are boxes, at 256 phases. */
static void average_by_area(pixman_image_t *source, pixman_fixed_t x_scale, pixman_fixed_t y_scale)
{
    int count = 0;
    pixman_fixed_t *weights = pixman_filter_create_separable_convolution(
        &count, x_scale, y_scale, PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX, PIXMAN_KERNEL_BOX,
        PIXMAN_KERNEL_BOX, 8, 8);
    if (!weights)
        give_up("pixman", "out of memory");
    pixman_image_set_filter(source, PIXMAN_FILTER_SEPARABLE_CONVOLUTION, weights, count);
    free(weights);
}

static void *open_stretch(const Stage *stage)
{
    const Picture *art = &stage->scene->art;
    dip_size screen = stage->screen->size;
    pixman_transform_t transform;
    pixman_transform_init_scale(&transform, to_fixed((double)art->size.width / screen.width),
                                to_fixed((double)art->size.height / screen.height));

    pixman_image_t *source = wrap_opaque(art);
    pixman_image_set_transform(source, &transform);
    pixman_image_set_filter(source, filter_of(stage->scene->workload), NULL, 0);
    if (stage->scene->workload->kind == KIND_SHRINK)
        average_by_area(source, transform.matrix[0][0], transform.matrix[1][1]);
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

const Driver pixman_sprites = {.open = open_sprites, .draw = draw_sprites, .close = close_pixman};
const Driver pixman_stretch = {.open = open_stretch, .draw = draw_stretch, .close = close_pixman};
