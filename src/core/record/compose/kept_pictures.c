/* Keeps the pictures of groups, and tells whether they are still right. */
#include "core/record/compose/offscreens.h"
#include "core/record/tracing.h"

enum {
    PICTURE_BUCKETS = 1024,
    RECENT_INGREDIENTS = 8 /* An ingredient is left out if it is one of the last so many. */
};

static void drop_pixels(Offscreens *offscreens, KeptPicture *picture)
{
    if (!picture->offscreen)
        return;
    offscreens->kept_bytes -= offscreen_bytes(picture->offscreen);
    offscreen_make_spare(offscreens, picture->offscreen);
    picture->offscreen = NULL;
}

/* Frees the pictures that were last used before one frame, and drops the pixels of those that were
 * drawn in or after another. */
void dip_pictures_forget(dip_renderer *renderer, uint64_t used_before, uint64_t drawn_from)
{
    Offscreens *offscreens = renderer->offscreens;
    bool is_empty = true;
    for (size_t i = 0; offscreens->buckets && i < PICTURE_BUCKETS; i++) {
        for (KeptPicture **link = &offscreens->buckets[i], *picture = NULL; (picture = *link);) {
            if (picture->used_frame < used_before || picture->drawn_frame >= drawn_from)
                drop_pixels(offscreens, picture);
            if (picture->used_frame >= used_before) {
                link = &picture->next;
                is_empty = false;
                continue;
            }
            *link = picture->next;
            dip_free(renderer, picture->ingredients.items);
            dip_free(renderer, picture);
        }
    }
    if (is_empty) {
        dip_free(renderer, offscreens->buckets);
        offscreens->buckets = NULL;
    }
}

KeptPicture *dip_picture_find(Writer *writer, uint64_t owner, uint64_t key)
{
    dip_renderer *renderer = writer->renderer;
    Offscreens *offscreens = renderer->offscreens;
    if (!offscreens->buckets && !writer->failed)
        offscreens->buckets = dip_allocate(renderer, PICTURE_BUCKETS, sizeof(KeptPicture *));
    writer->failed = writer->failed || !offscreens->buckets;
    if (writer->failed)
        return NULL;
    KeptPicture **link = &offscreens->buckets[(owner >> 32) % PICTURE_BUCKETS];
    while (*link && (*link)->owner != owner)
        link = &(*link)->next;
    KeptPicture *picture = *link ? *link : (*link = dip_allocate(renderer, 1, sizeof **link));
    writer->failed = !picture;
    if (!picture || (picture->used_frame == offscreens->frame && picture->key != key))
        return NULL;
    picture->owner = owner;
    picture->used_frame = offscreens->frame;
    return picture;
}

static uint64_t current_version(const Resources *resources, Ingredient ingredient)
{
    return ingredient.is_texture ? texture_in_slot(resources, ingredient.slot)->state.version
                                 : material_in_slot(resources, ingredient.slot)->changed_frame;
}

/* With the same key the group has the same children, which keep the ingredients alive. */
bool dip_picture_is_current(const dip_renderer *renderer, const KeptPicture *picture, uint64_t key)
{
    bool is_current = picture->key == key && !picture->is_volatile;
    for (size_t i = 0; i < picture->ingredients.count && is_current; i++)
        is_current = current_version(renderer->resources, picture->ingredients.items[i]) ==
                     picture->ingredients.items[i].version;
    return is_current;
}

static void add_ingredient(Writer *writer, Ingredients *list, Ingredient ingredient)
{
    for (size_t i = list->count; i > 0 && list->count - i < RECENT_INGREDIENTS; i--) {
        if (list->items[i - 1].slot == ingredient.slot &&
            list->items[i - 1].is_texture == ingredient.is_texture)
            return;
    }
    ingredient.version = current_version(writer->renderer->resources, ingredient);
    Ingredient *added = writer->failed ? NULL : ARRAY_PUSH(writer->renderer, *list);
    writer->failed = !added;
    if (added)
        *added = ingredient;
}

/* No quad says where the ingredients now show, so each is taken to be all over the picture. */
void dip_picture_use(Writer *writer, const KeptPicture *picture, Rect shown)
{
    const Resources *resources = writer->renderer->resources;
    Ingredients *inherited = &writer->renderer->offscreens->inherited;
    Rect pixels =
        rect_intersect(nesting_output(record_nesting(writer->record, writer->nesting), shown),
                       rect_of_size(writer->target_size));
    const Usage all_over = {
        .cells = rect_is_empty(pixels) ? 0 : usage_cells(pixels, writer->target_size),
        .bounds = pixels,
        .types = UINT64_MAX,
        .texels = UINT64_MAX};
    writer->record->uses_kept_pictures = true;
    size_t count = picture->ingredients.count;
    bool is_inherited = writer->nesting > 0;
    writer->failed = writer->failed || (is_inherited && !ARRAY_RESERVE(writer->renderer, *inherited,
                                                                       inherited->count + count));
    for (size_t i = 0; i < count && !writer->failed; i++) {
        Ingredient ingredient = picture->ingredients.items[i];
        usage_add(ingredient.is_texture ? &texture_in_slot(resources, ingredient.slot)->usage
                                        : &material_in_slot(resources, ingredient.slot)->usage,
                  &all_over);
        if (is_inherited)
            inherited->items[inherited->count++] = ingredient;
    }
}

bool dip_picture_make_room(Writer *writer, KeptPicture *picture, dip_size size)
{
    dip_renderer *renderer = writer->renderer;
    Offscreens *offscreens = renderer->offscreens;
    drop_pixels(offscreens, picture);
    size_t bytes = (size_t)rect_area(rect_of_size(size)) * sizeof(Pixel);
    if (bytes > renderer->cache.budget || renderer->tracing->frames_without_baking > 0)
        return false;
    /* What the last frame used is spared, or a scene that does not fit would keep nothing. */
    if (offscreens->kept_bytes + bytes > renderer->cache.budget &&
        offscreens->swept_frame != offscreens->frame) {
        offscreens->swept_frame = offscreens->frame;
        dip_pictures_forget(renderer, offscreens->frame - 1, UINT64_MAX);
    }
    return offscreens->kept_bytes + bytes <= renderer->cache.budget;
}

PictureStart dip_picture_start(const Writer *writer)
{
    const Offscreens *offscreens = writer->renderer->offscreens;
    return (PictureStart){record_staged_objects(writer->record), offscreens->inherited.count,
                          offscreens->volatile_count};
}

static void add_texture(Writer *writer, KeptPicture *picture, const TextureState *texture)
{
    if (!texture->pixmap || texture->is_ramps || texture->is_surface)
        return;
    picture->is_volatile |= is_target(texture);
    add_ingredient(writer, &picture->ingredients, (Ingredient){texture->slot, true, 0});
}

bool dip_picture_finish(Writer *writer, KeptPicture *picture, PictureStart start, uint64_t key,
                        Offscreen *whole)
{
    Offscreens *offscreens = writer->renderer->offscreens;
    const FrameRecord *record = writer->record;
    picture->key = key;
    picture->drawn_frame = offscreens->frame;
    picture->is_volatile = offscreens->volatile_count != start.volatile_count;
    picture->ingredients.count = 0;
    for (size_t i = start.inherited; i < offscreens->inherited.count; i++)
        add_ingredient(writer, &picture->ingredients, offscreens->inherited.items[i]);
    for (size_t i = start.object; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        const Effect *effect = object_effect(record, object);
        if (object->material != NO_MATERIAL)
            add_ingredient(writer, &picture->ingredients, (Ingredient){object->material, false, 0});
        add_texture(writer, picture, &object->texture);
        for (int t = 0; effect && t < DIP_MATERIAL_TEXTURES; t++)
            add_texture(writer, picture, &effect->textures[t]);
    }
    if (!whole || picture->is_volatile || writer->failed ||
        offscreens->kept_bytes + offscreen_bytes(whole) > writer->renderer->cache.budget)
        return false;
    dip_offscreen_leave(offscreens, whole);
    picture->offscreen = whole;
    offscreens->kept_bytes += offscreen_bytes(whole);
    return true;
}
