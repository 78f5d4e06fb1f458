/* The component type of sprites. It registers the sprites in an area, and writes their quads. Runs
 * of sprites that differ only in position and tint share an axis-aligned setup. */
#include "core/components/sprite/sprite.h"

#include "core/frame/list.h"
#include "core/record/smooth_edges.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(Sprite) <= 128, "a sprite is to fit two cache lines");

enum {
    PREFETCH_DISTANCE = 12, /* How many sprites ahead to prefetch. */
    MOVING_SHARE = 4
};

/* Prefetches an entry far ahead, and the sprite of a nearer entry that has had time to arrive. */
static ALWAYS_INLINE void look_ahead(const Entry *const *entries, size_t left)
{
    if (left <= 2 * (size_t)PREFETCH_DISTANCE)
        return;
    prefetch(entries[2 * (size_t)PREFETCH_DISTANCE]);
    prefetch(&entries[2 * (size_t)PREFETCH_DISTANCE]->layer_view);
    const Sprite *sprite = entries[PREFETCH_DISTANCE]->data;
    prefetch(sprite);
    prefetch(&sprite->member.z);
    prefetch(&sprite->frame_width);
}

static bool register_sprite(void *context, const Member *member)
{
    return list_add(context, member_entry(member));
}

static void register_page(Registration *registration, const Sprite *page, size_t count)
{
    Entry *entry = list_reserve(registration, count);
    if (!entry)
        return;
    const Registration local = *registration; /* Writing an entry cannot change a local copy. */
    uint32_t layer = id_slot(local.base.layer.id);
    for (const Sprite *sprite = page; sprite < page + count; sprite++) {
        prefetch_beyond(sprite, PREFETCH_DISTANCE * sizeof *sprite);
        prefetch_beyond(&sprite->member.z, PREFETCH_DISTANCE * sizeof *sprite);
        if (member_is_shown(&sprite->member) && sprite->member.layer == layer &&
            area_touches(&local.area, member_bounds(&sprite->member)))
            list_write(&local, entry++, member_entry(&sprite->member));
    }
    list_keep(registration, entry);
}

/* When a good share of all sprites is on the move, going through them as they lie in memory beats
 * the index, and mostly finds them in the order of their creation, which saves sorting. */
static void register_sprites(dip_registration *base, void *user)
{
    dip_renderer *renderer = user;
    Registration *registration = (Registration *)base;
    const SpatialIndex *members =
        &scene_layer(renderer->scene, id_slot(base->layer.id))->members[MEMBERS_SPRITES];
    if (index_is_empty(members))
        return;
    if (registration->list->is_picking)
        dip_sprites_wake_in(renderer, members, &registration->area);
    size_t count = renderer->sprites->pool.generations.count;
    if (members->dynamic_count <= count / MOVING_SHARE) {
        dip_index_query(members, &registration->area, register_sprite, registration);
        return;
    }
    registration->area.visits->members += count;
    for (uint32_t slot = 0; slot < count && !registration->failed; slot += SPRITES_A_PAGE)
        register_page(registration, sprite_in_slot(renderer->sprites, slot),
                      count - slot < SPRITES_A_PAGE ? count - slot : SPRITES_A_PAGE);
}

static bool is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Sprite *sprite = data;
    return dip_frustum_touches(frustum, member_matrix(&sprite->member), sprite_box(sprite),
                               sprite->member.position, sprite->member.z);
}

/* A sprite is tracked if the camera follows it, or if the program keeps the camera on it. */
static ALWAYS_INLINE Motion sprite_motion(const Sprite *sprite, const LayerView *layer_view)
{
    if (&sprite->member == layer_view->followed)
        return MOTION_TRACKED;
    if (!(sprite->member.flags & MEMBER_HAS_MOVED))
        return MOTION_NONE;
    return point_equal(sprite->member.position, layer_view->focus) ? MOTION_TRACKED : MOTION_MOVES;
}

static ALWAYS_INLINE bool have_same(const Sprite *a, const Sprite *b, size_t first, size_t end)
{
    return memcmp((const char *)a + first, (const char *)b + first, end - first) == 0;
}

/* Whether two sprites differ in nothing that their mapping depends on, except position. */
static ALWAYS_INLINE bool are_alike(const Sprite *a, const Sprite *b)
{
    return have_same(a, b, offsetof(Member, direction), offsetof(Sprite, frame_x)) &&
           a->member.flip == b->member.flip;
}

/* Writes the run of sprites that can share the first's axis-aligned setup, and returns its length.
 */
static size_t emit_alike(const Sprites *sprites, Writer *writer, const LayerView *given,
                         const Entry *const *entries, size_t count)
{
    /* A copy, since the compiler cannot tell that writing a quad leaves the original alone. */
    const LayerView layer_view = *given;
    const Sprite *last = entries[0]->data;
    const uint16_t layer = entries[0]->layer_view;
    Matrix matrix = matrix_multiply(layer_view.matrix, member_matrix(&last->member));
    dip_size size = {last->frame_width, last->frame_height};
    if (writer_minifies(writer, matrix) ||
        !aligned_setup_reuse(&writer->setup, matrix, size, last->member.flip,
                             writer->object->sampler))
        return 0;
    const AlignedSetup setup = writer->setup;
    const ImageOffset offset = image_offset(&layer_view, matrix, sprite_box(last));
    Pixel tint = member_tint(&last->member, given);
    Pixel common_bits = tint;

    Quad *first = writer_next_quad(writer);
    Quad *quad = first;
    unsigned kinds = 0;
    size_t i = 0;
    for (; i < count && entries[i]->layer_view == layer; i++) {
        const Sprite *sprite = entries[i]->data;
        look_ahead(entries + i, count - i);
        const SpriteAnimation *playing = sprite_animation(sprites, sprite);
        if (!are_alike(sprite, last) || (playing && is_trimmed(playing->frame->trim)))
            break;
        if (!have_same(sprite, last, offsetof(Member, tint), offsetof(Member, rotation_degrees))) {
            tint = member_tint(&sprite->member, given);
            common_bits &= tint;
        }
        last = sprite;
        Rect frame = playing ? playing->frame->rect : sprite_frame(sprite);
        dip_point corner = image_corner(&layer_view, &offset, sprite->member.position,
                                        sprite_motion(sprite, &layer_view));
        if (emit_aligned(&setup, layer_view.clip, corner, frame.left, frame.top, tint, quad))
            kinds |= quad++->kind;
    }
    writer_keep_quads(writer, (size_t)(quad - first), kinds ? QUAD_UPRIGHT : QUAD_COPY,
                      common_bits);
    return i;
}

static void write_sprite(const Sprites *sprites, Writer *writer, const LayerView *layer_view,
                         const Sprite *sprite)
{
    if (sprite->frame_width == 0 || sprite->frame_height == 0)
        return;
    Stamp stamp = place_stamp(layer_view, member_matrix(&sprite->member), sprite->member.position,
                              sprite_box(sprite), sprite_motion(sprite, layer_view));
    const SpriteAnimation *playing = sprite_animation(sprites, sprite);
    stamp.frame = playing ? playing->frame->rect : sprite_frame(sprite);
    stamp.trim = playing ? playing->frame->trim : (Trim){0};
    stamp.flip = sprite->member.flip;
    stamp.tint = member_tint(&sprite->member, layer_view);
    writer_add_image(writer, layer_view, layer_view->clip, &stamp);
}

static void draw_batch(dip_batch *base, void *user)
{
    const dip_renderer *renderer = user;
    const Batch *batch = (const Batch *)base;
    const Entry *const *entries = batch->entries;
    Writer *writer = batch->writer;
    BatchState batch_state = {.kind = OBJECT_QUADS,
                              .texture =
                                  texture_in_slot(renderer->resources, (uint32_t)base->batch_key),
                              .material = batch->material};
    if (!dip_writer_open(writer, &batch_state, base->count))
        return;
    for (size_t i = 0; i != base->count && writer->object;) {
        const LayerView *layer_view = &batch->layer_views[entries[i]->layer_view];
        size_t left = base->count - i;
        bool starts_run = left > 1 && !writer->multisampled && !writer->object->is_masked &&
                          are_alike(entries[i]->data, entries[i + 1]->data);
        size_t emitted =
            starts_run ? emit_alike(renderer->sprites, writer, layer_view, entries + i, left) : 0;
        if (emitted == 0) {
            look_ahead(entries + i, left);
            write_sprite(renderer->sprites, writer, layer_view, entries[i++]->data);
        }
        i += emitted;
    }
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    const dip_renderer *renderer = user;
    const Sprite *sprite = data;
    hit->sprite.id = dip_pool_id_of(&renderer->sprites->pool, sprite);
    hit->user = sprite->member.user;
}

static void empty_layer(dip_layer layer, void *user)
{
    dip_renderer *renderer = user;
    dip_index_drain(&scene_layer(renderer->scene, id_slot(layer.id))->members[MEMBERS_SPRITES],
                    dip_sprite_remove, renderer);
}

bool dip_sprites_create(dip_renderer *renderer)
{
    renderer->sprites = dip_allocate(renderer, 1, sizeof *renderer->sprites);
    if (!renderer->sprites)
        return false;
    renderer->sprites->pool = (Pool){.noun = "sprite",
                                     .item_size = sizeof(Sprite),
                                     .limit = DIP_MAX_SPRITES,
                                     .page_shift = SPRITE_PAGE_SHIFT};
    ComponentType *type =
        dip_component_add(renderer, &(dip_component_desc){.name = "sprite",
                                                          .key_name = "texture",
                                                          .user = renderer,
                                                          .animate = dip_sprites_animate,
                                                          .register_entries = register_sprites,
                                                          .is_visible = is_visible,
                                                          .batch = draw_batch,
                                                          .describe = describe,
                                                          .layer_destroyed = empty_layer});
    if (!type)
        return false;
    type->key_is_texture = true;
    type->animate_shown = dip_sprites_animate_shown;
    return true;
}

void dip_sprites_destroy(dip_renderer *renderer)
{
    if (!renderer->sprites)
        return;
    dip_pool_free(renderer, &renderer->sprites->pool);
    dip_free(renderer, renderer->sprites->animations.items);
    dip_free(renderer, renderer->sprites);
}
