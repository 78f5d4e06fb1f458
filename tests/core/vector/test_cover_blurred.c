/* A blurred box gives a pixel one level, whatever the block and the instruction set. */
#include "core/base/renderer.h"
#include "core/vector/mask.h"
#include "support/random.h"
#include "support/rig.h"

#include <string.h>

enum {
    WIDTH = 200,
    HEIGHT = 120,
    ROUNDS = 150
};

typedef struct Levels {
    uint8_t rows[HEIGHT][WIDTH];
    uint64_t worked_out; /* How many pixels were not given as solid or empty. */
} Levels;

static const Rect viewport = {0, 0, WIDTH, HEIGHT};

static void copy_run(const MaskRun *run, Levels *levels)
{
    size_t width = (size_t)(run->rect.right - run->rect.left);
    for (int32_t y = run->rect.top; y < run->rect.bottom; y++) {
        if (run->levels)
            memcpy(&levels->rows[y][run->rect.left],
                   run->levels + (y - run->rect.top) * run->stride, width);
        else
            memset(&levels->rows[y][run->rect.left], 255, width);
    }
    levels->worked_out += run->levels ? rect_area(run->rect) : 0;
}

/* `hole` may be NULL. */
static void cover(Rasteriser *rasteriser, BlurredBox box, Mask *hole, dip_size block,
                  Levels *levels)
{
    MaskData data = {.operands.items = hole, .blurred.items = &box};
    Mask mask = {.first.kind = COVERAGE_BLURRED,
                 .second = hole != NULL,
                 .formula.op = hole ? MASK_BEHIND : MASK_FIRST};
    memset(levels, 0, sizeof *levels);
    for (int32_t y = 0; y < HEIGHT; y += block.height) {
        for (int32_t x = 0; x < WIDTH; x += block.width) {
            Rect rect = rect_intersect((Rect){x, y, x + block.width, y + block.height}, viewport);
            const MaskRun *runs = NULL;
            size_t count = dip_mask_runs(rasteriser, &data, &mask, rect, &runs);
            for (size_t i = 0; i < count; i++)
                copy_run(&runs[i], levels);
        }
    }
}

/* Its top left corner passes through the viewport, and may be far larger than that. */
static BlurSource any_source(Random *random)
{
    double half = exp(random_real(random, 1, one_in(random, 4) ? 18 : 5.5));
    BlurSource source = {.box = {0, 0, 2 * half, 2 * half * random_real(random, 1, 1.5)}};
    source.sigma = exp(random_real(random, -2, 3));
    for (int i = 0; i < 4; i++)
        source.radii[i] = half * clamp_real(random_real(random, -0.2, 1.3), 0, 1);
    double angle = one_in(random, 2) ? 0 : random_real(random, 0, 7);
    double squeeze = exp(random_real(random, -3, 1));
    source.matrix = (Matrix){cos(angle), -sin(angle) * squeeze, sin(angle), cos(angle) * squeeze};
    double inset = source.radii[0] * (1 - sqrt(0.5));
    dip_point arc = matrix_apply(source.matrix, (dip_point){inset, inset});
    source.position = (dip_point){WIDTH / 2.0 - arc.x, HEIGHT / 2.0 - arc.y};
    return source;
}

START_TEST(a_level_depends_on_neither_the_block_nor_the_instruction_set)
{
    static const dip_simd sets[] = {DIP_SIMD_SSE2, DIP_SIMD_AVX2, DIP_SIMD_AVX512, DIP_SIMD_NEON};
    static Levels expected;
    static Levels found;
    Random random = {test_seed(1650)};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Rasteriser *rasteriser = dip_rasteriser_create(renderer);
    for (int round = 0; round < ROUNDS; round++) {
        BlurSource source = any_source(&random);
        BlurredBox box;
        Rect bounds;
        ck_assert(dip_blur_box(&source, viewport, &box, &bounds));
        Mask hole = {.first = dip_box_coverage((Box){70.5, 20.25, 150, 90},
                                               (const double[]){9, 0, 20, 4}, viewport)};
        dip_rasteriser_use(rasteriser, DIP_SIMD_SCALAR);
        cover(rasteriser, box, round % 3 ? NULL : &hole, (dip_size){BLOCK_WIDTH, BLOCK_HEIGHT},
              &expected);
        for (size_t i = 0; i < COUNT_OF(sets); i++) {
            dip_size block = {random_int(&random, 5, 70), 0};
            block.height = random_int(&random, 3, BLOCK_HEIGHT);
            dip_rasteriser_use(rasteriser, sets[i]);
            cover(rasteriser, box, round % 3 ? NULL : &hole, block, &found);
            ck_assert_msg(memcmp(found.rows, expected.rows, sizeof found.rows) == 0,
                          "round %d differs with instruction set %d", round, sets[i]);
        }
    }
    dip_free(renderer, rasteriser);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(no_level_is_worked_out_in_a_solid_or_hidden_inside)
{
    static Levels levels;
    const dip_size block = {BLOCK_WIDTH, BLOCK_HEIGHT};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Rasteriser *rasteriser = dip_rasteriser_create(renderer);
    dip_rasteriser_use(rasteriser, renderer->simd);
    /* The viewport lies inside the circle, and within the square of its top left corner. */
    BlurSource source = {
        {0, 0, 2000, 2000}, {1000, 1000, 1000, 1000}, 8, {1, 0, 0, 1}, {-340, -340}};
    BlurredBox box;
    Rect bounds;
    ck_assert(dip_blur_box(&source, viewport, &box, &bounds));
    cover(rasteriser, box, NULL, block, &levels);
    ck_assert_uint_eq(levels.rows[0][0], 255);
    ck_assert_uint_eq(levels.worked_out, 0);

    source.sigma = 300;
    ck_assert(dip_blur_box(&source, viewport, &box, &bounds));
    cover(rasteriser, box, NULL, block, &levels);
    ck_assert_uint_eq(levels.worked_out, rect_area(viewport));
    cover(rasteriser, box, &(Mask){0}, block, &levels);
    ck_assert_uint_eq(levels.rows[0][0], 0);
    ck_assert_uint_eq(levels.worked_out, 0);
    dip_free(renderer, rasteriser);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_level_depends_on_neither_the_block_nor_the_instruction_set);
    tcase_add_test(tests, no_level_is_worked_out_in_a_solid_or_hidden_inside);
}
