/* Converts the elements that hold others, and applies to any element what its style says of it as a
 * whole: its filter, clip path, mask, opacity, blend mode and transform, in that order. */
#include "core/assets/svg/reader.h"

#include <string.h>

/* NOLINTBEGIN(misc-no-recursion): dip_svg_enter() bounds the depth. */

static Converted convert(SvgReader *reader, Scope scope, SvgElement *element,
                         const SvgElement *use);

bool dip_svg_enter(SvgReader *reader, SvgElement *element)
{
    if (element->is_active)
        dip_svg_leave_out(reader, "references that lead back to themselves");
    else if (reader->depth == DIP_MAX_NESTING)
        dip_reading_fail(reader->reading, element->xml, DIP_ERROR_LIMIT,
                         "with its references followed, " NESTING_ERROR);
    if (element->is_active || !dip_svg_spend(reader, element, element->work))
        return false;
    reader->depth++;
    return element->is_active = true;
}

void dip_svg_leave(SvgReader *reader, SvgElement *element)
{
    reader->depth--;
    element->is_active = false;
}

/* "en" is met by a reader of "en-GB", and the other way round. */
static bool has_language(const char *list, const char *wanted)
{
    for (; *list; list += *list == ',') {
        dip_svg_at_end(&list);
        size_t length = strcspn(wanted, "-_");
        bool is_met = strcspn(list, BLANKS "-,") == length;
        for (size_t i = 0; i < length && is_met; i++)
            is_met = (list[i] | ('a' - 'A')) == (wanted[i] | ('a' - 'A'));
        if (is_met)
            return true;
        list += strcspn(list, ",");
    }
    return false;
}

static bool meets_conditions(SvgReader *reader, const SvgElement *element)
{
    const char *languages = dip_svg_attribute(element, "systemLanguage");
    return dip_svg_spend(reader, element,
                         element->work / WORK_OF_A_VALUE + (languages ? strlen(languages) : 0)) &&
           !dip_svg_attribute(element, "requiredExtensions") &&
           (!languages ||
            has_language(languages, reader->file->language ? reader->file->language : "en"));
}

static Converted convert_children(SvgReader *reader, const Scope *scope, const SvgElement *parent)
{
    Converted whole = NOTHING;
    size_t mark = dip_figures_start(reader);
    for (SvgElement *child = parent->first; child && dip_svg_spend(reader, child, 1);
         child = child->next) {
        if (parent->tag != TAG_SWITCH &&
            (strcmp(child->name, "foreignObject") == 0 || strcmp(child->name, "flowRoot") == 0))
            dip_svg_leave_out(reader, child->name);
        if (child->tag > TAG_SVG || !meets_conditions(reader, child))
            continue;
        Converted part = convert(reader, *scope, child, NULL);
        dip_figures_add(reader, part.figure);
        whole.box = box_union(whole.box, part.box);
        whole.stroked_box = box_union(whole.stroked_box, part.stroked_box);
        if (parent->tag == TAG_SWITCH)
            break;
    }
    whole.figure = dip_figures_end(reader, mark);
    return whole;
}

Converted dip_svg_convert_content(SvgReader *reader, Scope scope, SvgElement *element)
{
    scope.style = dip_svg_own_style(reader, element);
    scope.is_copy = true;
    return convert_children(reader, &scope, element);
}

static Converted transformed(SvgReader *reader, Converted converted, dip_transform transform)
{
    if (!transform_is_within(transform, LARGEST_SVG_NUMBER * LARGEST_SVG_NUMBER))
        return NOTHING;
    const Box limit = box_grow((Box){0}, LARGEST_SVG_NUMBER);
    return (Converted){dip_figure_transform(reader, converted.figure, transform),
                       box_intersect(transform_apply_box(transform, converted.box), limit),
                       box_intersect(transform_apply_box(transform, converted.stroked_box), limit)};
}

/* Converts the children of a root, a nested svg or a symbol into a viewport. */
static Converted convert_viewport(SvgReader *reader, Scope scope, const SvgElement *element,
                                  dip_box viewport)
{
    dip_box view = {0, 0, viewport.width, viewport.height};
    dip_svg_view_box(dip_svg_attribute(element, "viewBox"), &view);
    if (!(viewport.width > 0 && viewport.height > 0 && view.width > 0 && view.height > 0))
        return NOTHING;
    const char *aspect_ratio = dip_svg_attribute(element, "preserveAspectRatio");
    dip_transform fit = dip_svg_fit_view(view, dip_svg_aspect_ratio(aspect_ratio), viewport);
    scope.viewport = (dip_point){view.width, view.height};
    scope.to_root = transform_multiply(scope.to_root, fit);
    Converted content = transformed(reader, convert_children(reader, &scope, element), fit);
    if (scope.style->overflow >= OVERFLOW_HIDDEN || !element->parent) {
        content.figure = dip_figure_crop(reader, content.figure, box_from_public(viewport));
        content.stroked_box = box_from_public(viewport);
    }
    return content;
}

/* The size that a `use` gives beats the element's own. */
static Converted convert_nested(SvgReader *reader, const Scope *scope, const SvgElement *element,
                                const SvgElement *use)
{
    dip_box viewport = {dip_svg_length(scope, element, "x", ALONG_X, 0),
                        dip_svg_length(scope, element, "y", ALONG_Y, 0),
                        dip_svg_length(scope, element, "width", ALONG_X, scope->viewport.x),
                        dip_svg_length(scope, element, "height", ALONG_Y, scope->viewport.y)};
    if (use) {
        viewport.width = dip_svg_length(scope, use, "width", ALONG_X, viewport.width);
        viewport.height = dip_svg_length(scope, use, "height", ALONG_Y, viewport.height);
    }
    return convert_viewport(reader, *scope, element, viewport);
}

static Converted convert_use(SvgReader *reader, Scope scope, const SvgElement *use)
{
    const char *href = dip_svg_href(use);
    SvgElement *target = href ? dip_svg_find(reader, use, dip_text(href)) : NULL;
    if (!target || target->tag > TAG_SYMBOL || !meets_conditions(reader, target))
        return NOTHING;
    scope.is_copy = true;
    scope.context = scope.style;
    return convert(reader, scope, target, use);
}

/* Takes one value of transform-origin, and gives the axis that it must be on if it is a keyword. */
static bool take_origin(const char **text, Length *length, int *axis)
{
    int keyword = dip_svg_take_choice(text, "left top right bottom center");
    *axis = keyword >= 0 && keyword < 4 ? keyword % 2 : -1;
    if (keyword >= 0)
        *length = (Length){keyword == 4 ? 50 : keyword >= 2 ? 100 : 0, UNIT_PERCENT};
    return keyword >= 0 || dip_svg_take_length(text, length);
}

dip_transform dip_svg_own_transform(const Scope *scope, const char *transform, Box box)
{
    const SvgStyle *style = scope->style;
    if (!transform)
        return IDENTITY;
    if (style->transform_box < TRANSFORM_BOX_OWN || box.left > box.right)
        box = (Box){0, 0, scope->viewport.x, scope->viewport.y};
    Length lengths[] = {{0, UNIT_PIXELS}, {0, UNIT_PIXELS}};
    int axes[] = {-1, -1};
    const char *text = style->transform_origin;
    if (text && take_origin(&text, &lengths[0], &axes[0]) &&
        !take_origin(&text, &lengths[1], &axes[1]))
        lengths[1] = (Length){50, UNIT_PERCENT};
    bool is_swapped = axes[0] == 1 || axes[1] == 0;
    dip_point origin = {box.left + resolve_length(lengths[is_swapped], style, box.right - box.left),
                        box.top +
                            resolve_length(lengths[!is_swapped], style, box.bottom - box.top)};
    return transform_multiply(
        transform_multiply(translation(origin.x, origin.y), dip_svg_transform(transform)),
        translation(-origin.x, -origin.y));
}

static dip_transform element_transform(const Scope *scope, const SvgElement *element, Box box)
{
    dip_transform own = element->tag == TAG_SYMBOL
                            ? IDENTITY
                            : dip_svg_own_transform(scope, scope->style->transform, box);
    if (element->tag != TAG_USE)
        return own;
    return transform_multiply(own, translation(dip_svg_length(scope, element, "x", ALONG_X, 0),
                                               dip_svg_length(scope, element, "y", ALONG_Y, 0)));
}

static Converted apply_style(SvgReader *reader, const Scope *scope, const SvgElement *element,
                             Converted content)
{
    const SvgStyle *style = scope->style;
    if (style->filter && !scope->is_in_clip)
        content.figure = dip_svg_filter(reader, scope, element, content);
    if (style->clip_path)
        content.figure = dip_svg_clip(reader, scope, element, content);
    if (scope->is_in_clip)
        return content;
    if (style->mask)
        content.figure = dip_svg_mask(reader, scope, element, content);
    content.figure = dip_figure_fade(reader, content.figure, style->opacity);
    if (style->isolation)
        content.figure = dip_figure_isolate(reader, content.figure);
    content.figure = dip_figure_blend(reader, content.figure, style->blend);
    return content;
}

/* Of two elements with one id, the first to be converted counts. */
static void add_extract(SvgReader *reader, const SvgElement *element, Converted converted,
                        dip_transform to_root)
{
    const char *id = dip_svg_attribute(element, "id");
    uint64_t key = id ? dip_svg_id_key(id, strlen(id)) : 0;
    Svg *svg = reader->svg;
    dip_renderer *renderer = reader->reading->renderer;
    if (!id || table_get(&svg->extract_indices, key, &(uint64_t){0}) ||
        !transform_is_within(to_root, LARGEST_SVG_NUMBER) ||
        !dip_reading_check(
            reader->reading, NULL,
            ARRAY_RESERVE(renderer, svg->extracts, svg->extracts.count + 1) &&
                dip_table_put(renderer, &svg->extract_indices, key, svg->extracts.count)))
        return;
    Box box = converted.stroked_box;
    svg->extracts.items[svg->extracts.count++] = (SvgExtract){
        converted.figure, to_root,
        box.left <= box.right && box.top <= box.bottom ? transform_apply_box(to_root, box)
                                                       : (Box){0}};
}

static Converted convert_by_tag(SvgReader *reader, const Scope *scope, SvgElement *element,
                                const SvgElement *use)
{
    if (element->tag <= TAG_PATH)
        return dip_svg_convert_shape(reader, scope, element);
    switch (element->tag) {
    case TAG_TEXT:
        return dip_svg_convert_text(reader, scope, element);
    case TAG_USE:
        return convert_use(reader, *scope, element);
    case TAG_IMAGE:
        return dip_svg_convert_image(reader, scope, element);
    case TAG_SVG:
    case TAG_SYMBOL:
        return convert_nested(reader, scope, element, use);
    default:
        return convert_children(reader, scope, element);
    }
}

static Converted convert(SvgReader *reader, Scope scope, SvgElement *element, const SvgElement *use)
{
    if ((scope.is_in_clip && element->tag > TAG_USE) || !dip_svg_enter(reader, element))
        return NOTHING;
    SvgStyle style = dip_svg_style(scope.style, element->declarations);
    dip_transform to_root = scope.to_root;
    Converted converted = NOTHING;
    scope.style = &style;
    if ((style.display || element->tag == TAG_SYMBOL) &&
        dip_svg_spend(reader, element, dip_svg_style_bytes(&style))) {
        dip_transform transform = element_transform(&scope, element, NO_BOX);
        scope.to_root = transform_multiply(to_root, transform);
        converted = convert_by_tag(reader, &scope, element, use);
        if (style.transform_box >= TRANSFORM_BOX_OWN)
            transform = element_transform(&scope, element, converted.box);
        converted = transformed(reader, apply_style(reader, &scope, element, converted), transform);
        if (!scope.is_copy)
            add_extract(reader, element, converted, to_root);
    }
    dip_svg_leave(reader, element);
    return converted;
}

/* NOLINTEND(misc-no-recursion) */

/* A side that is absent or a percentage follows from the view box. */
dip_point dip_svg_root_size(SvgReader *reader, SvgElement *root)
{
    dip_box view = {0};
    dip_svg_view_box(dip_svg_attribute(root, "viewBox"), &view);
    Scope scope = {.style = dip_svg_own_style(reader, root)};
    dip_point size = {max_real(dip_svg_length(&scope, root, "width", ALONG_X, 0), 0),
                      max_real(dip_svg_length(&scope, root, "height", ALONG_Y, 0), 0)};
    if (!(view.width > 0 && view.height > 0))
        return size;
    if (size.x == 0)
        size.x = size.y > 0 ? min_real(size.y * view.width / view.height, LARGEST_SVG_NUMBER)
                            : view.width;
    if (size.y == 0)
        size.y = min_real(size.x * view.height / view.width, LARGEST_SVG_NUMBER);
    return size;
}

/* A file that gives no size reaches from its origin as far as its content. */
static dip_box own_viewport(SvgReader *reader, Scope scope, SvgElement *root)
{
    const dip_point fallback = {300, 150};
    dip_point size = dip_svg_root_size(reader, root);
    if (size.x > 0 && size.y > 0)
        return (dip_box){0, 0, size.x, size.y};
    scope.viewport =
        (dip_point){size.x > 0 ? size.x : fallback.x, size.y > 0 ? size.y : fallback.y};
    scope.is_copy = true;
    Box content = convert_children(reader, &scope, root).stroked_box;
    return (dip_box){0, 0, size.x == 0 && content.right > 0 ? content.right : scope.viewport.x,
                     size.y == 0 && content.bottom > 0 ? content.bottom : scope.viewport.y};
}

Converted dip_svg_convert_root(SvgReader *reader, SvgElement *root, const dip_box *viewport)
{
    Scope scope = {
        .style = dip_svg_own_style(reader, root), .to_root = IDENTITY, .is_copy = viewport != NULL};
    if (!dip_svg_enter(reader, root))
        return NOTHING;
    dip_box box = viewport ? *viewport : own_viewport(reader, scope, root);
    scope.viewport = (dip_point){box.width, box.height};
    Converted converted = NOTHING;
    if (scope.style->display && meets_conditions(reader, root) &&
        dip_svg_length(&scope, root, "width", ALONG_X, 1) > 0 &&
        dip_svg_length(&scope, root, "height", ALONG_Y, 1) > 0)
        converted = apply_style(reader, &scope, root, convert_viewport(reader, scope, root, box));
    converted.figure = dip_figure_crop(reader, converted.figure, box_from_public(box));
    converted.box = converted.stroked_box = box_from_public(box);
    if (!viewport)
        add_extract(reader, root, converted, IDENTITY);
    dip_svg_leave(reader, root);
    return converted;
}

void dip_svg_convert_definitions(SvgReader *reader, SvgElement *root)
{
    Box whole = reader->svg->extracts.items[0].bounds;
    for (SvgElement *element = root; element && !reader->reading->failed;
         element = dip_svg_following(element)) {
        bool is_definition =
            element->tag <= TAG_SVG && element->parent && element->parent->tag == TAG_DEFS;
        if (!(is_definition || element->tag == TAG_SYMBOL) || !dip_svg_attribute(element, "id"))
            continue;
        dip_point size =
            element->tag >= TAG_SVG ? dip_svg_root_size(reader, element) : (dip_point){0, 0};
        Scope scope = {
            .style = dip_svg_own_style(reader, element->parent),
            .viewport = {size.x > 0 ? size.x : whole.right, size.y > 0 ? size.y : whole.bottom},
            .to_root = IDENTITY};
        convert(reader, scope, element, NULL);
    }
}
