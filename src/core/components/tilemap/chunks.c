/* Finds, adds, frees and walks the chunks of a tile map. */
#include "core/components/tilemap/chunks.h"

#include "core/base/hash.h"

static Chunk **bucket_of(const Chunks *chunks, dip_cell cell)
{
    uint64_t name =
        (uint64_t)(uint32_t)(cell.y >> CHUNK_SHIFT) << 32 | (uint32_t)(cell.x >> CHUNK_SHIFT);
    return &chunks->buckets[(hash_word(0, name) >> 32) * chunks->bucket_count >> 32];
}

static void link_chunk(Chunks *chunks, Chunk *chunk)
{
    Chunk **bucket = bucket_of(chunks, chunk->first);
    chunk->next = *bucket;
    *bucket = chunk;
}

static bool grow(dip_renderer *renderer, Chunks *chunks)
{
    Chunks grown = *chunks;
    grown.bucket_count = 2 * chunks->bucket_count + 4;
    grown.buckets = dip_allocate(renderer, grown.bucket_count, sizeof(Chunk *));
    if (!grown.buckets)
        return false;
    for (size_t i = 0; i < chunks->bucket_count; i++) {
        for (Chunk *chunk = chunks->buckets[i], *next = NULL; chunk; chunk = next) {
            next = chunk->next;
            link_chunk(&grown, chunk);
        }
    }
    dip_free(renderer, chunks->buckets);
    *chunks = grown;
    return true;
}

static void doubt(Chunks *chunks, Chunk *chunk)
{
    if (chunk->next_doubtful)
        return;
    chunk->next_doubtful = chunks->doubtful ? chunks->doubtful : chunk;
    chunks->doubtful = chunk;
}

Chunk *dip_chunks_find(const Chunks *chunks, dip_cell cell)
{
    Chunk *chunk = chunks->count > 0 ? *bucket_of(chunks, cell) : NULL;
    while (chunk && !chunk_holds(chunk, cell))
        chunk = chunk->next;
    return chunk;
}

Chunk *dip_chunks_ensure(dip_renderer *renderer, Chunks *chunks, dip_cell cell)
{
    Chunk *chunk = dip_chunks_find(chunks, cell);
    if (chunk || (chunks->count == chunks->bucket_count && !grow(renderer, chunks)))
        return chunk;
    chunk = dip_allocate(renderer, 1, sizeof *chunk);
    if (!chunk)
        return NULL;
    chunk->first = (dip_cell){cell.x & -CHUNK_SIDE, cell.y & -CHUNK_SIDE};
    link_chunk(chunks, chunk);
    chunks->count++;
    doubt(chunks, chunk);
    return chunk;
}

void dip_chunks_put(Chunks *chunks, Chunk *chunk, dip_cell cell, uint32_t tile)
{
    uint32_t *place = chunk_tile(chunk, cell);
    chunk->tile_count += (tile != 0) - (*place != 0);
    *place = tile;
    /* The tile's flags are multiples of 256, so they do no harm. */
    tile_filter_add(&chunk->numbers, tile);
    if (chunk->tile_count == 0)
        doubt(chunks, chunk);
}

void dip_chunks_tidy(const dip_renderer *renderer, Chunks *chunks)
{
    while (chunks->doubtful) {
        Chunk *chunk = chunks->doubtful;
        chunks->doubtful = chunk->next_doubtful == chunk ? NULL : chunk->next_doubtful;
        chunk->next_doubtful = NULL;
        if (chunk->tile_count > 0)
            continue;
        Chunk **link = bucket_of(chunks, chunk->first);
        while (*link != chunk)
            link = &(*link)->next;
        *link = chunk->next;
        chunks->count--;
        dip_free(renderer, chunk);
    }
}

static bool offer(Chunk *chunk, Rect cells, ChunkVisitor visit, void *context)
{
    cells = rect_intersect(cells, chunk_cells(chunk));
    return rect_is_empty(cells) || visit(context, chunk, cells);
}

static bool walk_all(const Chunks *chunks, Rect cells, ChunkVisitor visit, void *context)
{
    for (size_t i = 0; i < chunks->bucket_count; i++) {
        for (Chunk *chunk = chunks->buckets[i]; chunk; chunk = chunk->next) {
            if (!offer(chunk, cells, visit, context))
                return false;
        }
    }
    return true;
}

bool dip_chunks_walk(const Chunks *chunks, Rect cells, ChunkVisitor visit, void *context)
{
    if (rect_is_empty(cells))
        return true;
    Rect names = {cells.left >> CHUNK_SHIFT, cells.top >> CHUNK_SHIFT,
                  ((cells.right - 1) >> CHUNK_SHIFT) + 1, ((cells.bottom - 1) >> CHUNK_SHIFT) + 1};
    if (rect_area(names) > chunks->bucket_count)
        return walk_all(chunks, cells, visit, context);
    for (int32_t row = names.top; row < names.bottom; row++) {
        for (int32_t column = names.left; column < names.right; column++) {
            Chunk *chunk =
                dip_chunks_find(chunks, (dip_cell){column * CHUNK_SIDE, row * CHUNK_SIDE});
            if (chunk && !offer(chunk, cells, visit, context))
                return false;
        }
    }
    return true;
}

void dip_chunks_free(const dip_renderer *renderer, Chunks *chunks)
{
    for (size_t i = 0; i < chunks->bucket_count; i++) {
        for (Chunk *chunk = chunks->buckets[i], *next = NULL; chunk; chunk = next) {
            next = chunk->next;
            dip_free(renderer, chunk);
        }
    }
    dip_free(renderer, chunks->buckets);
}
