/* Works out a mask's tiles from those of its coverages and clips, and lists them as runs. */
#include "core/vector/rasteriser.h"

#include "core/base/cpu.h"

#include <string.h>

Rasteriser *dip_rasteriser_create(dip_renderer *renderer)
{
    return dip_allocate(renderer, 1, sizeof(Rasteriser));
}

static const CoverageKernels *choose_kernels(dip_simd simd)
{
    switch (dip_resolve_simd(simd)) {
#ifdef DIP_HAS_X86_KERNELS
    case DIP_SIMD_AVX512:
        return dip_avx512_coverage_kernels();
    case DIP_SIMD_AVX2:
        return dip_avx2_coverage_kernels();
    case DIP_SIMD_SSE2:
        return dip_sse2_coverage_kernels();
#elif defined(DIP_HAS_NEON_KERNELS)
    case DIP_SIMD_NEON:
        return dip_neon_coverage_kernels();
#elif defined(DIP_HAS_WASM_KERNELS)
    case DIP_SIMD_WASM:
        return dip_wasm_coverage_kernels();
#endif
    default:
        return dip_scalar_coverage_kernels();
    }
}

void dip_rasteriser_use(Rasteriser *rasteriser, dip_simd simd)
{
    if (!rasteriser->kernels || rasteriser->simd != simd)
        rasteriser->kernels = choose_kernels(simd);
    rasteriser->simd = simd;
}

static void cover(Rasteriser *rasteriser, const MaskData *data, const Coverage *coverage,
                  Rect block, Tiles *tiles)
{
    uint32_t all = tile_bits(0, count_of_size(block.right - block.left, TILE_WIDTH));
    for (int32_t strip = 0; strip < STRIPS; strip++) {
        bool is_inside = block.top + strip * STRIP_HEIGHT < block.bottom;
        tiles->mixed[strip] = 0;
        tiles->solid[strip] = coverage->kind == COVERAGE_ALL && is_inside ? all : 0;
    }
    if (coverage->kind == COVERAGE_BOX)
        dip_cover_box(rasteriser, &coverage->box, block, tiles);
    else if (coverage->kind == COVERAGE_EDGES)
        dip_cover_edges(rasteriser, data, coverage, block, tiles);
    else if (coverage->kind == COVERAGE_BAKED)
        dip_cover_baked(coverage, block, tiles);
}

/* Gives levels to those of the `wanted` tiles of a strip that are not mixed. */
static void spell_out(Tiles *tiles, int32_t strip, uint32_t wanted)
{
    for (wanted &= ~tiles->mixed[strip]; wanted; wanted &= wanted - 1) {
        int tile = lowest_bit(wanted);
        int level = tiles->solid[strip] >> tile & 1 ? 255 : 0;
        for (int32_t row = 0; row < STRIP_HEIGHT; row++)
            memset(&tiles->levels[strip * STRIP_HEIGHT + row][tile * TILE_WIDTH], level,
                   TILE_WIDTH);
    }
}

/* Finds the mixed tiles of a strip that have turned out empty or solid. */
static void settle(Tiles *tiles, int32_t strip, int32_t rows)
{
    for (uint32_t left = tiles->mixed[strip]; left; left &= left - 1) {
        int tile = lowest_bit(left);
        uint64_t any = 0;
        uint64_t every = UINT64_MAX;
        for (int32_t row = 0; row < rows; row++) {
            uint64_t halves[2];
            memcpy(halves, &tiles->levels[strip * STRIP_HEIGHT + row][tile * TILE_WIDTH],
                   TILE_WIDTH);
            any |= halves[0] | halves[1];
            every &= halves[0] & halves[1];
        }
        tiles->mixed[strip] &= ~((uint32_t)(any == 0 || every == UINT64_MAX) << tile);
        tiles->solid[strip] |= (uint32_t)(every == UINT64_MAX) << tile;
    }
}

/* The formula, for tiles that are empty or solid in both operands. */
static uint32_t combine_solid(MaskFormula formula, uint32_t p, uint32_t q)
{
    const uint32_t results[] = {
        [MASK_FIRST] = p,        [MASK_INTERSECT] = p & q, [MASK_SUBTRACT] = p & ~q,
        [MASK_EXCLUDE] = p & ~q, [MASK_UNITE] = p | q,     [MASK_BEHIND] = p & ~q};
    uint32_t result = results[formula.op];
    if (formula.beneath == BENEATH_NONE)
        return result;
    uint32_t area = formula.beneath == BENEATH_FIRST ? p : q;
    return formula.taken == 255 || formula.alpha == 255 ? area & ~result : area;
}

static void combine(const Rasteriser *rasteriser, Tiles *first, Tiles *second, MaskFormula formula,
                    dip_size size)
{
    for (int32_t strip = 0; strip * STRIP_HEIGHT < size.height; strip++) {
        uint32_t mixed = first->mixed[strip] | second->mixed[strip];
        if (formula.op != MASK_UNITE && formula.beneath != BENEATH_SECOND)
            mixed &= first->mixed[strip] | first->solid[strip];
        if (formula.op == MASK_INTERSECT && formula.beneath == BENEATH_NONE)
            mixed &= second->mixed[strip] | second->solid[strip];
        uint32_t unchanged = 0;
        if (formula.op == MASK_BEHIND) {
            unchanged = mixed & ~(second->mixed[strip] | second->solid[strip]);
            mixed &= second->mixed[strip];
        }
        spell_out(first, strip, mixed);
        spell_out(second, strip, mixed);
        first->solid[strip] =
            combine_solid(formula, first->solid[strip], second->solid[strip]) & ~mixed;
        first->mixed[strip] = mixed;
        int32_t top = strip * STRIP_HEIGHT;
        while (mixed) {
            TileRun run = take_tile_run(&mixed);
            rasteriser->kernels->combine(&first->levels[top][run.left],
                                         &second->levels[top][run.left], formula,
                                         run.right - run.left, strip_rows(size, strip));
        }
        settle(first, strip, strip_rows(size, strip));
        first->mixed[strip] |= unchanged;
    }
}

/* A blurred box skips what it lies behind, so the mask's second tiles must be ready. */
static void cover_blurred(Rasteriser *rasteriser, const MaskData *data, const Mask *mask,
                          Rect block, Tiles *tiles)
{
    dip_size size = rect_size(block);
    uint32_t hidden[STRIPS] = {0};
    bool is_behind = mask->formula.op == MASK_BEHIND;
    for (int32_t strip = 0; is_behind && strip * STRIP_HEIGHT < size.height; strip++) {
        /* All the tiles of a baked mask start out mixed. */
        if (data->operands.items[mask->second - 1].first.kind == COVERAGE_BAKED)
            settle(&rasteriser->second, strip, strip_rows(size, strip));
        hidden[strip] = rasteriser->second.solid[strip];
    }
    dip_cover_blurred(rasteriser, &data->blurred.items[mask->first.blurred], block, hidden, tiles);
}

/* Works out a mask without its clip. */
static void cover_mask(Rasteriser *rasteriser, const MaskData *data, const Mask *mask, Rect block,
                       Tiles *tiles)
{
    static const Coverage nothing = {.kind = COVERAGE_NONE};
    Tiles *second = &rasteriser->second;
    bool has_formula = mask->second || mask->formula.is_crisp;
    cover(rasteriser, data, &mask->first, block, tiles);
    if (has_formula)
        cover(rasteriser, data,
              mask->second ? &data->operands.items[mask->second - 1].first : &nothing, block,
              second);
    if (mask->first.kind == COVERAGE_BLURRED)
        cover_blurred(rasteriser, data, mask, block, tiles);
    if (has_formula)
        combine(rasteriser, tiles, second, mask->formula, rect_size(block));
}

static bool has_any(const Tiles *tiles)
{
    uint32_t any = 0;
    for (int32_t strip = 0; strip < STRIPS; strip++)
        any |= tiles->mixed[strip] | tiles->solid[strip];
    return any != 0;
}

/* Strips that have the same tiles share their runs. */
static size_t list_runs(const Tiles *tiles, Rect block, MaskRun *runs)
{
    MaskRun *run = runs;
    for (int32_t first = 0, end = 1; first < STRIPS; first = end++) {
        while (end < STRIPS && tiles->mixed[end] == tiles->mixed[first] &&
               tiles->solid[end] == tiles->solid[first])
            end++;
        int32_t top = first * STRIP_HEIGHT;
        int32_t bottom = min_int(block.top + end * STRIP_HEIGHT, block.bottom);
        uint32_t mixed = tiles->mixed[first];
        uint32_t solid = tiles->solid[first];
        while (mixed | solid) {
            bool is_mixed = mixed != 0;
            TileRun span = take_tile_run(is_mixed ? &mixed : &solid);
            Rect rect = {block.left + span.left, block.top + top,
                         min_int(block.left + span.right, block.right), bottom};
            *run++ =
                (MaskRun){rect, is_mixed ? &tiles->levels[top][span.left] : NULL, LEVEL_STRIDE};
        }
    }
    return (size_t)(run - runs);
}

size_t dip_mask_runs(Rasteriser *rasteriser, const MaskData *data, const Mask *mask, Rect block,
                     const MaskRun **runs)
{
    *runs = rasteriser->runs;
    if (mask->first.kind == COVERAGE_BAKED && !mask->clip && !mask->second)
        return dip_baked_runs(&mask->first, block, rasteriser->runs);
    size_t count = 0;
    if (mask->first.kind == COVERAGE_BOX && !mask->clip && !mask->second &&
        dip_list_box_runs(rasteriser, &mask->first.box, block, &count))
        return count;
    Tiles *result = &rasteriser->result;
    cover_mask(rasteriser, data, mask, block, result);
    while (mask->clip && has_any(result)) {
        mask = &data->operands.items[mask->clip - 1];
        cover_mask(rasteriser, data, mask, block, &rasteriser->clip);
        combine(rasteriser, result, &rasteriser->clip, (MaskFormula){.op = MASK_INTERSECT},
                rect_size(block));
    }
    return list_runs(result, block, rasteriser->runs);
}
