/* Places a path on the surface, and decides whether its mask is traced, baked or found. */
#include "core/record/tracing.h"

#include "core/base/hash.h"
#include "core/vector/baked.h"

enum {
    /* A path of up to this many pixels each way is traced whole, so its mask is the same at any
     * whole pixel. A larger one is traced within the viewport. */
    LARGEST_WHOLE = 2048,
    LARGEST_GLYPH_AREA = 160 * 160, /* A larger glyph is treated as any other path. */
    FEWEST_BAKED_POINTS = 48,       /* With fewer, tracing again is as cheap as copying. */
    BITS_A_SIGHTING = 8, /* With fewer, a mover is now and then taken to stand still, and cached. */
    BUDGET_BYTES_A_SIGHTING_WORD = 2048
};

#define NEAR_POSITION 4e6 /* In pixels. Up to here, a position in fixed point fits 31 bits. */

bool dip_tracing_create(dip_renderer *renderer)
{
    renderer->tracing = dip_allocate(renderer, 1, sizeof *renderer->tracing);
    return renderer->tracing != NULL;
}

void dip_tracing_destroy(dip_renderer *renderer)
{
    Tracing *tracing = renderer->tracing;
    if (!tracing)
        return;
    dip_trace_scratch_free(renderer, &tracing->scratch);
    dip_free(renderer, tracing->rasteriser);
    dip_free(renderer, tracing->sightings.filters.items);
    dip_free(renderer, tracing);
}

void dip_tracing_end_frame(dip_renderer *renderer)
{
    Tracing *tracing = renderer->tracing;
    Sightings *sightings = &tracing->sightings;
    if (sightings->has_new) {
        size_t words = sightings->filters.count / 2;
        sightings->current = words - sightings->current;
        memset(sightings->filters.items + sightings->current, 0, words * sizeof(uint64_t));
        sightings->has_new = false;
    }
    tracing->frames_without_baking -= tracing->frames_without_baking > 0;
    if (dip_demand_has_fallen(&tracing->scratch_demand, dip_trace_scratch_bytes(&tracing->scratch)))
        dip_trace_scratch_free(renderer, &tracing->scratch);
}

Rasteriser *dip_tracing_rasteriser(dip_renderer *renderer)
{
    Tracing *tracing = renderer->tracing;
    if (!tracing->rasteriser)
        tracing->rasteriser = dip_rasteriser_create(renderer);
    if (tracing->rasteriser)
        dip_rasteriser_use(tracing->rasteriser, renderer->simd);
    return tracing->rasteriser;
}

uint32_t dip_add_operand(Writer *writer, const Mask *mask)
{
    MaskData *data = &writer->record->mask_data;
    Mask *added = writer->failed ? NULL : ARRAY_PUSH(writer->renderer, data->operands);
    writer->failed = !added;
    if (!added)
        return 0;
    *added = *mask;
    return (uint32_t)data->operands.count;
}

bool dip_sight(Writer *writer, uint64_t key)
{
    dip_renderer *renderer = writer->renderer;
    Sightings *sightings = &renderer->tracing->sightings;
    if (sightings->filters.count == 0) {
        size_t words = (size_t)clamp_real(
            (double)renderer->cache.budget / BUDGET_BYTES_A_SIGHTING_WORD, 256, 8192);
        writer->failed = !ARRAY_EXTEND(renderer, sightings->filters, 2 * words);
    }
    if (writer->failed)
        return false;
    size_t words = sightings->filters.count / 2;
    uint64_t *word = &sightings->filters.items[(key >> 32) * words >> 32];
    uint64_t bits = 0;
    for (int i = 0; i < BITS_A_SIGHTING; i++)
        bits |= UINT64_C(1) << (key >> 6 * i & 63);
    bool was_seen = (word[0] & bits) == bits || (word[words] & bits) == bits;
    word[sightings->current] |= bits;
    sightings->has_new = true;
    return was_seen;
}

/* Gives the record its own reference to a baked mask, unless it has one. `held` must have room. */
static void hold(Writer *writer, BakedMask *baked, Rect window, Mask *mask)
{
    MaskData *data = &writer->record->mask_data;
    if (baked->held_index >= data->held.count || data->held.items[baked->held_index] != baked) {
        dip_cache_retain(&writer->renderer->cache, &baked->entry);
        baked->held_index = (uint32_t)data->held.count;
        data->held.items[data->held.count++] = baked;
    }
    *mask = (Mask){.first = {.kind = COVERAGE_BAKED,
                             .x = (int16_t)window.left,
                             .y = (int16_t)window.top,
                             .baked = baked,
                             .held_index = baked->held_index}};
}

/* Where a path is traced. */
typedef struct Window {
    Rect pixels;
    dip_point offset; /* The path's origin, from the top left of the pixels. */
    bool cuts_path;
    uint64_t key;
    BakedMask *baked; /* What the cache has for it, or NULL. */
} Window;

static void find_by_place(const Cache *cache, const PathSource *path, Window *window)
{
    dip_size size = rect_size(window->pixels);
    window->key = hash_word(hash_bytes(path->key, &window->offset, sizeof window->offset),
                            (uint64_t)size.width << 32 | (uint64_t)size.height);
    window->baked = dip_cache_find(cache, window->key);
}

/* A path that is traced whole is found by the fraction of its position alone, and its baked mask
 * knows where it lies from the whole part. That is all that a cached glyph costs. */
static bool find_by_fraction(const Cache *cache, const PathSource *path, Window *window)
{
    int32_t x = floor_int(path->position.x * FIXED_ONE + 0.5);
    int32_t y = floor_int(path->position.y * FIXED_ONE + 0.5);
    uint32_t fraction =
        (uint32_t)(x & (FIXED_ONE - 1)) << FIXED_SHIFT | (uint32_t)(y & (FIXED_ONE - 1));
    window->key = hash_word(path->key, fraction);
    window->baked = dip_cache_find(cache, window->key);
    if (window->baked)
        window->pixels = rect_translate(window->baked->bounds, x >> FIXED_SHIFT, y >> FIXED_SHIFT);
    return window->baked != NULL;
}

/* Returns false if the path lies outside the viewport, or has no area. */
static bool place_window(const Cache *cache, const PathSource *path, Rect viewport, Window *window)
{
    bool is_near = fabs(path->position.x) < NEAR_POSITION && fabs(path->position.y) < NEAR_POSITION;
    if (is_near && find_by_fraction(cache, path, window))
        return true;
    dip_point position = {round_to_fixed(path->position.x), round_to_fixed(path->position.y)};
    Box box = matrix_apply_box(path->matrix, path->box);
    if (!boxes_touch(box_translate(box, position.x, position.y), box_of_rect(viewport)) ||
        !(fabs(matrix_determinant(path->matrix)) > 1e-100))
        return false;
    window->cuts_path = !(is_near && box.right - box.left <= LARGEST_WHOLE &&
                          box.bottom - box.top <= LARGEST_WHOLE);
    /* The whole part is added last, so that it cannot change how the box is rounded. */
    dip_point whole = {0, 0};
    if (!window->cuts_path)
        whole = (dip_point){floor_int(position.x), floor_int(position.y)};
    box = box_translate(box, position.x - whole.x, position.y - whole.y);
    box = window->cuts_path ? box_clamp(box, viewport) : box;
    window->pixels = rect_translate(
        (Rect){floor_int(box.left), floor_int(box.top), ceil_int(box.right), ceil_int(box.bottom)},
        (int32_t)whole.x, (int32_t)whole.y);
    window->offset = (dip_point){position.x - window->pixels.left, position.y - window->pixels.top};
    if (window->cuts_path)
        find_by_place(cache, path, window);
    return true;
}

/* Replaces a traced mask with a baked one, if it should be cached and there is room. */
static bool try_baking(Writer *writer, const PathSource *path, const Window *window, size_t points,
                       Mask *mask)
{
    dip_renderer *renderer = writer->renderer;
    bool is_urgent = path->is_glyph && rect_area(window->pixels) <= LARGEST_GLYPH_AREA;
    if (writer->purpose != PURPOSE_RENDER || renderer->tracing->frames_without_baking > 0 ||
        !(is_urgent || ((points >= FEWEST_BAKED_POINTS || path->is_glyph) &&
                        dip_sight(writer, hash_word(window->key, path->role)))))
        return false;
    Rasteriser *rasteriser = dip_tracing_rasteriser(renderer);
    writer->failed = !rasteriser;
    BakeRequest request = {&writer->record->mask_data, mask, window->pixels, window->key,
                           is_urgent};
    BakedMask *baked = rasteriser ? dip_bake(renderer, rasteriser, &request) : NULL;
    if (!baked)
        return false;
    if (!window->cuts_path)
        baked->bounds = rect_translate(rect_of_size(rect_size(window->pixels)),
                                       -floor_int(window->offset.x), -floor_int(window->offset.y));
    hold(writer, baked, window->pixels, mask);
    dip_cache_release(renderer, &baked->entry);
    return true;
}

static void trace(Writer *writer, const PathSource *path, const Window *window, Mask *mask)
{
    dip_renderer *renderer = writer->renderer;
    MaskData *data = &writer->record->mask_data;
    const MaskData before = *data;
    Tracer tracer =
        dip_tracer_start(renderer, &renderer->tracing->scratch, data, path->matrix, window->offset,
                         window->pixels, window->cuts_path || path->overhangs);
    Coverage coverages[2];
    path->trace(path->source, &tracer, coverages);
    writer->failed = tracer.failed;
    *mask = (Mask){.first = coverages[0], .formula = path->formula};
    if (path->formula.op != MASK_FIRST)
        mask->second = dip_add_operand(writer, &(Mask){.first = coverages[1]});
    size_t points = data->points.count - before.points.count;
    renderer->visits.edges += points;
    demand_note(&renderer->tracing->scratch_demand, points * SCRATCH_BYTES_AN_EDGE);
    if (!writer->failed && try_baking(writer, path, window, points, mask)) {
        data->points.count = before.points.count;
        data->nodes.count = before.nodes.count;
        data->operands.count = before.operands.count;
    }
}

bool dip_trace_mask(Writer *writer, const PathSource *path, Rect viewport, Rect clip, Mask *mask,
                    Rect *bounds)
{
    /* This comes first, since any allocation may evict what is found. */
    MaskData *data = &writer->record->mask_data;
    writer->failed =
        writer->failed || !ARRAY_RESERVE(writer->renderer, data->held, data->held.count + 1);
    Window window;
    if (writer->failed || !place_window(&writer->renderer->cache, path, viewport, &window))
        return false;
    *bounds = rect_intersect(window.pixels, viewport);
    if (!writer_wants(writer, rect_intersect(*bounds, clip)))
        return false;
    if (writer_finds_damage(writer)) {
        *mask = (Mask){0};
        return true;
    }
    if (window.baked)
        hold(writer, window.baked, window.pixels, mask);
    else
        trace(writer, path, &window, mask);
    return !writer->failed;
}
