/* Nodes whose content is an artwork. */
#include "core/components/artwork_node.h"

dip_result dip_artwork_node_set(dip_renderer *renderer, Node *node, const Artwork *artwork)
{
    Words *words = node->content;
    if (!artwork || !ARRAY_RESERVE(renderer, *words, artwork->word_count))
        return dip_failure(renderer);
    if (words->count > 0) {
        const Artwork *old = artwork_at(words, 0);
        if (old->hash == artwork->hash && point_equal(old->origin, artwork->origin))
            return DIP_OK;
    }
    dip_node_will_change(renderer, node);

    /* The old one may be the last user of what the new one points to. */
    if (artwork->kind->retain)
        artwork->kind->retain(artwork);
    if (words->count > 0)
        dip_artwork_release(renderer, artwork_at(words, 0));
    words->count = 0;
    dip_artwork_keep(words, artwork);
    dip_artwork_release(renderer, artwork);

    node->batch_key = artwork->batch_key;
    dip_node_set_box(node, box_translate(artwork->box, artwork->origin.x, artwork->origin.y));
    return DIP_OK;
}

Node *dip_artwork_node_add(dip_renderer *renderer, const char *caller, const NodeKind *kind,
                           const dip_node_desc *desc, const Artwork *artwork)
{
    Node *node = artwork ? dip_node_add(renderer, caller, kind, desc) : NULL;
    if (!node || dip_artwork_node_set(renderer, node, artwork) == DIP_OK)
        return node;
    dip_node_remove(renderer, node);
    return NULL;
}

void dip_artwork_node_release(dip_renderer *renderer, void *content)
{
    Words *words = content;
    if (words->count > 0)
        dip_artwork_release(renderer, artwork_at(words, 0));
    dip_free(renderer, words->items);
}

void dip_artwork_node_batch(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Node *node = batch->entries[i]->data;
        const Artwork *artwork = artwork_at(node->content, 0);
        const Placement *placement = &batch->placements[batch->entries[i]->placement];
        Pose pose = {
            .placement = placement,
            .look = {.kind = OBJECT_QUADS,
                     .material = batch->material,
                     .constants = node_constants(node)},
            .matrix = node->matrix,
            .origin = artwork->origin,
            .position = node->member.position,
            .bounds = member_bounds(&node->member),
            .tint = pixel_from_faded_color(node->tint, node->opacity * placement->opacity),
            .clip = node->clip,
        };
        dip_artwork_write(batch->writer, artwork, &pose);
    }
}
