/* Writes the stages of blurs, shadows and the effects that are one quad. */
#include "core/record/compose/effects.h"

#include "core/record/compose/stages.h"

enum {
    ENLARGING_SHIFT = 16,
    OFFSET_STEPS = 256, /* An offset is rounded to this part of a pixel. */
    MOST_BLUR_PASSES = 10
};

void dip_draw_offscreen(Writer *writer, const Offscreen *offscreen, Quad quad, OffscreenPaint paint)
{
    const dip_renderer *renderer = writer->renderer;
    Material material = paint.material ? *paint.material : renderer->offscreens->plain;
    material.blend = paint.blend;
    material.smooth_edges = false;
    Constant matrix = dip_built_in_constants()[CONSTANT_COLOR_MATRIX];
    if (paint.matrix)
        memcpy(matrix.value, paint.matrix, sizeof matrix.value);
    BatchState state = {.kind = OBJECT_QUADS,
                        .texture = offscreen ? offscreen->texture : renderer->resources->white,
                        .material = &material,
                        .constants = {&matrix, paint.matrix != NULL}};
    /* The draw's overrides have been applied to the children. */
    const Material *overriding = writer->material;
    Constants constants = writer->constants;
    dip_writer_close(writer);
    writer->material = NULL;
    writer->constants = (Constants){0};
    if (dip_writer_open(writer, &state, 1)) {
        quad.tint = paint.tint;
        *writer_next_quad(writer) = quad;
        writer_keep_quad(writer);
        if (paint.material)
            dip_writer_describe(writer, writer->record->quads.count - 1,
                                &(Stamp){.extras = &(StampExtras){.values.x = paint.scale}});
    }
    dip_writer_close(writer);
    writer->material = overriding;
    writer->constants = constants;
}

/* The tails are rounded and not the weights, so that an edge's profile is within half a level. */
static FilterPass convolution(BlurAxis axis, uint32_t axes, int32_t gain)
{
    FilterPass pass = {.kind = FILTER_CONVOLVE, .axes = axes, .radius = axis.radius, .gain = gain};
    double tails[MOST_CONVOLVED_RADIUS + 2] = {0};
    for (int32_t i = axis.radius; i > 0; i--)
        tails[i] = tails[i + 1] + decay(i * i / (2 * axis.variance));
    int32_t beyond = 0;
    for (int32_t i = axis.radius; i > 0; i--) {
        int32_t tail = floor_int(tails[i] / (1 + 2 * tails[1]) * FILTER_ONE + 0.5);
        pass.weights[i] = (uint16_t)(tail - beyond);
        beyond = tail;
    }
    pass.weights[0] = (uint16_t)(FILTER_ONE - 2 * beyond);
    return pass;
}

static FilterPass dilation(double radius)
{
    FilterPass pass = {.kind = FILTER_DILATE,
                       .radius = ceil_int(radius),
                       .solid_reach = floor_int(radius * radius)};
    for (int32_t i = 0; i < MOST_FILTER_WEIGHTS; i++) {
        double coverage = clamp_real(radius + 1 - sqrt(pass.solid_reach + 1 + i), 0, 1);
        pass.weights[i] = (uint16_t)(coverage * FILTER_ONE + 0.5);
    }
    return pass;
}

/* Returns the inputs of a pass that makes `rect`. */
static Rect pass_reads(const FilterPass *pass, Rect rect)
{
    if (pass->kind == FILTER_DILATE)
        return rect_grow(rect, pass->radius);
    int32_t scale = pass->kind == FILTER_HALVE ? 2 : 1;
    int32_t reach = pass->kind == FILTER_HALVE ? 1 : pass->radius;
    if (pass->axes & AXIS_X)
        rect = (Rect){scale * rect.left - reach, rect.top, scale * rect.right + reach, rect.bottom};
    if (pass->axes & AXIS_Y)
        rect = (Rect){rect.left, scale * rect.top - reach, rect.right, scale * rect.bottom + reach};
    return rect;
}

static size_t list_passes(const BlurRequest *request, FilterPass passes[MOST_BLUR_PASSES])
{
    const PlacedEffect *effect = &request->effect;
    size_t count = 0;
    if (effect->spread > 0)
        passes[count++] = dilation(effect->spread);
    for (int32_t i = 0; i < max_int(effect->x.halvings, effect->y.halvings); i++)
        passes[count++] = (FilterPass){.kind = FILTER_HALVE,
                                       .axes = (i < effect->x.halvings ? AXIS_X : 0U) |
                                               (i < effect->y.halvings ? AXIS_Y : 0U)};
    if (effect->x.radius > 0)
        passes[count++] = convolution(effect->x, AXIS_X, GAIN_ONE);
    if (effect->y.radius > 0 || request->gain != GAIN_ONE || count == 0)
        passes[count++] = convolution(effect->y, AXIS_Y, request->gain);
    return count;
}

/* One axis of the enlarging quad: the halved pixels that it reads, and its mapping into those. */
typedef struct Enlargement {
    int32_t first, end;
    int32_t start, step;
} Enlargement;

static Enlargement enlarge(int32_t first, int32_t end, double offset, int32_t halvings)
{
    double step = ldexp(1, -halvings);
    double start = (first + 0.5 - floor(offset * OFFSET_STEPS + 0.5) / OFFSET_STEPS) * step;
    int32_t first_read = floor_int(start - 0.5);
    return (Enlargement){first_read, floor_int(start + (end - first - 1) * step - 0.5) + 2,
                         (int32_t)ldexp(start - first_read, ENLARGING_SHIFT),
                         1 << (ENLARGING_SHIFT - halvings)};
}

static Quad enlarging_quad(Rect bounds, Enlargement x, Enlargement y)
{
    const int32_t one = 1 << ENLARGING_SHIFT;
    if (x.step == one && y.step == one && x.start == one / 2 && y.start == one / 2)
        return offscreen_copy(bounds, bounds.left, bounds.top);
    Quad quad = {.kind = QUAD_UPRIGHT,
                 .u_shift = ENLARGING_SHIFT,
                 .v_shift = ENLARGING_SHIFT,
                 .u = x.start,
                 .v = y.start,
                 .du_dx = x.step,
                 .dv_dy = y.step};
    quad_set_bounds(&quad, bounds);
    quad_set_frame(&quad, (Rect){0, 0, x.end - x.first, y.end - y.first});
    return quad;
}

/* Each pass writes the part of the grid that is needed of it at its offscreen's corner. */
Blurred dip_blur(Writer *writer, const BlurRequest *request)
{
    const PlacedEffect *effect = &request->effect;
    Rect needed = rect_translate(request->needed, request->grid_x, request->grid_y);
    Enlargement x = enlarge(needed.left, needed.right, effect->offset.x, effect->x.halvings);
    Enlargement y = enlarge(needed.top, needed.bottom, effect->offset.y, effect->y.halvings);
    FilterPass passes[MOST_BLUR_PASSES];
    size_t count = list_passes(request, passes);
    Rect made = {x.first, y.first, x.end, y.end};
    for (size_t i = count; i-- > 0; made = pass_reads(&passes[i], made))
        passes[i].rect = made;

    Offscreen *last = NULL;
    FilterSource source = request->source;
    source.x = -request->grid_x;
    source.y = -request->grid_y;
    for (FilterPass *pass = passes; pass < passes + count; pass++) {
        made = pass->rect;
        Offscreen *next = dip_offscreen_take(writer, rect_size(made), false);
        if (!next)
            return (Blurred){0};
        uint32_t halved = pass->kind == FILTER_HALVE ? pass->axes : 0;
        pass->source = source;
        pass->source.x += made.left * (halved & AXIS_X ? 2 : 1);
        pass->source.y += made.top * (halved & AXIS_Y ? 2 : 1);
        pass->rect = rect_of_size(rect_size(made));
        dip_stage_filter(writer, &next->texture->state, pass);
        if (last)
            dip_offscreen_give_back(writer, last);
        last = next;
        source = offscreen_source(next, pass->rect);
        source.x = -made.left;
        source.y = -made.top;
    }
    return (Blurred){last, enlarging_quad(request->needed, x, y)};
}

/* Makes the next picture in the open stage. */
static void write_effect(Writer *writer, const GroupEffect *effect, Matrix matrix,
                         const GroupPicture *picture, Rect needed)
{
    PlacedEffect placed = dip_effect_place(effect, matrix);
    OffscreenPaint paint = {PIXEL_WHITE, DIP_BLEND_REPLACE, NULL, effect->material,
                            (float)matrix_largest_scale(matrix)};
    if (effect->kind >= DIP_EFFECT_COLOR_MATRIX) {
        /* A pixel that a shader discards would keep what the offscreen last held. */
        if (effect->material && effect->material->shader)
            dip_writer_fill(writer, needed, 0, DIP_BLEND_REPLACE);
        paint.matrix = effect->material ? NULL : effect->matrix;
        dip_draw_offscreen(writer, picture->offscreen, offscreen_copy(needed, 0, 0), paint);
        return;
    }
    bool is_shadow = effect->kind != DIP_EFFECT_BLUR;
    BlurRequest request = {offscreen_source(picture->offscreen, picture->valid),
                           picture->grid_x,
                           picture->grid_y,
                           placed,
                           effect->kind == DIP_EFFECT_GLOW ? 2 * GAIN_ONE : GAIN_ONE,
                           needed};
    request.source.is_alpha = is_shadow;
    Blurred blurred = dip_blur(writer, &request);
    if (!blurred.offscreen)
        return;
    paint.tint = is_shadow ? pixel_from_color(effect->color) : PIXEL_WHITE;
    dip_draw_offscreen(writer, blurred.offscreen, blurred.quad, paint);
    dip_offscreen_hand_to_stage(writer, blurred.offscreen);
    if (is_shadow)
        dip_draw_offscreen(writer, picture->offscreen, offscreen_copy(needed, 0, 0),
                           (OffscreenPaint){.tint = PIXEL_WHITE});
}

Rect dip_effects_read(const GroupStyle *style, Matrix matrix, int32_t first, dip_size size,
                      Rect needed)
{
    if (style->reads_anywhere && first < style->effect_count)
        return rect_of_size(size);
    return rect_intersect(rect_gather(needed, dip_style_reach(style, matrix, first)),
                          rect_of_size(size));
}

void dip_apply_effects(Writer *writer, const GroupStyle *style, Matrix matrix, Rect needed,
                       GroupPicture *picture)
{
    for (int32_t i = 0; i < style->effect_count && picture->offscreen; i++) {
        const GroupEffect *effect = &style->effects[i];
        Rect valid = dip_effects_read(style, matrix, i + 1, picture->size, needed);
        Offscreen *next = dip_offscreen_take(writer, picture->size, style->runs_material);
        if (next) {
            OpenStage outer = dip_stage_open(writer, &next->texture->state, NULL);
            write_effect(writer, effect, matrix, picture, valid);
            dip_offscreen_hand_to_stage(writer, picture->offscreen);
            dip_stage_close(writer, outer);
        }
        picture->offscreen = next;
        picture->valid = valid;
    }
}
