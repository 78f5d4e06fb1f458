/* The dirty region, against a model that keeps one flag for each cell. */
#include "core/base/region.h"
#include "present/props.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

/* One cell, a partial last cell, rows that just fill a word or just spill over, and the largest. */
static const dip_size sizes[] = {
    {1, 1},
    {CELL_SIZE, CELL_SIZE},
    {CELL_SIZE + 1, 3 * CELL_SIZE - 1},
    {333, 217},
    {64 * CELL_SIZE, 100},
    {64 * CELL_SIZE + 1, 100},
    {129 * CELL_SIZE - 5, 200},
    {DIP_MAX_SIZE, 70},
    {70, DIP_MAX_SIZE},
};

/* The model is a picture with a pixel for each cell, which is 1 if the cell is dirty. */
typedef struct Pair {
    dip_renderer *renderer;
    Region region;
    Picture model;
} Pair;

static Pair pair_create(dip_size size)
{
    Pair pair = {.renderer = rig_create((dip_renderer_desc){0}),
                 .model = picture_create((dip_size){(size.width + CELL_SIZE - 1) / CELL_SIZE,
                                                    (size.height + CELL_SIZE - 1) / CELL_SIZE})};
    ck_assert(dip_region_init(pair.renderer, &pair.region, size));
    return pair;
}

static void pair_free(Pair *pair)
{
    dip_region_free(pair->renderer, &pair->region);
    dip_renderer_destroy(pair->renderer);
    picture_free(&pair->model);
}

static int32_t cell_count(const Pair *pair)
{
    return pair->model.size.width * pair->model.size.height;
}

static Rect cell_area(const Pair *pair, int32_t cell)
{
    Rect area = rect_translate((Rect){0, 0, CELL_SIZE, CELL_SIZE},
                               cell % pair->model.size.width * CELL_SIZE,
                               cell / pair->model.size.width * CELL_SIZE);
    return rect_intersect(area, rect_of_size(pair->region.size));
}

static bool overlaps(Rect a, Rect b)
{
    return !rect_is_empty(rect_intersect(a, b));
}

static void pair_add(Pair *pair, Rect pixels)
{
    dip_region_add(&pair->region, pixels);
    for (int32_t cell = 0; cell < cell_count(pair); cell++)
        pair->model.pixels[cell] |= overlaps(cell_area(pair, cell), pixels);
}

static void pair_clear(Pair *pair)
{
    dip_region_clear(&pair->region);
    memset(pair->model.pixels, 0, (size_t)cell_count(pair) * sizeof(Pixel));
}

/* Each dirty cell must lie whole in exactly one rectangle, and no rectangle may hold anything else.
 * Returns how many there are. */
static size_t expect_exact_cover(const Pair *pair)
{
    size_t limit = dip_region_rect_limit(&pair->region);
    Rect *rects = calloc(limit, sizeof *rects);
    size_t count = dip_region_rects(&pair->region, rects);
    ck_assert_uint_le(count, limit);
    uint64_t area = 0;
    for (size_t i = 0; i < count; i++) {
        if (rect_is_empty(rects[i]))
            ck_abort_msg("rectangle %zu is empty", i);
        area += rect_area(rects[i]);
    }
    for (int32_t cell = 0; cell < cell_count(pair); cell++) {
        Rect pixels = cell_area(pair, cell);
        uint32_t covers = 0;
        for (size_t i = 0; i < count; i++)
            covers += rect_equal(rect_intersect(pixels, rects[i]), pixels);
        if (covers != pair->model.pixels[cell])
            ck_abort_msg("cell %d is in %u rectangles", cell, covers);
        area -= covers * rect_area(pixels);
    }
    ck_assert_uint_eq(area, 0);
    free(rects);
    return count;
}

static void expect_summary(const Pair *pair, Rect probe)
{
    Rect bounds = {0};
    bool touched = false;
    for (int32_t cell = 0; cell < cell_count(pair); cell++) {
        if (!pair->model.pixels[cell])
            continue;
        bounds = rect_union(bounds, cell_area(pair, cell));
        touched |= overlaps(cell_area(pair, cell), probe);
    }
    ck_assert(rect_equal(pair->region.bounds, bounds));
    ck_assert_int_eq(region_touches(&pair->region, probe), touched);
    ck_assert_uint_eq((size_t)pair->region.cell_count, picture_count(&pair->model, 1));
    ck_assert_int_eq(region_is_full(&pair->region), picture_count(&pair->model, 0) == 0);
}

/* Returns an edge that is often on or beside a cell's edge, and sometimes off the surface. */
static int32_t random_edge(Random *random, int32_t side)
{
    int32_t edge = random_int(random, -CELL_SIZE, side + CELL_SIZE);
    return one_in(random, 2) ? edge : edge / CELL_SIZE * CELL_SIZE + random_int(random, -1, 1);
}

/* The rectangle may be empty, or inside out. */
static Rect random_rect(Random *random, dip_size size)
{
    Rect rect = {random_edge(random, size.width), random_edge(random, size.height), 0, 0};
    bool small = !one_in(random, 4);
    rect.right = small ? rect.left + random_int(random, 0, 70) : random_edge(random, size.width);
    rect.bottom = small ? rect.top + random_int(random, 0, 70) : random_edge(random, size.height);
    return rect;
}

START_TEST(the_rectangles_are_disjoint_and_cover_exactly_the_cells_that_were_touched)
{
    Random random = {test_seed(60 + (uint64_t)_i)};
    Pair pair = pair_create(sizes[_i]);
    ck_assert_uint_eq(expect_exact_cover(&pair), 0);
    for (int32_t round = 0; round < 400; round++) {
        if (one_in(&random, 25))
            pair_clear(&pair);
        else
            pair_add(&pair, random_rect(&random, sizes[_i]));
        expect_exact_cover(&pair);
        expect_summary(&pair, random_rect(&random, sizes[_i]));
    }
    pair_free(&pair);
}
END_TEST

START_TEST(merging_gives_the_union_and_leaves_the_other_alone)
{
    Random random = {test_seed(80 + (uint64_t)_i)};
    Pair pair = pair_create(sizes[_i]);
    Pair other = pair_create(sizes[_i]);
    for (int32_t round = 0; round < 60; round++) {
        pair_clear(&pair);
        pair_clear(&other);
        for (int32_t left = random_int(&random, 0, 8); left > 0; left--)
            pair_add(one_in(&random, 2) ? &pair : &other, random_rect(&random, sizes[_i]));
        dip_region_merge(&pair.region, &other.region);
        for (int32_t cell = 0; cell < cell_count(&pair); cell++)
            pair.model.pixels[cell] |= other.model.pixels[cell];
        expect_exact_cover(&pair);
        expect_exact_cover(&other);
        expect_summary(&pair, random_rect(&random, sizes[_i]));
    }
    pair_free(&pair);
    pair_free(&other);
}
END_TEST

START_TEST(a_chequerboard_stays_one_rectangle_for_each_cell)
{
    Pair pair = pair_create(sizes[_i]);
    int32_t columns = pair.model.size.width;
    for (int32_t cell = 0; cell < cell_count(&pair); cell++) {
        if ((cell % columns + cell / columns) % 2 == 0)
            pair_add(&pair, cell_area(&pair, cell));
    }
    ck_assert_uint_eq(expect_exact_cover(&pair), picture_count(&pair.model, 1));
    pair_free(&pair);
}
END_TEST

START_TEST(everything_is_one_rectangle_however_far_it_reaches)
{
    Pair pair = pair_create(sizes[_i]);
    pair_add(&pair, (Rect){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX});
    ck_assert_uint_eq(expect_exact_cover(&pair), 1);
    ck_assert(region_is_full(&pair.region));
    pair_free(&pair);
}
END_TEST

START_TEST(runs_come_from_left_to_right_across_words_and_end_with_the_surface)
{
    Pair pair = pair_create((dip_size){128 * CELL_SIZE - 3, 2 * CELL_SIZE - 1});
    const Rect runs[] = {{0, CELL_SIZE, CELL_SIZE, 2 * CELL_SIZE - 1},
                         {62 * CELL_SIZE, CELL_SIZE, 66 * CELL_SIZE, 2 * CELL_SIZE - 1},
                         {127 * CELL_SIZE, CELL_SIZE, 128 * CELL_SIZE - 3, 2 * CELL_SIZE - 1}};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        pair_add(&pair, runs[i]);
    Rect run;
    int32_t column = 0;
    ck_assert(!dip_region_next_run(&pair.region, 0, &column, &run));
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        ck_assert(dip_region_next_run(&pair.region, 1, &column, &run) && rect_equal(run, runs[i]));
    ck_assert(!dip_region_next_run(&pair.region, 1, &column, &run));
    pair_free(&pair);
}
END_TEST

START_TEST(a_region_that_could_not_be_made_can_still_be_freed)
{
    Ration ration = {0};
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.allocator = rationed_allocator(&ration)});
    Region region;
    ration.countdown = 1;
    ck_assert(!dip_region_init(renderer, &region, (dip_size){100, 100}));
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_ERROR_MEMORY);
    dip_region_free(renderer, &region);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, the_rectangles_are_disjoint_and_cover_exactly_the_cells_that_were_touched,
                 sizes);
    ADD_FOR_EACH(tests, merging_gives_the_union_and_leaves_the_other_alone, sizes);
    ADD_FOR_EACH(tests, a_chequerboard_stays_one_rectangle_for_each_cell, sizes);
    ADD_FOR_EACH(tests, everything_is_one_rectangle_however_far_it_reaches, sizes);
    tcase_add_test(tests, runs_come_from_left_to_right_across_words_and_end_with_the_surface);
    tcase_add_test(tests, a_region_that_could_not_be_made_can_still_be_freed);
}
