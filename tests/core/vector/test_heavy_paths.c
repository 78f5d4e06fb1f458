/* Paths and strokes that ask for absurd amounts of work are refused, or drawn right with little. */
#include "core/base/ledger.h"
#include "core/base/renderer.h"
#include "core/vector/tracer.h"
#include "support/rig.h"

#include <math.h>

#define WHITE                                                                                      \
    {                                                                                              \
        255, 255, 255, 255                                                                         \
    }
#define DASHES(...)                                                                                \
    .dashes = (const float[]){__VA_ARGS__},                                                        \
    .dash_count = sizeof((float[]){__VA_ARGS__}) / sizeof(float)
#define PI 3.14159265358979
#define MIB ((size_t)1 << 20)

enum {
    SIDE = 64
};

static Ledger ledger;

static dip_renderer *open_with_bytes(size_t most_bytes)
{
    ledger = (Ledger){.most_bytes = most_bytes};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {SIDE, SIDE}},
                            .allocator = ledger_allocator(&ledger)});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    return renderer;
}

/* Returns the path of `start`, then `count` times `repeated`, then `end`. */
static dip_path repeat(dip_renderer *renderer, const char *start, const char *repeated,
                       size_t count, const char *end)
{
    char *data = malloc(strlen(start) + count * strlen(repeated) + strlen(end) + 1);
    char *next = stpcpy(data, start);
    for (size_t i = 0; i < count; i++)
        next = stpcpy(next, repeated);
    stpcpy(next, end);
    dip_path path = dip_path_create(renderer, data);
    free(data);
    return path;
}

/* A stroke of no width stands for a fill. */
static dip_result draw(dip_renderer *renderer, dip_path path, dip_stroke stroke)
{
    const dip_color white = WHITE;
    stroke.color = white;
    return dip_canvas_shape(renderer,
                            &(dip_shape){.kind = DIP_SHAPE_PATH,
                                         .path = {must_exist(renderer, path.id)},
                                         .color = stroke.width > 0 ? (dip_color){0} : white,
                                         .stroke = &stroke});
}

static double painted_area(dip_renderer *renderer)
{
    Picture picture = rig_render(renderer);
    double levels = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        levels += pixel_channel(picture.pixels[i], 0);
    picture_free(&picture);
    return levels / 255;
}

/* The origin is in the middle of the picture. */
static const struct {
    const char *data;
    dip_stroke stroke;
    double zoom, area;
} extreme[] = {
    /* Tiny dashes under large caps, and gaps of no length, make a solid line. */
    {"M-10 0h20", {.width = 20, .cap = DIP_CAP_ROUND, DASHES(1e-4F)}, 1, 400 + 100 * PI},
    {"M-10 .5h20", {.width = 20, .cap = DIP_CAP_SQUARE, DASHES(0, 1e-4F)}, 1, 800},
    {"M-10 5e5h20", {.width = 1e6F, .cap = DIP_CAP_ROUND, DASHES(1e-4F)}, 1, 2048},
    {"M-10 .5h20", {.width = 4, DASHES(1e-4F, 0)}, 1, 80},
    {"M-10 0h20", {.width = 4, DASHES(0, 0)}, 1, 80},
    {"M-10 0h20", {.width = 4, DASHES(0, 1e-4F)}, 1, 0},
    /* Far into a pattern, and far along a line, the dashes are still in step. */
    {"M-32 0h64", {.width = 4, DASHES(6, 2), .dash_offset = 0x1p120F}, 1, 192},
    {"M-32 0h64", {.width = 4, DASHES(6, 2), .dash_offset = -0x1p120F}, 1, 192},
    {"M-32 0h64",
     {.width = 4, DASHES(1e-30F, 1e-30F, 1e12F, 1e-30F), .dash_offset = -1e-30F},
     1,
     256},
    {"M-1e6 0H32", {.width = 4, DASHES(6, 2)}, 1, 192},
    {"M0 0h1e-40", {.width = 4, .cap = DIP_CAP_SQUARE, DASHES(1e-44F)}, 1, 16},
    /* Only a tiny part of these is in sight. */
    {"M-1e11 1e11a1e11 1e11 0 0 1 2e11 0", {.width = 0}, 1, 2048},
    {"M-1e11 1e11a1e11 1e11 0 0 1 2e11 0", {.width = 4}, 1, 256},
    {"M-1e11 1e11a1e11 1e11 0 0 1 2e11 0", {.width = 4, DASHES(1e12F)}, 1, 256},
    {"M-3e4 4e4z", {.width = 1e5F, .cap = DIP_CAP_ROUND}, 1e6, 2048},
    {"M-1e3 1e3a1e3 1e3 0 0 1 2e3 0", {.width = 4e-6F, DASHES(1e4F)}, 1e6, 256},
    {"M-2e8 -2e5L-1e8 0-2e8 2e5", {.width = 1e6F, .miter_limit = 1000}, 1, 4096},
    {"M-1e12 -1e12L1e12 1e12H-1e12", {.width = 0}, 1, 2048},
};

START_TEST(an_extreme_stroke_is_drawn_right_with_few_edges)
{
    dip_renderer *renderer = open_with_bytes(4 * MIB);
    ASSERT_OK(renderer, dip_canvas_translate(renderer, SIDE / 2.0, SIDE / 2.0));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, extreme[_i].zoom, extreme[_i].zoom));
    ASSERT_OK(renderer,
              draw(renderer, dip_path_create(renderer, extreme[_i].data), extreme[_i].stroke));
    ck_assert_double_eq_tol(painted_area(renderer), extreme[_i].area, 1.5);
    ck_assert_uint_lt(renderer->visits.edges, 1000);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_stroke_is_refused_by_name)
{
    static const float many[DIP_MAX_DASH_LENGTHS + 1] = {1};
    const struct {
        dip_stroke stroke;
        dip_result code;
        const char *words;
    } cases[] = {
        {{.width = NAN}, DIP_ERROR_ARGUMENT, "the stroke's width"},
        {{.width = 1e30F}, DIP_ERROR_ARGUMENT, "the stroke's width"},
        {{.width = 1, .miter_limit = 1e9F}, DIP_ERROR_ARGUMENT, "miter_limit"},
        {{.width = 1, .miter_limit = NAN}, DIP_ERROR_ARGUMENT, "miter_limit"},
        {{.width = 1, .align = 3}, DIP_ERROR_ARGUMENT, "align"},
        {{.width = 1, DASHES(1, NAN)}, DIP_ERROR_ARGUMENT, "dashes[1]"},
        {{.width = 1, DASHES(1, 1, -1)}, DIP_ERROR_ARGUMENT, "dashes[2]"},
        {{.width = 1, DASHES(1), .dash_offset = INFINITY}, DIP_ERROR_ARGUMENT, "dash_offset"},
        {{.width = 1, .dash_count = 1}, DIP_ERROR_ARGUMENT, "dashes"},
        {{.width = 1, .dashes = many, .dash_count = DIP_MAX_DASH_LENGTHS + 1},
         DIP_ERROR_LIMIT,
         "256"},
        {{.width = 1, DASHES(1e-8F)}, DIP_ERROR_LIMIT, "5e+09 dashes"},
        {{.width = 1, DASHES(0, 1e-45F)}, DIP_ERROR_LIMIT, "262144"},
    };
    dip_renderer *renderer = open_with_bytes(4 * MIB);
    dip_path path = dip_path_create(renderer, "M0 0h100");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(renderer, draw(renderer, path, cases[i].stroke), cases[i].code,
                       cases[i].words);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_dashes_of_every_contour_count_toward_the_limit)
{
    static const float dots[DIP_MAX_DASH_LENGTHS] = {[DIP_MAX_DASH_LENGTHS - 1] = 1e9F};
    dip_renderer *renderer = open_with_bytes(4 * MIB);
    dip_stroke stroke = {.width = 9, .dashes = dots, .dash_count = DIP_MAX_DASH_LENGTHS};
    dip_path path = repeat(renderer, "", "M0 0h1", 3000, "");
    assert_refused(renderer, draw(renderer, path, stroke), DIP_ERROR_LIMIT, "dashes");
    stroke.dash_offset = 1;
    ASSERT_OK(renderer, draw(renderer, path, stroke));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_path_of_the_most_points_is_drawn_true_and_takes_no_more)
{
    dip_renderer *renderer = open_with_bytes(1024 * MIB);
    dip_path path = dip_path_create(renderer, NULL);
    const char *disc = "M12 32a20 20 0 0 1 40 0 20 20 0 0 1-40 0";
    for (int32_t i = 0; i < DIP_MAX_PATH_POINTS - 13; i++)
        ASSERT_OK(renderer, dip_path_line_to(renderer, path, (dip_point){i, -100 - i % 2}));
    ASSERT_OK(renderer, dip_path_add_svg(renderer, path, disc));
    assert_refused(renderer, dip_path_move_to(renderer, path, (dip_point){0, 0}), DIP_ERROR_LIMIT,
                   "4194304");
    assert_refused(renderer, dip_path_add_svg(renderer, path, " M0 0"), DIP_ERROR_LIMIT, "byte 2");
    ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){0}));
    ck_assert_double_eq_tol(painted_area(renderer), 400 * PI, 2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(joins_that_are_out_of_sight_do_not_coarsen_a_cap_that_is_in_sight)
{
    dip_renderer *renderer = open_with_bytes(128 * MIB);
    dip_path path = repeat(renderer, "M0-100", "h90v-90", 150000, "M32 32z");
    ASSERT_OK(renderer,
              draw(renderer, path,
                   (dip_stroke){.width = 60, .cap = DIP_CAP_ROUND, .join = DIP_JOIN_ROUND}));
    ck_assert_double_eq_tol(painted_area(renderer), 900 * PI, 3);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(thousands_of_huge_curves_cost_only_what_is_in_sight)
{
    dip_renderer *renderer = open_with_bytes(16 * MIB);
    dip_path path = repeat(renderer, "", "M-1e9 1e9q1e9-1999999936 2e9 0", 3000, "");
    ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){.width = 4, DASHES(1e10F)}));
    ck_assert_double_ge(painted_area(renderer), 256);
    ck_assert_double_le(painted_area(renderer), 384);
    ck_assert_uint_lt(renderer->visits.edges, 100000);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The shapes reach from the first block of pixels into the second, with edges between pixels. */
START_TEST(a_winding_of_any_size_is_inside)
{
    static const char *const shapes[] = {"M2 2h300v4.5H2z", "M2.5 2v4h300V2z", "M2 2l1 4h300V2z"};
    static const size_t counts[] = {16384, 32768, 65536, 65537};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 320, 8);
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        size_t count = counts[i / 2];
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        dip_shape shape = {.kind = DIP_SHAPE_PATH,
                           .path = repeat(renderer, "", shapes[_i], count, ""),
                           .color = WHITE,
                           .fill_rule = i % 2 ? DIP_FILL_EVEN_ODD : DIP_FILL_NON_ZERO};
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
        Picture picture = rig_render(renderer);
        int level = i % 2 && count % 2 == 0 ? 0 : 255;
        for (int32_t x = i % 2 ? 3 : 2; x < 302; x++)
            ck_assert_int_eq(pixel_channel(picture_at(&picture, x, 3), 0), level);
        ck_assert_uint_eq(picture_at(&picture, 1, 3), OPAQUE(0, 0, 0));
        ck_assert_uint_eq(picture_at(&picture, 304, 3), OPAQUE(0, 0, 0));
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_outline_that_is_too_long_fails_the_paint_by_name)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 2000, 16);
    dip_path path = repeat(renderer, "M0 0", "L2000 8 0 0", 70000, "");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){0}));
    assert_refused(renderer, dip_paint(renderer, 1), DIP_ERROR_LIMIT, "2.81e+08 pixels");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, 0.01, 1));
    ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){0}));
    ASSERT_OK(renderer, dip_paint(renderer, 2));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_stroke_of_too_many_points_is_refused_at_once)
{
    dip_renderer *renderer = open_with_bytes(128 * MIB);
    dip_path path = repeat(renderer, "M0 0", "h1", DIP_MAX_STROKED_POINTS - 1, "");
    ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){.width = 1}));
    ASSERT_OK(renderer, dip_path_add_svg(renderer, path, "M0 0"));
    assert_refused(renderer, draw(renderer, path, (dip_stroke){.width = 1}), DIP_ERROR_LIMIT,
                   "1048576");
    const dip_shape bordered = {.kind = DIP_SHAPE_PATH, .path = path, .border_width = 1};
    assert_refused(renderer, dip_canvas_shape(renderer, &bordered), DIP_ERROR_LIMIT, "border");
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    DOT_PITCH = 16,
    DOTS_A_SIDE = 32,
    DOT_COUNT = DOTS_A_SIDE * DOTS_A_SIDE
};

/* Returns the box of a dot on a grid. Dots that follow each other are far apart. */
static dip_box scattered_dot(int32_t number)
{
    int32_t place = number * 397 % DOT_COUNT;
    int32_t row = place / DOTS_A_SIDE;
    return (dip_box){place % DOTS_A_SIDE * DOT_PITCH + 5, row * DOT_PITCH + 5, 3 + number % 12,
                     3 + number % 12};
}

/* The larger dots have two leaves each, so nodes start and end within contours. */
START_TEST(scattered_contours_are_drawn_as_they_are_one_by_one)
{
    dip_renderer *renderer =
        rig_open(DIP_BACKEND_BITMAP, DOTS_A_SIDE * DOT_PITCH, DOTS_A_SIDE * DOT_PITCH);
    dip_path path = dip_path_create(renderer, NULL);
    Picture pictures[2];
    for (int is_one_path = 0; is_one_path < 2; is_one_path++) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        for (int32_t i = 0; i < DOT_COUNT; i++) {
            ASSERT_OK(renderer, dip_path_arc(renderer, path, scattered_dot(i), 0, 360));
            ASSERT_OK(renderer, dip_path_close(renderer, path));
            if (is_one_path && i + 1 < DOT_COUNT)
                continue;
            ASSERT_OK(renderer, draw(renderer, path, (dip_stroke){0}));
            ASSERT_OK(renderer, dip_path_clear(renderer, path));
        }
        pictures[is_one_path] = rig_render(renderer);
    }
    ck_assert_uint_gt(picture_count(&pictures[0], OPAQUE(255, 255, 255)), 40 * DOT_COUNT);
    size_t side = (size_t)DOTS_A_SIDE * DOT_PITCH;
    ck_assert(memcmp(pictures[0].pixels, pictures[1].pixels, side * side * sizeof(Pixel)) == 0);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_block_meets_few_nodes_of_scattered_contours)
{
    dip_renderer *renderer = open_with_bytes(4 * MIB);
    TraceScratch scratch = {0};
    MaskData data = {0};
    for (int32_t i = 0; i < DOT_COUNT; i++) {
        ck_assert(dip_builder_reserve(renderer, &scratch.path));
        dip_builder_rounded_box(&scratch.path, box_from_public(scattered_dot(i)), (double[4]){0});
    }
    Tracer tracer = dip_tracer_start(renderer, &scratch, &data, (Matrix){1, 0, 0, 1},
                                     (dip_point){0, 0}, (Rect){0, 0, 600, 600}, false);
    Path path = builder_path(&scratch.path);
    ck_assert_int_eq(dip_trace_fill(&tracer, &path, DIP_FILL_NON_ZERO).kind, COVERAGE_EDGES);
    const Rect block = {BLOCK_WIDTH, 256, 2 * BLOCK_WIDTH, 256 + BLOCK_HEIGHT};
    size_t met = 0;
    for (const EdgeNode *node = data.nodes.items; node < data.nodes.items + data.nodes.count;
         node++)
        met +=
            rect_is_empty(rect_intersect(long_rect(node->bounds), block)) ? 0 : node->child_count;
    ck_assert_uint_lt(met, DOT_COUNT / 6);
    dip_free(renderer, data.points.items);
    dip_free(renderer, data.nodes.items);
    dip_trace_scratch_free(renderer, &scratch);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, an_extreme_stroke_is_drawn_right_with_few_edges, extreme);
    tcase_add_test(tests, a_bad_stroke_is_refused_by_name);
    tcase_add_test(tests, the_dashes_of_every_contour_count_toward_the_limit);
    tcase_add_test(tests, a_path_of_the_most_points_is_drawn_true_and_takes_no_more);
    tcase_add_test(tests, joins_that_are_out_of_sight_do_not_coarsen_a_cap_that_is_in_sight);
    tcase_add_test(tests, thousands_of_huge_curves_cost_only_what_is_in_sight);
    tcase_add_loop_test(tests, a_winding_of_any_size_is_inside, 0, 3);
    ADD_ON_BOTH_BACKENDS(tests, an_outline_that_is_too_long_fails_the_paint_by_name);
    tcase_add_test(tests, a_stroke_of_too_many_points_is_refused_at_once);
    tcase_add_test(tests, scattered_contours_are_drawn_as_they_are_one_by_one);
    tcase_add_test(tests, a_block_meets_few_nodes_of_scattered_contours);
}
