/* Finding, packing, refreshing and evicting mip levels. */
#include "core/resource/mip_cache.h"

#include "core/base/compiler.h"
#include "core/base/hash.h"
#include "core/base/table.h"
#include "core/resource/mipmap.h"
#include "core/resource/resources.h"

#include <string.h>

enum {
    /* A page is filled up to about the texture's size, but within these. Its pixels grow with what
     * is on it. */
    SMALLEST_PAGE = 256,
    LARGEST_PAGE = 4096
};

/* All that the texels of an entry depend on. It has no padding. */
typedef struct MipKey {
    ShortPoint origin, window_size, kept_start, kept_size;
    uint16_t fine_levels, roles; /* A bit for each level that is on the page, then the method. */
} MipKey;

/* The levels that are mixed for one frame, over one range of scales. */
typedef struct MipEntry {
    MipKey key;
    ShortPoint places[MIP_ROLES];
    uint32_t page;
    Rect stale; /* In the texture. */
} MipEntry;

typedef struct MipPage {
    TextureState state; /* With no pixmap, the page is empty. */
    uint64_t changed_frame, used_frame;
    size_t record_index; /* Where it was last put in a record. */
} MipPage;

/* A row of the open page, which entries of one height fill from the left. */
typedef struct MipShelf {
    int32_t top, height, right;
} MipShelf;

struct MipCache {
    Table index; /* From the hash of a key, or the next free number, to an entry. */
    ARRAY(MipEntry) entries;
    ARRAY(MipPage) pages;
    ARRAY(MipShelf) shelves;
    uint32_t open_page; /* Only while there are shelves. */
};

static MipKey key_of(const Minification *minification, ShortPoint origin)
{
    bool has_middle = minification->middle_share > 0;
    unsigned roles = (unsigned)(minification->fine_levels > 0) << MIP_FINE |
                     (unsigned)has_middle << MIP_MIDDLE |
                     (unsigned)(minification->coarse_share > 0) << MIP_COARSE |
                     (has_middle ? minification->method : 0U) << MIP_ROLES;
    return (MipKey){origin,
                    minification->window_size,
                    minification->kept_start,
                    minification->kept_size,
                    minification->fine_levels,
                    (uint16_t)roles};
}

/* The rectangle of the texture that an entry is made from. */
static Rect key_texels(const MipKey *key)
{
    return rect_from_public(
        (dip_rect){key->origin.x, key->origin.y, key->kept_size.x, key->kept_size.y});
}

/* Gives the entry with this key, or NULL and the number to index a new one by. */
static MipEntry *find_entry(const MipCache *cache, const MipKey *key, uint64_t *number)
{
    uint64_t index = 0;
    for (*number = hash_bytes(0, key, sizeof *key); table_get(&cache->index, *number, &index);
         ++*number) {
        if (memcmp(&cache->entries.items[index].key, key, sizeof *key) == 0)
            return &cache->entries.items[index];
    }
    return NULL;
}

/* The record's hold on the page, or NULL. */
static TextureState *page_in_record(const MipPage *page, const TextureStates *held)
{
    if (page->record_index >= held->count)
        return NULL;
    TextureState *state = &held->items[page->record_index];
    return state->slot == page->state.slot && state->mip_page == page->state.mip_page ? state
                                                                                      : NULL;
}

static uint64_t page_area(const MipPage *page)
{
    return page->state.pixmap ? rect_area(rect_of_size(page->state.pixmap->size)) : 0;
}

static void evict_page(dip_renderer *renderer, MipCache *cache, MipPage *page)
{
    dip_pixmap_release(renderer, page->state.pixmap);
    page->state.pixmap = NULL;
    uint32_t evicted = (uint32_t)(page - cache->pages.items);
    if (cache->open_page == evicted)
        cache->shelves.count = 0;
    size_t count = cache->entries.count;
    cache->entries.count = 0;
    dip_table_clear(&cache->index);
    for (const MipEntry *entry = cache->entries.items; count-- > 0; entry++) {
        if (entry->page == evicted)
            continue;
        uint64_t number = 0;
        find_entry(cache, &entry->key, &number);
        dip_table_put(renderer, &cache->index, number, cache->entries.count); /* It has room. */
        cache->entries.items[cache->entries.count++] = *entry;
    }
}

/* Evicts the pages that have gone unused longest, until the rest are within `budget` texels. */
static void evict_down_to(dip_renderer *renderer, MipCache *cache, const TextureStates *held,
                          uint64_t budget)
{
    for (;;) {
        uint64_t area = 0;
        MipPage *oldest = NULL;
        for (size_t i = 0; i < cache->pages.count; i++) {
            MipPage *page = &cache->pages.items[i];
            area += page_area(page);
            /* A page of the last frame is likely to be wanted again later in this one. */
            bool is_idle = page->state.pixmap && !page_in_record(page, held) &&
                           page->used_frame + 1 < renderer->resources->frame;
            if (is_idle && (!oldest || page->used_frame < oldest->used_frame))
                oldest = page;
        }
        if (area <= budget || !oldest)
            return;
        evict_page(renderer, cache, oldest);
    }
}

static bool find_empty_page(dip_renderer *renderer, MipCache *cache, const TextureState *texture,
                            const TextureStates *held, uint32_t *index)
{
    evict_down_to(renderer, cache, held, rect_area(rect_of_size(texture->pixmap->size)));
    *index = 0;
    while (*index < cache->pages.count && cache->pages.items[*index].state.pixmap)
        ++*index;
    if (!ARRAY_EXTEND(renderer, cache->pages, (size_t)*index + 1))
        return false;
    cache->pages.items[*index] =
        (MipPage){.state = {.slot = texture->slot, .mip_page = *index + 1}};
    return true;
}

static int32_t next_power_of_two(int32_t value)
{
    return value > 1 ? 2 << highest_bit((uint32_t)value - 1) : 1;
}

/* Rounds up by at most a quarter, so that frames of about one height share a shelf. */
static int32_t shelf_height(int32_t height)
{
    int32_t step = max_int(next_power_of_two(height) / 8, 1);
    return (height + step - 1) & -step;
}

static int32_t page_side(const TextureState *texture)
{
    dip_size size = texture->pixmap->size;
    return clamp_int(next_power_of_two(max_int(size.width, size.height)), SMALLEST_PAGE,
                     LARGEST_PAGE);
}

/* Finds room for a new entry: sets its page, and gives its top left there. */
static bool pack(dip_renderer *renderer, MipCache *cache, const TextureState *texture,
                 const TextureStates *held, dip_size size, MipEntry *entry, ShortPoint *corner)
{
    int32_t side = page_side(texture);
    *corner = (ShortPoint){0, 0};
    if (max_int(size.width, size.height) > side)
        return find_empty_page(renderer, cache, texture, held, &entry->page);

    MipShelf wanted = {.height = shelf_height(size.height)};
    size_t index = 0;
    for (; index < cache->shelves.count; index++) {
        const MipShelf *shelf = &cache->shelves.items[index];
        if (shelf->height == wanted.height && shelf->right + size.width <= side)
            break;
        wanted.top = shelf->top + shelf->height;
    }
    if (index == cache->shelves.count) {
        if (index == 0 || wanted.top + wanted.height > side) {
            cache->shelves.count = index = 0;
            wanted.top = 0;
            if (!find_empty_page(renderer, cache, texture, held, &cache->open_page))
                return false;
        }
        if (!ARRAY_RESERVE(renderer, cache->shelves, index + 1))
            return false;
        cache->shelves.items[cache->shelves.count++] = wanted;
    }
    MipShelf *shelf = &cache->shelves.items[index];
    *corner = (ShortPoint){(uint16_t)shelf->right, (uint16_t)shelf->top};
    shelf->right += size.width;
    entry->page = cache->open_page;
    return true;
}

static dip_size level_size(const Minification *minification, const MipKey *key, MipRole role)
{
    if (!(key->roles >> role & 1))
        return (dip_size){0, 0};
    return (dip_size){mip_side(key->window_size.x, mip_u_level(minification, role)),
                      mip_side(key->window_size.y, mip_v_level(minification, role))};
}

/* Lays the levels out in a block, and returns its size. They lie in a row if the first is halved
 * across, and otherwise in a column, with the coarse level beside the middle one where that is
 * halved the other way. The block so never needs a larger texture than the frame does. */
static dip_size lay_out(const Minification *minification, const MipKey *key, Rect rects[MIP_ROLES])
{
    bool in_row = mip_u_level(minification, key->fine_levels ? MIP_FINE : MIP_MIDDLE) > 0;
    bool tucks = (minification->method == MINIFY_LEVELS_U) != in_row;
    Rect block = {0};
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        Rect rect = rect_of_size(level_size(minification, key, role));
        rect = in_row ? rect : rect_transpose(rect);
        if (role == MIP_COARSE && tucks)
            rect = rect_translate(rect, rects[MIP_MIDDLE].left, rects[MIP_MIDDLE].bottom);
        else
            rect = rect_translate(rect, block.right, 0);
        rects[role] = rect;
        block = rect_union(block, rect);
    }
    for (MipRole role = MIP_FINE; role < MIP_ROLES && !in_row; role++)
        rects[role] = rect_transpose(rects[role]);
    return rect_size(in_row ? block : rect_transpose(block));
}

/* Gives the page pixels that reach as far as `needed`, and that no other frame record holds. */
static bool own_page(dip_renderer *renderer, MipPage *page, const TextureStates *held,
                     dip_size needed)
{
    Pixmap *old = page->state.pixmap;
    dip_size size = old ? old->size : needed;
    if (needed.width > size.width)
        size.width = next_power_of_two(needed.width);
    if (needed.height > size.height)
        size.height = next_power_of_two(needed.height);
    int owners = page_in_record(page, held) ? 2 : 1;
    if (old && size_equal(size, old->size) && atomic_load(&old->owners) == owners)
        return true;
    Pixmap *pixmap = dip_pixmap_create(renderer, size, 0);
    if (!pixmap)
        return false;
    for (int32_t y = 0; old && y < old->size.height; y++)
        memcpy(pixmap_at(pixmap, 0, y), pixmap_at(old, 0, y),
               (size_t)old->size.width * sizeof(Pixel));
    dip_pixmap_release(renderer, old);
    page->state.pixmap = pixmap;
    return true;
}

static MipEntry *add_entry(dip_renderer *renderer, MipCache *cache, const TextureState *texture,
                           const TextureStates *held, const Minification *minification, MipKey key)
{
    Rect rects[MIP_ROLES];
    dip_size size = lay_out(minification, &key, rects);
    MipEntry entry = {.key = key, .stale = key_texels(&key)};
    ShortPoint corner;
    if (!pack(renderer, cache, texture, held, size, &entry, &corner))
        return NULL;
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++)
        entry.places[role] = (ShortPoint){(uint16_t)(corner.x + rects[role].left),
                                          (uint16_t)(corner.y + rects[role].top)};
    MipPage *page = &cache->pages.items[entry.page];
    if (!own_page(renderer, page, held,
                  (dip_size){corner.x + size.width, corner.y + size.height})) {
        cache->shelves.count = 0; /* The open page may have no pixels, and so look empty. */
        return NULL;
    }
    uint64_t number = 0;
    find_entry(cache, &key, &number);
    if (!ARRAY_RESERVE(renderer, cache->entries, cache->entries.count + 1) ||
        !dip_table_put(renderer, &cache->index, number, cache->entries.count))
        return NULL;
    cache->entries.items[cache->entries.count] = entry;
    return &cache->entries.items[cache->entries.count++];
}

static void refresh_entry(Resources *resources, MipPage *page, MipEntry *entry,
                          const Pixmap *texture, const Minification *minification)
{
    const MipKey *key = &entry->key;
    int32_t x = key->kept_start.x - key->origin.x;
    int32_t y = key->kept_start.y - key->origin.y;
    MipLevel level = {.kept = pixmap_at(texture, key->origin.x, key->origin.y),
                      .kept_stride = texture->stride,
                      .kept_rect = rect_translate(key_texels(key), x, y),
                      .window = {key->window_size.x, key->window_size.y},
                      .stride = page->state.pixmap->stride};
    /* A new entry is all stale, and its clear margin has to be written too. */
    Rect stale = rect_equal(entry->stale, key_texels(key)) ? rect_of_size(level.window)
                                                           : rect_translate(entry->stale, x, y);
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        if (!(key->roles >> role & 1))
            continue;
        ShortPoint place = entry->places[role];
        level.u_level = mip_u_level(minification, role);
        level.v_level = mip_v_level(minification, role);
        level.texels = pixmap_at(page->state.pixmap, place.x, place.y);
        Rect built = dip_mip_level_build(&level, stale);
        dip_texture_state_change(resources, &page->state, &page->changed_frame,
                                 rect_translate(built, place.x, place.y));
    }
    entry->stale = (Rect){0};
}

/* Makes the record hold the page as it now stands. */
static bool hold_page(dip_renderer *renderer, MipPage *page, TextureStates *held)
{
    TextureState *state = page_in_record(page, held);
    if (state && state->version == page->state.version)
        return true;
    if (state) {
        dip_pixmap_release(renderer, state->pixmap);
    } else {
        state = ARRAY_PUSH(renderer, *held);
        if (!state)
            return false;
        page->record_index = held->count - 1;
        page->used_frame = renderer->resources->frame;
    }
    *state = page->state;
    dip_pixmap_retain(state->pixmap);
    return true;
}

bool dip_mip_cache_fetch(dip_renderer *renderer, MipCache **cache, const TextureState *texture,
                         ShortPoint origin, TextureStates *held, Minification *minification)
{
    if (!*cache)
        *cache = dip_allocate(renderer, 1, sizeof **cache);
    if (!*cache)
        return false;
    MipKey key = key_of(minification, origin);
    uint64_t number = 0;
    MipEntry *entry = find_entry(*cache, &key, &number);
    if (!entry)
        entry = add_entry(renderer, *cache, texture, held, minification, key);
    else if (!rect_is_empty(entry->stale) &&
             !own_page(renderer, &(*cache)->pages.items[entry->page], held, (dip_size){0, 0}))
        return false;
    if (!entry)
        return false;

    MipPage *page = &(*cache)->pages.items[entry->page];
    if (!rect_is_empty(entry->stale))
        refresh_entry(renderer->resources, page, entry, texture->pixmap, minification);
    if (!hold_page(renderer, page, held))
        return false;
    memcpy(minification->places, entry->places, sizeof entry->places);
    minification->page = (uint32_t)page->record_index + 1;
    return true;
}

void dip_mip_cache_invalidate(MipCache *cache, Rect changed)
{
    for (size_t i = 0; cache && i < cache->entries.count; i++) {
        MipEntry *entry = &cache->entries.items[i];
        entry->stale = rect_union(entry->stale, rect_intersect(changed, key_texels(&entry->key)));
    }
}

void dip_mip_cache_destroy(const dip_renderer *renderer, MipCache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->pages.count; i++)
        dip_pixmap_release(renderer, cache->pages.items[i].state.pixmap);
    dip_free(renderer, cache->index.slots);
    dip_free(renderer, cache->entries.items);
    dip_free(renderer, cache->pages.items);
    dip_free(renderer, cache->shelves.items);
    dip_free(renderer, cache);
}
