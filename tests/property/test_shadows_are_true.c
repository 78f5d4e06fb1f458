/* Random shadows, against a Gaussian blur that is integrated in doubles. */
#include "core/base/geometry.h"
#include "support/random.h"
#include "support/rig.h"

#include <math.h>
#include <stdio.h>

#define PI 3.14159265358979
#define TOLERANCE 3.0 /* In levels of 255. */

enum {
    SIDE = 96,
    SLICES = 160,
    PROBES = 150,
    ROUNDS = 50
};

typedef enum Placing {
    UPRIGHT,
    TURNED,
    SKEWED
} Placing;

/* The lengths are in pixels, before any stretching. */
static const struct {
    const char *name;
    Placing placing;
    double least_sigma, most_sigma, longest_side;
} families[] = {{"cards", UPRIGHT, 1, 16, 200},
                {"turned cards", TURNED, 1, 16, 200},
                {"skewed cards", SKEWED, 1.5, 16, 200},
                {"fine blurs", TURNED, 0.7, 2, 40},
                {"wide blurs", UPRIGHT, 10, 200, 1000},
                {"huge shapes", UPRIGHT, 1, 30, 20000},
                {"huge turned shapes", TURNED, 1, 30, 20000}};

/* A rounded rectangle with its top left at the origin. */
typedef struct Card {
    dip_point size;
    double radii[4];
} Card;

typedef struct Trial {
    dip_shape shape;
    dip_shadow shadow;
    float radii[4];
    Card body, cast; /* The shape, and its shadow before the blur. */
    Matrix matrix;
    dip_point position;
} Trial;

static double normal_below(double t)
{
    return erfc(-t / sqrt(2)) / 2;
}

/* How far in from its side a card's outline is, at a height within it. */
static double inset_at(const Card *card, double y, bool is_right)
{
    bool is_below = y > card->size.y / 2;
    double radius = card->radii[is_below ? 3 - is_right : is_right];
    double depth = fmax(radius - (is_below ? card->size.y - y : y), 0);
    return radius - sqrt(fmax(radius * radius - depth * depth, 0));
}

static double blur_at(const Card *card, double sigma, dip_point point)
{
    double top = fmax(point.y - 4.5 * sigma, 0);
    double step = (fmin(point.y + 4.5 * sigma, card->size.y) - top) / SLICES;
    double sum = 0;
    for (int i = 0; step > 0 && i < SLICES; i++) {
        double y = top + (i + 0.5) * step;
        double away = (y - point.y) / sigma;
        sum += exp(-away * away / 2) * step / (sigma * sqrt(2 * PI)) *
               (normal_below((point.x - inset_at(card, y, false)) / sigma) -
                normal_below((point.x - card->size.x + inset_at(card, y, true)) / sigma));
    }
    return sum;
}

/* It is negative inside the card. */
static double distance_to(const Card *card, dip_point point)
{
    double x = point.x - card->size.x / 2;
    double y = point.y - card->size.y / 2;
    double radius = card->radii[y > 0 ? 3 - (x > 0) : x > 0];
    x = fabs(x) - card->size.x / 2 + radius;
    y = fabs(y) - card->size.y / 2 + radius;
    return hypot(fmax(x, 0), fmax(y, 0)) + fmin(fmax(x, y), 0) - radius;
}

static dip_point in_shape(const Trial *trial, double x, double y)
{
    return matrix_apply(matrix_invert(trial->matrix),
                        (dip_point){x - trial->position.x, y - trial->position.y});
}

/* Averages over the pixel by Gauss's rule of two points each way. */
static double true_level(const Trial *trial, int32_t x, int32_t y)
{
    const dip_shadow *shadow = &trial->shadow;
    const double nodes[] = {0.5 - sqrt(1.0 / 12), 0.5 + sqrt(1.0 / 12)};
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        dip_point point = in_shape(trial, x + nodes[i % 2], y + nodes[i / 2]);
        sum += blur_at(&trial->cast, shadow->sigma,
                       (dip_point){point.x - shadow->offset.x + shadow->spread,
                                   point.y - shadow->offset.y + shadow->spread});
    }
    return 255 * sum / 4;
}

static double any_size(Random *random, double low, double high)
{
    return exp(random_real(random, log(low), log(high)));
}

static Matrix any_matrix(Random *random, Placing placing, double zoom)
{
    double angle = placing == UPRIGHT ? 0 : random_real(random, 0, 2 * PI);
    Matrix stretch = {one_in(random, 2) ? zoom : -zoom, 0, 0, zoom};
    if (placing == SKEWED)
        stretch.xy = zoom * random_real(random, -1, 1);
    if (placing != TURNED)
        stretch.yy *= random_real(random, 1, 3);
    return matrix_multiply((Matrix){cos(angle), -sin(angle), sin(angle), cos(angle)}, stretch);
}

static void choose_shape(Trial *trial, Random *random, double shortest, double longest)
{
    bool is_circle = one_in(random, 4);
    dip_point size = {any_size(random, shortest, longest), 0};
    size.y = is_circle ? size.x : any_size(random, shortest, longest);
    double half = fmin(size.x, size.y) / 2;
    double spread = one_in(random, 2) ? 0 : (float)(half * random_real(random, -0.8, 0.5));
    trial->shadow.spread = (float)spread;
    trial->shape = (dip_shape){.kind = is_circle ? DIP_SHAPE_ELLIPSE : DIP_SHAPE_RECT,
                               .box = {0, 0, size.x, size.y},
                               .radii = trial->radii,
                               .shadow = &trial->shadow};
    trial->body.size = size;
    trial->cast.size = (dip_point){size.x + 2 * spread, size.y + 2 * spread};
    for (int i = 0; i < 4; i++) {
        trial->radii[i] = one_in(random, 6) ? 0 : (float)(half * random_real(random, 0, 1.2));
        double radius = is_circle ? half : fmin(trial->radii[i], half);
        trial->body.radii[i] = radius;
        trial->cast.radii[i] = radius > 0 ? fmax(radius + spread, 0) : 0;
    }
}

/* Puts a point of a corner of the shadow in the middle of the picture. */
static void look_at_corner(Trial *trial, Random *random)
{
    int corner = random_int(random, 0, 3);
    double radius = trial->cast.radii[corner];
    double angle = clamp_real(random_real(random, -0.4, 2), 0, PI / 2);
    dip_point point = {radius * (1 - cos(angle)), radius * (1 - sin(angle))};
    point.x = corner == 1 || corner == 2 ? trial->cast.size.x - point.x : point.x;
    point.y = corner >= 2 ? trial->cast.size.y - point.y : point.y;
    point.x += trial->shadow.offset.x - trial->shadow.spread;
    point.y += trial->shadow.offset.y - trial->shadow.spread;
    point = matrix_apply(trial->matrix, point);
    trial->position = (dip_point){SIDE / 2.0 - point.x, SIDE / 2.0 - point.y};
}

static Picture draw(dip_renderer *renderer, const Trial *trial)
{
    Matrix m = trial->matrix;
    dip_transform transform = {m.xx, m.xy, trial->position.x, m.yx, m.yy, trial->position.y};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_transform(renderer, &transform));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &trial->shape));
    return rig_render(renderer);
}

/* `pixel` is at least a pixel's size in the shape's units. Pixels on the shape's edge are skipped.
 */
static double worst_error(const Trial *trial, const Picture *picture, Random *random, double pixel)
{
    double worst = 0;
    for (int i = 0; i < PROBES; i++) {
        int32_t reach = i % 2 ? SIDE / 2 : min_int((int32_t)(4 * trial->shadow.sigma / pixel), 40);
        int32_t x = SIDE / 2 + random_int(random, -reach - 1, reach) % (SIDE / 2);
        int32_t y = SIDE / 2 + random_int(random, -reach - 1, reach) % (SIDE / 2);
        double outside = distance_to(&trial->body, in_shape(trial, x + 0.5, y + 0.5));
        double level = pixel_channel(picture_at(picture, x, y), 0);
        if (outside < -1.5 * pixel)
            ck_assert_double_eq(level, 0);
        else if (outside > 1.5 * pixel)
            worst = fmax(worst, fabs(level - true_level(trial, x, y)));
    }
    return worst;
}

START_TEST(a_shadow_is_within_three_levels_of_a_gaussian_blur)
{
    Random random = {test_seed(1600 + (uint64_t)_i)};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    double worst = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double zoom = any_size(&random, 0.25, 8);
        double sigma = any_size(&random, families[_i].least_sigma, families[_i].most_sigma) / zoom;
        Trial trial = {.shadow = {.color = {255, 255, 255, 255}, .sigma = (float)sigma}};
        trial.matrix = any_matrix(&random, families[_i].placing, zoom);
        choose_shape(&trial, &random, sigma, families[_i].longest_side / zoom);
        /* Most shadows lie clear of their shape, so that all of them shows. */
        double away = one_in(&random, 4) ? 2 * sigma : 2 * trial.body.size.x + 10 * sigma;
        trial.shadow.offset = (dip_vec2){(float)away, (float)random_real(&random, -sigma, sigma)};
        look_at_corner(&trial, &random);
        Picture picture = draw(renderer, &trial);
        worst = fmax(worst, worst_error(&trial, &picture, &random, 1 / zoom));
        picture_free(&picture);
    }
    printf("%s: worst %.2f\n", families[_i].name, worst);
    fflush(stdout);
    ck_assert_double_gt(worst, 0);
    ck_assert_double_le(worst, TOLERANCE);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_shadow_is_within_three_levels_of_a_gaussian_blur, families);
}
