/* Registers the sprites in an area, in the cheapest of three ways.
 *
 * A few among many come from the spatial index. When a good share of all sprites is moving, they
 * are tested as they lie in memory, which mostly finds them in order and so saves sorting. When a
 * good share is in the area, each run is registered as one entry, without a look at its sprites.
 * All three give the same picture. */
#include "core/components/sprite/sprite.h"

#include "core/frame/list.h"

enum {
    GOOD_SHARE = 4, /* One in this many. */
    SAMPLE_SIZE = 32,
    FEWEST_SAMPLED = 2048
};

bool dip_sprites_reserve_page(dip_renderer *renderer)
{
    size_t pages = renderer->sprites->pool.generations.count / SPRITES_A_PAGE + 1;
    return ARRAY_EXTEND(renderer, renderer->sprites->runs, pages) &&
           ARRAY_EXTEND(renderer, renderer->scene->page_marks, pages + 1);
}

static uint32_t page_length(const Sprites *sprites, uint32_t page)
{
    size_t left = sprites->pool.generations.count - (size_t)page * SPRITES_A_PAGE;
    return left < SPRITES_A_PAGE ? (uint32_t)left : SPRITES_A_PAGE;
}

static bool continues_run(const Member *last, const Member *next)
{
    return member_is_shown(last) && member_is_shown(next) &&
           (uint64_t)next->serial == (uint64_t)last->serial + 1 &&
           next->container == last->container && next->z == last->z &&
           next->material == last->material && next->texture == last->texture;
}

static const PageRuns *page_runs(const dip_renderer *renderer, uint32_t page)
{
    PageRuns *runs = &renderer->sprites->runs.items[page];
    PageMarks *marks = &renderer->scene->page_marks.items[page + 1];
    if (!marks->is_reordered)
        return runs;
    marks->is_reordered = false;
    runs->count = 0;
    const Sprite *sprites = sprite_in_slot(renderer->sprites, page * SPRITES_A_PAGE);
    uint32_t length = page_length(renderer->sprites, page);
    for (uint32_t first = 0, end = 1; end <= length; end++) {
        if (end < length && continues_run(&sprites[end - 1].member, &sprites[end].member))
            continue;
        if (end - first >= SHORTEST_RUN) {
            runs->items[runs->count].first = (uint16_t)first;
            runs->items[runs->count++].end = (uint16_t)end;
        }
        first = end;
    }
    return runs;
}

static bool is_in_run(const dip_renderer *renderer, uint32_t slot)
{
    const PageRuns *runs = page_runs(renderer, slot / SPRITES_A_PAGE);
    uint32_t place = slot % SPRITES_A_PAGE;
    for (uint32_t i = 0; i < runs->count && runs->items[i].first <= place; i++) {
        if (place < runs->items[i].end)
            return true;
    }
    return false;
}

static bool is_on_layer(const Registration *registration, const Member *member)
{
    return member_is_shown(member) && member->container == id_slot(registration->base.layer.id);
}

/* Judges by a sample whether the area has a good share of the sprites that going by runs would
 * read: those of this layer, and all that are in no run. The golden ratio spreads the sample evenly
 * over any pattern of creation. */
static bool is_crowded(const dip_renderer *renderer, const Registration *registration)
{
    uint64_t count = renderer->sprites->pool.generations.count;
    if (count < FEWEST_SAMPLED)
        return false;
    uint32_t slots[SAMPLE_SIZE];
    int32_t wanted = 0;
    for (uint32_t i = 0; i < SAMPLE_SIZE; i++) {
        slots[i] = (uint32_t)((uint32_t)(i * 0x9e3779b9U) * count >> 32);
        const Member *member = &sprite_in_slot(renderer->sprites, slots[i])->member;
        wanted += is_on_layer(registration, member) &&
                  area_touches(&registration->area, member_bounds(member));
    }
    int32_t read = 0;
    for (uint32_t i = 0; i < SAMPLE_SIZE && wanted > 1; i++)
        read += is_on_layer(registration, &sprite_in_slot(renderer->sprites, slots[i])->member) ||
                !is_in_run(renderer, slots[i]);
    return wanted > 1 && wanted * GOOD_SHARE >= read;
}

static void register_each(Registration *registration, const Sprite *sprite, const Sprite *end)
{
    Entry *entry = sprite < end ? list_reserve(registration, (size_t)(end - sprite)) : NULL;
    if (!entry)
        return;
    registration->area.visits->members += (uint64_t)(end - sprite);
    const Registration local = *registration; /* Writing an entry cannot change a local copy. */
    for (; sprite < end; sprite++) {
        prefetch_beyond(sprite, SPRITE_PREFETCH_DISTANCE * sizeof *sprite);
        prefetch_beyond(&sprite->member.tint, SPRITE_PREFETCH_DISTANCE * sizeof *sprite);
        if (is_on_layer(&local, &sprite->member) &&
            area_touches(&local.area, member_bounds(&sprite->member)))
            list_write(&local, entry++, member_entry(&sprite->member));
    }
    list_keep(registration, entry);
}

static void register_page(const dip_renderer *renderer, Registration *registration, uint32_t page,
                          bool by_runs)
{
    const Sprite *sprites = sprite_in_slot(renderer->sprites, page * SPRITES_A_PAGE);
    const PageRuns *runs = by_runs ? page_runs(renderer, page) : NULL;
    uint32_t done = 0;
    for (uint32_t i = 0; runs && i < runs->count; i++) {
        const Sprite *first = sprites + runs->items[i].first;
        register_each(registration, sprites + done, first);
        done = runs->items[i].end;
        Entry entry = member_entry(&first->member);
        entry.followers = (uint16_t)(done - runs->items[i].first - 1);
        registration->area.visits->members++;
        if (is_on_layer(registration, &first->member) && list_add(registration, entry))
            registration->list->followers += entry.followers;
    }
    register_each(registration, sprites + done, sprites + page_length(renderer->sprites, page));
}

bool dip_sprite_register(void *registration, const Member *member)
{
    return list_add(registration, member_entry(member));
}

void dip_sprites_register(dip_registration *base, void *user)
{
    dip_renderer *renderer = user;
    Registration *registration = (Registration *)base;
    const Layer *layer = scene_layer(renderer->scene, id_slot(base->layer.id));
    const SpatialIndex *members = &layer->members[MEMBERS_SPRITES];
    if (registration->list->is_picking) {
        LayerView picked = *registration->area.layer_view;
        picked.clip = rect_intersect(picked.clip, registration->list->selection.pixels);
        dip_sprites_wake_in(renderer, &picked);
    }
    if (index_is_empty(members))
        return;
    size_t count = renderer->sprites->pool.generations.count;
    bool by_runs = registration->allows_runs && !(layer->flags & DIP_LAYER_Y_SORT) &&
                   is_crowded(renderer, registration);
    if (!by_runs && members->dynamic_count <= count / GOOD_SHARE) {
        dip_index_query(members, &registration->area, dip_sprite_register, registration);
        return;
    }
    for (uint32_t page = 0; (size_t)page * SPRITES_A_PAGE < count && !registration->failed; page++)
        register_page(renderer, registration, page, by_runs);
}
