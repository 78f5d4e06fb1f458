/* Random shapes cover what the oracle says that they should.
 *
 * The rasteriser adds areas, and multiplies one coverage by another. That is exact in a *plain*
 * pixel, which at most one edge crosses, so each of those is held to a worst error. The other
 * pixels that edges cross are held to a mean. */
#include "core/base/geometry.h"
#include "property/figures.h"
#include "support/rig.h"

#include <math.h>
#include <stdio.h>

enum {
    ALL_SAMPLES = SAMPLES * SAMPLES,
    ROUNDS = 40
};

typedef enum Feature {
    CURVES = 1 << 0,
    BORDER = 1 << 1,
    STROKE = 1 << 2,
    DASHES = 1 << 3,
    CLIP = 1 << 4,
    ZOOM = 1 << 5,
    NOISE = 1 << 6,
    SPIKES = 1 << 7
} Feature;

/* The tolerances are in levels of 255. Up to 2 of a worst error are the oracle's own. */
static const struct {
    const char *name;
    uint32_t features;
    double plain_worst, plain_mean, other_mean;
} families[] = {
    {"straight fills", 0, 4, 0.5, 55},
    {"fills", CURVES, 7, 1, 40},
    {"borders", CURVES | BORDER, 10, 0.8, 12},
    {"clips", CURVES | CLIP, 7, 0.5, 14},
    {"straight strokes", STROKE, 7, 0.5, 18},
    {"straight dashes", STROKE | DASHES, 7, 0.6, 18},
    {"strokes", CURVES | STROKE, 10, 0.8, 14},
    {"dashes", CURVES | STROKE | DASHES, 16, 0.8, 16},
    {"zoomed fills", CURVES | ZOOM, 7, 1.2, 55},
    {"zoomed strokes", CURVES | STROKE | ZOOM, 10, 1, 14},
    {"zoomed dashes", CURVES | STROKE | DASHES | ZOOM, 16, 1, 16},
    /* The stroker removes the overlaps of short legs, and leaves those of long ones. */
    {"noisy lines", NOISE, 10, 1.5, 3},
    {"spiky lines", NOISE | SPIKES, 10, 1.5, 55},
};

typedef struct Trial {
    Specimen subject, clipper;
    dip_transform transform, clip_transform;
    dip_stroke stroke;
    float dashes[4];
    bool is_clipped;
    /* The trim is the border or the stroke. It is made from the area and the band. */
    Cover area, band, clip;
    enum {
        TRIM_BAND,
        TRIM_BAND_INSIDE,
        TRIM_BAND_OUTSIDE,
        TRIM_AREA_LESS_BAND
    } trim;
} Trial;

typedef struct Tally {
    double plain_worst, plain_sum, other_sum;
    int plain_count, other_count, worst_round, worst_x, worst_y;
} Tally;

static Trial trial;

static bool is_band(const dip_shape *shape)
{
    return shape->kind == DIP_SHAPE_LINE || shape->kind == DIP_SHAPE_ARC;
}

static dip_stroke own_stroke(const dip_shape *shape, float width)
{
    return (dip_stroke){.width = width, .cap = shape->cap, .join = shape->join};
}

static void cover_area(Cover *cover, const Specimen *specimen, const dip_transform *transform)
{
    dip_stroke stroke = own_stroke(&specimen->shape, specimen->shape.width);
    if (is_band(&specimen->shape))
        oracle_stroke(cover, &specimen->figure, transform, &stroke);
    else
        oracle_fill(cover, &specimen->figure, transform, specimen->shape.fill_rule);
}

static void cover_border(void)
{
    static Figure inner;
    const dip_shape *shape = &trial.subject.shape;
    dip_stroke stroke = own_stroke(shape, is_band(shape) ? shape->width - 2 * shape->border_width
                                                         : 2 * shape->border_width);
    bool has_inner = shape->kind <= DIP_SHAPE_ELLIPSE;
    trial.trim = has_inner || is_band(shape) ? TRIM_AREA_LESS_BAND : TRIM_BAND_INSIDE;
    if (has_inner) {
        figure_of_shape(&inner, shape, shape->border_width);
        oracle_fill(&trial.band, &inner, &trial.transform, DIP_FILL_NON_ZERO);
    } else {
        oracle_stroke(&trial.band, &trial.subject.figure, &trial.transform, &stroke);
    }
}

/* A stroke on one side is that half of one twice as wide. An arc's follows another ellipse. */
static void cover_stroke(void)
{
    static Figure moved;
    const dip_shape *shape = &trial.subject.shape;
    const Figure *figure = &trial.subject.figure;
    dip_stroke stroke = trial.stroke;
    bool is_inside = stroke.align == DIP_STROKE_INSIDE;
    if (stroke.align != DIP_STROKE_CENTER && shape->kind == DIP_SHAPE_ARC) {
        figure_of_shape(&moved, shape, stroke.width / (is_inside ? 2.0 : -2.0));
        figure = &moved;
    } else if (stroke.align != DIP_STROKE_CENTER && shape->kind != DIP_SHAPE_LINE) {
        stroke.width *= 2;
        trial.trim = is_inside ? TRIM_BAND_INSIDE : TRIM_BAND_OUTSIDE;
    }
    oracle_stroke(&trial.band, figure, &trial.transform, &stroke);
}

static uint8_t random_alpha(Random *random)
{
    return one_in(random, 2) ? 255 : (uint8_t)random_int(random, 60, 254);
}

static void choose_stroke(Random *random, uint32_t features, double zoom)
{
    dip_stroke *stroke = &trial.stroke;
    *stroke = (dip_stroke){.color = {0, 255, 0, random_alpha(random)}, .dashes = trial.dashes};
    stroke->width = (float)(random_real(random, 0.3, 7) / zoom);
    stroke->align =
        one_in(random, 2) ? DIP_STROKE_CENTER : (dip_stroke_align)random_int(random, 1, 2);
    stroke->cap = (dip_line_cap)random_int(random, DIP_CAP_BUTT, DIP_CAP_SQUARE);
    stroke->join = (dip_line_join)random_int(random, DIP_JOIN_MITER, DIP_JOIN_BEVEL);
    stroke->miter_limit = one_in(random, 3) ? 0 : (float)random_real(random, 1, 10);
    stroke->dash_count = features & DASHES ? (size_t)random_int(random, 1, 4) : 0;
    double unit = fmax(1 / zoom, 1e-3);
    stroke->dash_offset = (float)(random_real(random, -100, 100) * unit);
    for (size_t i = 0; i < stroke->dash_count; i++)
        trial.dashes[i] =
            i > 0 && one_in(random, 4) ? 0 : (float)(random_real(random, 3, 14) * unit);
    trial.subject.shape.stroke = stroke;
}

/* A chart with ten samples to a pixel. */
static void choose_noise(Random *random, bool has_spikes)
{
    Specimen *subject = &trial.subject;
    double height = has_spikes ? random_real(random, 3, 10) : pow(10, random_real(random, -1, 0.2));
    subject->shape.width = (float)random_real(random, 0.5, 3);
    subject->shape.closed = false;
    subject->shape.point_count = 300;
    for (int i = 0; i < 300; i++)
        subject->points[i] =
            (dip_point){i / 10.0 - 15, 5 * sin(i / 40.0) + random_real(random, -height, height)};
    figure_of_shape(&subject->figure, &subject->shape, 0);
}

static void choose_trial(dip_renderer *renderer, Random *random, uint32_t features)
{
    static const dip_shape_kind kinds[] = {DIP_SHAPE_POLYGON, DIP_SHAPE_PATH,    DIP_SHAPE_LINE,
                                           DIP_SHAPE_RECT,    DIP_SHAPE_ELLIPSE, DIP_SHAPE_ARC,
                                           DIP_SHAPE_PIE,     DIP_SHAPE_PATH};
    Specimen *subject = &trial.subject;
    dip_shape *shape = &subject->shape;
    dip_shape_kind kind = kinds[random_int(random, 0, features & CURVES ? 7 : features ? 2 : 1)];
    specimen_make(subject, renderer, random, features & NOISE ? DIP_SHAPE_LINE : kind,
                  features & CURVES);
    if (features & NOISE)
        choose_noise(random, features & SPIKES);
    double zoom = features & ZOOM ? pow(10, random_real(random, 0.5, 5.7)) : 1;
    const Piece *piece = &subject->figure.pieces[random_int(random, 0, subject->figure.count - 1)];
    dip_point centre = oracle_point(piece, one_in(random, 4) ? 0 : random_real(random, 0, 1));
    trial.transform = random_placement(random, zoom > 1 ? centre : (dip_point){0, 0}, zoom);
    shape->width /= (float)zoom;
    if (!(features & STROKE) || (!is_band(shape) && one_in(random, 2)))
        shape->color =
            (dip_color){255, 0, 0, features & (BORDER | STROKE) ? random_alpha(random) : 255};
    if (features & BORDER) {
        shape->border_width = (float)random_real(random, 0.3, 4);
        shape->border_color = (dip_color){0, 255, 0, random_alpha(random)};
    }
    if (features & STROKE)
        choose_stroke(random, features, zoom);
    trial.is_clipped = features & CLIP;
    if (trial.is_clipped) {
        specimen_make(&trial.clipper, renderer, random, kinds[random_int(random, 0, 7)], true);
        trial.clip_transform = random_placement(random, (dip_point){0, 0}, 1);
    }
}

static void cover_trial(void)
{
    const dip_shape *shape = &trial.subject.shape;
    static const Figure nothing;
    if (shape->color.a > 0 || !is_band(shape))
        cover_area(&trial.area, &trial.subject, &trial.transform);
    else
        oracle_fill(&trial.area, &nothing, &trial.transform, DIP_FILL_NON_ZERO);
    trial.trim = TRIM_BAND;
    if (shape->border_width > 0)
        cover_border();
    else if (shape->stroke)
        cover_stroke();
    if (trial.is_clipped)
        cover_area(&trial.clip, &trial.clipper, &trial.clip_transform);
}

static Picture draw_trial(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    if (trial.is_clipped) {
        const dip_transform *t = &trial.clip_transform;
        double determinant = t->xx * t->yy - t->xy * t->yx;
        dip_point origin = oracle_undo(t, (dip_point){0, 0});
        dip_transform back = {t->yy / determinant,  -t->xy / determinant, origin.x,
                              -t->yx / determinant, t->xx / determinant,  origin.y};
        ASSERT_OK(renderer, dip_canvas_transform(renderer, t));
        ASSERT_OK(renderer, dip_canvas_clip(renderer, &trial.clipper.shape));
        ASSERT_OK(renderer, dip_canvas_transform(renderer, &back));
    }
    ASSERT_OK(renderer, dip_canvas_transform(renderer, &trial.transform));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &trial.subject.shape));
    return rig_render(renderer);
}

/* Returns how many edges cross a pixel: none, one, or two for any more, or near a fold. */
static int edges_in(const Cover *cover, int x, int y)
{
    uint64_t any = 0;
    uint64_t all = UINT64_MAX;
    for (int row = y * SAMPLES; row < (y + 1) * SAMPLES; row++) {
        any |= cover->samples[row][x];
        all &= cover->samples[row][x];
    }
    for (int i = 0; i < 9; i++) {
        if (cover->is_folded[clamp_int(y + i / 3 - 1, 0, SIDE - 1)]
                            [clamp_int(x + i % 3 - 1, 0, SIDE - 1)])
            return 2;
    }
    return any == 0 || all == UINT64_MAX ? 0 : 1 + cover->is_shared[y][x];
}

/* The fill is red and the trim green, so each has a channel to itself. */
static double error_at(const Picture *picture, int x, int y)
{
    const dip_shape *shape = &trial.subject.shape;
    int fill = 0;
    int trim = 0;
    int both = 0;
    for (int row = y * SAMPLES; row < (y + 1) * SAMPLES; row++) {
        uint64_t clip = trial.is_clipped ? trial.clip.samples[row][x] : UINT64_MAX;
        uint64_t area = trial.area.samples[row][x] & clip;
        uint64_t band = trial.band.samples[row][x] & clip;
        const uint64_t trims[] = {band, band & area, band & ~area, area & ~band};
        fill += area ? __builtin_popcountll(area) : 0;
        trim += trims[trial.trim] ? __builtin_popcountll(trims[trial.trim]) : 0;
        both += trims[trial.trim] ? __builtin_popcountll(trims[trial.trim] & area) : 0;
    }
    double alpha = shape->stroke ? shape->stroke->color.a : shape->border_color.a;
    double red = shape->color.a * (fill - both * (shape->stroke ? alpha / 255 : 1)) / ALL_SAMPLES;
    Pixel pixel = picture_at(picture, x, y);
    return fmax(fabs(pixel_channel(pixel, 0) - red),
                fabs(pixel_channel(pixel, 1) - alpha * trim / ALL_SAMPLES));
}

static void add_errors(Tally *tally, const Picture *picture, int round)
{
    bool uses_area = trial.subject.shape.color.a > 0 || trial.trim != TRIM_BAND;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        int edges = (uses_area ? edges_in(&trial.area, x, y) : 0) + edges_in(&trial.band, x, y) +
                    (trial.is_clipped ? edges_in(&trial.clip, x, y) : 0);
        double error = error_at(picture, x, y);
        *(edges > 1 ? &tally->other_sum : &tally->plain_sum) += error;
        tally->other_count += edges > 1;
        tally->plain_count += edges == 1;
        if (edges <= 1 && error > tally->plain_worst) {
            tally->plain_worst = error;
            tally->worst_round = round;
            tally->worst_x = x;
            tally->worst_y = y;
        }
    }
}

START_TEST(a_random_shape_covers_what_it_should)
{
    Random random = {test_seed(1300 + (uint64_t)_i)};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    Tally tally = {0};
    memset(&trial, 0, sizeof trial);
    for (int round = 0; round < (families[_i].features & NOISE ? ROUNDS / 10 : ROUNDS); round++) {
        choose_trial(renderer, &random, families[_i].features);
        cover_trial();
        Picture picture = draw_trial(renderer);
        add_errors(&tally, &picture, round);
        picture_free(&picture);
    }
    double plain_mean = tally.plain_sum / fmax(tally.plain_count, 1);
    double other_mean = tally.other_sum / fmax(tally.other_count, 1);
    printf("%s: %d plain pixels, worst %.1f, mean %.2f; %d others, mean %.2f\n", families[_i].name,
           tally.plain_count, tally.plain_worst, plain_mean, tally.other_count, other_mean);
    fflush(stdout);
    ck_assert_int_gt(tally.plain_count + tally.other_count, 200);
    ck_assert_msg(tally.plain_worst <= families[_i].plain_worst,
                  "%s: in round %d, (%d, %d) is out by %.1f", families[_i].name, tally.worst_round,
                  tally.worst_x, tally.worst_y, tally.plain_worst);
    ck_assert_double_le(plain_mean, families[_i].plain_mean);
    /* A few such pixels have no mean to speak of. */
    ck_assert_double_le(tally.other_sum / fmax(tally.other_count, 200), families[_i].other_mean);
    dip_renderer_destroy(renderer);
}
END_TEST

static void assert_trial_is_true(dip_renderer *renderer, int round)
{
    Tally tally = {0};
    trial.subject.shape.stroke = &trial.stroke;
    trial.transform = (dip_transform){.xx = 1, .yy = 1};
    cover_trial();
    Picture picture = draw_trial(renderer);
    add_errors(&tally, &picture, round);
    picture_free(&picture);
    ck_assert_int_gt(tally.plain_count, 10);
    ck_assert_msg(tally.plain_worst <= 10, "in round %d, (%d, %d) is out by %.1f", round,
                  tally.worst_x, tally.worst_y, tally.plain_worst);
}

/* A dash ends near the start of the contour, where sides meet corners, and on sharp bends. */
static const struct {
    dip_shape shape;
    float width;
    dip_line_cap cap;
} bends[] = {
    {{.box = {10, 10.3, 14, 14}, .radius = 7}, 7, DIP_CAP_BUTT},
    {{.box = {10.3, 10, 4, 20}, .radius = 2}, 2.8F, DIP_CAP_BUTT},
    {{.kind = DIP_SHAPE_ELLIPSE, .box = {12, 18, 14, 2.4}}, 6, DIP_CAP_SQUARE},
};

START_TEST(a_dash_ends_true_wherever_it_is_on_a_bend)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    trial = (Trial){.subject.shape = bends[_i].shape, .dashes = {11, 100}};
    figure_of_shape(&trial.subject.figure, &trial.subject.shape, 0);
    for (int round = 0; round < 16; round++) {
        trial.stroke = (dip_stroke){.width = bends[_i].width,
                                    .color = {0, 255, 0, 255},
                                    .cap = bends[_i].cap,
                                    .dashes = trial.dashes,
                                    .dash_count = 2,
                                    .dash_offset = 0.07F * (float)(round - 8)};
        assert_trial_is_true(renderer, round);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_curve_that_ends_in_a_tiny_hook_is_bevelled_from_its_end)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    trial = (Trial){.stroke = {.width = 8, .color = {0, 255, 0, 255}, .join = DIP_JOIN_BEVEL}};
    trial.subject.figure.count = 2;
    Piece *pieces = trial.subject.figure.pieces;
    for (int round = 0; round < 8; round++) {
        const dip_point end = {24.9 - 0.15 * round, 10.15};
        pieces[0] = (Piece){.degree = 2, .points = {{11, 35}, {25, 10}, end}};
        pieces[1] = (Piece){.degree = 1, .points = {end, {21, 22}}};
        dip_path path = dip_path_create(renderer, "M11 35");
        ASSERT_OK(renderer, dip_path_quad_to(renderer, path, pieces[0].points[1], end));
        ASSERT_OK(renderer, dip_path_line_to(renderer, path, pieces[1].points[1]));
        trial.subject.shape = (dip_shape){.kind = DIP_SHAPE_PATH, .path = path};
        assert_trial_is_true(renderer, round);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_random_shape_covers_what_it_should, families);
    ADD_FOR_EACH(tests, a_dash_ends_true_wherever_it_is_on_a_bend, bends);
    tcase_add_test(tests, a_curve_that_ends_in_a_tiny_hook_is_bevelled_from_its_end);
}
