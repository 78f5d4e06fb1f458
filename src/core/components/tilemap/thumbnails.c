/* Makes and keeps the thumbnails of tiles. */
#include "core/components/tilemap/thumbnails.h"

enum {
    BUDGET_BYTES = 16 << 20,
    /* For a texel that does not lie on whole texels of the tile: the samples on each side. */
    FEWEST_SAMPLES = 8,
    MOST_SAMPLES = 256
};

/* `side` is a texel's, in units. Where it can, it takes each texel of the tile exactly once. */
static int32_t count_samples(const Thumbnail *thumbnail, double side, bool is_aligned)
{
    if (is_aligned && side == floor(side))
        return (int32_t)side;
    Matrix inverse = thumbnail->inverse;
    double density =
        max_real(fabs(inverse.xx) + fabs(inverse.xy), fabs(inverse.yx) + fabs(inverse.yy));
    return ceil_int(
        clamp_real(2 * side * (is_aligned ? 1 : density), FEWEST_SAMPLES, MOST_SAMPLES));
}

static CoveredTexel average(const Thumbnail *thumbnail, Box box, dip_size samples)
{
    dip_point step = {(box.right - box.left) / samples.width,
                      (box.bottom - box.top) / samples.height};
    uint64_t sums[4] = {0};
    uint32_t covered = 0;
    for (int32_t y = 0; y < samples.height; y++) {
        for (int32_t x = 0; x < samples.width; x++) {
            Pixel sample = thumbnail_sample(thumbnail, (dip_point){box.left + (x + 0.5) * step.x,
                                                                   box.top + (y + 0.5) * step.y});
            for (int i = 0; i < 4; i++)
                sums[i] += pixel_channel(sample, i);
            covered += sample != 0;
        }
    }
    double count = (double)samples.width * samples.height;
    CoveredTexel texel = {.coverage = (float)(covered / count)};
    for (int i = 0; i < 4; i++)
        texel.channels[i] = (float)((double)sums[i] / count);
    return texel;
}

/* A tile that has the area of a cell joins its neighbours, and together they are as opaque as what
 * it covers. A smaller one stands alone, and is as opaque as its thumbnail. */
static float estimate_opacity(const CoveredTexel *texels, size_t count, double texels_to_a_cell)
{
    double alpha = 0;
    double squares = 0;
    double coverage = 0;
    for (size_t i = 0; i < count; i++) {
        double own = texels[i].channels[3] / 255.0;
        alpha += own;
        squares += own * own;
        coverage += texels[i].coverage;
    }
    if (alpha == 0)
        return 0;
    return (float)min_real(max_real(squares / alpha, alpha / texels_to_a_cell), alpha / coverage);
}

static dip_point phase_in_texels(ThumbnailKey key)
{
    return (dip_point){(double)key.phase_x / PHASE_ONE, (double)key.phase_y / PHASE_ONE};
}

static void fill(Thumbnails *thumbnails, Thumbnail *thumbnail, const Tilemap *map, ThumbnailKey key)
{
    const TileSource *source = &thumbnails->sources[(key.tile & DIP_TILE_NUMBER) - 1];
    thumbnail->revision = source->revision;
    thumbnail->texture = source->shown->texture;
    thumbnail->stamp = dip_tile_stamp(map, key.tile, source->shown);
    if (!(fabs(matrix_determinant(thumbnail->stamp.matrix)) > 1e-30)) {
        /* The tile has no area, so every sample must miss it. */
        thumbnail->stamp.matrix = (Matrix){1, 0, 0, 1};
        thumbnail->stamp.frame = (Rect){0};
    }
    thumbnail->inverse = matrix_invert(thumbnail->stamp.matrix);
    if (rect_is_empty(thumbnail->rect))
        return;

    dip_point texel = texel_size(map, key.level);
    dip_point phase = phase_in_texels(key);
    bool is_aligned = tile_frame(map, key.tile)->tile_is_aligned;
    dip_size samples = {count_samples(thumbnail, texel.x, is_aligned),
                        count_samples(thumbnail, texel.y, is_aligned)};
    CoveredTexel *texels = &thumbnails->texels.items[thumbnail->first_texel];
    size_t count = 0;
    for (int32_t y = thumbnail->rect.top; y < thumbnail->rect.bottom; y++) {
        for (int32_t x = thumbnail->rect.left; x < thumbnail->rect.right; x++) {
            Box place = box_translate((Box){0, 0, 1, 1}, x - phase.x, y - phase.y);
            texels[count++] = average(thumbnail, texels_box(place, texel), samples);
        }
    }
    thumbnail->opacity =
        estimate_opacity(texels, count, grid_cell_area(&map->grid) / (texel.x * texel.y));
}

static Thumbnail *add(dip_renderer *renderer, Thumbnails *thumbnails, const Tilemap *map,
                      ThumbnailKey key, uint64_t number)
{
    /* The pages are the cache that a frame draws from, so losing every thumbnail costs little. */
    if (thumbnails->all.count * sizeof(Thumbnail) +
            thumbnails->texels.count * sizeof(CoveredTexel) >
        BUDGET_BYTES) {
        dip_table_clear(&thumbnails->index);
        thumbnails->all.count = thumbnails->texels.count = 0;
    }
    Thumbnail added = {.box = dip_tile_box(map, key.tile), .first_texel = thumbnails->texels.count};
    if (key.is_filtered) {
        dip_point texel = texel_size(map, key.level);
        dip_point phase = phase_in_texels(key);
        Box box = box_translate(added.box, phase.x * texel.x, phase.y * texel.y);
        added.rect = box_pixels(box_texels(box, texel), NO_CLIP);
    }
    size_t end = added.first_texel + (size_t)rect_area(added.rect);
    if (!ARRAY_RESERVE(renderer, thumbnails->texels, end) ||
        !ARRAY_RESERVE(renderer, thumbnails->all, thumbnails->all.count + 1) ||
        !dip_table_put(renderer, &thumbnails->index, number, thumbnails->all.count))
        return NULL;
    thumbnails->texels.count = end;
    fill(thumbnails, &added, map, key);
    thumbnails->all.items[thumbnails->all.count] = added;
    return &thumbnails->all.items[thumbnails->all.count++];
}

const Thumbnail *dip_thumbnail_fetch(dip_renderer *renderer, Thumbnails *thumbnails,
                                     const Tilemap *map, ThumbnailKey key)
{
    uint32_t placing = (uint32_t)key.is_filtered << 24 | (uint32_t)-key.level << 16 |
                       (uint32_t)key.phase_x << 8 | key.phase_y;
    uint64_t number = (uint64_t)placing << 32 | key.tile;
    uint64_t index = 0;
    if (!table_get(&thumbnails->index, number, &index))
        return add(renderer, thumbnails, map, key, number);
    Thumbnail *thumbnail = &thumbnails->all.items[index];
    if (thumbnail->revision != thumbnails->sources[(key.tile & DIP_TILE_NUMBER) - 1].revision)
        fill(thumbnails, thumbnail, map, key);
    return thumbnail;
}

void dip_thumbnails_free(const dip_renderer *renderer, Thumbnails *thumbnails)
{
    dip_free(renderer, thumbnails->sources);
    dip_free(renderer, thumbnails->index.slots);
    dip_free(renderer, thumbnails->all.items);
    dip_free(renderer, thumbnails->texels.items);
}
