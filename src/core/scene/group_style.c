/* Keeps group styles, and works out their effects in pixels. */
#include "core/scene/group_style.h"

#include "core/scene/scene.h"

#include <string.h>

/* A blur is halved until its sigma is at most this many pixels, and cut off at so many sigmas. */
#define LARGEST_CONVOLVED_SIGMA 3.9
#define CONVOLVED_SIGMAS 2.9
/* With its halving and enlarging, a blur then reaches no further than this many sigmas. */
#define REACHED_SIGMAS 5.0

enum {
    ROUNDING_MARGIN = 3 /* A blur's reach, a spread and an offset are each rounded up. */
};

const GroupStyle *dip_plain_style(void)
{
    static const GroupStyle plain = {.opacity = 1};
    return &plain;
}

void dip_style_keep(dip_renderer *renderer, Words *words, const GroupStyle *style)
{
    if (style->word_count == 0)
        return;
    memcpy(&words->items[words->count], style, style->word_count * sizeof(uint64_t));
    words->count += style->word_count;
    renderer->scene->backdrop_count += style->backdrop_sigma > 0;
    for (int32_t i = 0; i < style->effect_count; i++) {
        if (style->effects[i].material)
            style->effects[i].material->users++;
    }
}

void dip_styles_release(dip_renderer *renderer, Words *words)
{
    for (size_t word = 0; word < words->count; word += style_at(words, word)->word_count) {
        const GroupStyle *style = style_at(words, word);
        renderer->scene->backdrop_count -= style->backdrop_sigma > 0;
        for (int32_t i = 0; i < style->effect_count; i++) {
            if (style->effects[i].material)
                dip_material_release(renderer, style->effects[i].material);
        }
    }
    words->count = 0;
}

/* The new style's materials were just found by their ids, so they outlive the release. */
bool dip_style_replace(dip_renderer *renderer, Words *words, const GroupStyle *style)
{
    if (!ARRAY_RESERVE(renderer, *words, style->word_count))
        return false;
    dip_styles_release(renderer, words);
    dip_style_keep(renderer, words, style);
    return true;
}

static int32_t shader_reach(const GroupEffect *effect)
{
    const Shader *shader = effect->material ? effect->material->shader : NULL;
    return shader ? shader->reach + 1 : 0; /* dip_sample() reads one more. */
}

void dip_style_measure_effect(GroupStyle *style, const GroupEffect *effect)
{
    Box reach = box_take_in((Box){0}, effect->offset);
    style->reach =
        box_add(style->reach, box_grow(reach, REACHED_SIGMAS * effect->sigma + effect->spread));
    style->runs_material |= effect->material != NULL;
    if (shader_reach(effect) > MOST_SHADER_REACH + 1)
        style->reads_anywhere = true;
    else
        style->margin += effect->material ? shader_reach(effect) : ROUNDING_MARGIN;
}

/* In units of the halved pixels, the halvings add a variance of nearly 1/4 and enlarging 1/6. */
static BlurAxis plan_blur(double sigma)
{
    BlurAxis axis = {0};
    double scale = 1;
    sigma = min_real(sigma, DIP_MAX_SIGMA_PIXELS);
    for (; sigma * scale > LARGEST_CONVOLVED_SIGMA; axis.halvings++)
        scale /= 2;
    axis.variance = sigma * scale * sigma * scale;
    if (axis.halvings > 0)
        axis.variance -= (1 - scale * scale) / 4 + (2 + scale * scale) / 12;
    axis.radius = ceil_int(CONVOLVED_SIGMAS * sqrt(axis.variance));
    return axis;
}

/* A halved pixel gathers from one and a half of its widths away, and enlarging from one more. */
static int32_t blur_reach(BlurAxis axis)
{
    return axis.halvings == 0 ? axis.radius : (2 * axis.radius + 5) << (axis.halvings - 1);
}

PlacedEffect dip_effect_place(const GroupEffect *effect, Matrix matrix)
{
    dip_point scale = {sqrt(matrix.xx * matrix.xx + matrix.xy * matrix.xy),
                       sqrt(matrix.yx * matrix.yx + matrix.yy * matrix.yy)};
    Matrix blur =
        matrix_multiply(matrix, (Matrix){1 - effect->sharpness.x, 0, 0, 1 - effect->sharpness.y});
    dip_point offset = matrix_apply(matrix, (dip_point){effect->offset.x, effect->offset.y});
    const double most = DIP_MAX_OFFSET_PIXELS;
    PlacedEffect placed = {
        .x = plan_blur(effect->sigma * sqrt(blur.xx * blur.xx + blur.xy * blur.xy)),
        .y = plan_blur(effect->sigma * sqrt(blur.yx * blur.yx + blur.yy * blur.yy)),
        .spread = min_real(effect->spread * min_real(scale.x, scale.y), DIP_MAX_SPREAD_PIXELS),
        .offset = {clamp_real(offset.x, -most, most), clamp_real(offset.y, -most, most)}};
    int32_t more = ceil_int(placed.spread);
    more += shader_reach(effect) > MOST_SHADER_REACH + 1 ? 0 : shader_reach(effect);
    int32_t x = blur_reach(placed.x) + more;
    int32_t y = blur_reach(placed.y) + more;
    placed.reach = (Rect){
        min_int(floor_int(placed.offset.x) - x, 0), min_int(floor_int(placed.offset.y) - y, 0),
        max_int(ceil_int(placed.offset.x) + x, 0), max_int(ceil_int(placed.offset.y) + y, 0)};
    return placed;
}

Rect dip_style_reach(const GroupStyle *style, Matrix matrix, int32_t first)
{
    Rect reach = {0};
    for (int32_t i = first; i < style->effect_count; i++)
        reach = reach_add(reach, dip_effect_place(&style->effects[i], matrix).reach);
    return reach;
}
