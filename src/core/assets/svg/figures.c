/* Builds figures, each of others. They are measured as they are made, and held to the limits. */
#include "core/assets/svg/reader.h"

#include "core/base/box_tree.h"
#include "core/primitive/filter.h"

#include <string.h>

enum {
    COMPOSED_COST = 16,
    DASHES_TO_A_PART = 4,
    FEWEST_IN_A_TREE = 32,
    MOST_FIGURE_DEPTH = 512,
    MOST_FIGURES = 4 * DIP_MAX_SVG_PARTS, /* That are made, whether or not they are kept. */
    MOST_CROPPED_DEPTH = 4
};

/* A figure that reaches further is out of any sight. */
#define FURTHEST ((Box){-1e18, -1e18, 1e18, 1e18})

static const Figure *keep_figure(SvgReader *reader, Figure figure, uint64_t cost)
{
    const char *name = reader->file->path ? reader->file->path : "the SVG";
    if (cost > DIP_MAX_SVG_PARTS || ++reader->figure_count > MOST_FIGURES)
        dip_reading_fail(
            reader->reading, NULL, DIP_ERROR_LIMIT,
            "%.500s: the file draws too many shapes, groups and dashes; the limit is %d", name,
            DIP_MAX_SVG_PARTS);
    if (figure.depth > MOST_FIGURE_DEPTH || figure.composed_depth > DIP_MAX_GROUP_DEPTH)
        dip_reading_fail(reader->reading, NULL, DIP_ERROR_LIMIT,
                         "%.500s: it is nested too deeply; the limit is %d levels, and %d of "
                         "opacities, masks, filters and patterns",
                         name, MOST_FIGURE_DEPTH, DIP_MAX_GROUP_DEPTH);
    figure.cost = (uint32_t)cost;
    figure.box = box_intersect(figure.box, FURTHEST);
    Figure *kept = box_has_area(figure.box) ? svg_allocate(reader, sizeof *kept) : NULL;
    if (kept)
        *kept = figure;
    return kept;
}

const Shape *dip_svg_keep_shape(SvgReader *reader, const SvgElement *where, const dip_shape *shape)
{
    const Drawable *draft = reader->reading->failed ? NULL
                                                    : dip_shape_draft(reader->reading->renderer,
                                                                      "the shape", shape, false);
    if (!dip_reading_check(reader->reading, where ? where->xml : NULL, draft != NULL) || !draft)
        return NULL;
    void *kept = svg_allocate(reader, draft->word_count * sizeof(uint64_t));
    return kept ? memcpy(kept, draft, draft->word_count * sizeof(uint64_t)) : NULL;
}

const Paint *dip_svg_keep_paint(SvgReader *reader, const PaintDesc *desc, const Shape *shape)
{
    Paint *paint = svg_allocate(reader, paint_words(desc) * sizeof(uint64_t));
    if (paint)
        dip_paint_draft(desc, shape->drawable.origin, shape->drawable.box, paint);
    return paint;
}

const Figure *dip_figure_of_shape(SvgReader *reader, const Shape *shape, PartRequest part,
                                  FigurePaint paint)
{
    if (!shape || paint.color.a == 0)
        return NULL;
    Figure figure = {.box = box_translate(shape->drawable.box, shape->drawable.origin.x,
                                          shape->drawable.origin.y),
                     .margin = ANTIALIASING_MARGIN,
                     .shape = shape,
                     .part = part,
                     .paint = paint};
    uint64_t cost = 1;
    const ShapeStroke *stroke = part.part == PART_STROKE ? shape_stroke(shape) : NULL;
    if (stroke && stroke->style.dash_count > 0) {
        OutlineStore store;
        Path path = dip_shape_outline(shape, 0, &store);
        cost += (uint64_t)dip_dash_count_bound(&path, &stroke->style, stroke->dashes) /
                DASHES_TO_A_PART;
    }
    if (paint.tiling) {
        cost += COMPOSED_COST + paint.tiling->tile->cost;
        figure.depth = paint.tiling->tile->depth + 1;
        figure.composed_depth = paint.tiling->tile->composed_depth + 1;
    }
    return keep_figure(reader, figure, cost);
}

static const Shape *keep_box(SvgReader *reader, Box box)
{
    box = box_intersect(box, box_grow((Box){0}, DIP_MAX_COORDINATE));
    return box_has_area(box)
               ? dip_svg_keep_shape(reader, NULL, &(dip_shape){.box = box_to_public(box)})
               : NULL;
}

const Figure *dip_figure_of_box(SvgReader *reader, Box box, SvgColor color, double opacity)
{
    color.color.a = faded_alpha(color.color.a, opacity);
    return dip_figure_of_shape(reader, keep_box(reader, box), (PartRequest){.part = PART_AREA},
                               (FigurePaint){.color = color.color, .is_current = color.is_current});
}

static const Box *build_tree(SvgReader *reader, const Figure *const *children, size_t count)
{
    Box *tree = count >= FEWEST_IN_A_TREE
                    ? svg_allocate(reader, dip_box_tree_size(count) * sizeof *tree)
                    : NULL;
    for (size_t i = 0; tree && i < count; i++)
        box_tree_add(tree, i, children[i]->box);
    if (tree)
        dip_box_tree_build(tree, count);
    return tree;
}

/* Completes a group that has its transform and children, and may have a style and a mask. */
static const Figure *keep_group(SvgReader *reader, FigureGroup group)
{
    const Figure **children = group.count > 0
                                  ? dip_reading_allocate(reader->reading, &reader->svg->arena,
                                                         group.count, sizeof(const Figure *))
                                  : NULL;
    if (!children)
        return NULL;
    const GroupStyle *style = group.form.style;
    Figure figure = {0};
    uint64_t cost = 1;
    group.form.content = NO_BOX;
    for (size_t i = 0; i < group.count + (group.mask != NULL); i++) {
        const Figure *child = i < group.count ? group.children[i] : group.mask;
        cost += child->cost;
        figure.depth = (uint16_t)max_int(figure.depth, child->depth + 1);
        figure.composed_depth = (uint16_t)max_int(figure.composed_depth, child->composed_depth);
        if (i == group.count)
            break;
        children[i] = child;
        figure.blends |= child->blends;
        group.form.content = box_union(group.form.content, child->box);
        group.form.margin = max_int(group.form.margin, child->margin);
    }
    group.children = children;
    group.tree = build_tree(reader, children, group.count);
    figure.box = group.form.content;
    figure.margin = group.form.margin;
    if (style) {
        if (style->clip_word)
            group.form.content = box_intersect(group.form.content, style->clip_box);
        group.form.is_composed = style->is_isolated || group.mask || figure.blends;
        figure.box =
            box_has_area(group.form.content) ? box_add(group.form.content, style->reach) : NO_BOX;
        figure.margin = group_margin(style, figure.margin);
        figure.blends = style->blend != DIP_BLEND_NORMAL && !style->mask;
        figure.composed_depth += group.form.is_composed;
        cost += group.form.is_composed ? COMPOSED_COST - 1 : 0;
    }
    figure.box = transform_apply_box(group.transform, figure.box);
    figure.group = group;
    return keep_figure(reader, figure, cost);
}

size_t dip_figures_start(const SvgReader *reader)
{
    return reader->gathered.count;
}

void dip_figures_add(SvgReader *reader, const Figure *figure)
{
    if (figure && dip_reading_check(reader->reading, NULL,
                                    ARRAY_RESERVE(reader->reading->renderer, reader->gathered,
                                                  reader->gathered.count + 1)))
        reader->gathered.items[reader->gathered.count++] = figure;
}

const Figure *dip_figures_end(SvgReader *reader, size_t mark)
{
    size_t count = reader->gathered.count - mark;
    reader->gathered.count = mark;
    if (count <= 1)
        return count == 1 ? reader->gathered.items[mark] : NULL;
    return keep_group(
        reader, (FigureGroup){IDENTITY, .children = &reader->gathered.items[mark], .count = count});
}

const Figure *dip_figure_over(SvgReader *reader, const Figure *beneath, const Figure *above)
{
    size_t mark = dip_figures_start(reader);
    dip_figures_add(reader, beneath);
    dip_figures_add(reader, above);
    return dip_figures_end(reader, mark);
}

const Figure *dip_figure_transform(SvgReader *reader, const Figure *figure, dip_transform transform)
{
    if (!figure || transform_is_identity(transform))
        return figure;
    if (!transform_is_within(transform, FURTHEST.right) ||
        matrix_determinant(transform_matrix(transform)) == 0)
        return NULL;
    if (figure->shape || figure->group.form.style || figure->group.tree)
        return keep_group(reader, (FigureGroup){transform, .children = &figure, .count = 1});
    FigureGroup group = figure->group;
    group.transform = transform_multiply(transform, group.transform);
    return transform_is_within(group.transform, FURTHEST.right) ? keep_group(reader, group) : NULL;
}

/* Returns a plain style with room for an effect, and with a clip unless that is NULL. */
static GroupStyle *start_style(SvgReader *reader, const Shape *clip)
{
    size_t words =
        (sizeof(GroupStyle) + sizeof(GroupEffect) + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    size_t clip_bytes = clip ? clip->drawable.word_count * sizeof(uint64_t) : 0;
    GroupStyle *style = svg_allocate(reader, words * sizeof(uint64_t) + clip_bytes);
    if (style)
        style->opacity = 1;
    if (style && clip) {
        memcpy((uint64_t *)(void *)style + words, clip, clip_bytes);
        style->clip_word = (uint32_t)words;
        style->clip_box =
            box_translate(clip->drawable.box, clip->drawable.origin.x, clip->drawable.origin.y);
    }
    return style;
}

static const Figure *wrap(SvgReader *reader, const Figure *figure, const GroupStyle *style,
                          const Figure *mask)
{
    return style ? keep_group(reader,
                              (FigureGroup){IDENTITY, {.style = style}, &figure, 1, NULL, mask})
                 : NULL;
}

/* Composes a figure with the blend, the mask and the opacity of `like`. */
static const Figure *compose(SvgReader *reader, const Figure *figure, GroupStyle like)
{
    GroupStyle *style = figure ? start_style(reader, NULL) : NULL;
    if (style) {
        *style = like;
        style->is_isolated = true;
    }
    return wrap(reader, figure, style, NULL);
}

const Figure *dip_figure_clip(SvgReader *reader, const Figure *figure, const Shape *clip)
{
    return figure && clip ? wrap(reader, figure, start_style(reader, clip), NULL) : NULL;
}

/* Only the children that reach outside are clipped, since the others are then drawn faster. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_CROPPED_DEPTH. */
static const Figure *crop(SvgReader *reader, const Figure *figure, Box box, int32_t depth)
{
    if (box_holds(box_pad(box), figure->box))
        return figure;
    const FigureGroup *group = &figure->group;
    if (figure->shape || group->form.style || figure->blends || depth == MOST_CROPPED_DEPTH ||
        !matrix_is_upright(transform_matrix(group->transform)) ||
        matrix_determinant(transform_matrix(group->transform)) == 0)
        return boxes_touch(box, figure->box)
                   ? dip_figure_clip(reader, figure, keep_box(reader, box))
                   : NULL;
    box = transform_apply_box(transform_invert(group->transform), box);
    size_t mark = dip_figures_start(reader);
    for (size_t i = 0; i < group->count && !reader->reading->failed; i++) {
        reader->work++;
        dip_figures_add(reader, crop(reader, group->children[i], box, depth + 1));
    }
    return dip_figure_transform(reader, dip_figures_end(reader, mark), group->transform);
}

const Figure *dip_figure_crop(SvgReader *reader, const Figure *figure, Box box)
{
    return figure && box_has_area(box) ? crop(reader, figure, box, 0) : NULL;
}

const Figure *dip_figure_mask(SvgReader *reader, const Figure *figure, const Figure *mask,
                              dip_mask kind)
{
    bool is_inverse = kind == DIP_MASK_INVERSE_ALPHA;
    if (!figure || !mask)
        return is_inverse ? figure : NULL;
    GroupStyle like = {
        .opacity = 1, .blend = is_inverse ? DIP_BLEND_ERASE : DIP_BLEND_KEEP_INSIDE, .mask = kind};
    mask = compose(reader, mask, like);
    return mask ? wrap(reader, figure, dip_plain_style(), mask) : NULL;
}

const Figure *dip_figure_fade(SvgReader *reader, const Figure *figure, double opacity)
{
    if (!figure || opacity >= 1 || opacity <= 0)
        return opacity <= 0 ? NULL : figure;
    if (!figure->shape)
        return compose(reader, figure, (GroupStyle){.opacity = (float)opacity});
    FigurePaint paint = figure->paint;
    paint.color.a = faded_alpha(paint.color.a, opacity);
    return dip_figure_of_shape(reader, figure->shape, figure->part, paint);
}

const Figure *dip_figure_isolate(SvgReader *reader, const Figure *figure)
{
    return figure && figure->blends ? compose(reader, figure, (GroupStyle){.opacity = 1}) : figure;
}

const Figure *dip_figure_blend(SvgReader *reader, const Figure *figure, int32_t mode)
{
    static const dip_blend first[] = {DIP_BLEND_NORMAL, BLEND_CSS_MULTIPLY, DIP_BLEND_SCREEN};
    int32_t later = mode - (int32_t)COUNT_OF(first); /* These are in the order of dip_blend. */
    dip_blend blend = mode == BLEND_PLUS_LIGHTER ? DIP_BLEND_ADD
                      : later < 0                ? first[mode]
                                                 : (dip_blend)(DIP_BLEND_OVERLAY + later);
    return mode == 0 ? figure : compose(reader, figure, (GroupStyle){.opacity = 1, .blend = blend});
}

const Figure *dip_figure_effect(SvgReader *reader, const Figure *figure, GroupEffect effect)
{
    GroupStyle *style = figure ? start_style(reader, NULL) : NULL;
    if (style) {
        style->is_isolated = true;
        style->effects[style->effect_count++] = effect;
        dip_style_measure_effect(style, &effect);
    }
    return wrap(reader, figure, style, NULL);
}
