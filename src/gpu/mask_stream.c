/* Rasterises masks on the workers, and puts their pieces in drawing order. */
#include "gpu/mask_stream.h"

#include <string.h>

enum {
    LEAST_CAPACITY = 128 << 10,
    MOST_CAPACITY = 8 << 20, /* An index of a level has 24 bits. */
    LEVELS_A_PIECE = 64,     /* There is room for one piece for each so many levels. */
    UNITS_A_TASK = 16,
    UNIT_COST = 2000 /* Of rasterising a unit, in blended pixels. */
};

static const Mask *unit_mask(const MaskStream *stream, const MaskUnit *unit)
{
    return object_mask(stream->record, &stream->record->objects.items[unit->object], unit->quad);
}

/* A glyph is placed once for all of its quads, and needs no worker. */
static bool is_glyph(const MaskStream *stream, const MaskUnit *unit)
{
    return mask_is_one_run(unit_mask(stream, unit));
}

static bool list_units(dip_renderer *renderer, MaskStream *stream, int32_t *widest)
{
    const FrameRecord *record = stream->record;
    for (uint32_t index = 0; index < record->objects.count; index++) {
        const RenderObject *object = &record->objects.items[index];
        for (uint32_t i = 0; object->is_masked && i < object->quad_count; i++) {
            MaskUnit unit = {.object = index, .quad = object->first_quad + i};
            const Quad *quad = &record->quads.items[unit.quad];
            int32_t end = is_glyph(stream, &unit) ? quad->top + 1 : quad->bottom;
            *widest = max_int(*widest, quad->right - quad->left);
            for (unit.top = quad->top; unit.top < end; unit.top += BLOCK_HEIGHT) {
                MaskUnit *added = ARRAY_PUSH(renderer, stream->units);
                if (!added)
                    return false;
                *added = unit;
            }
        }
    }
    return true;
}

void dip_mask_stream_free(const dip_renderer *renderer, MaskStream *stream)
{
    dip_free(renderer, stream->levels.items);
    dip_free(renderer, stream->loose.items);
    dip_free(renderer, stream->pieces.items);
    dip_free(renderer, stream->quads.items);
    dip_free(renderer, stream->triangles.items);
    dip_free(renderer, stream->minifications.items);
    dip_free(renderer, stream->inputs.items);
    dip_free(renderer, stream->units.items);
    dip_free(renderer, stream->placed.items);
    for (size_t i = 0; i < stream->rasterisers.count; i++)
        dip_free(renderer, stream->rasterisers.items[i]);
    dip_free(renderer, stream->rasterisers.items);
    *stream = (MaskStream){0};
}

/* The capacity follows the last frame's demand, within a quarter of the cache's budget. It always
 * holds the widest unit. */
static bool reserve_part(dip_renderer *renderer, MaskStream *stream, int32_t widest)
{
    double most = clamp_real((double)renderer->cache.budget / 4, LEAST_CAPACITY, MOST_CAPACITY);
    double wanted = stream->frame_demand > stream->capacity ? 1.5 * (double)stream->frame_demand
                                                            : (double)stream->capacity;
    double one_unit = (widest + BLOCK_WIDTH) * BLOCK_HEIGHT;
    size_t rows = (size_t)max_real(clamp_real(wanted, LEAST_CAPACITY, most), one_unit) / LEVEL_ROW;
    stream->capacity = rows * LEVEL_ROW;
    size_t pieces = stream->capacity / LEVELS_A_PIECE;
    const FrameRecord *record = stream->record;
    return ARRAY_EXTEND(renderer, stream->levels, stream->capacity) &&
           ARRAY_RESERVE(renderer, stream->loose, pieces) &&
           ARRAY_RESERVE(renderer, stream->pieces, pieces) &&
           ARRAY_RESERVE(renderer, stream->quads, pieces) &&
           (record->triangles.count == 0 || ARRAY_EXTEND(renderer, stream->triangles, pieces)) &&
           (record->inputs.count == 0 || ARRAY_EXTEND(renderer, stream->inputs, pieces)) &&
           (record->minifications.count == 0 ||
            ARRAY_EXTEND(renderer, stream->minifications, pieces)) &&
           ARRAY_RESERVE(renderer, stream->placed, record->mask_data.held.capacity);
}

static bool prepare_rasterisers(dip_renderer *renderer, MaskStream *stream)
{
    size_t count = (size_t)dip_threads_for(renderer, (uint64_t)stream->units.count * UNIT_COST);
    if (!ARRAY_EXTEND(renderer, stream->rasterisers, count))
        return false;
    for (Rasteriser **one = stream->rasterisers.items; one < stream->rasterisers.items + count;
         one++) {
        *one = *one ? *one : dip_rasteriser_create(renderer);
        if (!*one)
            return false;
        dip_rasteriser_use(*one, renderer->simd);
    }
    return true;
}

bool dip_mask_stream_start(dip_renderer *renderer, MaskStream *stream, const FrameRecord *record)
{
    /* The least capacity counts as in use for as long as there are any masks. */
    size_t used = stream->units.count > 0 ? stream->frame_demand + LEAST_CAPACITY : 0;
    demand_note(&stream->demand, used + ARRAY_USED_BYTES(stream->units));
    if (dip_demand_has_fallen(&stream->demand, stream->capacity + ARRAY_BYTES(stream->units)))
        dip_mask_stream_free(renderer, stream);
    stream->renderer = renderer;
    stream->record = record;
    stream->units.count = 0;
    stream->part = (Range){0, 0};
    int32_t widest = 0;
    bool is_ready = record->masks.count == 0 || (list_units(renderer, stream, &widest) &&
                                                 reserve_part(renderer, stream, widest) &&
                                                 prepare_rasterisers(renderer, stream));
    stream->frame_demand = 0;
    return is_ready;
}

static uint32_t pack_warp(Warp warp)
{
    return (uint32_t)warp.kind | (uint32_t)warp.extend << 3 | (uint32_t)warp.u_bits << 5 |
           (uint32_t)warp.v_bits << 10 | (uint32_t)warp.factor << 16;
}

static void leave_out(MaskStream *stream, size_t unit)
{
    size_t first = atomic_load(&stream->first_left_out);
    while (unit < first && !atomic_compare_exchange_weak(&stream->first_left_out, &first, unit))
        ;
}

/* Claims room for levels and pieces. A piece that is claimed but not written belongs to a unit that
 * is left out. */
static bool claim(MaskStream *stream, size_t unit, size_t *levels, size_t *pieces)
{
    size_t level_count = *levels;
    size_t piece_count = *pieces;
    size_t most_pieces = stream->capacity / LEVELS_A_PIECE;
    *levels = atomic_fetch_add_explicit(&stream->claimed_levels, level_count, memory_order_relaxed);
    *pieces = atomic_fetch_add_explicit(&stream->claimed_pieces, piece_count, memory_order_relaxed);
    if (*levels + level_count <= stream->capacity && *pieces + piece_count <= most_pieces)
        return true;
    for (size_t i = *pieces; i < *pieces + piece_count && i < most_pieces; i++)
        stream->loose.items[i].unit = (uint32_t)unit;
    leave_out(stream, unit);
    return false;
}

static void add_block(MaskStream *stream, size_t unit, const MaskRun *runs, size_t count)
{
    size_t level = 0;
    size_t piece = count;
    for (size_t i = 0; i < count; i++)
        level += runs[i].levels ? (size_t)rect_area(runs[i].rect) : 0;
    if (count == 0 || !claim(stream, unit, &level, &piece))
        return;
    uint32_t warp = pack_warp(unit_mask(stream, &stream->units.items[unit])->warp);
    for (const MaskRun *run = runs; run < runs + count; run++) {
        size_t width = (size_t)(run->rect.right - run->rect.left);
        uint32_t levels = run->levels ? (uint32_t)(level | (width - 1) << 24) : SOLID_PIECE;
        stream->loose.items[piece++] =
            (LoosePiece){{short_rect(run->rect), levels, warp}, (uint32_t)unit};
        for (int32_t row = 0; run->levels && row < run->rect.bottom - run->rect.top;
             row++, level += width)
            memcpy(stream->levels.items + level, run->levels + row * run->stride, width);
    }
}

static void rasterise_unit(MaskStream *stream, size_t index, int32_t thread)
{
    const MaskUnit *unit = &stream->units.items[index];
    Rect bounds = quad_bounds(&stream->record->quads.items[unit->quad]);
    for (int32_t left = bounds.left; left < bounds.right; left += BLOCK_WIDTH) {
        Rect block = {left, unit->top, left + BLOCK_WIDTH, unit->top + BLOCK_HEIGHT};
        const MaskRun *runs = NULL;
        size_t count = dip_mask_runs(stream->rasterisers.items[thread], &stream->record->mask_data,
                                     unit_mask(stream, unit), rect_intersect(block, bounds), &runs);
        add_block(stream, index, runs, count);
    }
}

static void place_glyph(MaskStream *stream, size_t index)
{
    const MaskUnit *unit = &stream->units.items[index];
    const Mask *mask = unit_mask(stream, unit);
    const BakedMask *baked = mask->first.baked;
    uint32_t *placed = &stream->placed.items[mask->first.held_index];
    size_t area = *placed == SOLID_PIECE ? (size_t)rect_area(long_rect(baked->runs->rect)) : 0;
    size_t level = area;
    size_t piece = 1;
    if (!claim(stream, index, &level, &piece))
        return;
    if (area > 0) {
        memcpy(stream->levels.items + level, baked->bytes, area);
        *placed = (uint32_t)level;
    }
    MaskRun run = baked_run_part(&mask->first, baked->runs,
                                 quad_bounds(&stream->record->quads.items[unit->quad]));
    uint32_t levels = (*placed + (uint32_t)(run.levels - baked->bytes)) | (uint32_t)(run.stride - 1)
                                                                              << 24;
    stream->loose.items[piece] =
        (LoosePiece){{short_rect(run.rect), levels, pack_warp(mask->warp)}, (uint32_t)index};
}

/* One task takes in a few units, after the part's first. */
static void rasterise_units(void *context, int32_t task, int32_t thread)
{
    MaskStream *stream = context;
    size_t first = stream->part.first + 1 + (size_t)task * UNITS_A_TASK;
    for (size_t i = first; i < first + UNITS_A_TASK && i < atomic_load(&stream->first_left_out);
         i++) {
        if (!is_glyph(stream, &stream->units.items[i]))
            rasterise_unit(stream, i, thread);
    }
}

/* The part's first unit goes first, so it always fits. Glyphs take at most half of the room, and
 * the workers share the rest. */
static void fill_part(MaskStream *stream)
{
    size_t first = stream->part.first;
    if (!is_glyph(stream, &stream->units.items[first]))
        rasterise_unit(stream, first, 0);
    size_t shapes = 0;
    size_t end = first;
    for (; end < atomic_load(&stream->first_left_out); end++) {
        if (!is_glyph(stream, &stream->units.items[end]))
            shapes++;
        else if (end > first &&
                 (atomic_load(&stream->claimed_levels) > stream->capacity / 2 ||
                  atomic_load(&stream->claimed_pieces) > stream->capacity / LEVELS_A_PIECE / 2))
            leave_out(stream, end);
        else
            place_glyph(stream, end);
    }
    end = atomic_load(&stream->first_left_out);
    dip_workers_run(
        stream->renderer, dip_threads_for(stream->renderer, (uint64_t)shapes * UNIT_COST),
        (int32_t)((end - first + UNITS_A_TASK - 1) / UNITS_A_TASK), rasterise_units, stream);
    stream->part.end = atomic_load(&stream->first_left_out);
}

static void make_instance(MaskStream *stream, const MaskUnit *unit, const MaskPiece *piece)
{
    const FrameRecord *record = stream->record;
    const RenderObject *object = &record->objects.items[unit->object];
    size_t index = unit->end_piece;
    stream->pieces.items[index] = *piece;
    stream->quads.items[index] = record->quads.items[unit->quad];
    stream->has_triangles |= object->kind == OBJECT_TRIANGLES;
    stream->has_minifications |= object->is_minified;
    if (object->kind == OBJECT_TRIANGLES)
        stream->triangles.items[index] = *object_triangle(record, object, unit->quad);
    stream->has_inputs |= object->has_inputs;
    if (object->has_inputs)
        stream->inputs.items[index] = *object_inputs(record, object, unit->quad);
    if (object->is_minified)
        stream->minifications.items[index] =
            record->minifications
                .items[object->first_minification + unit->quad - object->first_quad];
}

/* A counting sort by unit. The pieces of one unit do not overlap, so their order does not matter.
 */
static void sort_pieces(MaskStream *stream, size_t loose_count)
{
    MaskUnit *units = stream->units.items;
    const LoosePiece *loose = stream->loose.items;
    for (size_t i = stream->part.first; i < stream->part.end; i++)
        units[i].end_piece = 0;
    for (size_t i = 0; i < loose_count; i++)
        units[loose[i].unit].end_piece += loose[i].unit < stream->part.end;
    uint32_t total = 0;
    for (size_t i = stream->part.first; i < stream->part.end; i++) {
        uint32_t count = units[i].end_piece;
        units[i].end_piece = total;
        total += count;
    }
    for (size_t i = 0; i < loose_count; i++) {
        if (loose[i].unit < stream->part.end) {
            make_instance(stream, &units[loose[i].unit], &loose[i].piece);
            units[loose[i].unit].end_piece++;
        }
    }
    stream->pieces.count = total;
}

void dip_mask_stream_advance(MaskStream *stream)
{
    stream->part.first = stream->part.end;
    stream->has_triangles = stream->has_minifications = stream->has_inputs = false;
    for (size_t i = 0; i < stream->record->mask_data.held.count; i++)
        stream->placed.items[i] = SOLID_PIECE;
    atomic_store(&stream->claimed_levels, 0);
    atomic_store(&stream->claimed_pieces, 0);
    atomic_store(&stream->first_left_out, stream->units.count);
    fill_part(stream);

    size_t levels = atomic_load(&stream->claimed_levels);
    size_t pieces = atomic_load(&stream->claimed_pieces);
    size_t most_pieces = stream->capacity / LEVELS_A_PIECE;
    sort_pieces(stream, pieces < most_pieces ? pieces : most_pieces);
    stream->level_count = levels < stream->capacity ? levels : stream->capacity;
    size_t used = levels > pieces * LEVELS_A_PIECE ? levels : pieces * LEVELS_A_PIECE;
    stream->frame_demand += stream->part.end < stream->units.count ? 2 * used : used;
}
