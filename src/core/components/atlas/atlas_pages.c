/* The pages of a loaded atlas, which the program can ask for to change or reload their pictures. A
 * page's texture has an id only from when it is asked for. */
#include "core/components/atlas/atlas.h"

#include <string.h>

bool dip_atlas_add_page(dip_renderer *renderer, Atlas *atlas, AtlasPage page)
{
    page.path = dip_arena_text(renderer, &atlas->arena, page.path, strlen(page.path));
    if (!page.path ||
        (page.texture && atlas->is_repacked && !dip_texture_drop_pixels(renderer, page.texture)))
        return false;
    if (page.texture)
        page.texture->users++;
    atlas->pages[atlas->page_count++] = page;
    return true;
}

static dip_texture id_of_page(const dip_renderer *renderer, const AtlasPage *page)
{
    return (dip_texture){
        page->texture ? pool_id(&renderer->resources->textures, page->texture->state.slot) : 0};
}

void dip_atlas_retire_pages(dip_renderer *renderer, const Atlas *atlas)
{
    for (int32_t i = 0; i < atlas->page_count; i++) {
        if (id_of_page(renderer, &atlas->pages[i]).id)
            dip_texture_destroy(renderer, id_of_page(renderer, &atlas->pages[i]));
    }
}

dip_result dip_atlas_get_page(dip_renderer *renderer, dip_atlas atlas, int32_t index,
                              dip_page_info *info)
{
    const Atlas *found = find_atlas(renderer, __func__, atlas);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    if (index < 0 || index >= found->page_count)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: there is no page %d; the atlas has %d",
                        __func__, index, found->page_count);
    const AtlasPage *page = &found->pages[index];
    if (!page->texture)
        return dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
                        "%s: the atlas was cut from \"%.500s\" along polygons, and does not keep "
                        "it; load the atlas again",
                        __func__, page->path);
    if (!dip_texture_restore_pixels(renderer, page->texture))
        return dip_failure(renderer);
    if (!id_of_page(renderer, page).id) {
        dip_pool_reissue(&renderer->resources->textures, page->texture->state.slot);
        page->texture->users++;
    }
    *info = (dip_page_info){.texture = id_of_page(renderer, page),
                            .file = {.path = page->path, .premultiplied = page->is_premultiplied}};
    return DIP_OK;
}
