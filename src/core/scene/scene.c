/* Creates and destroys the scene, and keeps its size and the order of its layers and views. */
#include "core/scene/scene.h"

#include "core/base/hash.h"
#include "core/scene/group.h"

#include <string.h>

enum {
    FEW_CHILDREN = 16 /* So few are not worth a tree. */
};

bool dip_scene_create(dip_renderer *renderer)
{
    Scene *scene = dip_allocate(renderer, 1, sizeof *scene);
    if (!scene)
        return false;
    renderer->scene = scene;
    scene->clear = pixel_pack(0, 0, 0, 255);
    scene->layers = (Pool){
        .noun = "layer", .item_size = sizeof(Layer), .limit = DIP_MAX_LAYERS, .page_shift = 3};
    scene->views =
        (Pool){.noun = "view", .item_size = sizeof(View), .limit = DIP_MAX_VIEWS, .page_shift = 2};
    scene->default_layer = dip_layer_create(renderer, &(dip_layer_desc){0});
    scene->default_view = dip_view_create(renderer, &(dip_view_desc){0});
    return scene->default_layer.id && scene->default_view.id &&
           ARRAY_EXTEND(renderer, scene->page_marks, 1);
}

void dip_scene_destroy(dip_renderer *renderer)
{
    Scene *scene = renderer->scene;
    if (!scene)
        return;
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        for (int kind = 0; kind < MEMBER_KINDS; kind++)
            dip_index_free(renderer, &layer_in_order(scene, i)->members[kind]);
        dip_free(renderer, layer_in_order(scene, i)->style.items);
    }
    for (size_t i = 0; i < scene->view_order.count; i++)
        dip_free(renderer, view_in_order(scene, i)->style.items);
    dip_free(renderer, scene->groups.items);
    dip_pool_free(renderer, &scene->layers);
    dip_pool_free(renderer, &scene->views);
    dip_free(renderer, scene->layer_order.items);
    dip_free(renderer, scene->view_order.items);
    dip_free(renderer, scene->page_marks.items);
    dip_free(renderer, scene);
}

void dip_scene_set_surface(Scene *scene, ViewSurface surface)
{
    scene->surface = surface;
    if (size_is_empty(scene->viewport_basis))
        scene->viewport_basis = surface.size;
}

/* Returns how many children have changed. A group stays active while it may have a tree to fill, or
 * if it was touched after it was settled. */
static size_t end_edits_in_groups(const dip_renderer *renderer)
{
    size_t changed_count = 0;
    for (Group *group = renderer->scene->active_groups, *next = NULL; group; group = next) {
        SpatialIndex *index = &group->members;
        next = group->next_active;
        changed_count += index->changed_count;
        if (index->dynamic_count > FEW_CHILDREN) {
            dip_index_end_frame(renderer, index);
        } else {
            index_forget_changes(index);
            if (!group->is_stale)
                dip_group_deactivate(group);
        }
    }
    return changed_count;
}

void dip_scene_end_edits(const dip_renderer *renderer)
{
    Scene *scene = renderer->scene;
    uint64_t hash = 0;
    size_t changed_count = end_edits_in_groups(renderer);
    scene->last_drawn_serial = scene->last_serial;
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        Layer *layer = layer_in_order(scene, i);
        hash = hash_bytes(hash, &layer->offset, sizeof layer->offset);
        for (int kind = 0; kind < MEMBER_KINDS; kind++) {
            changed_count += layer->members[kind].changed_count;
            if (layer->members[kind].dynamic)
                dip_index_end_frame(renderer, &layer->members[kind]);
        }
    }
    for (size_t i = 0; i < scene->view_order.count; i++)
        hash = hash_bytes(hash, &view_in_order(scene, i)->camera.position, sizeof(dip_point));
    scene->has_changed = changed_count != scene->animated_count || hash != scene->positions_hash;
    scene->animated_count = 0;
    scene->frame++;
    scene->positions_hash = hash;
}

void dip_ranking_insert(Ranking *ranking, Rank *rank)
{
    size_t place = 0;
    for (size_t end = ranking->count; place < end;) {
        size_t middle = place + (end - place) / 2;
        if (ranks_below(rank, ranking->items[middle]))
            end = middle;
        else
            place = middle + 1;
    }
    memmove(&ranking->items[place + 1], &ranking->items[place],
            (ranking->count++ - place) * sizeof(Rank *));
    ranking->items[place] = rank;
}

void dip_ranking_remove(Ranking *ranking, const Rank *rank)
{
    size_t place = 0;
    while (ranking->items[place] != rank)
        place++;
    ranking->count--;
    memmove(&ranking->items[place], &ranking->items[place + 1],
            (ranking->count - place) * sizeof(Rank *));
}
