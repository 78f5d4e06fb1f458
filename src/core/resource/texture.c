/* Creates, updates and destroys textures. Reading them from files is in core/assets. */
#include "core/base/check.h"
#include "core/resource/resources.h"

#include <string.h>

static size_t image_pitch(const dip_image *image)
{
    return image->pitch ? image->pitch : (size_t)image->size.width * sizeof(Pixel);
}

static bool check_image(dip_renderer *renderer, const char *caller, const dip_image *image,
                        int32_t smallest)
{
    if (!CHECK_DESC(renderer, caller, "image", image) ||
        !dip_check_size(renderer, caller, "the image", image->size, smallest))
        return false;
    if (image_pitch(image) < (size_t)image->size.width * sizeof(Pixel) ||
        image_pitch(image) > PTRDIFF_MAX / DIP_MAX_SIZE) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: a pitch of %zu bytes does not suit rows of %d pixels", caller, image->pitch,
                 image->size.width);
        return false;
    }
    return true;
}

static Pixel import_pixel(const uint8_t *bytes, bool premultiplied)
{
    dip_color color = {bytes[0], bytes[1], bytes[2], bytes[3]};
    if (!premultiplied || color.a == 255)
        return pixel_from_color(color);
    /* The kernels count on no colour being above alpha. */
    return pixel_pack((uint32_t)min_int(color.r, color.a), (uint32_t)min_int(color.g, color.a),
                      (uint32_t)min_int(color.b, color.a), color.a);
}

static void set_translucent_texels(Texture *texture, uint32_t count)
{
    texture->translucent_texels = count;
    texture->state.opaque = count == 0;
    texture->state.partly_opaque = count < rect_area(rect_of_size(texture->state.pixmap->size));
}

/* Pixels to write, and where. They are read in any direction, so a turn is only a choice of steps.
 */
typedef struct TexelPatch {
    Rect place;
    const uint8_t *first;            /* The pixel for the top left of `place`. */
    ptrdiff_t column_step, row_step; /* In bytes. */
    bool premultiplied;
} TexelPatch;

static TexelPatch patch_of_image(int32_t x, int32_t y, const dip_image *image)
{
    return (TexelPatch){rect_translate(rect_of_size(image->size), x, y), image->pixels,
                        sizeof(Pixel), (ptrdiff_t)image_pitch(image), image->premultiplied};
}

/* Returns the patch that brings `part` of a source to a copy of it. */
static TexelPatch patch_of_copy(const Texture *source, const TextureCopy *copy, Rect part)
{
    const Pixmap *pixmap = source->state.pixmap;
    int32_t turns = copy->quarter_turns;
    ptrdiff_t right = sizeof(Pixel);
    ptrdiff_t down = pixmap->stride * right;
    const ptrdiff_t clockwise[] = {right, down, -right, -down};
    const Pixel *first = pixmap_at(pixmap, turns == 1 || turns == 2 ? part.right - 1 : part.left,
                                   turns >= 2 ? part.bottom - 1 : part.top);
    return (TexelPatch){texture_copy_map(copy, part), (const uint8_t *)first, clockwise[turns],
                        clockwise[(turns + 1) % 4], true};
}

/* Writes a patch, and returns the bounds of the texels that changed. */
static Rect write_texels(Texture *texture, TexelPatch patch)
{
    Rect changed = {0};
    uint32_t translucent = texture->translucent_texels;
    int32_t x = patch.place.left;
    int32_t y = patch.place.top;
    dip_size size = rect_size(patch.place);
    for (int32_t row = 0; row < size.height; row++) {
        const uint8_t *bytes = patch.first + row * patch.row_step;
        Pixel *texels = pixmap_at(texture->state.pixmap, x, y + row);
        Rect span = {INT32_MAX, row, 0, row + 1};
        for (int32_t i = 0; i < size.width; i++) {
            Pixel pixel = import_pixel(bytes + i * patch.column_step, patch.premultiplied);
            if (pixel == texels[i])
                continue;
            translucent += (uint32_t)(pixel_alpha(pixel) < 255);
            translucent -= (uint32_t)(pixel_alpha(texels[i]) < 255);
            texels[i] = pixel;
            span.left = min_int(span.left, i);
            span.right = i + 1;
        }
        if (!rect_is_empty(span))
            changed = rect_union(changed, rect_translate(span, x, y));
    }
    set_translucent_texels(texture, translucent);
    return changed;
}

/* The texture takes over the pixmap, which may be NULL after a failure. */
static dip_texture add_texture(dip_renderer *renderer, Pixmap *pixmap)
{
    dip_texture id = {0};
    Resources *resources = renderer->resources;
    size_t slots = resources->textures.generations.count + 1;
    bool has_room = pixmap && ARRAY_RESERVE(renderer, resources->released, slots) &&
                    ARRAY_EXTEND(renderer, resources->is_released, slots);
    Texture *texture = has_room ? dip_pool_add(renderer, &resources->textures, &id.id) : NULL;
    if (!texture) {
        dip_pixmap_release(renderer, pixmap);
        return id;
    }
    uint64_t version = ++resources->last_version;
    *texture = (Texture){
        .users = 1,
        .serial = version,
        .state = {.pixmap = pixmap, .slot = id_slot(id.id), .version = version},
        .translucent_texels = (uint32_t)rect_area(rect_of_size(pixmap->size)),
    };
    return id;
}

dip_texture dip_texture_create(dip_renderer *renderer, const dip_image *image)
{
    if (!dip_check_editable(renderer, __func__) || !check_image(renderer, __func__, image, 1))
        return (dip_texture){0};
    dip_texture id = add_texture(renderer, dip_pixmap_create(renderer, image->size, 0));
    if (id.id && image->pixels)
        write_texels(texture_in_slot(renderer->resources, id_slot(id.id)),
                     patch_of_image(0, 0, image));
    return id;
}

static void count_translucent(Texture *texture)
{
    const Pixmap *pixmap = texture->state.pixmap;
    uint32_t count = 0;
    for (int32_t y = 0; y < pixmap->size.height; y++) {
        for (int32_t x = 0; x < pixmap->size.width; x++)
            count += pixel_alpha(*pixmap_at(pixmap, x, y)) < 255;
    }
    set_translucent_texels(texture, count);
}

dip_texture dip_texture_from_pixmap(dip_renderer *renderer, Pixmap *pixmap)
{
    dip_texture id = add_texture(renderer, pixmap);
    if (id.id)
        count_translucent(texture_in_slot(renderer->resources, id_slot(id.id)));
    return id;
}

Texture *dip_texture_adopt(dip_renderer *renderer, Pixmap *pixmap)
{
    dip_texture id = dip_texture_from_pixmap(renderer, pixmap);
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

Texture *dip_texture_create_cache(dip_renderer *renderer, dip_size size)
{
    swap_free_lists(renderer->resources);
    Texture *texture = dip_texture_adopt(renderer, dip_pixmap_create(renderer, size, 0));
    swap_free_lists(renderer->resources);
    if (texture)
        texture->is_cache = true;
    return texture;
}

void dip_texture_add_copy(Texture *source, TextureCopy copy)
{
    TextureCopy *kept = &copy.page->imported.items[copy.page->imported.count++];
    *kept = copy;
    texture_copy_link(kept, &source->copies);
    write_texels(copy.page, patch_of_copy(source, kept, copy.source));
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
    return add_texture(renderer, dip_pixmap_create_hollow(renderer, size));
}

/* Copies shared pixels before a write, since a frame record must go on seeing them as they were. */
static bool own_pixels(dip_renderer *renderer, Texture *texture)
{
    Pixmap *shared = texture->state.pixmap;
    if (atomic_load(&shared->owners) == 1)
        return true;
    Pixmap *copy = dip_pixmap_create(renderer, shared->size, 0);
    if (!copy)
        return false;
    memcpy(copy->pixels, shared->pixels,
           (size_t)shared->stride * (size_t)shared->size.height * sizeof(Pixel));
    texture->state.pixmap = copy;
    dip_pixmap_release(renderer, shared);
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

/* Every change to a texture that may have been shown comes through here, after own_pixels().
 * Returns the bounds of the texels that differ. */
static Rect apply_patch(Resources *resources, Texture *texture, TexelPatch patch)
{
    Rect changed = write_texels(texture, patch);
    if (rect_is_empty(changed))
        return changed;
    dip_texture_state_change(resources, &texture->state, &texture->changed_frame, changed);
    dip_mip_cache_invalidate(texture->mip_cache, changed);
    texture->was_updated = !texture->is_cache;
    if (usage_reads(&texture->usage, changed, texture->state.pixmap->size))
        dip_texture_search(resources, texture);
    return changed;
}

/* Takes all the memory that an update needs before any texel is written, so that one that fails
 * changes nothing. */
static bool prepare_update(dip_renderer *renderer, Texture *texture, Rect place)
{
    for (const TextureCopy *copy = texture->copies; copy; copy = copy->next) {
        if (!rect_is_empty(rect_intersect(place, copy->source)) &&
            !own_pixels(renderer, copy->page))
            return false;
    }
    return own_pixels(renderer, texture);
}

static bool update_with_copies(dip_renderer *renderer, Texture *texture, TexelPatch patch)
{
    if (!prepare_update(renderer, texture, patch.place))
        return false;
    Rect changed = apply_patch(renderer->resources, texture, patch);
    for (const TextureCopy *copy = texture->copies; copy; copy = copy->next) {
        Rect part = rect_intersect(changed, copy->source);
        if (!rect_is_empty(part))
            apply_patch(renderer->resources, copy->page, patch_of_copy(texture, copy, part));
    }
    return true;
}

bool dip_texture_write(dip_renderer *renderer, Texture *texture, Rect place, const Pixel *pixels)
{
    dip_image image = {.size = rect_size(place), .pixels = pixels, .premultiplied = true};
    return update_with_copies(renderer, texture, patch_of_image(place.left, place.top, &image));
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

dip_result dip_texture_update(dip_renderer *renderer, dip_texture texture, int32_t x, int32_t y,
                              const dip_image *image)
{
    Texture *found = edit_texture(renderer, __func__, texture);
    if (found && is_target(&found->state))
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the texture is a target, which only a render script can draw on",
                        __func__);
    if (!found || !check_image(renderer, __func__, image, 0) ||
        !dip_check_pointer(renderer, __func__, "the image's pixels", image->pixels) ||
        !check_inside(renderer, __func__, "the image", found,
                      (dip_rect){x, y, image->size.width, image->size.height}) ||
        !update_with_copies(renderer, found, patch_of_image(x, y, image)))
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

void dip_texture_release(dip_renderer *renderer, Texture *texture)
{
    if (--texture->users > 0)
        return;
    Resources *resources = renderer->resources;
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
