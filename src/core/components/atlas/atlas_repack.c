/* Copies an atlas's frames onto new pages, upright, and with one transparent texel on each side
 * that was trimmed. A sampler that clamps to that texel then finds what it would in the whole
 * picture, so no kernel or shader need know about rotation or trimming. The copies follow
 * updates of their sources, but do not keep them alive. */
#include "core/base/hash.h"
#include "core/base/radix.h"
#include "core/components/atlas/atlas.h"

enum {
    PAGE_SIDE = 4096 /* Every GL that matters has textures this size. A larger frame gets more. */
};

/* The texels that one frame's copy is made from. */
typedef struct Cutting {
    Texture *texture;
    Rect source;
    Rect inside; /* Where the texels go within the copy. */
    dip_size size;
    int32_t quarter_turns;
} Cutting;

typedef struct PackedFrame {
    Cutting cutting;
    AtlasFrame *frame;
    dip_size whole;
    Trim trim;
    int32_t x, y; /* The copy's position on its page. */
    bool is_repeat;
} PackedFrame;

static PackedFrame describe_piece(AtlasFrame *frame, const dip_frame_desc *desc)
{
    dip_size kept = size_turned(rect_size(frame->rect), frame_quarter_turns(desc));
    dip_size whole = size_is_empty(desc->size) ? kept : desc->size;
    Rect inside = rect_translate(rect_of_size(kept), desc->trim_x, desc->trim_y);
    Rect copy = rect_intersect(rect_grow(inside, 1), rect_of_size(whole));
    return (PackedFrame){
        .cutting = {frame->texture, frame->rect, rect_translate(inside, -copy.left, -copy.top),
                    rect_size(copy), frame_quarter_turns(desc)},
        .frame = frame,
        .whole = whole,
        .trim = {(uint16_t)copy.left, (uint16_t)copy.top, (uint16_t)(whole.width - copy.right),
                 (uint16_t)(whole.height - copy.bottom)}};
}

static bool cuttings_equal(const Cutting *a, const Cutting *b)
{
    return a->texture == b->texture && rect_equal(a->source, b->source) &&
           rect_equal(a->inside, b->inside) && size_equal(a->size, b->size) &&
           a->quarter_turns == b->quarter_turns;
}

/* Sorts the tallest first, for even shelves, and puts equal cuttings side by side. */
static uint64_t packing_key(const Cutting *cutting)
{
    uint64_t hash = hash_bytes(0, &cutting->source, sizeof cutting->source);
    hash = hash_bytes(hash, &cutting->inside, sizeof cutting->inside);
    return (uint64_t)(DIP_MAX_SIZE - cutting->size.height) << 48 |
           (uint64_t)cutting->texture->state.slot << 26 | hash >> 38;
}

static void copy_texels(const PackedFrame *piece, Texture *page)
{
    const Cutting *cutting = &piece->cutting;
    dip_texture_add_copy(cutting->texture, (TextureCopy){.page = page,
                                                         .source = cutting->source,
                                                         .x = piece->x + cutting->inside.left,
                                                         .y = piece->y + cutting->inside.top,
                                                         .quarter_turns = cutting->quarter_turns,
                                                         .cell_x = piece->x,
                                                         .cell_y = piece->y});
}

/* Places pieces on shelves until a page is full. Returns how many, and the size that they need. */
static size_t fill_page(PackedFrame *const *pieces, size_t count, int32_t width, dip_size *used)
{
    *used = (dip_size){0};
    int32_t x = 0;
    int32_t y = 0;
    for (size_t i = 0; i < count; i++) {
        PackedFrame *piece = pieces[i];
        dip_size size = piece->cutting.size;
        if (piece->is_repeat) {
            piece->x = pieces[i - 1]->x;
            piece->y = pieces[i - 1]->y;
            continue;
        }
        if (x + size.width > width) {
            x = 0;
            y = used->height;
        }
        if (y > 0 && y + size.height > PAGE_SIDE)
            return i;
        piece->x = x;
        piece->y = y;
        x += size.width;
        *used = (dip_size){max_int(used->width, x), max_int(used->height, y + size.height)};
    }
    return count;
}

static bool make_page(dip_renderer *renderer, PackedFrame *const *pieces, size_t count,
                      dip_size size)
{
    Texture *page = dip_texture_adopt(renderer, dip_pixmap_create(renderer, size, 0));
    if (!page)
        return false;
    if (!ARRAY_RESERVE(renderer, page->imported, count)) {
        dip_texture_release(renderer, page);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const PackedFrame *piece = pieces[i];
        if (!piece->is_repeat)
            copy_texels(piece, page);
        piece->frame->texture = page;
        piece->frame->rect = rect_translate(rect_of_size(piece->whole), piece->x - piece->trim.left,
                                            piece->y - piece->trim.top);
        piece->frame->trim = piece->trim;
    }
    page->users = count;
    return true;
}

static bool make_pages(dip_renderer *renderer, const char *caller, PackedFrame *const *pieces,
                       size_t count)
{
    uint64_t texels = 0;
    for (size_t i = 0; i < count; i++) {
        const Cutting *cutting = &pieces[i]->cutting;
        if (is_target(&cutting->texture->state)) {
            dip_fail(renderer, DIP_ERROR_ARGUMENT,
                     "%s: an atlas with trimmed or rotated frames cannot be made from a target",
                     caller);
            return false;
        }
        pieces[i]->is_repeat = i > 0 && cuttings_equal(cutting, &pieces[i - 1]->cutting);
        texels += pieces[i]->is_repeat ? 0 : rect_area(rect_of_size(cutting->size));
        if (!dip_check_count(renderer, caller, "texels", texels, DIP_MAX_ATLAS_TEXELS))
            return false;
    }

    int32_t width = min_int(ceil_int(1.25 * sqrt((double)texels)), PAGE_SIDE);
    for (size_t done = 0, length = 0; done < count; done += length) {
        dip_size size;
        length = fill_page(pieces + done, count - done, width, &size);
        if (make_page(renderer, pieces + done, length, size))
            continue;
        while (done > 0)
            dip_texture_release(renderer, pieces[--done]->frame->texture);
        return false;
    }
    return true;
}

bool dip_atlas_repack(dip_renderer *renderer, const char *caller, Atlas *atlas,
                      const dip_frame_desc *descs, size_t desc_count)
{
    static const dip_frame_desc untouched;
    size_t frame_count = (size_t)atlas->frame_count;
    size_t grid_count = frame_count - desc_count;
    Arena scratch = {0};
    PackedFrame *pieces = dip_arena_allocate(renderer, &scratch, frame_count, sizeof(PackedFrame));
    PackedFrame **in_order =
        dip_arena_allocate(renderer, &scratch, frame_count, sizeof(PackedFrame *));
    SortItem *items = dip_arena_allocate(renderer, &scratch, 2 * frame_count, sizeof(SortItem));
    bool made = pieces && in_order && items;
    if (made) {
        size_t count = 0;
        for (size_t i = 0; i < frame_count; i++) {
            if (!atlas->frames[i].texture)
                continue;
            pieces[i] = describe_piece(&atlas->frames[i],
                                       i < grid_count ? &untouched : &descs[i - grid_count]);
            items[count++] = (SortItem){packing_key(&pieces[i].cutting), &pieces[i]};
        }
        const SortItem *sorted = dip_radix_sort(items, count);
        for (size_t i = 0; i < count; i++)
            in_order[i] = (PackedFrame *)sorted[i].data;
        made = make_pages(renderer, caller, in_order, count);
    }
    dip_arena_free(renderer, &scratch);
    return made;
}
