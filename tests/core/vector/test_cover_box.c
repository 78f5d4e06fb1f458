/* The closed form of circles and round corners, against their true areas. */
#include "core/base/renderer.h"
#include "core/vector/mask.h"
#include "support/random.h"
#include "support/rig.h"

#include <stdio.h>

enum {
    SIDE = 24,
    SLICES = 256
};

/* The tolerances are in levels of 255. */
static const struct {
    double radius, worst;
} radii[] = {{SMALLEST_RADIUS, 9}, {3, 6},   {4, 4.5},           {8, 2.5},
             {32, 1.25},           {300, 1}, {LARGEST_RADIUS, 1}};

/* Adds up thin slices of the pixel. */
static double true_level(Box box, double radius, int32_t x, int32_t y)
{
    double area = 0;
    for (int i = 0; i < SLICES; i++) {
        double middle = y + (i + 0.5) / SLICES;
        double depth = fmax(radius - fmin(middle - box.top, box.bottom - middle), 0);
        double inset = depth < radius ? radius - sqrt(radius * radius - depth * depth) : INFINITY;
        area += fmax(fmin(box.right - inset, x + 1) - fmax(box.left + inset, x), 0);
    }
    return 255 * area / SLICES;
}

static double worst_error(Rasteriser *rasteriser, Box box, double radius)
{
    const Rect block = {0, 0, SIDE, SIDE};
    const Mask mask = {
        .first = dip_box_coverage(box, (double[]){radius, radius, radius, radius}, block)};
    uint8_t levels[SIDE][SIDE] = {{0}};
    const MaskRun *run = NULL;
    for (size_t left = dip_mask_runs(rasteriser, &(MaskData){0}, &mask, block, &run); left > 0;
         left--, run++) {
        for (int32_t y = run->rect.top; y < run->rect.bottom; y++) {
            for (int32_t x = run->rect.left; x < run->rect.right; x++)
                levels[y][x] =
                    run->levels
                        ? run->levels[(y - run->rect.top) * run->stride + x - run->rect.left]
                        : 255;
        }
    }
    double worst = 0;
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++)
            worst = fmax(worst, fabs(levels[y][x] - true_level(box, radius, x, y)));
    }
    return worst;
}

START_TEST(a_round_corner_covers_each_pixel_by_nearly_its_true_area)
{
    Random random = {test_seed(1500)};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    Rasteriser *rasteriser = dip_rasteriser_create(renderer);
    dip_rasteriser_use(rasteriser, renderer->simd);
    double radius = radii[_i].radius;
    double worst = 0;
    for (int round = 0; round < 60; round++) {
        double angle = random_real(&random, 0, 7);
        double x = round_to_fixed(random_real(&random, 10, 14) - radius * cos(angle));
        double y = round_to_fixed(random_real(&random, 10, 14) - radius * sin(angle));
        Box box = {x - radius, y - radius, x + radius, y + radius};
        box.right += round % 2 ? round_to_fixed(random_real(&random, 0, 3)) : 0;
        box.bottom += round % 4 == 1 ? round_to_fixed(random_real(&random, 0, 3)) : 0;
        worst = fmax(worst, worst_error(rasteriser, box, radius));
    }
    printf("radius %g: worst %.1f\n", radius, worst);
    fflush(stdout);
    ck_assert_double_le(worst, radii[_i].worst);
    dip_free(renderer, rasteriser);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_round_corner_covers_each_pixel_by_nearly_its_true_area, radii);
}
