/* Random gradients and patterns give the colours of their formulas, worked out in doubles.
 *
 * A paint may jump, at a hard stop or a seam. So a pixel must lie within TOLERANCE of the range of
 * colours that the formula gives within SLACK of its centre, and for a gradient within one texel of
 * its ramp. A radial gradient with a focus may be out by two of its steps as well. */
#include "property/figures.h"
#include "support/rig.h"

#include <math.h>
#include <stdio.h>

#define SLACK (1.0 / 8)  /* In pixels. */
#define ANGLE_SLACK 0.05 /* Of a conic gradient, in degrees. */
#define RAMP_TEXEL (1.0 / 1024)
#define TOLERANCE 2.5 /* In levels. */

enum {
    WIDTH = 640,
    HEIGHT = 96,
    ROUNDS = 100,
    MOST_STOPS = 5,
    IMAGE_SIDE = 8
};

typedef struct Trial {
    dip_transform placement, own;
    dip_gradient gradient;
    dip_gradient_stop stops[MOST_STOPS];
    dip_point focus;
    dip_pattern pattern;
    Pixel texels[IMAGE_SIDE * IMAGE_SIDE];
    dip_sampler sampler;
    double ramp_slack;
} Trial;

/* The least and the most of each premultiplied channel. */
typedef struct Span {
    double low[4], high[4];
} Span;

static void take_in(Span *span, const double color[4])
{
    for (int i = 0; i < 4; i++) {
        span->low[i] = fmin(span->low[i], color[i]);
        span->high[i] = fmax(span->high[i], color[i]);
    }
}

static double extended(double t, dip_extend extend)
{
    if (extend == DIP_EXTEND_PAD)
        return fmin(fmax(t, 0), 1);
    return extend == DIP_EXTEND_REPEAT ? t - floor(t) : fabs(t - 2 * floor(t / 2 + 0.5));
}

/* The circle for t has t times the radius, and its centre is t of the way from the focus. */
static double radial_at(const dip_gradient *gradient, dip_point point, double radius)
{
    dip_point focus = gradient->focus ? *gradient->focus : gradient->from;
    dip_point shift = {gradient->from.x - focus.x, gradient->from.y - focus.y};
    double held = fmin(0.99 * radius / hypot(shift.x, shift.y), 1);
    shift = (dip_point){shift.x * held, shift.y * held};
    point = (dip_point){point.x + shift.x, point.y + shift.y};
    double a = radius * radius - shift.x * shift.x - shift.y * shift.y;
    double b = point.x * shift.x + point.y * shift.y;
    return (sqrt(b * b + a * (point.x * point.x + point.y * point.y)) - b) / a;
}

static double gradient_at(const dip_gradient *gradient, dip_point point)
{
    dip_point run = {gradient->to.x - gradient->from.x, gradient->to.y - gradient->from.y};
    point = (dip_point){point.x - gradient->from.x, point.y - gradient->from.y};
    if (gradient->kind == DIP_GRADIENT_LINEAR)
        return (point.x * run.x + point.y * run.y) / (run.x * run.x + run.y * run.y);
    if (gradient->kind == DIP_GRADIENT_RADIAL)
        return radial_at(gradient, point, hypot(run.x, run.y));
    double sweep = gradient->sweep_degrees != 0 ? gradient->sweep_degrees : 360;
    double turns = (atan2(point.y, point.x) - atan2(run.y, run.x)) / (sweep > 0 ? 2 * PI : -2 * PI);
    return (turns - floor(turns)) * 360 / fabs(sweep);
}

static void add_color(double sum[4], dip_color color, double share)
{
    const double channels[] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++)
        sum[i] += channels[i] * color.a / 255 * share;
}

static void take_in_ramp(Span *span, const dip_gradient *gradient, double t)
{
    t = extended(t, gradient->extend);
    const dip_gradient_stop *to = gradient->stops;
    while (to->at < t && to + 1 < gradient->stops + gradient->stop_count)
        to++;
    const dip_gradient_stop *from = to > gradient->stops && to->at >= t ? to - 1 : to;
    double share = from == to ? 1 : (t - from->at) / (to->at - from->at);
    double color[4] = {0};
    add_color(color, from->color, 1 - share);
    add_color(color, to->color, share);
    take_in(span, color);
}

static int32_t extended_texel(double texel, int32_t size, dip_extend extend)
{
    return (int32_t)fmin(extended((texel + 0.5) / size, extend) * size, size - 1);
}

/* Each copy of the image is filtered by itself, as a sprite is. */
static void take_in_image(Span *span, const Trial *trial, dip_point point)
{
    const dip_pattern *pattern = &trial->pattern;
    dip_rect frame = pattern->frame;
    double u =
        extended((point.x - pattern->box.x) / pattern->box.width, pattern->extend) * frame.width;
    double v =
        extended((point.y - pattern->box.y) / pattern->box.height, pattern->extend) * frame.height;
    bool is_linear = trial->sampler == DIP_SAMPLER_LINEAR;
    u = is_linear ? u - 0.5 : floor(u);
    v = is_linear ? v - 0.5 : floor(v);
    double color[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        double x = floor(u) + (corner & 1);
        double y = floor(v) + (corner >> 1);
        Pixel texel =
            trial->texels[(frame.y + extended_texel(y, frame.height, DIP_EXTEND_PAD)) * IMAGE_SIDE +
                          frame.x + extended_texel(x, frame.width, DIP_EXTEND_PAD)];
        for (int i = 0; i < 4; i++)
            color[i] += pixel_channel(texel, i) * (1 - fabs(u - x)) * (1 - fabs(v - y));
    }
    take_in(span, color);
}

static double error_at(const Trial *trial, const Picture *picture, int32_t x, int32_t y)
{
    Span span = {{255, 255, 255, 255}, {0}};
    double least = INFINITY;
    double most = -INFINITY;
    for (int i = 0; i < 9; i++) {
        int row = i / 3;
        dip_point point = {x + 0.5 + (i % 3 - 1) * SLACK, y + 0.5 + (row - 1) * SLACK};
        point = oracle_undo(&trial->own, oracle_undo(&trial->placement, point));
        if (trial->pattern.texture.id) {
            take_in_image(&span, trial, point);
            continue;
        }
        double t = gradient_at(&trial->gradient, point);
        least = fmin(least, t - trial->ramp_slack);
        most = fmax(most, t + trial->ramp_slack);
        take_in_ramp(&span, &trial->gradient, t);
    }
    int steps = least < most ? (int)fmin(4 * (most - least) / RAMP_TEXEL + 1, 4096) : -1;
    for (int i = 0; i <= steps; i++)
        take_in_ramp(&span, &trial->gradient, least + (most - least) * i / steps);
    double error = 0;
    for (int i = 0; i < 3; i++) {
        double level = pixel_channel(picture_at(picture, x, y), i);
        error = fmax(error, fmax(span.low[i] - level, level - span.high[i]));
    }
    return error;
}

/* With a focus f radii from the centre, t is the difference of two terms that grow as the distance
 * from the focus over 1 - f^2. Each has 15 bits for all of the screen, so t goes in steps. */
static double focal_step(const Trial *trial)
{
    const dip_gradient *gradient = &trial->gradient;
    double radius = hypot(gradient->to.x - gradient->from.x, gradient->to.y - gradient->from.y);
    dip_point shift = {trial->focus.x - gradient->from.x, trial->focus.y - gradient->from.y};
    double given = hypot(shift.x, shift.y) / radius;
    double focus = fmin(given, 0.99);
    double reach = 1;
    for (int corner = 0; corner < 4; corner++) {
        dip_point point = {corner & 1 ? WIDTH : 0, corner & 2 ? HEIGHT : 0};
        point = oracle_undo(&trial->own, oracle_undo(&trial->placement, point));
        double distance = hypot(point.x - gradient->from.x - shift.x * focus / given,
                                point.y - gradient->from.y - shift.y * focus / given);
        reach = fmax(reach, distance / radius / (1 - focus * focus));
    }
    return exp2(ceil(log2(reach)) - 15);
}

static void choose_gradient(Trial *trial, Random *random, dip_gradient_kind kind, double size)
{
    dip_gradient *gradient = &trial->gradient;
    *gradient = (dip_gradient){.kind = kind, .stops = trial->stops, .transform = &trial->own};
    gradient->extend = (dip_extend)random_int(random, DIP_EXTEND_PAD, DIP_EXTEND_REFLECT);
    gradient->stop_count = (size_t)random_int(random, 1, MOST_STOPS);
    float at = 0;
    for (size_t i = 0; i < gradient->stop_count; i++) {
        at = one_in(random, 3) ? at : (float)random_real(random, at, (at + 1) / 2);
        uint32_t bits = random_bits(random);
        trial->stops[i] = (dip_gradient_stop){
            at,
            {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), (uint8_t)(bits >> 24)}};
    }
    if (one_in(random, 2))
        trial->stops[gradient->stop_count - 1].at = 1;
    gradient->from.x = random_real(random, -size, size);
    gradient->from.y = random_real(random, -size, size);
    double angle = random_real(random, 0, 2 * PI);
    gradient->to =
        (dip_point){gradient->from.x + size * cos(angle), gradient->from.y + size * sin(angle)};
    gradient->sweep_degrees = one_in(random, 2) ? 0 : (float)random_real(random, 30, 500);
    gradient->sweep_degrees *= one_in(random, 2) ? -1 : 1;
    trial->focus.x = gradient->from.x + random_real(random, -size, size);
    trial->focus.y = gradient->from.y + random_real(random, -size, size);
    gradient->focus = one_in(random, 3) ? NULL : &trial->focus;
    if (kind == DIP_GRADIENT_CONIC && gradient->sweep_degrees != 0)
        trial->ramp_slack += ANGLE_SLACK / fabsf(gradient->sweep_degrees);
    if (kind == DIP_GRADIENT_RADIAL && gradient->focus)
        trial->ramp_slack += 2 * focal_step(trial);
}

/* The image is never shrunk, which would bring in its mip levels. */
static void choose_pattern(Trial *trial, dip_renderer *renderer, Random *random, double size)
{
    for (int i = 0; i < IMAGE_SIDE * IMAGE_SIDE; i++)
        trial->texels[i] = random_bits(random) | OPAQUE(0, 0, 0);
    dip_pattern *pattern = &trial->pattern;
    *pattern =
        (dip_pattern){.texture = rig_texture(renderer, IMAGE_SIDE, IMAGE_SIDE, trial->texels),
                      .frame = {1, 2, 5, 3},
                      .transform = &trial->own};
    pattern->extend = (dip_extend)random_int(random, DIP_EXTEND_PAD, DIP_EXTEND_REFLECT);
    pattern->box.x = random_real(random, -size, size);
    pattern->box.y = random_real(random, -size, size);
    pattern->box.width = (size + 40) * (one_in(random, 3) ? -1 : 1);
    pattern->box.height = (size + 24) * (one_in(random, 3) ? -1 : 1);
    trial->sampler = one_in(random, 2) ? DIP_SAMPLER_LINEAR : DIP_SAMPLER_NEAREST;
    ASSERT_OK(renderer,
              dip_material_set_sampler(renderer, dip_default_material(renderer), trial->sampler));
}

/* The loop's index is a kind of gradient, or after those a pattern. */
START_TEST(a_random_paint_follows_its_formula)
{
    Random random = {test_seed(1400 + (uint64_t)_i)};
    const dip_size screen = {WIDTH, HEIGHT};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, screen.width, screen.height);
    bool is_pattern = _i > DIP_GRADIENT_CONIC;
    double worst = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Trial trial = {.ramp_slack = RAMP_TEXEL};
        double size = pow(10, random_real(&random, 1, 3));
        double zoom = one_in(&random, 3) ? pow(10, random_real(&random, -2, 4)) : 1;
        trial.placement = random_placement(&random, (dip_point){0, 0}, zoom);
        trial.own = random_placement(&random, (dip_point){0, 0}, 1 / zoom);
        trial.own.dx /= zoom;
        trial.own.dy /= zoom;
        if (is_pattern)
            choose_pattern(&trial, renderer, &random, size);
        else
            choose_gradient(&trial, &random, (dip_gradient_kind)_i, size);
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_transform(renderer, &trial.placement));
        dip_shape shape = {.box = {-1e4 / zoom, -1e4 / zoom, 2e4 / zoom, 2e4 / zoom},
                           .gradient = is_pattern ? NULL : &trial.gradient,
                           .pattern = is_pattern ? &trial.pattern : NULL};
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
        Picture picture = rig_render(renderer);
        for (int i = 0; i < 300; i++) {
            int32_t x = random_int(&random, 0, (i % 2 ? screen.width : screen.height) - 1);
            int32_t y = random_int(&random, 0, screen.height - 1);
            double error = error_at(&trial, &picture, x, y);
            worst = fmax(worst, error);
        }
        picture_free(&picture);
    }
    printf("paint %d: worst %.1f\n", _i, worst);
    fflush(stdout);
    ck_assert_double_le(worst, TOLERANCE);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_small_glow_on_a_large_shape_leaves_no_veil)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 2000, 8);
    const dip_gradient_stop stops[] = {{0, {255, 255, 255, 255}}, {1, {0}}};
    const dip_gradient glow = {
        .kind = DIP_GRADIENT_RADIAL, .from = {4, 4}, .to = {7, 4}, .stops = stops, .stop_count = 2};
    must_exist(renderer, dip_shape_create(renderer, NULL,
                                          &(dip_shape){.box = {0, 0, 2000, 8}, .gradient = &glow})
                             .id);
    Picture picture = rig_render(renderer);
    ck_assert_uint_eq(picture_count(&picture, OPAQUE(0, 0, 0)), 2000 * 8 - 32);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_small_glow_on_a_large_shape_leaves_no_veil);
    if (!is_rerun_for_es())
        tcase_add_loop_test(tests, a_random_paint_follows_its_formula, 0, DIP_GRADIENT_CONIC + 2);
}
