/* Stores the cells of a tile map in square chunks that are found by hashing. Only chunks that hold
 * a tile exist, so a map can be huge and sparse, and grow in any direction. */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_CHUNKS_H
#define DIP_CORE_COMPONENTS_TILEMAP_CHUNKS_H

#include "core/base/geometry.h"
#include "core/base/memory.h"

enum {
    CHUNK_SHIFT = 5,
    CHUNK_SIDE = 1 << CHUNK_SHIFT
};

/* A set of tile numbers, in which numbers that are 256 apart cannot be told from each other. */
typedef struct TileFilter {
    uint64_t bits[4];
} TileFilter;

typedef struct Chunk {
    struct Chunk *next;          /* The next chunk in the same bucket. */
    struct Chunk *next_doubtful; /* The next that may be empty. The last points at itself. */
    dip_cell first;
    int32_t tile_count;
    TileFilter numbers; /* Every tile number that the chunk has ever held. */
    uint32_t tiles[CHUNK_SIDE * CHUNK_SIDE];
} Chunk;

/* A hash table of chunks. It is empty when zeroed. */
typedef struct Chunks {
    Chunk **buckets;
    size_t bucket_count, count;
    Chunk *doubtful; /* The list of chunks that may be empty. */
} Chunks;

/* Returns false to end the walk. `cells` is the part of the chunk that was asked for. */
typedef bool (*ChunkVisitor)(void *context, Chunk *chunk, Rect cells);

/* Both return the chunk that holds a cell. If there is none, dip_chunks_find() returns NULL, and
 * dip_chunks_ensure() adds one, or returns NULL if it cannot. */
Chunk *dip_chunks_find(const Chunks *chunks, dip_cell cell);
Chunk *dip_chunks_ensure(dip_renderer *renderer, Chunks *chunks, dip_cell cell);

void dip_chunks_put(Chunks *chunks, Chunk *chunk, dip_cell cell, uint32_t tile);

/* Ends an edit: frees the chunks that it has left empty. */
void dip_chunks_tidy(const dip_renderer *renderer, Chunks *chunks);

/* Visits the chunks that have any of the cells, in no set order. Returns false if the visitor ended
 * the walk. */
bool dip_chunks_walk(const Chunks *chunks, Rect cells, ChunkVisitor visit, void *context);

void dip_chunks_free(const dip_renderer *renderer, Chunks *chunks);

static inline void tile_filter_add(TileFilter *filter, uint32_t number)
{
    filter->bits[number / 64 % COUNT_OF(filter->bits)] |= UINT64_C(1) << number % 64;
}

static inline bool tile_filters_meet(const TileFilter *a, const TileFilter *b)
{
    uint64_t common = 0;
    for (size_t i = 0; i < COUNT_OF(a->bits); i++)
        common |= a->bits[i] & b->bits[i];
    return common != 0;
}

static inline Rect chunk_cells(const Chunk *chunk)
{
    return rect_translate((Rect){0, 0, CHUNK_SIDE, CHUNK_SIDE}, chunk->first.x, chunk->first.y);
}

static inline uint32_t *chunk_tile(Chunk *chunk, dip_cell cell)
{
    return &chunk->tiles[(cell.y - chunk->first.y) * CHUNK_SIDE + cell.x - chunk->first.x];
}

static inline bool chunk_holds(const Chunk *chunk, dip_cell cell)
{
    return chunk && (cell.x & -CHUNK_SIDE) == chunk->first.x &&
           (cell.y & -CHUNK_SIDE) == chunk->first.y;
}

#endif
