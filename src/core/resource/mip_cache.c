/* Finds, packs, refreshes and evicts mip levels. */
#include "core/resource/mip_cache.h"

#include "core/base/compiler.h"
#include "core/base/hash.h"
#include "core/base/table.h"
#include "core/resource/mipmap.h"
#include "core/resource/resources.h"

#include <string.h>

enum {
    /* A page fills up to about the texture's size, within these limits. Its pixmap grows with its
     * contents. */
    SMALLEST_PAGE = 256,
    LARGEST_PAGE = 4096,
    /* A level that is longer than this part of a page has a page of its own, which wastes nothing.
     */
    SHARED_PART = 4,
    TILES_BITS = 3,        /* A level has at most 8 by 8 tiles, one for each bit of a mask. */
    SMALLEST_TILE_BITS = 7 /* In texels of the frame. */
};

/* All that the texels of an entry depend on. */
typedef struct MipKey {
    MipFrame frame;
    uint16_t u_level, v_level;
} MipKey;

/* One level of one frame. */
typedef struct MipEntry {
    MipKey key;
    Rect window;
    ShortPoint place;
    uint32_t page;
    uint64_t stale_tiles;
} MipEntry;

typedef struct MipPage {
    TextureState state; /* The page is empty if this has no pixmap. */
    uint64_t changed_frame, used_frame;
    size_t record_index; /* The page's index in the last frame record that held it. */
} MipPage;

/* A row of the open page, which entries of one height fill from the left. */
typedef struct MipShelf {
    int32_t top, height, right;
} MipShelf;

struct MipCache {
    Table index; /* Maps a key's hash, or the next free number after it, to an entry. */
    ARRAY(MipEntry) entries;
    ARRAY(MipPage) pages;
    ARRAY(MipShelf) shelves;
    uint32_t open_page; /* Valid only while there are shelves. */
};

static Rect rect_at(ShortPoint start, ShortPoint size)
{
    return rect_from_public((dip_rect){start.x, start.y, size.x, size.y});
}

static dip_size level_size(const MipEntry *entry)
{
    dip_size window = rect_size(entry->window);
    return (dip_size){mip_side(window.width, entry->key.u_level),
                      mip_side(window.height, entry->key.v_level)};
}

/* Returns log2 of a tile's length, in the level's texels. */
static int tile_bits(int32_t side, int level)
{
    int fewest = highest_bit((uint32_t)(side - 1) | 1) + 1 - TILES_BITS;
    return max_int(max_int(fewest, SMALLEST_TILE_BITS - level), 0);
}

/* Returns the mask of tiles that have a block in or next to a rectangle of the frame. Both a
 * bilinear sample and the level's last texel reach that far. */
static uint64_t tiles_near(const MipEntry *entry, Rect texels)
{
    int u_level = entry->key.u_level;
    int v_level = entry->key.v_level;
    dip_size size = level_size(entry);
    texels = rect_translate(texels, -entry->window.left, -entry->window.top);
    Rect blocks = {texels.left >> u_level, texels.top >> v_level, mip_side(texels.right, u_level),
                   mip_side(texels.bottom, v_level)};
    blocks = rect_intersect(rect_grow(blocks, 1), rect_of_size(size));
    int across = tile_bits(size.width, u_level);
    int down = tile_bits(size.height, v_level);
    uint64_t row = (1U << mip_side(blocks.right, across)) - (1U << (blocks.left >> across));
    uint64_t tiles = 0;
    for (int32_t y = blocks.top >> down; y < mip_side(blocks.bottom, down); y++)
        tiles |= row << (y << TILES_BITS);
    return tiles;
}

/* The levels are added field by field: to load them as one word would stall on their stores. */
static uint64_t hash_key(const MipKey *key)
{
    return hash_join(hash_bytes(0, &key->frame, sizeof key->frame),
                     key->u_level * 16U + key->v_level);
}

/* Gives the entry with this key, or NULL and the number to index a new one by. */
static MipEntry *find_entry(const MipCache *cache, const MipKey *key, uint64_t *number)
{
    uint64_t index = 0;
    for (*number = hash_key(key); table_get(&cache->index, *number, &index); ++*number) {
        MipEntry *entry = &cache->entries.items[index];
        if (entry->key.u_level == key->u_level && entry->key.v_level == key->v_level &&
            memcmp(&entry->key.frame, &key->frame, sizeof key->frame) == 0)
            return entry;
    }
    return NULL;
}

/* Returns the frame record's copy of the page's state, or NULL if the record does not hold it. */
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
        /* The table has room, so this cannot fail. */
        dip_table_put(renderer, &cache->index, number, cache->entries.count);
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

/* Rounds up by at most a quarter, so that levels of about one height share a shelf, and a page that
 * grows is not copied each time. */
static int32_t round_up_side(int32_t side)
{
    int32_t step = max_int(next_power_of_two(side) / 8, 1);
    return (side + step - 1) & -step;
}

static int32_t page_side(const TextureState *texture)
{
    dip_size size = texture->pixmap->size;
    return clamp_int(next_power_of_two(max_int(size.width, size.height)), SMALLEST_PAGE,
                     LARGEST_PAGE);
}

/* Finds room for a new entry: sets its page and its place. */
static bool pack(dip_renderer *renderer, MipCache *cache, const TextureState *texture,
                 const TextureStates *held, MipEntry *entry)
{
    int32_t side = page_side(texture);
    dip_size size = level_size(entry);
    if (max_int(size.width, size.height) > side / SHARED_PART)
        return find_empty_page(renderer, cache, texture, held, &entry->page);

    MipShelf wanted = {.height = round_up_side(size.height)};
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
    entry->place = short_point(shelf->right, shelf->top);
    shelf->right += size.width;
    entry->page = cache->open_page;
    return true;
}

/* Gives the page a pixmap of at least the `needed` size, which no other frame record holds. */
static bool own_page(dip_renderer *renderer, MipPage *page, const TextureStates *held,
                     dip_size needed)
{
    Pixmap *old = page->state.pixmap;
    dip_size size = old ? old->size : needed;
    if (needed.width > size.width)
        size.width = round_up_side(needed.width);
    if (needed.height > size.height)
        size.height = round_up_side(needed.height);
    const TextureState *in_record = page_in_record(page, held);
    int owners = in_record && in_record->pixmap == old ? 2 : 1;
    bool keeps_size = old && size_equal(size, old->size);
    if (keeps_size && atomic_load(&old->owners) == owners)
        return true;
    SparePixmaps *spares = &renderer->resources->spares;
    Pixmap *pixmap = keeps_size ? dip_spare_pixmap_take(renderer, spares, size)
                                : dip_pixmap_create(renderer, size, 0);
    if (!pixmap)
        return false;
    for (int32_t y = 0; old && y < old->size.height; y++)
        memcpy(pixmap_at(pixmap, 0, y), pixmap_at(old, 0, y),
               (size_t)old->size.width * sizeof(Pixel));
    if (keeps_size)
        dip_spare_pixmap_keep(renderer, spares, old);
    else
        dip_pixmap_release(renderer, old);
    page->state.pixmap = pixmap;
    return true;
}

static MipEntry *add_entry(dip_renderer *renderer, MipCache *cache, const MipRequest *request,
                           MipKey key)
{
    MipEntry entry = {.key = key,
                      .window = dip_mip_window((dip_size){key.frame.size.x, key.frame.size.y},
                                               rect_at(key.frame.kept_start, key.frame.kept_size),
                                               key.u_level, key.v_level)};
    entry.stale_tiles = tiles_near(&entry, entry.window);
    if (!pack(renderer, cache, request->texture, request->held, &entry))
        return NULL;
    dip_size size = level_size(&entry);
    if (!own_page(renderer, &cache->pages.items[entry.page], request->held,
                  (dip_size){entry.place.x + size.width, entry.place.y + size.height})) {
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

static void build_tiles(Resources *resources, MipPage *page, MipEntry *entry, const Pixmap *texture,
                        uint64_t tiles)
{
    const MipFrame *frame = &entry->key.frame;
    MipLevel level = {.kept = pixmap_at(texture, frame->origin.x, frame->origin.y),
                      .kept_stride = texture->stride,
                      .kept_rect = rect_translate(rect_at(frame->kept_start, frame->kept_size),
                                                  -entry->window.left, -entry->window.top),
                      .window = rect_size(entry->window),
                      .u_level = entry->key.u_level,
                      .v_level = entry->key.v_level,
                      .texels = pixmap_at(page->state.pixmap, entry->place.x, entry->place.y),
                      .stride = page->state.pixmap->stride};
    dip_size size = level_size(entry);
    int across = tile_bits(size.width, level.u_level);
    int down = tile_bits(size.height, level.v_level);
    entry->stale_tiles &= ~tiles;
    for (int32_t y = 0; tiles; y++, tiles >>= 1 << TILES_BITS) {
        /* Neighbours in a row are built together, which reads memory in order. */
        for (int32_t x = 0; x < 1 << TILES_BITS; x++) {
            int32_t first = x;
            while (x < 1 << TILES_BITS && (tiles >> x & 1))
                x++;
            if (x == first)
                continue;
            Rect run = {first << across, y << down, x << across, (y + 1) << down};
            Rect built = dip_mip_level_build(&level, rect_intersect(run, rect_of_size(size)));
            dip_texture_state_change(resources, &page->state, &page->changed_frame,
                                     rect_translate(built, entry->place.x, entry->place.y));
        }
    }
}

/* Makes the record hold the page as it now stands. */
static bool hold_page(dip_renderer *renderer, MipPage *page, TextureStates *held)
{
    TextureState *state = page_in_record(page, held);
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

static bool fetch_level(dip_renderer *renderer, MipCache *cache, MipRequest *request,
                        Minification *minification, MipRole role)
{
    MipKey key = {request->frame, (uint16_t)mip_u_level(minification, role),
                  (uint16_t)mip_v_level(minification, role)};
    uint64_t number = 0;
    MipEntry *entry = find_entry(cache, &key, &number);
    if (!entry && !request->only_reads)
        entry = add_entry(renderer, cache, request, key);
    if (!entry)
        return false;

    MipPage *page = &cache->pages.items[entry->page];
    uint64_t tiles =
        entry->stale_tiles ? entry->stale_tiles & tiles_near(entry, request->sampled) : 0;
    const TextureState *held = page_in_record(page, request->held);
    bool is_ready = !tiles && held && held->version == page->state.version;
    if (request->only_reads && !is_ready)
        return false;
    if (tiles) {
        if (!own_page(renderer, page, request->held, (dip_size){0, 0}))
            return false;
        build_tiles(renderer->resources, page, entry, request->texture->pixmap, tiles);
    }
    if (!is_ready && !hold_page(renderer, page, request->held))
        return false;

    /* The quad's window of a trimmed frame may begin some whole blocks into the level's. */
    int32_t x = key.frame.kept_start.x - minification->kept_start.x - entry->window.left;
    int32_t y = key.frame.kept_start.y - minification->kept_start.y - entry->window.top;
    minification->places[role] =
        short_point(entry->place.x + (x >> key.u_level), entry->place.y + (y >> key.v_level));
    request->is_partial |= entry->stale_tiles != 0;
    minification->pages[role] = (uint32_t)page->record_index + 1;
    return true;
}

bool dip_mip_cache_fetch(dip_renderer *renderer, MipCache **cache, MipRequest *request,
                         Minification *minification)
{
    if (!*cache && !request->only_reads)
        *cache = dip_allocate(renderer, 1, sizeof **cache);
    if (!*cache)
        return false;
    /* With no halving, the fine level is the frame itself. */
    for (MipRole role = minification->fine_levels ? MIP_FINE : MIP_MIDDLE; role < MIP_ROLES;
         role++) {
        if (mip_share(minification, role) > 0 &&
            !fetch_level(renderer, *cache, request, minification, role))
            return false;
    }
    return true;
}

void dip_mip_cache_invalidate(MipCache *cache, Rect changed)
{
    for (size_t i = 0; cache && i < cache->entries.count; i++) {
        MipEntry *entry = &cache->entries.items[i];
        const MipFrame *frame = &entry->key.frame;
        Rect stale = rect_intersect(changed, rect_at(frame->origin, frame->kept_size));
        if (!rect_is_empty(stale))
            entry->stale_tiles |=
                tiles_near(entry, rect_translate(stale, frame->kept_start.x - frame->origin.x,
                                                 frame->kept_start.y - frame->origin.y));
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
