/* Keeps SVGs, and has the public functions that show them. */
#include "core/components/svg/svg.h"

#include "core/base/hash.h"
#include "core/components/canvas/canvas.h"
#include "core/components/node/drawable_node.h"

bool dip_svgs_create(dip_renderer *renderer)
{
    renderer->svgs = dip_pool_create(
        renderer,
        (Pool){.noun = "SVG", .item_size = sizeof(Svg), .limit = DIP_MAX_SVGS, .page_shift = 4});
    return renderer->svgs != NULL;
}

static void free_memory(const dip_renderer *renderer, Svg *svg)
{
    dip_arena_free(renderer, &svg->arena);
    dip_free(renderer, svg->textures.items);
    dip_free(renderer, svg->extracts.items);
    dip_free(renderer, svg->extract_indices.slots);
}

void dip_svgs_destroy(dip_renderer *renderer)
{
    for (uint32_t slot = 0; renderer->svgs && slot < renderer->svgs->generations.count; slot++)
        free_memory(renderer, pool_at(renderer->svgs, slot));
    dip_pool_destroy(renderer, renderer->svgs);
}

Svg *dip_svg_start(dip_renderer *renderer)
{
    uint64_t id = 0;
    Svg *svg = dip_pool_add(renderer, renderer->svgs, &id);
    if (svg)
        *svg =
            (Svg){.users = 1, .serial = ++renderer->resources->last_version, .slot = id_slot(id)};
    return svg;
}

static void release_svg(dip_renderer *renderer, Svg *svg)
{
    if (--svg->users > 0)
        return;
    for (size_t i = 0; i < svg->textures.count; i++)
        dip_texture_release(renderer, svg->textures.items[i]);
    free_memory(renderer, svg);
    dip_pool_recycle(renderer->svgs, svg->slot);
}

void dip_svg_discard(dip_renderer *renderer, Svg *svg)
{
    dip_pool_retire(renderer->svgs, svg->slot);
    release_svg(renderer, svg);
}

dip_result dip_svg_destroy(dip_renderer *renderer, dip_svg svg)
{
    Svg *found = dip_check_open(renderer, __func__)
                     ? pool_find(renderer, renderer->svgs, __func__, svg.id)
                     : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_svg_discard(renderer, found);
    return DIP_OK;
}

uint64_t dip_svg_id_key(const char *id, size_t length)
{
    return hash_bytes(length, id, length);
}

static const SvgExtract *find_extract(dip_renderer *renderer, const char *caller, const Svg *svg,
                                      const char *id)
{
    uint64_t index = 0;
    if (svg && id && !table_get(&svg->extract_indices, dip_svg_id_key(id, strlen(id)), &index)) {
        dip_fail(
            renderer, DIP_ERROR_ARGUMENT,
            "%s: the SVG has no symbol, shape or group with the id \"%.200s\" that can be shown",
            caller, id);
        return NULL;
    }
    return svg ? &svg->extracts.items[index] : NULL;
}

dip_result dip_svg_get_bounds(dip_renderer *renderer, dip_svg svg, const char *id, dip_box *bounds)
{
    const SvgExtract *extract =
        dip_check_pointer(renderer, __func__, "bounds", bounds)
            ? find_extract(renderer, __func__,
                           pool_find(renderer, renderer->svgs, __func__, svg.id), id)
            : NULL;
    if (!extract)
        return dip_failure(renderer);
    *bounds = box_to_public(extract->bounds);
    return DIP_OK;
}

static void retain(const Drawable *drawable)
{
    ((const SvgPicture *)drawable)->svg->users++;
}

static void release(dip_renderer *renderer, const Drawable *drawable)
{
    release_svg(renderer, ((const SvgPicture *)drawable)->svg);
}

/* Fills in the size, and the transform that fits some bounds to it. */
static void fit_picture(SvgPicture *picture, const dip_svg_picture *given, dip_box own)
{
    dip_point scale = {own.width > 0 ? given->box.width / own.width : 0,
                       own.height > 0 ? given->box.height / own.height : 0};
    if (scale.x == 0 || scale.y == 0)
        scale.x = scale.y = scale.x + scale.y > 0 ? scale.x + scale.y : 1;
    else if (given->fit != DIP_SVG_STRETCH)
        scale.x = scale.y = (given->fit == DIP_SVG_COVER ? max_real : min_real)(scale.x, scale.y);
    dip_point size = {own.width * scale.x, own.height * scale.y};
    picture->size = (dip_point){given->box.width > 0 ? given->box.width : size.x,
                                given->box.height > 0 ? given->box.height : size.y};
    picture->is_cropped = given->fit == DIP_SVG_COVER;
    picture->transform =
        (dip_transform){scale.x, 0,       (picture->size.x - size.x) / 2 - own.x * scale.x,
                        0,       scale.y, (picture->size.y - size.y) / 2 - own.y * scale.y};
}

const SvgPicture *dip_svg_draft(dip_renderer *renderer, const char *caller,
                                const dip_svg_picture *given)
{
    static const DrawableKind kind = {.write = dip_svg_write, .retain = retain, .release = release};
    if (!CHECK_DESC(renderer, caller, "picture", given) ||
        !dip_check_box(renderer, caller, "the box", given->box) ||
        !dip_check_range(renderer, caller, "the box's width", given->box.width, 0,
                         DIP_MAX_COORDINATE) ||
        !dip_check_range(renderer, caller, "the box's height", given->box.height, 0,
                         DIP_MAX_COORDINATE) ||
        !dip_check_enum(renderer, caller, "fit", given->fit, DIP_SVG_STRETCH))
        return NULL;
    Svg *svg = pool_find(renderer, renderer->svgs, caller, given->svg.id);
    const SvgExtract *extract = find_extract(renderer, caller, svg, given->id);
    SvgPicture *picture = extract ? dip_drawable_draft(renderer, &kind, sizeof *picture) : NULL;
    if (!picture)
        return NULL;
    picture->svg = svg;
    picture->color = given->color ? *given->color : (dip_color){0, 0, 0, 255};
    fit_picture(picture, given, box_to_public(extract->bounds));
    picture->transform = transform_multiply(picture->transform, extract->transform);

    Drawable *drawable = &picture->drawable;
    drawable->origin = (dip_point){given->box.x, given->box.y};
    drawable->box = (Box){0, 0, picture->size.x, picture->size.y};
    if (!dip_check_position(renderer, caller, "the picture's size", picture->size))
        return NULL;
    picture->figure = transform_is_within(picture->transform, 1e18) ? extract->figure : NULL;
    if (picture->figure && !picture->is_cropped)
        drawable->box = box_union(
            drawable->box,
            box_intersect(transform_apply_box(picture->transform, picture->figure->box),
                          box_grow(drawable->box, 4 * (picture->size.x + picture->size.y))));
    const uint64_t numbers[] = {svg->serial, (uint64_t)(extract - svg->extracts.items), given->fit};
    drawable->hash =
        hash_bytes(hash_bytes(0, numbers, sizeof numbers), &picture->size, sizeof picture->size);
    drawable->hash = hash_bytes(drawable->hash, &picture->color, sizeof picture->color);
    return picture;
}

/* Such nodes are indexed and batched with shapes. */
static const NodeKind *svg_node_kind(void)
{
    static const NodeKind kind = {.noun = "picture of an SVG",
                                  .members = MEMBERS_SHAPES,
                                  .content_size = sizeof(Words),
                                  .release = dip_drawable_node_release,
                                  .batch = dip_drawable_node_batch};
    return &kind;
}

dip_node dip_svg_node_create(dip_renderer *renderer, const dip_node_desc *node,
                             const dip_svg_picture *picture)
{
    return node_id(
        dip_drawable_node_add(renderer, __func__, svg_node_kind(), node,
                              (const Drawable *)dip_svg_draft(renderer, __func__, picture)));
}

dip_result dip_svg_node_set(dip_renderer *renderer, dip_node node, const dip_svg_picture *picture)
{
    Node *found = dip_node_edit(renderer, __func__, node, svg_node_kind());
    if (!found)
        return dip_failure(renderer);
    return dip_drawable_node_set(renderer, found,
                                 (const Drawable *)dip_svg_draft(renderer, __func__, picture));
}

dip_result dip_canvas_svg(dip_renderer *renderer, const dip_svg_picture *picture)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    if (!recorder)
        return dip_failure(renderer);
    return dip_canvas_add_drawable(renderer, __func__, recorder, (dip_point){0, 0},
                                   (const Drawable *)dip_svg_draft(renderer, __func__, picture));
}
