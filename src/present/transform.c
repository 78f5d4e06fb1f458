/* The presentation transform, and the taps of each filter. All of it is exact, in integers. */
#include "present/transform.h"

#include "core/primitive/quad.h"

/* Counts the pixel centres that lie in a stretched side. */
static int32_t covered_pixels(const Fitting *fitting, int32_t side)
{
    int64_t twice = 2 * (int64_t)side * fitting->numerator;
    int64_t covered = (twice + fitting->denominator - 1) / (2 * (int64_t)fitting->denominator);
    return max_int((int32_t)covered, 1);
}

static int32_t greatest_common_divisor(int32_t a, int32_t b)
{
    while (b != 0) {
        int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static int32_t divide_up(int32_t dividend, int32_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

Fitting dip_fit_image(dip_size source, dip_size destination, dip_fit fit)
{
    Fitting fitting = {.source = source, .destination = destination, .denominator = 1};
    if (size_is_empty(source) || size_is_empty(destination))
        return fitting;
    bool is_narrower = destination.width * source.height <= destination.height * source.width;
    bool width_binds = is_narrower != (fit == DIP_FIT_COVER || fit == FIT_FOLLOWING);
    fitting.numerator = width_binds ? destination.width : destination.height;
    fitting.denominator = width_binds ? source.width : source.height;
    /* In lowest terms, one scale gives one rounding of an average, whatever the sizes. */
    int32_t divisor = greatest_common_divisor(fitting.numerator, fitting.denominator);
    fitting.numerator /= divisor;
    fitting.denominator /= divisor;
    if (fit == DIP_FIT_INTEGER && fitting.numerator >= fitting.denominator) {
        fitting.numerator /= fitting.denominator;
        fitting.denominator = 1;
    }
    int32_t multiple = divide_up(fitting.numerator, fitting.denominator);
    if (fit == FIT_FOLLOWING && divide_up(destination.width, multiple) == source.width &&
        divide_up(destination.height, multiple) == source.height) {
        fitting.numerator = multiple;
        fitting.denominator = 1;
    }

    /* An odd margin leaves its spare pixel at the right or the bottom. Splitting it would put
     * every texel between two pixels, and blur a picture that is not even scaled. */
    int32_t width = covered_pixels(&fitting, source.width);
    int32_t height = covered_pixels(&fitting, source.height);
    fitting.whole = (Rect){0, 0, width, height};
    if (fit != FIT_FOLLOWING)
        fitting.whole = rect_translate(fitting.whole, (destination.width - width) / 2,
                                       (destination.height - height) / 2);
    fitting.image = rect_intersect(fitting.whole, rect_of_size(destination));
    return fitting;
}

/* Pixel i of the whole spans the texels from i * d / n to (i + 1) * d / n. */
static int64_t unclamped_tap(int64_t i, int64_t n, int64_t d, dip_filter filter)
{
    if (filter == DIP_FILTER_NEAREST)
        return (2 * i + 1) * d / (2 * n) * WEIGHT_ONE;
    if (filter == DIP_FILTER_SHARP) {
        int64_t texel = i * d / n;
        int64_t overhang = (i + 1) * d - (texel + 1) * n;
        return texel * WEIGHT_ONE + (overhang > 0 ? (overhang * WEIGHT_ONE + d / 2) / d : 0);
    }
    return (((2 * i + 1) * d - n) * WEIGHT_ONE + n) / (2 * n);
}

/* Returns whether any tap has a weight. */
static bool make_taps(int32_t *taps, const Fitting *fitting, bool vertical, dip_filter filter)
{
    FittedSide side = fitted_side(fitting, vertical);
    bool mixes = false;
    for (int32_t i = 0; i < side.count + TAP_SLACK; i++) {
        int64_t tap = unclamped_tap(side.first + min_int(i, side.count - 1), fitting->numerator,
                                    fitting->denominator, filter);
        taps[i] = clamp_int((int32_t)tap, 0, (side.texels - 1) * WEIGHT_ONE);
        mixes |= taps[i] % WEIGHT_ONE != 0;
    }
    return mixes;
}

static bool fittings_equal(const Fitting *a, const Fitting *b)
{
    return size_equal(a->source, b->source) && size_equal(a->destination, b->destination) &&
           rect_equal(a->whole, b->whole) && a->numerator == b->numerator &&
           a->denominator == b->denominator;
}

bool dip_transform_update(dip_renderer *renderer, Transform *transform, Fitting fitting,
                          const dip_config *config, Pixel clear)
{
    Presentation *presentation = &transform->presentation;
    if (fittings_equal(&presentation->fitting, &fitting) && transform->filter == config->filter &&
        presentation->clear == clear && presentation->show_dirty == config->show_dirty &&
        presentation->dithers == config->dither)
        return true;

    Presentation updated = {.fitting = fitting,
                            .clear = clear,
                            .show_dirty = config->show_dirty,
                            .dithers = config->dither,
                            .serial = presentation->serial + 1};
    updated.averages = !rect_is_empty(fitting.image) && config->filter != DIP_FILTER_NEAREST &&
                       fitting.numerator < fitting.denominator;
    if (!rect_is_empty(fitting.image) && !updated.averages) {
        dip_rect image = rect_to_public(fitting.image);
        if (!ARRAY_RESERVE(renderer, transform->taps,
                           (size_t)(image.width + image.height + 2 * TAP_SLACK)))
            return false;
        int32_t *columns = transform->taps.items;
        int32_t *rows = columns + image.width + TAP_SLACK;
        updated.mixes = make_taps(columns, &fitting, false, config->filter);
        updated.mixes |= make_taps(rows, &fitting, true, config->filter);
        updated.column_taps = columns;
        updated.row_taps = rows;
    }
    *presentation = updated;
    transform->filter = config->filter;
    return true;
}
