/* Replaces a texture's image. When the size changes, all that holds a frame of the texture is
 * visited twice: first to see that every frame will fit, and then to give the new size to those
 * that were the whole texture. Drawing therefore never has to check a frame. */
#include "core/components/texture_replace.h"

#include "core/base/hash.h"
#include "core/components/label/text_layout.h"
#include "core/components/light/light.h"
#include "core/components/mesh/mesh.h"
#include "core/components/panel/panel.h"
#include "core/components/particles/emitter.h"
#include "core/components/shape/shape.h"
#include "core/components/sprite/sprite.h"
#include "core/frame/pipeline.h"
#include "core/record/canvases.h"

typedef struct Resizing {
    dip_renderer *renderer;
    const char *caller;
    const Texture *texture;
    Rect old_whole, new_whole;
    bool applies; /* This is the second visit. */
    bool is_refused;
} Resizing;

/* Checks a frame that keeps its place. `user` names what it belongs to. */
static void check_fits(Resizing *resizing, Rect frame, const char *user)
{
    Rect whole = resizing->new_whole;
    if (resizing->is_refused || rect_is_empty(frame) ||
        (frame.right <= whole.right && frame.bottom <= whole.bottom))
        return;
    resizing->is_refused = true;
    dip_fail(resizing->renderer, DIP_ERROR_ARGUMENT,
             "%s: the frame of %s, %dx%d at (%d, %d), would not lie inside the new %dx%d image",
             resizing->caller, user, frame.right - frame.left, frame.bottom - frame.top, frame.left,
             frame.top, whole.right, whole.bottom);
}

/* A frame that something holds. One that came from an atlas keeps its place, even if it is the
 * whole texture. */
typedef struct HeldFrame {
    const Texture *texture;
    Rect rect;
    bool is_atlas_frame;
} HeldFrame;

static bool is_whole(const Resizing *resizing, HeldFrame frame)
{
    return frame.texture == resizing->texture && !frame.is_atlas_frame &&
           rect_equal(frame.rect, resizing->old_whole);
}

/* Checks a frame, and returns whether it is to take the new size now. */
static bool follows(Resizing *resizing, HeldFrame frame, const char *user)
{
    if (is_whole(resizing, frame))
        return resizing->applies;
    if (frame.texture == resizing->texture)
        check_fits(resizing, frame.rect, user);
    return false;
}

static void visit_atlases(Resizing *resizing)
{
    const Pool *pool = resizing->renderer->atlases;
    for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
        const Atlas *atlas = pool_at(pool, slot);
        for (int32_t i = 0; i < atlas->frame_count; i++) {
            if (atlas->frames[i].texture == resizing->texture)
                check_fits(resizing, atlas->frames[i].rect, "an atlas");
        }
    }
    for (const TextureCopy *copy = resizing->texture->copies; copy; copy = copy->next)
        check_fits(resizing, copy->source, "an atlas");
}

static void visit_sprites(Resizing *resizing)
{
    const Sprites *sprites = resizing->renderer->sprites;
    for (uint32_t slot = 0; slot < sprites->pool.generations.count; slot++) {
        Sprite *sprite = sprite_in_slot(sprites, slot);
        if (pool_id(&sprites->pool, slot) &&
            sprite->member.texture == resizing->texture->state.slot &&
            !sprite_animation(sprites, sprite) &&
            follows(resizing, (HeldFrame){resizing->texture, sprite_frame(sprite), false},
                    "a sprite"))
            sprite_set_frame(resizing->renderer, sprite, resizing->new_whole);
    }
}

/* The borders keep their widths, and the middle takes up the difference. */
static void resize_axis(Resizing *resizing, PanelAxis *axis, int32_t side)
{
    int32_t first = axis->cuts[1];
    int32_t last = axis->cuts[3] - axis->cuts[2];
    if (resizing->applies) {
        axis->cuts[2] = side - last;
        axis->cuts[3] = axis->kept[1] = side;
    } else if (first + last >= side && !resizing->is_refused) {
        resizing->is_refused = true;
        dip_fail(resizing->renderer, DIP_ERROR_ARGUMENT,
                 "%s: a panel's borders of %d and %d would leave nothing of the new %dx%d image",
                 resizing->caller, first, last, resizing->new_whole.right,
                 resizing->new_whole.bottom);
    }
}

static bool visit_panel(Resizing *resizing, Panel *panel)
{
    PanelAxis *axes = panel->axes;
    Rect rect = {axes[0].cuts[0], axes[1].cuts[0], axes[0].cuts[3], axes[1].cuts[3]};
    HeldFrame frame = {panel->texture, rect, panel->is_atlas_frame};
    if (is_whole(resizing, frame)) {
        resize_axis(resizing, &axes[0], resizing->new_whole.right);
        resize_axis(resizing, &axes[1], resizing->new_whole.bottom);
    }
    return follows(resizing, frame, "a panel");
}

static bool visit_shape(Resizing *resizing, Shape *shape)
{
    const ShapeStroke *stroke = shape_stroke(shape);
    const uint32_t places[] = {shape->fill.paint, stroke ? stroke->paint.paint : 0};
    bool has_changed = false;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Paint *paint = (Paint *)shape_part_at(shape, places[i]);
        if (paint &&
            follows(resizing, (HeldFrame){paint->texture, paint->frame, paint->is_atlas_frame},
                    "a pattern")) {
            paint->frame = resizing->new_whole;
            has_changed = true;
        }
    }
    return has_changed;
}

static void visit_text(Resizing *resizing, const TextLayout *layout)
{
    for (size_t i = 0; i < layout->run_count; i++) {
        const TextRun *run = &layout_runs(layout)[i];
        if (run->image == resizing->texture)
            check_fits(resizing, run->frame, "an image in a text");
    }
}

/* No drawable changes its bounds, so the search for the texture's users finds its damage. */
static void visit_drawables(Resizing *resizing, const Words *words)
{
    for (size_t i = 0; i < words->count; i += drawable_at(words, i)->word_count) {
        Drawable *drawable = (Drawable *)drawable_at(words, i);
        if (drawable->kind == dip_text_layout_kind())
            visit_text(resizing, (const TextLayout *)drawable);
        if ((drawable->kind == dip_panel_drawable_kind() &&
             visit_panel(resizing, (Panel *)drawable)) ||
            (drawable->kind == dip_shape_drawable_kind() &&
             visit_shape(resizing, (Shape *)drawable)))
            drawable->hash = hash_word(drawable->hash, resizing->texture->state.version);
    }
}

static void visit_mesh(Resizing *resizing, Node *node)
{
    Mesh *mesh = node->content;
    if (!follows(resizing, (HeldFrame){mesh->texture, mesh->frame, false}, "a mesh"))
        return;
    member_will_change(resizing->renderer, &node->member);
    mesh->frame = resizing->new_whole;
}

/* Particles keep their widths, and take the new proportions. */
static void visit_emitter(Resizing *resizing, Emitter *emitter)
{
    dip_renderer *renderer = resizing->renderer;
    HeldFrame frame = {emitter->appearance.texture, emitter->appearance.frame,
                       emitter->desc.atlas_frame.atlas.id != 0 || emitter->appearance.atlas};
    if (!follows(resizing, frame, "an emitter"))
        return;
    dip_emitter_wake(renderer, emitter, renderer->scene->time);
    member_will_change(renderer, &emitter->node->member);
    emitter->appearance.frame = resizing->new_whole;
    emitter->appearance.largest_frame = rect_size(resizing->new_whole);
    dip_emitter_measure(emitter);
}

static void visit_light(Resizing *resizing, Node *node)
{
    LightForm *form = &((Light *)node->content)->form;
    if (!follows(resizing, (HeldFrame){form->texture, form->frame, form->is_atlas_frame},
                 "a light"))
        return;
    member_will_change(resizing->renderer, &node->member);
    form->frame = resizing->new_whole;
}

static void visit_nodes(Resizing *resizing)
{
    const Pool *pool = &resizing->renderer->nodes->pool;
    for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
        Node *node = pool_at(pool, slot);
        if (!pool_id(pool, slot))
            continue;
        if (node->member.kind == MEMBERS_MESHES)
            visit_mesh(resizing, node);
        else if (node->member.kind == MEMBERS_LIGHTS)
            visit_light(resizing, node);
        else if (node->member.kind == MEMBERS_EMITTERS)
            visit_emitter(resizing, node->content);
        else if (node->member.kind == MEMBERS_PANELS || node->member.kind == MEMBERS_SHAPES ||
                 node->member.kind == MEMBERS_LABELS)
            visit_drawables(resizing, node->content);
    }
}

/* An image's box is in texels, about its pivot. */
static void resize_stamp(DrawOp *op, dip_size old, dip_size size)
{
    Box box = box_grow(op->state.box, -op->image.padding);
    dip_vec2 pivot = {(float)(-box.left / old.width), (float)(-box.top / old.height)};
    op->state.box = box_grow(box_about_pivot(size.width, size.height, pivot), op->image.padding);
    if (op->is_stretched)
        op->state.matrix =
            matrix_multiply(op->state.matrix, (Matrix){(double)old.width / size.width, 0, 0,
                                                       (double)old.height / size.height});
}

/* Only what the canvas drew on layers outlasts a scene frame. */
static void visit_canvas(Resizing *resizing, DisplayList *display_list)
{
    for (int i = 0; resizing->applies && display_list->prints && i < CACHED_VIEWS; i++)
        display_list->prints[i].op_count = 0;
    visit_drawables(resizing, &display_list->drawables);
    for (size_t i = 0; i < display_list->ops.count; i++) {
        DrawOp *op = &display_list->ops.items[i];
        bool is_image = op->image.vertex_count == 0;
        HeldFrame frame = {op->texture, op->image.frame, is_image && op->is_atlas_frame};
        if (!follows(resizing, frame, "an image on the canvas"))
            continue;
        op->image.frame = resizing->new_whole;
        if (is_image)
            resize_stamp(op, rect_size(resizing->old_whole), rect_size(resizing->new_whole));
    }
}

static bool visit_users(Resizing *resizing)
{
    const Canvases *canvases = resizing->renderer->canvases;
    visit_atlases(resizing);
    visit_sprites(resizing);
    visit_nodes(resizing);
    for (size_t i = 0; i < canvases->layers.count; i++)
        visit_canvas(resizing, &canvases->layers.items[i]);
    return !resizing->is_refused;
}

bool dip_texture_replace_texels(dip_renderer *renderer, const char *caller, Texture *texture,
                                Texels texels)
{
    Resizing resizing = {.renderer = renderer,
                         .caller = caller,
                         .texture = texture,
                         .old_whole = rect_of_size(texture->state.pixmap->size),
                         .new_whole = rect_of_size(texels.pixmap->size)};
    if (rect_equal(resizing.old_whole, resizing.new_whole))
        return dip_texture_swap(renderer, texture, texels);
    if (!visit_users(&resizing) || !dip_texture_swap(renderer, texture, texels))
        return false;
    resizing.applies = true;
    visit_users(&resizing);
    /* An entry of a program's own type may have shrunk with the texture, and nothing tells where
     * it was. */
    if (renderer->resources->searched_texture_types & renderer->pipeline->list.user_types)
        dip_damage_all(renderer->damage);
    return true;
}

dip_result dip_texture_replace(dip_renderer *renderer, dip_texture texture, const dip_image *image)
{
    Texture *found = dip_check_open(renderer, __func__)
                         ? dip_texture_edit_pixels(renderer, __func__, texture)
                         : NULL;
    ImageSource source;
    if (!found || !dip_image_source_check(renderer, __func__, image, 1, &source))
        return dip_failure(renderer);
    if (image->pixels && size_equal(image->size, found->state.pixmap->size))
        return dip_texture_patch(renderer, found, patch_of_image(0, 0, &source))
                   ? DIP_OK
                   : dip_failure(renderer);
    Texels texels = dip_texels_create(renderer, &source);
    bool is_replaced =
        texels.pixmap && dip_texture_replace_texels(renderer, __func__, found, texels);
    dip_pixmap_release(renderer, texels.pixmap);
    return is_replaced ? DIP_OK : dip_failure(renderer);
}
