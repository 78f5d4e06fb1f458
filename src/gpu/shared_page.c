/* Packs regions of textures on the shared page, and keeps their copies up to date. */
#include "gpu/shared_page.h"

#include "gpu/textures.h"

#include <assert.h>

enum {
    CELL_BITS = 9, /* A region's key has these for the column and the row of its first cell, */
    SIDE_BITS = 10 /* and these for its width and its height. The texture's slot has the rest. */
};

static_assert(DIP_MAX_SIZE <= REGION_GRID << CELL_BITS && LARGEST_REGION < 1 << SIDE_BITS &&
                  DIP_MAX_TEXTURES < UINT64_C(1) << (63 - 2 * CELL_BITS - 2 * SIDE_BITS),
              "no two regions have the same key");

void dip_shared_page_start(const GpuContext *context, SharedPage *page)
{
    if (page->is_full || page->frame - page->reviewed_frame >= CACHE_MEMORY_FRAMES) {
        if (2 * page->recent_area < page->area) {
            dip_shared_page_delete(context, page);
            dip_shared_page_free(context->renderer, page);
            *page = (SharedPage){0};
        }
        page->reviewed_frame = page->frame;
        page->recent_area = 0;
        page->is_full = false;
    }
    page->frame++;
    page->used.count = 0;
}

static int32_t round_up(int32_t value, int32_t step)
{
    return (value + step - 1) / step * step;
}

static Rect region_of(const Quad *quad, dip_size texture)
{
    return (Rect){
        quad->frame_x / REGION_GRID * REGION_GRID, quad->frame_y / REGION_GRID * REGION_GRID,
        min_int(round_up(quad->frame_x + quad->frame_width, REGION_GRID), texture.width),
        min_int(round_up(quad->frame_y + quad->frame_height, REGION_GRID), texture.height)};
}

static uint64_t region_key(uint32_t slot, Rect source)
{
    uint64_t key = slot;
    key = key << CELL_BITS | (uint64_t)(source.left / REGION_GRID);
    key = key << CELL_BITS | (uint64_t)(source.top / REGION_GRID);
    key = key << SIDE_BITS | (uint64_t)(source.right - source.left);
    return key << SIDE_BITS | (uint64_t)(source.bottom - source.top);
}

/* Returns a shelf with room for this size, or NULL. There must be room to list one more shelf. */
static PageShelf *find_shelf(SharedPage *page, dip_size size)
{
    int32_t height = round_up(size.height, SHELF_STEP);
    for (size_t i = 0; i < page->shelves.count; i++) {
        PageShelf *shelf = &page->shelves.items[i];
        if (shelf->height == height && shelf->used_width + size.width <= page->side)
            return shelf;
    }
    if (size.width > page->side || page->used_height + height > page->side)
        return NULL;
    PageShelf *shelf = &page->shelves.items[page->shelves.count++];
    *shelf = (PageShelf){page->used_height, height, 0};
    page->used_height += height;
    return shelf;
}

/* The page doubles its side until the region fits. That moves none of the other regions. */
static PageSharing add_region(const GpuContext *context, SharedPage *page, uint64_t key,
                              Rect source)
{
    dip_renderer *renderer = context->renderer;
    if (!ARRAY_RESERVE(renderer, page->shelves, page->shelves.count + 1) ||
        !ARRAY_RESERVE(renderer, page->regions, page->regions.count + 1) ||
        !ARRAY_RESERVE(renderer, page->used, page->regions.count + 1))
        return SHARING_FAILED;
    int32_t largest = min_int(LARGEST_SHARED_PAGE, context->max_texture_side);
    dip_size size = rect_size(source);
    PageShelf *shelf = find_shelf(page, size);
    while (!shelf && page->side < largest) {
        page->side = min_int(max_int(2 * page->side, SMALLEST_SHARED_PAGE), largest);
        shelf = find_shelf(page, size);
    }
    page->is_full |= !shelf;
    if (!shelf)
        return SHARING_REFUSED;
    if (!dip_table_put(renderer, &page->indices, key, page->regions.count))
        return SHARING_FAILED;
    page->regions.items[page->regions.count++] =
        (PageRegion){.source = source, .x = shelf->used_width, .y = shelf->top};
    shelf->used_width += size.width;
    page->area += rect_area(source);
    return SHARING_DONE;
}

/* It refuses if this frame has already asked for another version of the region. */
static bool use_region(SharedPage *page, uint32_t index, const TextureState *texture)
{
    PageRegion *region = &page->regions.items[index];
    if (region->last_frame == page->frame)
        return region->texture->version == texture->version;
    if (region->last_frame <= page->reviewed_frame)
        page->recent_area += rect_area(region->source);
    region->last_frame = page->frame;
    region->texture = texture;
    page->used.items[page->used.count++] = index;
    return true;
}

static PageSharing add_quad(const GpuContext *context, SharedPage *page,
                            const TextureState *texture, const Quad *quad, uint32_t *place)
{
    Rect source = region_of(quad, texture->pixmap->size);
    if (max_int(source.right - source.left, source.bottom - source.top) > LARGEST_REGION)
        return SHARING_REFUSED;
    uint64_t key = region_key(texture->slot, source);
    uint64_t index = page->regions.count;
    PageSharing sharing = table_get(&page->indices, key, &index)
                              ? SHARING_DONE
                              : add_region(context, page, key, source);
    if (sharing != SHARING_DONE)
        return sharing;
    if (!use_region(page, (uint32_t)index, texture))
        return SHARING_REFUSED;
    const PageRegion *region = &page->regions.items[index];
    *place = (uint32_t)(region->x + quad->frame_x - source.left) |
             (uint32_t)(region->y + quad->frame_y - source.top) << 16;
    return SHARING_DONE;
}

PageSharing dip_shared_page_add(const GpuContext *context, SharedPage *page,
                                const FrameRecord *record, const RenderObject *object,
                                uint32_t *places)
{
    const TextureState *texture = &object->texture;
    dip_size size = texture->pixmap->size;
    /* A texture that is too large for the driver fails however it is drawn. */
    if (is_target(texture) || texture->is_ramps || texture->mip_page ||
        max_int(size.width, size.height) > context->max_texture_side)
        return SHARING_REFUSED;
    const Quad *quads = &record->quads.items[object->first_quad];
    PageSharing sharing = SHARING_DONE;
    for (uint32_t i = 0; i < object->quad_count && sharing == SHARING_DONE; i++)
        sharing = add_quad(context, page, texture, &quads[i], &places[i]);
    return sharing;
}

static void forget_contents(SharedPage *page)
{
    for (size_t i = 0; i < page->regions.count; i++)
        page->regions.items[i].version = 0;
}

dip_result dip_shared_page_upload(GpuContext *context, SharedPage *page)
{
    const GladGLContext *gl = &context->gl;
    if (page->used.count == 0)
        return DIP_OK;
    if (page->name)
        gl->BindTexture(GL_TEXTURE_2D, page->name);
    else
        page->name = dip_gpu_new_texture(context);
    if (page->stored_side != page->side) {
        dip_gpu_start_checking(context);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page->side, page->side, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, NULL);
        forget_contents(page);
    }
    for (size_t i = 0; i < page->used.count; i++) {
        PageRegion *region = &page->regions.items[page->used.items[i]];
        dip_gpu_copy_stale(context, region->texture, region->version, region->source, region->x,
                           region->y);
        region->version = region->texture->version;
    }
    dip_result result =
        dip_gpu_check(context, "fill a shared texture", (dip_size){page->side, page->side});
    page->stored_side = result == DIP_OK ? page->side : 0;
    return result;
}

void dip_shared_page_delete(const GpuContext *context, const SharedPage *page)
{
    context->gl.DeleteTextures(1, &page->name);
}

void dip_shared_page_free(const dip_renderer *renderer, const SharedPage *page)
{
    dip_free(renderer, page->indices.slots);
    dip_free(renderer, page->regions.items);
    dip_free(renderer, page->used.items);
    dip_free(renderer, page->shelves.items);
}
