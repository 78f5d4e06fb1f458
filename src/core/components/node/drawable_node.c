/* Adds, changes and draws nodes whose content is a drawable. */
#include "core/components/node/drawable_node.h"

dip_result dip_drawable_node_set(dip_renderer *renderer, Node *node, const Drawable *drawable)
{
    Words *words = node->content;
    if (!drawable || !ARRAY_RESERVE(renderer, *words, drawable->word_count))
        return dip_failure(renderer);
    if (words->count > 0) {
        const Drawable *old = drawable_at(words, 0);
        if (old->hash == drawable->hash && point_equal(old->origin, drawable->origin))
            return DIP_OK;
    }
    member_will_change(renderer, &node->member);

    /* The old drawable may be the last user of what the new one points to. */
    if (drawable->kind->retain)
        drawable->kind->retain(drawable);
    if (words->count > 0)
        dip_drawable_release(renderer, drawable_at(words, 0));
    words->count = 0;
    dip_drawable_keep(words, drawable);
    dip_drawable_release(renderer, drawable);

    member_set_texture(&node->member, drawable->texture);
    dip_node_set_box(node, box_translate(drawable->box, drawable->origin.x, drawable->origin.y));
    return DIP_OK;
}

Node *dip_drawable_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                            const dip_node_desc *desc, const Drawable *drawable)
{
    Node *node = drawable ? dip_node_add(renderer, caller, kind, desc) : NULL;
    if (!node || dip_drawable_node_set(renderer, node, drawable) == DIP_OK)
        return node;
    dip_node_remove(renderer, &node->member);
    return NULL;
}

void dip_drawable_node_release(dip_renderer *renderer, void *content)
{
    Words *words = content;
    if (words->count > 0)
        dip_drawable_release(renderer, drawable_at(words, 0));
    dip_free(renderer, words->items);
}

void dip_drawable_node_batch(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Node *node = batch->entries[i]->data;
        const Drawable *drawable = drawable_at(node->content, 0);
        DrawContext context = node_draw_context(batch, i, node);
        dip_drawable_write(&context, drawable, drawable->origin);
    }
}

void dip_drawable_node_visit_ink(const Node *node, const LayerView *layer_view, Rect pixels,
                                 InkVisitor visit, void *context)
{
    const Words *words = node->content;
    if (words->count == 0)
        return;
    const Drawable *drawable = drawable_at(words, 0);
    DrawState state = {.matrix = node->matrix, .position = node->member.position};
    dip_drawable_visit_ink(drawable, &state, drawable->origin, layer_view, pixels, visit, context);
}
