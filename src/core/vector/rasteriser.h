/* The inside of the rasteriser, which works out the coverage of one block.
 *
 * A block is cut into strips, and a strip into tiles. A tile is empty, solid or mixed, and only a
 * mixed one has its levels worked out. Work and memory therefore go with a shape's perimeter. */
#ifndef DIP_CORE_VECTOR_RASTERISER_H
#define DIP_CORE_VECTOR_RASTERISER_H

#include "core/base/compiler.h"
#include "core/vector/mask.h"

enum {
    TILE_WIDTH = 16,
    STRIP_HEIGHT = 8,
    STRIPS = BLOCK_HEIGHT / STRIP_HEIGHT,
    /* There is a spare tile before each row of cells and after the last. An edge writes one cell
     * past the pixel that it is in, and what lies to the left of the block is gathered in
     * CARRY_CELL. */
    CELL_STRIDE = BLOCK_WIDTH + TILE_WIDTH,
    FIRST_CELL = TILE_WIDTH,
    CARRY_CELL = -2,
    CELL_COUNT = FIRST_CELL + BLOCK_HEIGHT * CELL_STRIDE,
    EDGES_AT_ONCE = 128,
    LEVEL_STRIDE = BLOCK_WIDTH + MASK_SLACK,
    AREA_SHIFT = 2 * FIXED_SHIFT + 1, /* The fraction bits of an area. */
    FULL_AREA = 1 << AREA_SHIFT
};

typedef struct Tiles {
    uint32_t mixed[STRIPS], solid[STRIPS]; /* A bit for each tile, the leftmost in the lowest. */
    uint8_t levels[BLOCK_HEIGHT][LEVEL_STRIDE];
} Tiles;

/* Edges that are not level, in fixed point from a block's top left. */
typedef struct EdgeList {
    int32_t from_x[EDGES_AT_ONCE], from_y[EDGES_AT_ONCE];
    int32_t to_x[EDGES_AT_ONCE], to_y[EDGES_AT_ONCE];
} EdgeList;

/* Each kernel works on `rows` rows of `width` pixels, and may go on to the end of the last tile.
 * All instruction sets give the same bytes. */
typedef struct CoverageKernels {
    /* Adds the areas of edges to a block's cells, and marks the tiles of those cells. */
    void (*add_edges)(uint32_t *cells, uint8_t *marks, const EdgeList *edges, int32_t count,
                      dip_size block);
    /* Turns cells into levels, by a running sum that starts from `sums` and ends in them. It leaves
     * the cells zero. `width` is whole tiles. */
    void (*sweep)(uint8_t *levels, uint32_t *cells, uint32_t *sums, int32_t width, int32_t rows,
                  bool is_even_odd);
    /* Gives the levels of a box from the pixel (x, y) on. */
    void (*cover_box)(uint8_t *levels, const RoundedBox *box, int32_t x, int32_t y, int32_t width,
                      int32_t rows);
    /* Gives the levels of all mixed tiles. The block starts at (x, y) from the box's anchor. */
    void (*cover_blurred)(Tiles *tiles, const BlurredBox *box, int32_t x, int32_t y);
    /* Replaces the first levels with the formula's result. */
    void (*combine)(uint8_t *first, const uint8_t *second, MaskFormula formula, int32_t width,
                    int32_t rows);
} CoverageKernels;

struct Rasteriser {
    const CoverageKernels *kernels;
    dip_simd simd;
    /* How much the covered area changes from the pixel to the left. They are zero between calls. */
    uint32_t cells[CELL_COUNT];
    int16_t
        overflows[CELL_COUNT]; /* What a cell had no room for. They are zero between calls too. */
    uint8_t marks[CELL_COUNT / TILE_WIDTH]; /* One for each row of each tile. */
    EdgeList edges;
    Tiles result, clip, second;
    MaskRun runs[MOST_BLOCK_RUNS];
};

/* Each fills in the tiles of a block from one kind of coverage. */
void dip_cover_edges(Rasteriser *rasteriser, const MaskData *data, const Coverage *coverage,
                     Rect block, Tiles *tiles);
void dip_cover_box(const Rasteriser *rasteriser, const RoundedBox *box, Rect block, Tiles *tiles);
void dip_cover_baked(const Coverage *coverage, Rect block, Tiles *tiles);
/* It leaves the `hidden` tiles of each strip empty. */
void dip_cover_blurred(const Rasteriser *rasteriser, const BlurredBox *box, Rect block,
                       const uint32_t hidden[STRIPS], Tiles *tiles);

/* Lists the runs of a box with small corners in the rasteriser's `runs`, with no tiles: its two
 * sides, and its top, middle and bottom between them. Returns false for any other box. */
bool dip_list_box_runs(Rasteriser *rasteriser, const RoundedBox *box, Rect block, size_t *count);

/* Lists the parts of a baked mask's runs that lie in a block, and returns how many. */
size_t dip_baked_runs(const Coverage *coverage, Rect block, MaskRun runs[MOST_BLOCK_RUNS]);

const CoverageKernels *dip_scalar_coverage_kernels(void);
const CoverageKernels *dip_sse2_coverage_kernels(void);
const CoverageKernels *dip_avx2_coverage_kernels(void);
const CoverageKernels *dip_avx512_coverage_kernels(void);
const CoverageKernels *dip_neon_coverage_kernels(void);
const CoverageKernels *dip_wasm_coverage_kernels(void);

/* Returns the bits of the tiles from `first` up to `end`. */
static inline uint32_t tile_bits(int32_t first, int32_t end)
{
    return first < end ? (1U << end) - (1U << first) : 0;
}

/* Returns how many tiles or strips of this size it takes to hold so many pixels. */
static inline int32_t count_of_size(int32_t pixels, int32_t size)
{
    return (int32_t)((uint32_t)(pixels + size - 1) / (uint32_t)size);
}

static inline int32_t strip_rows(dip_size block, int32_t strip)
{
    return min_int(block.height - strip * STRIP_HEIGHT, STRIP_HEIGHT);
}

/* A run of neighbouring tiles in a strip, as pixels from the block's left. */
typedef struct TileRun {
    int32_t left, right;
} TileRun;

/* Takes the leftmost run out of a set of tiles, which must not be empty. */
static inline TileRun take_tile_run(uint32_t *tiles)
{
    int first = lowest_bit(*tiles);
    uint32_t carried = *tiles + (1U << first);
    *tiles &= carried;
    return (TileRun){first * TILE_WIDTH, lowest_bit(carried) * TILE_WIDTH};
}

#endif
