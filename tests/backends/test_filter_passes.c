/* Filter passes give what filter.h defines: on GL, and with every set of kernels. */
#include "backends/filter_reference.h"
#include "backends/staging.h"
#include "bitmap/kernels/kernels.h"

#include <math.h>

enum {
    SOURCE = 1,
    OUTPUT,
    UNDRAWN,
    BLEND_MODES = DIP_BLEND_LUMINOSITY - DIP_BLEND_OVERLAY + 1,
    ROUNDS = 4 * BLEND_MODES
};

static const dip_size small = {75, 41};
static const dip_size large = {2300, 130}; /* It has several tiles, and is shared among threads. */

static FilterSource random_source(Staging *staging, Rect output, int32_t x_step, int32_t y_step)
{
    Random *random = &staging->random;
    uint32_t target = one_in(random, 20) ? UNDRAWN : one_in(random, 2) ? SOURCE : MAIN_TARGET;
    Rect rect = staging_random_rect(staging, staging->expected[target].size);
    int32_t spread = one_in(random, 10) ? 200 : 8;
    FilterSource source = {.target = target, .rect = rect, .clamps = one_in(random, 2)};
    source.x = rect.left - output.left * x_step + random_int(random, -spread, spread);
    source.y = rect.top - output.top * y_step + random_int(random, -spread, spread);
    source.is_alpha = one_in(random, 5);
    return source;
}

static void choose_convolution(Random *random, FilterPass *pass)
{
    pass->axes = one_in(random, 2) ? AXIS_X : AXIS_Y;
    pass->radius =
        clamp_int(random_int(random, -2, MOST_CONVOLVED_RADIUS + 1), 0, MOST_CONVOLVED_RADIUS);
    pass->gain = one_in(random, 2) ? GAIN_ONE : random_int(random, GAIN_ONE, 16 * GAIN_ONE);
    pass->weights[0] = FILTER_ONE;
    for (int32_t i = pass->radius; i > 0; i--) {
        pass->weights[i] = (uint16_t)random_int(random, 0, pass->weights[0] / 2 / i);
        pass->weights[0] = (uint16_t)(pass->weights[0] - 2 * pass->weights[i]);
    }
}

static void choose_dilation(Random *random, FilterPass *pass, int32_t most)
{
    pass->radius = min_int(random_int(random, 0, most + most / 4), most);
    pass->solid_reach = random_int(random, -1, pass->radius * pass->radius * 3 / 2);
    for (int32_t i = 0; i < MOST_FILTER_WEIGHTS; i++)
        pass->weights[i] = (uint16_t)clamp_int(random_int(random, -60, 270), 0, FILTER_ONE);
}

static FilterPass random_pass(Staging *staging, FilterKind kind, int32_t round)
{
    dip_size size = staging->expected[OUTPUT].size;
    bool is_large = size_equal(size, large);
    FilterPass pass = {.kind = kind,
                       .rect = is_large ? rect_of_size(size) : staging_random_rect(staging, size),
                       .blend = (dip_blend)(DIP_BLEND_OVERLAY + round % BLEND_MODES)};
    if (kind == FILTER_HALVE)
        pass.axes = (uint32_t)(3 - round % 3);
    else if (kind == FILTER_CONVOLVE)
        choose_convolution(&staging->random, &pass);
    else if (kind == FILTER_DILATE)
        choose_dilation(&staging->random, &pass,
                        is_large     ? 2
                        : round % 16 ? 6
                                     : MOST_DILATED_RADIUS);
    else
        pass.backdrop = random_source(staging, pass.rect, 1, 1);
    uint32_t halved = kind == FILTER_HALVE ? pass.axes : 0;
    pass.source =
        random_source(staging, pass.rect, halved & AXIS_X ? 2 : 1, halved & AXIS_Y ? 2 : 1);
    if (is_large) {
        pass.source.rect = rect_of_size(size);
        pass.source.target = SOURCE;
    }
    return pass;
}

/* A dilation of dense noise would be opaque all over, so it gets a few specks. */
static void draw_source(Staging *staging, uint32_t target, bool is_sparse)
{
    Random *random = &staging->random;
    dip_size size = staging->expected[target].size;
    int32_t x = target == MAIN_TARGET ? 0 : 1;
    staging_stage(staging, target, NULL);
    staging_clear(staging, rect_of_size(size), 0);
    if (!is_sparse)
        staging_copy(staging, (Rect){0, 0, size.width - x, size.height}, NOISE_SLOT, x, 0);
    for (int32_t i = 0; is_sparse && i < min_int(size.width / 5, 100); i++) {
        x = random_int(random, 0, size.width - 2);
        int32_t y = random_int(random, 0, size.height - 1);
        staging_copy(staging, (Rect){x, y, x + 2, y + 1}, NOISE_SLOT, x, y);
    }
}

/* Blending on the CPU may round either way only within a float's error of a tie. */
static void check_blend(const Staging *staging, const FilterPass *pass, const Picture *picture)
{
    double tolerance = staging->backbuffer->backend == DIP_BACKEND_GPU ? 1 : 0.51;
    for (int32_t y = pass->rect.top; y < pass->rect.bottom; y++) {
        for (int32_t x = pass->rect.left; x < pass->rect.right; x++) {
            Pixel found = picture->pixels[y * picture->size.width + x];
            for (int i = 0; i < 4; i++) {
                double level = blended_level(pass, staging->expected, x, y, i);
                if (!(fabs(pixel_channel(found, i) - level) <= tolerance))
                    ck_abort_msg("mode %d at (%d, %d): %08x, but channel %d should be %g",
                                 pass->blend, x, y, found, i, level);
            }
        }
    }
}

/* Returns a hash of the backbuffer, or zero if it is blank. */
static uint64_t check_pass(Staging *staging, FilterKind kind, int32_t round)
{
    FilterPass pass = random_pass(staging, kind, round);
    draw_source(staging, SOURCE, kind == FILTER_DILATE);
    draw_source(staging, MAIN_TARGET, kind == FILTER_DILATE);
    staging_filter(staging, OUTPUT, &pass);
    staging_stage(staging, MAIN_TARGET, NULL);
    staging_copy(staging, pass.rect, OUTPUT, pass.rect.left, pass.rect.top);
    if (kind == FILTER_BLEND) { /* The expected backbuffer goes back to what the pass read. */
        const Picture *noise = &staging->expected[NOISE_SLOT];
        memcpy(staging->expected[MAIN_TARGET].pixels, noise->pixels,
               rect_area(rect_of_size(noise->size)) * sizeof(Pixel));
    }
    Picture picture = staging_render(staging, true);
    if (kind == FILTER_BLEND)
        check_blend(staging, &pass, &picture);
    else if (picture_difference(&picture, &staging->expected[MAIN_TARGET]).pixels > 0)
        ck_abort_msg("kind %d, round %d: the result is not as defined", kind, round);
    uint64_t hash = picture_is_blank(&picture) ? 0 : picture_hash(&picture);
    picture_free(&picture);
    return hash;
}

static uint64_t check_passes(dip_config config, int32_t rounds)
{
    Staging staging;
    staging_open(&staging, config, test_seed(1500));
    for (uint32_t slot = SOURCE; slot <= UNDRAWN; slot++)
        staging_target(&staging, slot, config.window, true);
    uint64_t hash = 0;
    for (FilterKind kind = FILTER_HALVE; kind <= FILTER_BLEND; kind++) {
        int32_t blank = 0;
        for (int32_t round = 0; round < rounds; round++) {
            uint64_t own = check_pass(&staging, kind, round);
            blank += own == 0;
            hash = 31 * hash + own;
        }
        ck_assert_int_le(blank, rounds / 3);
    }
    staging_close(&staging);
    return hash;
}

START_TEST(random_passes_give_what_is_defined_with_the_same_bytes_from_all_kernels)
{
    dip_config config = {.backend = THIS_BACKEND, .window = small, .simd = DIP_SIMD_SCALAR};
    uint64_t hash = check_passes(config, ROUNDS);
    for (int simd = DIP_SIMD_SSE2; THIS_BACKEND == DIP_BACKEND_BITMAP && simd <= DIP_SIMD_WASM;
         simd++) {
        config.simd = (dip_simd)simd;
        if (dip_choose_kernels(config.simd))
            ck_assert_uint_eq(check_passes(config, ROUNDS), hash);
    }
}
END_TEST

START_TEST(large_passes_have_no_seams_between_tiles_or_threads)
{
    check_passes((dip_config){.backend = THIS_BACKEND, .window = large, .threads = 3},
                 THIS_BACKEND == DIP_BACKEND_BITMAP ? 3 : 1);
}
END_TEST

START_TEST(a_pass_reads_what_was_just_drawn_with_multisampling)
{
    check_passes((dip_config){.backend = THIS_BACKEND, .window = small, .msaa = 4}, BLEND_MODES);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, large_passes_have_no_seams_between_tiles_or_threads);
    if (is_rerun_for_races())
        return;
    ADD_ON_BOTH_BACKENDS(tests,
                         random_passes_give_what_is_defined_with_the_same_bytes_from_all_kernels);
    ADD_ON_BOTH_BACKENDS(tests, a_pass_reads_what_was_just_drawn_with_multisampling);
}
