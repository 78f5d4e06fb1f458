/* Finds when an animated tile that is in view next changes. The others need not wake the program.
 */
#include "core/components/tilemap/tilemap.h"
#include "core/frame/visibility.h"

enum {
    /* Past this many cells of one map, all of its atlas's animations are taken to be in view. */
    MOST_SEARCHED_CELLS = 1 << 16
};

typedef struct StepSearch {
    const Scene *scene;
    double wait; /* Until the first step that has been found. */
    const Tilemap *map;
    double atlas_wait; /* Until the first step of any tile of that map's atlas. */
    int32_t cell_count;
} StepSearch;

static double wait_for_step(const StepSearch *search, const Animation *animation)
{
    return dip_tile_moment(search->scene, search->map->atlas, animation, search->scene->time)
        .seconds_left;
}

static bool search_row(void *context, dip_cell first, const uint32_t *tiles, int32_t count)
{
    (void)first;
    StepSearch *search = context;
    for (int32_t i = 0; i < count; i++) {
        bool is_new = tiles[i] && (i == 0 || tiles[i] != tiles[i - 1]);
        const Animation *animation =
            is_new ? tile_frame(search->map, tiles[i])->tile_animation : NULL;
        if (animation)
            search->wait = min_real(search->wait, wait_for_step(search, animation));
    }
    search->cell_count += count;
    if (search->cell_count > MOST_SEARCHED_CELLS)
        search->wait = min_real(search->wait, search->atlas_wait);
    return search->wait > search->atlas_wait;
}

static void search_map(void *context, const Member *member, const Area *area)
{
    StepSearch *search = context;
    const Node *node = (const Node *)member;
    search->map = node->content;
    search->cell_count = 0;
    search->atlas_wait = INFINITY;
    const Atlas *atlas = search->map->atlas;
    for (int32_t i = 0; search->map->has_animation && i < atlas->animation_count; i++) {
        if (atlas->animations[i].current)
            search->atlas_wait =
                min_real(search->atlas_wait, wait_for_step(search, &atlas->animations[i]));
    }
    if (search->wait > search->atlas_wait)
        dip_tilemap_walk(node, area, search_row, search);
}

double dip_tilemaps_animate_shown(const Plan *plan, bool may_sleep, void *user)
{
    const dip_renderer *renderer = ((const NodeType *)user)->renderer;
    StepSearch search = {.scene = renderer->scene, .wait = INFINITY};
    if (may_sleep)
        dip_plan_visit_shown(renderer, plan, MEMBERS_TILEMAPS, search_map, &search);
    return renderer->scene->time + search.wait;
}
