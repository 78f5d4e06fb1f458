/* Finds room for ramps on a record's pages. */
#include "core/record/ramps.h"

#include "core/base/hash.h"

enum {
    PAGE_ROWS = 16
};

/* Begins the next page, with the memory that it had in the last frame if that fits. */
static bool begin_page(dip_renderer *renderer, Ramps *ramps, dip_size size)
{
    if (!ARRAY_EXTEND(renderer, ramps->pages, ramps->used_pages + 1))
        return false;
    Texture **page = &ramps->pages.items[ramps->used_pages];
    *page = *page ? *page : dip_allocate(renderer, 1, sizeof **page);
    if (!*page)
        return false;
    Pixmap *pixmap = (*page)->state.pixmap;
    if (!pixmap || !size_equal(pixmap->size, size)) {
        dip_pixmap_release(renderer, pixmap);
        pixmap = dip_pixmap_create(renderer, size, 0);
    }
    (*page)->state = (TextureState){.pixmap = pixmap,
                                    .slot = (uint32_t)ramps->used_pages,
                                    .version = ++renderer->resources->last_version,
                                    .is_ramps = true};
    ramps->used_pages += pixmap != NULL;
    return pixmap != NULL;
}

/* Gives the place of a new ramp, as in Ramps.places. */
static bool find_room(dip_renderer *renderer, Ramps *ramps, int32_t length, bool is_alone,
                      uint64_t *place)
{
    if (is_alone) {
        *place = (uint64_t)ramps->used_pages << 32;
        return begin_page(renderer, ramps, (dip_size){length, 1});
    }
    int32_t texel = (ramps->next_texel + length - 1) / length * length; /* So it is within a row. */
    if (!ramps->shared || texel >= LONG_RAMP * PAGE_ROWS) {
        if (!begin_page(renderer, ramps, (dip_size){LONG_RAMP, PAGE_ROWS}))
            return false;
        ramps->shared = ramps->used_pages;
        texel = 0;
    }
    ramps->next_texel = texel + length;
    *place = (uint64_t)(ramps->shared - 1) << 32 | (uint32_t)texel;
    return true;
}

const Texture *dip_ramps_add(dip_renderer *renderer, Ramps *ramps, RampRequest request, Rect *frame)
{
    int32_t length = request.paint ? dip_ramp_length(request.paint) : 1;
    uint64_t key = hash_word(request.paint ? request.paint->key : request.color,
                             2U * (uint32_t)length + request.is_alone);
    uint64_t place = 0;
    bool is_new = !table_get(&ramps->places, key, &place);
    if (is_new && !(find_room(renderer, ramps, length, request.is_alone, &place) &&
                    dip_table_put(renderer, &ramps->places, key, place)))
        return NULL;
    const Texture *page = ramps->pages.items[place >> 32];
    int32_t texel = (int32_t)(uint32_t)place;
    *frame = rect_translate((Rect){0, 0, length, 1}, texel % LONG_RAMP, texel / LONG_RAMP);
    Pixel *ramp = pixmap_at(page->state.pixmap, frame->left, frame->top);
    if (is_new && request.paint)
        dip_ramp_fill(request.paint, ramp);
    else if (is_new)
        *ramp = request.color;
    return page;
}

size_t dip_ramps_bytes(const Ramps *ramps, size_t page_count)
{
    size_t bytes = 0;
    for (size_t i = 0; i < page_count; i++) {
        const Pixmap *pixmap = ramps->pages.items[i] ? ramps->pages.items[i]->state.pixmap : NULL;
        bytes += sizeof(Texture) +
                 (pixmap ? (size_t)rect_area(rect_of_size(pixmap->size)) : 0) * sizeof(Pixel);
    }
    return bytes;
}

void dip_ramps_reset(Ramps *ramps)
{
    if (ramps->places.count > 0)
        dip_table_clear(&ramps->places);
    ramps->used_pages = ramps->shared = 0;
    ramps->next_texel = 0;
}

void dip_ramps_free(const dip_renderer *renderer, Ramps *ramps)
{
    for (size_t i = 0; i < ramps->pages.count; i++) {
        if (ramps->pages.items[i])
            dip_pixmap_release(renderer, ramps->pages.items[i]->state.pixmap);
        dip_free(renderer, ramps->pages.items[i]);
    }
    dip_free(renderer, ramps->pages.items);
    dip_free(renderer, ramps->places.slots);
    *ramps = (Ramps){0};
}
