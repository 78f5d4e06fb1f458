/* Finds the blocks of a stencil that are wanted, makes the missing ones, and writes their quads. */
#include "core/record/raster.h"

#include "core/base/hash.h"

#define SUBPIXELS 256.0

typedef struct PathJob {
    Writer *writer;
    Rasteriser *rasteriser;
    RasterCache *cache;
    const PathSource *path;
    BatchState batch_state;
    Rect clip;
    Pixel tint;
    dip_point position; /* The stencil's, rounded. */
    bool traced;
} PathJob;

static bool trace(PathJob *job)
{
    dip_renderer *renderer = job->writer->renderer;
    Rasteriser *rasteriser = job->rasteriser;
    if (!rasteriser->coverages)
        rasteriser->coverages = dip_allocate(renderer, 2, sizeof *rasteriser->coverages);
    if (!rasteriser->coverages)
        return false;
    Tracing *tracing = &rasteriser->tracing;
    dip_contours_start(&tracing->first, renderer, job->path->matrix);
    dip_contours_start(&tracing->second, renderer, job->path->matrix);
    tracing->paint = (Paint){.fill = PIXEL_WHITE};
    job->path->trace(job->path->source, tracing);
    job->traced = !tracing->first.failed && !tracing->second.failed;
    return job->traced;
}

/* `offset` is where the stencil's origin lies in the block. Gives the value of its cache entry. */
static bool make_block(const PathJob *job, dip_size size, dip_point offset, uint64_t *entry)
{
    const Tracing *tracing = &job->rasteriser->tracing;
    Matrix matrix = job->path->matrix;
    RasterBlock block = {.renderer = job->writer->renderer,
                         .cache = job->cache,
                         .size = size,
                         .first = &job->rasteriser->coverages[0],
                         .second = &job->rasteriser->coverages[1],
                         .paint = tracing->paint,
                         .first_piece = job->cache->pieces.count};
    const GradientRamp *ramp = block.paint.ramp;
    if (ramp) {
        block.to_ramp = matrix_multiply(ramp->matrix, matrix_invert(matrix));
        dip_point origin = matrix_apply(block.to_ramp, offset);
        block.ramp_offset = (dip_point){ramp->offset.x - origin.x, ramp->offset.y - origin.y};
    }
    dip_coverage_add(block.first, size, &tracing->first, matrix, offset);
    dip_coverage_add(block.second, size, &tracing->second, matrix, offset);
    if (!dip_block_resolve(&block)) {
        memset(block.first, 0, 2 * sizeof *block.first);
        return false;
    }
    *entry = (uint64_t)block.first_piece << 32 | (job->cache->pieces.count - block.first_piece);
    return true;
}

static bool open_page(PathJob *job, const RasterPiece *piece)
{
    Writer *writer = job->writer;
    const Texture *texture = job->batch_state.texture;
    if (!piece->color) {
        texture = &job->cache->pages.items[piece->page]->texture;
    } else if (!texture) {
        const RasterPage *page = dip_raster_cache_last_page(writer->renderer, job->cache);
        if (!page)
            return false;
        texture = &page->texture;
    }
    job->batch_state.texture = texture;
    return dip_writer_open(writer, &job->batch_state, 1);
}

static bool write_pieces(PathJob *job, uint64_t entry, int32_t x, int32_t y)
{
    Writer *writer = job->writer;
    for (uint32_t i = 0; i < (uint32_t)entry; i++) {
        const RasterPiece *piece = &job->cache->pieces.items[(entry >> 32) + i];
        Rect whole = rect_translate(piece_rect(piece), x, y);
        Rect bounds = rect_intersect(whole, job->clip);
        if (rect_is_empty(bounds))
            continue;
        if (!open_page(job, piece))
            return false;
        if (piece->color)
            *writer_next_quad(writer) = dip_solid_quad(bounds, tint_pixel(piece->color, job->tint));
        else
            quad_set_copy(writer_next_quad(writer), bounds,
                          piece->page_x + bounds.left - whole.left,
                          piece->page_y + bounds.top - whole.top, job->tint);
        writer_keep_quad(writer);
    }
    return true;
}

static bool write_block(PathJob *job, Rect block)
{
    const Region *region = job->writer->region;
    if (region && !region_touches(region, rect_intersect(block, job->clip)))
        return true;
    dip_size size = rect_size(block);
    dip_point offset = {job->position.x - block.left, job->position.y - block.top};
    uint64_t key = hash_bytes(job->path->key, &offset, sizeof offset);
    key = hash_word(key, (uint64_t)size.width << 32 | (uint64_t)size.height);
    uint64_t entry = 0;
    if (!table_get(&job->cache->entries, key, &entry) &&
        !((job->traced || trace(job)) && make_block(job, size, offset, &entry) &&
          dip_table_put(job->writer->renderer, &job->cache->entries, key, entry)))
        return false;
    return write_pieces(job, entry, block.left, block.top);
}

/* The start of the block that holds `pixel`, for blocks that begin at `edge`, a whole number. Its
 * remainder is taken first: a difference from a distant edge is rounded, and would move the blocks
 * with the pixel. */
static int32_t block_start(double edge, int32_t pixel)
{
    int32_t phase = (int32_t)(edge > -DIP_MAX_SIZE ? edge : fmod(edge, BLOCK_SIZE));
    return pixel - (pixel - phase) % BLOCK_SIZE;
}

static double round_to_subpixel(double value)
{
    return floor(value * SUBPIXELS + 0.5) / SUBPIXELS;
}

void dip_raster_write(Writer *writer, const BatchState *batch_state, const PathSource *path,
                      Rect clip, Pixel tint)
{
    dip_point position = {round_to_subpixel(path->position.x), round_to_subpixel(path->position.y)};
    Box box = box_translate(matrix_apply_box(path->matrix, path->box), position.x, position.y);
    Box reach = {floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    Rect wanted = box_pixels(reach, clip);
    if (rect_is_empty(wanted) || writer->failed ||
        !(fabs(matrix_determinant(path->matrix)) > 1e-100))
        return;

    Rasteriser *rasteriser = writer->renderer->rasteriser;
    PathJob job = {writer, rasteriser,   &rasteriser->caches[path->cache],
                   path,   *batch_state, clip,
                   tint,   position,     false};
    job.batch_state.texture = NULL;
    int32_t left = block_start(reach.left, wanted.left);
    for (int32_t y = block_start(reach.top, wanted.top); y < wanted.bottom; y += BLOCK_SIZE) {
        for (int32_t x = left; x < wanted.right && !writer->failed; x += BLOCK_SIZE) {
            Rect block = {x, y, (int32_t)min_real(x + BLOCK_SIZE, reach.right),
                          (int32_t)min_real(y + BLOCK_SIZE, reach.bottom)};
            writer->failed = !write_block(&job, block);
        }
    }
}

bool dip_raster_publish(dip_renderer *renderer, FrameRecord *record, bool kept)
{
    Rasteriser *rasteriser = renderer->rasteriser;
    for (int kind = 0; kind < CACHE_KINDS; kind++)
        dip_raster_cache_publish(renderer, &rasteriser->caches[kind]);
    for (size_t i = 0; i < record->objects.count; i++) {
        TextureState *state = &record->objects.items[i].texture;
        if (!state->is_raster)
            continue;
        RasterPage *page = renderer->resources->raster_pages.items[state->slot];
        *state = page->texture.state;
        Pixmap *snapshot = kept ? dip_raster_page_snapshot(renderer, page) : state->pixmap;
        if (!snapshot)
            return false;
        dip_pixmap_retain(snapshot);
        dip_pixmap_release(renderer, state->pixmap);
        state->pixmap = snapshot;
    }
    return true;
}

void dip_raster_trim(Rasteriser *rasteriser)
{
    for (int kind = 0; kind < CACHE_KINDS; kind++)
        dip_raster_cache_trim(&rasteriser->caches[kind]);
}

bool dip_rasteriser_create(dip_renderer *renderer)
{
    renderer->rasteriser = dip_allocate(renderer, 1, sizeof *renderer->rasteriser);
    return renderer->rasteriser != NULL;
}

void dip_rasteriser_destroy(dip_renderer *renderer)
{
    Rasteriser *rasteriser = renderer->rasteriser;
    if (!rasteriser)
        return;
    for (int kind = 0; kind < CACHE_KINDS; kind++)
        dip_raster_cache_free(renderer, &rasteriser->caches[kind]);
    dip_contours_free(renderer, &rasteriser->tracing.first);
    dip_contours_free(renderer, &rasteriser->tracing.second);
    dip_free(renderer, rasteriser->coverages);
    dip_free(renderer, rasteriser);
}
