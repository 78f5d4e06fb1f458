/* Creates, updates and destroys textures. Reading them from files is in core/assets. */
#include "core/base/check.h"
#include "core/resource/resources.h"

#include <string.h>

static void set_texels(Texture *texture, Texels texels)
{
    texture->state.pixmap = texels.pixmap;
    texture->translucent_texels = texels.translucent;
    texture->state.opaque = texels.translucent == 0;
    texture->state.partly_opaque =
        texels.translucent < rect_area(rect_of_size(texels.pixmap->size));
}

/* `pixmap` has no pixels, only transparent ones, or is NULL. */
static Texels blank_texels(Pixmap *pixmap)
{
    return (Texels){pixmap, pixmap ? (uint32_t)rect_area(rect_of_size(pixmap->size)) : 0};
}

/* Writes a patch, and returns the bounds of the texels that changed. */
static Rect write_texels(dip_simd simd, Texture *texture, TexelPatch patch)
{
    Texels texels = {texture->state.pixmap, texture->translucent_texels};
    Rect changed = dip_texels_write(simd, &texels, &patch);
    set_texels(texture, texels);
    return changed;
}

dip_texture dip_texture_add(dip_renderer *renderer, Texels texels)
{
    dip_texture id = {0};
    Resources *resources = renderer->resources;
    size_t slots = resources->textures.generations.count + 1;
    bool has_room = texels.pixmap && ARRAY_RESERVE(renderer, resources->released, slots) &&
                    ARRAY_EXTEND(renderer, resources->is_released, slots);
    Texture *texture = has_room ? dip_pool_add(renderer, &resources->textures, &id.id) : NULL;
    if (!texture) {
        dip_pixmap_release(renderer, texels.pixmap);
        return id;
    }
    uint64_t version = ++resources->last_version;
    *texture = (Texture){
        .users = 1,
        .serial = version,
        .state = {.slot = id_slot(id.id), .version = version},
    };
    set_texels(texture, texels);
    return id;
}

dip_texture dip_texture_create(dip_renderer *renderer, const dip_image *image)
{
    ImageSource source;
    if (!dip_check_editable(renderer, __func__) ||
        !dip_image_source_check(renderer, __func__, image, 1, &source))
        return (dip_texture){0};
    return dip_texture_add(renderer, dip_texels_create(renderer, &source));
}

static void count_translucent(Texture *texture)
{
    set_texels(texture, dip_texels_count(DIP_SIMD_AUTO, texture->state.pixmap));
}

Texture *dip_texture_adopt(dip_renderer *renderer, Pixmap *pixmap)
{
    dip_texture id = dip_texture_add(renderer, dip_texels_count(renderer->simd, pixmap));
    if (!id.id)
        return NULL;
    dip_pool_retire(&renderer->resources->textures, id_slot(id.id));
    return texture_in_slot(renderer->resources, id_slot(id.id));
}

static void swap_free_lists(Resources *resources)
{
    uint32_t first = resources->textures.free_list;
    resources->textures.free_list = resources->free_cache_slots;
    resources->free_cache_slots = first;
}

Texture *dip_texture_adopt_cache(dip_renderer *renderer, Texels texels)
{
    swap_free_lists(renderer->resources);
    dip_texture id = dip_texture_add(renderer, texels);
    swap_free_lists(renderer->resources);
    if (!id.id)
        return NULL;
    dip_pool_retire(&renderer->resources->textures, id_slot(id.id));
    Texture *texture = texture_in_slot(renderer->resources, id_slot(id.id));
    texture->is_cache = true;
    return texture;
}

Texture *dip_texture_create_cache(dip_renderer *renderer, dip_size size)
{
    return dip_texture_adopt_cache(renderer, blank_texels(dip_pixmap_create(renderer, size, 0)));
}

Texture *dip_texture_create_surface(dip_renderer *renderer, dip_size size)
{
    Texture *texture =
        dip_texture_adopt_cache(renderer, blank_texels(dip_pixmap_create_hollow(renderer, size)));
    if (texture)
        texture->state.is_surface = true;
    return texture;
}

void dip_texture_add_copy(Texture *source, TextureCopy copy)
{
    TextureCopy *kept = &copy.page->imported.items[copy.page->imported.count++];
    *kept = copy;
    kept->source_serial = source->serial;
    kept->source_size = source->state.pixmap->size;
    texture_copy_link(kept, &source->copies);
    write_texels(DIP_SIMD_AUTO, copy.page,
                 dip_patch_of_copy(source->state.pixmap, kept, copy.source));
}

void dip_texture_key_out(Texture *texture, Pixel color)
{
    const Pixmap *pixmap = texture->state.pixmap;
    for (int32_t y = 0; y < pixmap->size.height; y++) {
        Pixel *row = pixmap_at(pixmap, 0, y);
        for (int32_t x = 0; x < pixmap->size.width; x++)
            row[x] = row[x] == color ? 0 : row[x];
    }
    count_translucent(texture);
}

void dip_texture_grey_to_alpha(Texture *texture)
{
    const Pixmap *pixmap = texture->state.pixmap;
    for (int32_t y = 0; y < pixmap->size.height; y++) {
        for (int32_t x = 0; x < pixmap->size.width; x++) {
            uint32_t grey = pixel_channel(*pixmap_at(pixmap, x, y), 0);
            if (*pixmap_at(pixmap, x, y) != pixel_pack(grey, grey, grey, 255))
                return;
        }
    }
    for (int32_t y = 0; y < pixmap->size.height; y++) {
        Pixel *row = pixmap_at(pixmap, 0, y);
        for (int32_t x = 0; x < pixmap->size.width; x++)
            row[x] = pixel_channel(row[x], 0) * 0x01010101U;
    }
    count_translucent(texture);
}

dip_texture dip_target_create(dip_renderer *renderer, dip_size size)
{
    if (!dip_check_editable(renderer, __func__) ||
        !dip_check_size(renderer, __func__, "the target", size, 1))
        return (dip_texture){0};
    return dip_texture_add(renderer, blank_texels(dip_pixmap_create_hollow(renderer, size)));
}

bool dip_check_target(dip_renderer *renderer, const char *caller, const Texture *texture)
{
    if (is_target(&texture->state))
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: the texture is not a target; make one with dip_target_create()", caller);
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): a saved texture is no target, so it goes one level deep. */
void dip_target_keep(dip_renderer *renderer, Texture *target, bool keeps_contents)
{
    if (target->state.keeps_contents == keeps_contents)
        return;
    Texture **link = &renderer->resources->kept_targets;
    while (!keeps_contents && *link != target)
        link = &(*link)->next_kept;
    Texture *rest = keeps_contents ? *link : target->next_kept;
    *link = keeps_contents ? target : rest;
    target->next_kept = keeps_contents ? rest : NULL;
    target->state.keeps_contents = keeps_contents;
    target->is_on_backend = false;
    dip_texture_release(renderer, target->saved);
    target->saved = NULL;
}

static void leave_original(dip_renderer *renderer, Texture *texture)
{
    dip_texture_release(renderer, texture->original);
    texture->original = NULL;
}

/* Gives up the texture's pixels for others, of which it takes over a reference. */
static void exchange_texels(dip_renderer *renderer, Texture *texture, Texels texels)
{
    leave_original(renderer, texture);
    dip_pixmap_release(renderer, texture->state.pixmap);
    set_texels(texture, texels);
}

bool dip_texture_drop_pixels(dip_renderer *renderer, Texture *texture)
{
    Pixmap *hollow = dip_pixmap_create_hollow(renderer, texture->state.pixmap->size);
    if (hollow)
        exchange_texels(renderer, texture, blank_texels(hollow));
    return hollow != NULL;
}

bool dip_texture_restore_pixels(dip_renderer *renderer, Texture *texture)
{
    if (texture->state.pixmap->pixels)
        return true;
    Pixmap *pixmap = dip_pixmap_create(renderer, texture->state.pixmap->size, 0);
    if (!pixmap)
        return false;
    for (const TextureCopy *copy = texture->copies; copy; copy = copy->next)
        dip_copy_restore(pixmap, copy, copy->page->state.pixmap);
    exchange_texels(renderer, texture, dip_texels_count(renderer->simd, pixmap));
    return true;
}

/* Copies shared pixels before a write, since a frame record must go on seeing them as they were.
 * With `replaced`, the write will be to all of them, so they are not copied but handed over there,
 * for the caller to keep as a spare. */
static bool own_pixels(dip_renderer *renderer, Texture *texture, Pixmap **replaced)
{
    leave_original(renderer, texture);
    SparePixmaps *spares = &renderer->resources->spares;
    Pixmap *shared = texture->state.pixmap;
    if (atomic_load(&shared->owners) == 1)
        return true;
    Pixmap *copy = dip_spare_pixmap_take(renderer, spares, shared->size);
    if (!copy)
        return false;
    texture->state.pixmap = copy;
    if (replaced) {
        *replaced = shared;
        return true;
    }
    memcpy(copy->pixels, shared->pixels,
           (size_t)shared->stride * (size_t)shared->size.height * sizeof(Pixel));
    dip_spare_pixmap_keep(renderer, spares, shared);
    return true;
}

void dip_texture_state_change(Resources *resources, TextureState *state, uint64_t *changed_frame,
                              Rect changed)
{
    if (*changed_frame != resources->frame) {
        *changed_frame = resources->frame;
        state->base_version = state->version;
        state->changed = (Rect){0};
    }
    state->version = ++resources->last_version;
    state->changed = rect_union(state->changed, changed);
}

void dip_texture_search(Resources *resources, Texture *texture)
{
    texture->searched_frame = resources->frame;
    resources->searched_texture_types |= texture->usage.types;
    usage_add(&resources->search, &texture->usage);
    texture->usage = (Usage){0}; /* The search notes the usage afresh. */
}

/* Every write to a texture that may have been shown comes through here, after own_pixels().
 * Returns the bounds of the texels that differ. */
static Rect apply_patch(const dip_renderer *renderer, Texture *texture, TexelPatch patch)
{
    Resources *resources = renderer->resources;
    Rect changed = write_texels(renderer->simd, texture, patch);
    if (rect_is_empty(changed))
        return changed;
    dip_texture_state_change(resources, &texture->state, &texture->changed_frame, changed);
    dip_mip_cache_invalidate(texture->mip_cache, changed);
    texture->was_updated = !texture->is_cache;
    if (usage_reads(&texture->usage, changed, texture->state.pixmap->size))
        dip_texture_search(resources, texture);
    return changed;
}

/* This comes before any texel is written, so that an update that runs out of memory changes
 * nothing. */
static bool own_copies(dip_renderer *renderer, const Texture *texture, Rect place)
{
    for (const TextureCopy *copy = texture->copies; copy; copy = copy->next) {
        if (!rect_is_empty(rect_intersect(place, copy->source)) &&
            !own_pixels(renderer, copy->page, NULL))
            return false;
    }
    return true;
}

static void update_copies(const dip_renderer *renderer, const Texture *texture, Rect changed)
{
    for (const TextureCopy *copy = texture->copies; copy; copy = copy->next) {
        Rect part = rect_intersect(changed, copy->source);
        if (!rect_is_empty(part))
            apply_patch(renderer, copy->page, dip_patch_of_copy(texture->state.pixmap, copy, part));
    }
}

bool dip_texture_patch(dip_renderer *renderer, Texture *texture, TexelPatch patch)
{
    Pixmap *replaced = NULL;
    bool is_whole = rect_equal(patch.place, rect_of_size(texture->state.pixmap->size));
    if (!own_copies(renderer, texture, patch.place) ||
        !own_pixels(renderer, texture, is_whole ? &replaced : NULL))
        return false;
    patch.replaced = replaced;
    update_copies(renderer, texture, apply_patch(renderer, texture, patch));
    if (replaced)
        dip_spare_pixmap_keep(renderer, &renderer->resources->spares, replaced);
    return true;
}

bool dip_texture_swap(dip_renderer *renderer, Texture *texture, Texels texels)
{
    Rect whole = rect_of_size(texels.pixmap->size);
    if (!own_copies(renderer, texture, whole))
        return false;
    if (!size_equal(texels.pixmap->size, texture->state.pixmap->size)) {
        dip_mip_cache_destroy(renderer, texture->mip_cache);
        texture->mip_cache = NULL;
    }
    dip_pixmap_retain(texels.pixmap);
    exchange_texels(renderer, texture, texels);
    dip_texture_state_change(renderer->resources, &texture->state, &texture->changed_frame, whole);
    texture->state.changed = whole; /* An earlier change may lie outside the new size. */
    dip_mip_cache_invalidate(texture->mip_cache, whole);
    dip_texture_search(renderer->resources, texture);
    for (TextureCopy *copy = texture->copies; copy; copy = copy->next)
        copy->source_size = rect_size(whole);
    update_copies(renderer, texture, whole);
    return true;
}

bool dip_texture_write(dip_renderer *renderer, Texture *texture, Rect place, const Pixel *pixels)
{
    size_t pitch = (size_t)rect_size(place).width * sizeof(Pixel);
    ImageSource image = {.size = rect_size(place),
                         .premultiplied = true,
                         .planes[0] = {(const uint8_t *)pixels, pitch}};
    return dip_texture_patch(renderer, texture, patch_of_image(place.left, place.top, &image));
}

static bool check_inside(dip_renderer *renderer, const char *caller, const char *name,
                         const Texture *texture, dip_rect rect)
{
    dip_size size = texture->state.pixmap->size;
    if (rect.x >= 0 && rect.y >= 0 && rect.width <= size.width - rect.x &&
        rect.height <= size.height - rect.y)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: %s, %dx%d at (%d, %d), does not lie inside the %dx%d texture", caller, name,
             rect.width, rect.height, rect.x, rect.y, size.width, size.height);
    return false;
}

Texture *dip_texture_edit_pixels(dip_renderer *renderer, const char *caller, dip_texture id)
{
    Texture *found = edit_texture(renderer, caller, id);
    if (!found || !is_target(&found->state))
        return found;
    const char *name = found->name.text;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: the texture %s%s%sis a target, which only a render script can draw on", caller,
             name[0] ? "\"" : "", name, name[0] ? "\" " : "");
    return NULL;
}

dip_result dip_texture_update(dip_renderer *renderer, dip_texture texture, int32_t x, int32_t y,
                              const dip_image *image)
{
    Texture *found = dip_texture_edit_pixels(renderer, __func__, texture);
    ImageSource source;
    if (!found || !dip_image_source_check(renderer, __func__, image, 0, &source) ||
        !dip_check_pointer(renderer, __func__, "the image's pixels", image->pixels) ||
        !check_inside(renderer, __func__, "the image", found,
                      (dip_rect){x, y, image->size.width, image->size.height}) ||
        !dip_texture_patch(renderer, found, patch_of_image(x, y, &source)))
        return dip_failure(renderer);
    return DIP_OK;
}

bool dip_resolve_frame(dip_renderer *renderer, const char *caller, const Texture *texture,
                       dip_rect frame, Rect *resolved)
{
    if ((frame.x | frame.y | frame.width | frame.height) == 0) {
        *resolved = rect_of_size(texture->state.pixmap->size);
        return true;
    }
    if (!check_inside(renderer, caller, "the frame", texture, frame) ||
        !dip_check_size(renderer, caller, "the frame", (dip_size){frame.width, frame.height}, 0))
        return false;
    *resolved = rect_from_public(frame);
    return true;
}

dip_size dip_texture_get_size(dip_renderer *renderer, dip_texture texture)
{
    const Texture *found = find_texture(renderer, __func__, texture);
    return found ? found->state.pixmap->size : (dip_size){0};
}

/* NOLINTNEXTLINE(misc-no-recursion): see dip_target_keep(). */
static void free_texture(dip_renderer *renderer, Texture *texture)
{
    Resources *resources = renderer->resources;
    dip_target_keep(renderer, texture, false);
    if (!resources->is_released.items[texture->state.slot])
        resources->released.items[resources->released.count++] = texture->state.slot;
    resources->is_released.items[texture->state.slot] = true;
    while (texture->copies)
        texture_copy_unlink(texture->copies);
    for (size_t i = 0; i < texture->imported.count; i++)
        texture_copy_unlink(&texture->imported.items[i]);
    dip_mip_cache_destroy(renderer, texture->mip_cache);
    dip_free(renderer, texture->imported.items);
    dip_pixmap_release(renderer, texture->state.pixmap);
    bool is_cache = texture->is_cache;
    if (is_cache)
        swap_free_lists(resources);
    dip_pool_recycle(&resources->textures, texture->state.slot);
    if (is_cache)
        swap_free_lists(resources);
}

/* NOLINTNEXTLINE(misc-no-recursion): see dip_target_keep(). */
void dip_texture_release(dip_renderer *renderer, Texture *texture)
{
    while (texture && --texture->users == 0) {
        Texture *held = texture->original ? texture->original : texture->unpacked; /* Never both. */
        free_texture(renderer, texture);
        texture = held;
    }
}

dip_result dip_texture_destroy(dip_renderer *renderer, dip_texture texture)
{
    Texture *found =
        dip_check_open(renderer, __func__) ? find_texture(renderer, __func__, texture) : NULL;
    if (!found)
        return dip_failure(renderer);
    dip_pool_retire(&renderer->resources->textures, found->state.slot);
    dip_texture_release(renderer, found);
    return DIP_OK;
}
