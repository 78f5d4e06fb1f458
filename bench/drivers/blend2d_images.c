/* Blend2D's drivers of sprites, maps and presentation. */
#include "drivers/blend2d.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum {
    FLIPS = DIP_FLIP_XY + 1,
    CHANNELS = 4,
    ALPHA = 3
};

/* The images that a workload does not need are empty. */
typedef struct Images {
    Blend2d blend2d;
    Picture mirrored_art[FLIPS];
    BLImageCore art[FLIPS]; /* By dip_flip. */
    BLImageCore channel_masks[CHANNELS];
    BLImageCore tile_sheets[TILE_SHEETS];
} Images;

static BLRectI to_rect(dip_rect rect)
{
    return (BLRectI){rect.x, rect.y, rect.width, rect.height};
}

static void create_channel_mask(BLImageCore *mask, const Picture *art, int channel)
{
    BLImageData data;
    blend2d_require(bl_image_init_as(mask, art->size.width, art->size.height, BL_FORMAT_A8));
    blend2d_require(bl_image_make_mutable(mask, &data));
    for (int32_t y = 0; y < art->size.height; y++) {
        uint8_t *row = (uint8_t *)data.pixel_data + y * data.stride;
        for (int32_t x = 0; x < art->size.width; x++)
            row[x] = channel_of(*picture_at(art, x, y), channel);
    }
}

/* A mirroring transform would leave Blend2D's path for blits, so a program keeps mirrored copies.
 */
static void add_art(Images *images, const Scene *scene)
{
    blend2d_wrap(&images->art[DIP_FLIP_NONE], &scene->art);
    for (int flip = DIP_FLIP_X; flip < FLIPS; flip++) {
        bl_image_init(&images->art[flip]);
        if (!scene->workload->flipped)
            continue;
        images->mirrored_art[flip] =
            art_mirror_cells(&scene->art, scene->workload->cell_side, (dip_flip)flip);
        blend2d_wrap(&images->art[flip], &images->mirrored_art[flip]);
    }
    for (int channel = 0; channel < CHANNELS; channel++) {
        bl_image_init(&images->channel_masks[channel]);
        if (scene->workload->tinted)
            create_channel_mask(&images->channel_masks[channel], &scene->art, channel);
    }
    for (int sheet = 0; sheet < TILE_SHEETS; sheet++) {
        bl_image_init(&images->tile_sheets[sheet]);
        if (scene->map.tiles)
            blend2d_wrap(&images->tile_sheets[sheet], &scene->map.sheets[sheet]);
    }
}

static void *open_images(const Stage *stage)
{
    Images *images = allocate(1, sizeof *images);
    blend2d_begin(&images->blend2d, stage);
    bool is_linear = stage->scene->workload->sampler == DIP_SAMPLER_LINEAR;
    blend2d_require(
        bl_context_set_hint(&images->blend2d.context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                            is_linear ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST));
    add_art(images, stage->scene);
    return images;
}

static void close_images(void *state)
{
    Images *images = state;
    blend2d_end(&images->blend2d);
    for (int flip = 0; flip < FLIPS; flip++) {
        bl_image_destroy(&images->art[flip]);
        picture_destroy(&images->mirrored_art[flip]);
    }
    for (int channel = 0; channel < CHANNELS; channel++)
        bl_image_destroy(&images->channel_masks[channel]);
    for (int sheet = 0; sheet < TILE_SHEETS; sheet++)
        bl_image_destroy(&images->tile_sheets[sheet]);
    free(images);
}

/* The ground is opaque, so it is copied. */
static void draw_map(Images *images, const Map *map)
{
    BLContextCore *context = &images->blend2d.context;
    for (size_t i = 0; i < map->tile_count; i++) {
        Tile tile = map->tiles[i];
        if (i == 0 || tile.sheet != map->tiles[i - 1].sheet)
            bl_context_set_comp_op(context, tile.sheet == SHEET_GROUND ? BL_COMP_OP_SRC_COPY
                                                                       : BL_COMP_OP_SRC_OVER);
        const BLImageCore *sheet = &images->tile_sheets[tile.sheet];
        BLRectI frame = to_rect(tile_frame(tile.kind));
        BLRectI place = to_rect(tile_rect(map, tile));
        if (map->zoom == 1)
            bl_context_blit_image_i(context, &(BLPointI){place.x, place.y}, sheet, &frame);
        else
            bl_context_blit_scaled_image_i(context, &place, sheet, &frame);
    }
}

/* Blend2D cannot tint an image, and with workers a spare cell cannot be reused within a frame. So
 * the sprite's alpha darkens the screen, and then each of its other channels adds the tint's. */
static void draw_tinted(Images *images, BLPointI corner, BLRectI cell, dip_color tint)
{
    BLContextCore *context = &images->blend2d.context;
    const uint32_t black = 0xff000000;
    const uint32_t levels[] = {tint.b, tint.g, tint.r};
    bl_context_set_comp_op(context, BL_COMP_OP_SRC_OVER);
    bl_context_fill_mask_i_rgba32(context, &corner, &images->channel_masks[ALPHA], &cell, black);
    bl_context_set_comp_op(context, BL_COMP_OP_PLUS);
    for (int channel = 0; channel < ALPHA; channel++)
        bl_context_fill_mask_i_rgba32(context, &corner, &images->channel_masks[channel], &cell,
                                      black | levels[channel] << 8 * channel);
}

static void draw_blit(Images *images, const Scene *scene, size_t sprite)
{
    dip_rect area = scene_blit_rect(scene, sprite);
    BLPointI corner = {area.x, area.y};
    BLRectI cell = to_rect(scene->cells[scene->cell_indices[sprite]]);
    if (scene->workload->tinted)
        draw_tinted(images, corner, cell, scene->tints[sprite]);
    else
        bl_context_blit_image_i(&images->blend2d.context, &corner,
                                &images->art[scene_flip_of(scene, sprite)], &cell);
}

/* Each sprite takes the simplest call that can draw it. */
static void draw_transformed(Images *images, const Scene *scene, size_t sprite)
{
    BLContextCore *context = &images->blend2d.context;
    const BLImageCore *art = &images->art[DIP_FLIP_NONE];
    BLRectI cell = to_rect(scene->cells[scene->cell_indices[sprite]]);
    dip_point center = scene->centers[sprite];
    double scale = scene->scales[sprite].x;
    double side = cell.w * scale;
    BLRect place = {center.x - side / 2, center.y - side / 2, side, side};
    if (scene->workload->turned) {
        double cosine = scale * cos(scene->rotations_degrees[sprite] * M_PI / 180);
        double sine = scale * sin(scene->rotations_degrees[sprite] * M_PI / 180);
        BLMatrix2D matrix = {.m = {cosine, sine, -sine, cosine, center.x, center.y}};
        bl_context_apply_transform_op(context, BL_TRANSFORM_OP_ASSIGN, &matrix);
        bl_context_blit_image_d(context, &(BLPoint){cell.w / -2.0, cell.h / -2.0}, art, &cell);
    } else if (scale == 1) {
        bl_context_blit_image_d(context, &(BLPoint){place.x, place.y}, art, &cell);
    } else {
        bl_context_blit_scaled_image_d(context, &place, art, &cell);
    }
}

static BLCompOp operator_of(dip_blend blend)
{
    if (blend == DIP_BLEND_ADD)
        return BL_COMP_OP_PLUS;
    return blend == DIP_BLEND_MULTIPLY ? BL_COMP_OP_MULTIPLY : BL_COMP_OP_SRC_OVER;
}

static void draw_sprites(void *state, const Scene *scene)
{
    Images *images = state;
    BLContextCore *context = &images->blend2d.context;
    bl_context_set_comp_op(context, BL_COMP_OP_SRC_COPY);
    if (scene->map.tile_count == 0)
        bl_context_fill_all_rgba32(context, scene->background);
    draw_map(images, &scene->map);
    bl_context_set_comp_op(context, operator_of(scene->workload->blend));
    scene_sort(scene);
    bool blits = workload_blits(scene->workload);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        if (blits)
            draw_blit(images, scene, scene_sprite_at(scene, i));
        else
            draw_transformed(images, scene, scene_sprite_at(scene, i));
    }
    blend2d_finish(&images->blend2d);
}

static void draw_stretch(void *state, const Scene *scene)
{
    Images *images = state;
    BLContextCore *context = &images->blend2d.context;
    BLRectI screen = {0, 0, scene->workload->screen.width, scene->workload->screen.height};
    bl_context_set_comp_op(context, BL_COMP_OP_SRC_COPY);
    bl_context_blit_scaled_image_i(context, &screen, &images->art[DIP_FLIP_NONE], NULL);
    blend2d_finish(&images->blend2d);
}

const Driver blend2d_sprites = {
    .open = open_images, .draw = draw_sprites, .close = close_images, .has_workers = true};
const Driver blend2d_stretch = {
    .open = open_images, .draw = draw_stretch, .close = close_images, .has_workers = true};
