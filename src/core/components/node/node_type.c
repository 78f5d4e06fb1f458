/* Makes a component type of each kind of node. */
#include "core/components/node/node.h"

static bool register_node(void *context, const Member *member)
{
    Registration *registration = context;
    const Node *node = (const Node *)member;
    const Area *area = &registration->area;
    if (!rect_equal(node->clip, NO_CLIP)) {
        Rect pixels =
            member_pixels(registration->base.renderer->resources, member, area->layer_view);
        if (rect_is_empty(pixels) || (area->region && !region_touches(area->region, pixels)))
            return true;
    }
    return node->kind->register_parts ? node->kind->register_parts(context, member)
                                      : list_add(registration, node_entry(node));
}

static void register_nodes(dip_registration *registration, void *user)
{
    const NodeType *type = user;
    const Layer *layer = scene_layer(type->renderer->scene, id_slot(registration->layer.id));
    if (index_is_empty(&layer->members[type->kind->members]))
        return;
    const Area *area = &((Registration *)registration)->area;
    MemberKind kind = type->kind->members;
    int32_t margin =
        kind == MEMBERS_GROUPS ? type->renderer->scene->group_margin : kind_margin(kind);
    Area with_margin = margin > 0 ? area_grown(*area, margin) : *area;
    dip_index_query(&layer->members[kind], &with_margin, register_node, registration);
}

static bool is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Node *node = data;
    if (node->kind->extent)
        return dip_frustum_touches(frustum, (Matrix){1, 0, 0, 1}, node->kind->extent(node),
                                   node->member.position, node->member.z);
    return dip_frustum_touches(frustum, node->matrix, node->box, node->member.position,
                               node->member.z);
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    (void)user;
    const Node *node = data;
    hit->node = node->id;
    hit->user = node->member.user;
}

static void empty_layer(dip_layer layer, void *user)
{
    const NodeType *type = user;
    Layer *emptied = scene_layer(type->renderer->scene, id_slot(layer.id));
    dip_index_drain(&emptied->members[type->kind->members], dip_node_remove, type->renderer);
}

static bool add_kind(dip_renderer *renderer, const NodeKind *kind)
{
    NodeType *type = &renderer->nodes->types[kind->members];
    *type = (NodeType){renderer, kind};
    dip_component_desc desc = {.name = kind->noun,
                               .key_name = kind->key_name,
                               .user = type,
                               .animate = kind->animate,
                               .register_entries = register_nodes,
                               .is_visible = kind->register_parts ? NULL : is_visible,
                               .batch = kind->batch,
                               .describe = kind->register_parts ? kind->describe_part : describe,
                               .layer_destroyed = empty_layer};
    ComponentType *added = dip_component_add(renderer, &desc);
    if (!added)
        return false;
    added->animate_shown = kind->animate_shown;
    dip_component_serve(renderer, added, kind->members, register_node);
    return true;
}

bool dip_nodes_create(dip_renderer *renderer)
{
    renderer->nodes = dip_allocate(renderer, 1, sizeof *renderer->nodes);
    if (!renderer->nodes)
        return false;
    renderer->nodes->pool =
        (Pool){.noun = "node", .item_size = sizeof(Node), .limit = DIP_MAX_NODES, .page_shift = 6};
    return add_kind(renderer, dip_mesh_kind()) && add_kind(renderer, dip_tilemap_kind()) &&
           add_kind(renderer, dip_shape_node_kind()) && add_kind(renderer, dip_panel_kind()) &&
           add_kind(renderer, dip_label_kind()) && add_kind(renderer, dip_emitter_kind()) &&
           add_kind(renderer, dip_group_kind()) && add_kind(renderer, dip_light_kind()) &&
           add_kind(renderer, dip_darkness_kind()) && add_kind(renderer, dip_caster_kind());
}

void dip_nodes_destroy(dip_renderer *renderer)
{
    if (!renderer->nodes)
        return;
    Pool *pool = &renderer->nodes->pool;
    for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
        if (pool_id(pool, slot))
            dip_node_remove(renderer, pool_at(pool, slot));
    }
    dip_pool_free(renderer, pool);
    dip_free(renderer, renderer->nodes);
}
