/* Composes the texels of an overview's finer levels from the tiles, in the order that those are
 * drawn. A texel gets the same bytes whichever others are composed with it. */
#include "core/base/hash.h"
#include "core/components/tilemap/overview.h"

#include <string.h>

enum {
    /* Each phase takes a thumbnail. Only on an oblique grid do cells have more than a few, and
     * there they are rounded: to this many if one axis is skewed, and to its root on each if both
     * are. */
    SKEWED_PHASES = 64,
    TWICE_SKEWED_PHASES = 8,
    SAMPLE_PLACES = 16 /* On each side of a texel, for the nearest sampler. */
};

typedef struct Composer {
    dip_renderer *renderer;
    const Tilemap *map;
    Thumbnails *thumbnails;
    PageKey key;
    dip_size size;
    CoveredTexel *texels;
    dip_point texel;     /* A texel's size, in units. */
    dip_point to_phases; /* From units to the steps that a tile is placed by. */
    int64_t phase_step;  /* One such step, in phases. */
    Rect cells;
    const uint32_t *tiles; /* The tiles of `cells`, row by row. */
} Composer;

/* The two texels' covered parts are taken to overlap only as far as they must. */
static inline void blend(CoveredTexel *below, const CoveredTexel *above)
{
    float coverage = below->coverage + above->coverage;
    float kept = 1;
    if (coverage > 1) {
        kept -= (coverage - 1) * above->channels[3] / (255 * above->coverage * below->coverage);
        coverage = 1;
    }
    for (int i = 0; i < 4; i++)
        below->channels[i] = below->channels[i] * kept + above->channels[i];
    below->coverage = coverage;
}

static inline int64_t round_to_int64(double value)
{
    int64_t whole = (int64_t)(value + 0.5);
    return whole - (value + 0.5 < (double)whole);
}

static bool add_filtered(const Composer *composer, Base base, uint32_t tile)
{
    int64_t x = round_to_int64((double)base.x * composer->to_phases.x) * composer->phase_step;
    int64_t y = round_to_int64((double)base.y * composer->to_phases.y) * composer->phase_step;
    const Thumbnail *thumbnail = dip_thumbnail_fetch(
        composer->renderer, composer->thumbnails, composer->map,
        (ThumbnailKey){tile, (int8_t)composer->key.level, true, (uint8_t)x, (uint8_t)y});
    if (!thumbnail)
        return false;
    Rect placed = rect_translate(thumbnail->rect,
                                 (int32_t)((x >> PHASE_BITS) - (int64_t)composer->key.origin.x),
                                 (int32_t)((y >> PHASE_BITS) - (int64_t)composer->key.origin.y));
    Rect part = rect_intersect(placed, rect_of_size(composer->size));
    const CoveredTexel *texels = composer->thumbnails->texels.items;
    for (int32_t row = part.top; row < part.bottom; row++) {
        size_t first =
            thumbnail->first_texel + (size_t)(row - placed.top) * (size_t)rect_size(placed).width;
        for (int32_t column = part.left; column < part.right; column++)
            blend(&composer->texels[row * composer->size.width + column],
                  &texels[first + (size_t)(column - placed.left)]);
    }
    return true;
}

/* Returns where a texel takes its one sample, in units. If each took it at its centre, every cell
 * would show the same texel of its tile, and the map's colour would jump from level to level. */
static inline dip_point sample_point(const Composer *composer, int32_t column, int32_t row)
{
    dip_point texel = {composer->key.origin.x + column, composer->key.origin.y + row};
    uint64_t hash = hash_word(0, (uint64_t)(int64_t)texel.x << 32 ^ (uint64_t)(int64_t)texel.y);
    uint32_t place = (uint32_t)(hash >> 56);
    uint32_t across = place % SAMPLE_PLACES;
    uint32_t down = place / SAMPLE_PLACES;
    return (dip_point){(texel.x + (across + 0.5) / SAMPLE_PLACES) * composer->texel.x,
                       (texel.y + (down + 0.5) / SAMPLE_PLACES) * composer->texel.y};
}

static bool add_sampled(const Composer *composer, Base base, uint32_t tile)
{
    const Thumbnail *thumbnail = dip_thumbnail_fetch(composer->renderer, composer->thumbnails,
                                                     composer->map, (ThumbnailKey){.tile = tile});
    if (!thumbnail)
        return false;
    dip_point at = {(double)base.x, (double)base.y};
    Rect part =
        texels_within(box_texels(box_translate(thumbnail->box, at.x, at.y), composer->texel),
                      composer->key.origin, rect_of_size(composer->size));
    for (int32_t row = part.top; row < part.bottom; row++) {
        for (int32_t column = part.left; column < part.right; column++) {
            dip_point point = sample_point(composer, column, row);
            Pixel sample = thumbnail_sample(thumbnail, (dip_point){point.x - at.x, point.y - at.y});
            CoveredTexel above = {.coverage = sample ? 1 : 0};
            for (int i = 0; i < 4; i++)
                above.channels[i] = (float)pixel_channel(sample, i);
            blend(&composer->texels[row * composer->size.width + column], &above);
        }
    }
    return true;
}

static bool add_line(void *context, dip_cell cell, dip_cell step, int32_t count)
{
    const Composer *composer = context;
    Rect cells = composer->cells;
    for (int32_t i = 0; i < count; i++, cell = (dip_cell){cell.x + step.x, cell.y + step.y}) {
        uint32_t tile =
            composer->tiles[(cell.y - cells.top) * rect_size(cells).width + cell.x - cells.left];
        if (tile == 0)
            continue;
        Base base = grid_base(&composer->map->grid, cell.x, cell.y);
        if (!(composer->key.is_filtered ? add_filtered(composer, base, tile)
                                        : add_sampled(composer, base, tile)))
            return false;
    }
    return true;
}

static int32_t count_phases(const dip_grid *grid)
{
    if (grid->shape != DIP_GRID_OBLIQUE)
        return PHASE_ONE;
    return grid->skew_x && grid->skew_y ? TWICE_SKEWED_PHASES : SKEWED_PHASES;
}

static Pixel round_texel(const CoveredTexel *texel)
{
    Pixel pixel = 0;
    for (int i = 0; i < 4; i++)
        pixel |= (Pixel)clamp_int((int32_t)(texel->channels[i] + 0.5F), 0, 255) << 8 * i;
    return pixel;
}

bool dip_overview_compose(dip_renderer *renderer, Overview *overview, PageKey key, dip_size size,
                          Pixel *texels, ptrdiff_t stride)
{
    const Tilemap *map = overview->node->content;
    dip_point texel = texel_size(map, key.level);
    Box box = texels_box(box_translate(box_of_rect(rect_of_size(size)), key.origin.x, key.origin.y),
                         texel);
    Rect cells = dip_tilemap_cells_over(map, with_placing_error(map, box, key.level));
    size_t count = (size_t)size.width * (size_t)size.height;
    if (!ARRAY_RESERVE(renderer, overview->cells, (size_t)rect_area(cells)) ||
        !ARRAY_RESERVE(renderer, overview->composed, count))
        return false;
    memset(overview->composed.items, 0, count * sizeof(CoveredTexel));
    renderer->visits.primitives += rect_area(cells);

    int32_t phases = count_phases(&map->grid.desc);
    Composer composer = {.renderer = renderer,
                         .map = map,
                         .thumbnails = &overview->thumbnails,
                         .key = key,
                         .size = size,
                         .texels = overview->composed.items,
                         .texel = texel,
                         .to_phases = {phases / texel.x, phases / texel.y},
                         .phase_step = PHASE_ONE / phases,
                         .cells = cells,
                         .tiles = overview->cells.items};
    if (!rect_is_empty(cells)) {
        dip_tilemap_read(map, cells, overview->cells.items);
        if (!dip_grid_walk_in_order(&map->grid, cells, add_line, &composer))
            return false;
    }
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++)
            texels[y * stride + x] = round_texel(&composer.texels[y * size.width + x]);
    }
    return true;
}
