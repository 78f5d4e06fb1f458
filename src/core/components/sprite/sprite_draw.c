/* Writes the quads of a batch of sprites, in one pass from each sprite to its quad. Sprites that
 * differ only in position and tint share an axis-aligned setup. A large batch is cut into tasks for
 * the workers, and those that stand still are kept as blocks. */
#include "core/components/sprite/sprite.h"

#include "core/base/hash.h"
#include "core/record/smooth_edges.h"
#include "core/record/write_job.h"

#include <string.h>

enum {
    /* Tasks end where a group of pages does, so a change in one leaves the others as they were. */
    PAGES_A_TASK = 10,
    MOST_TASK_QUADS = PAGES_A_TASK * SPRITES_A_PAGE,
    SPRITE_COST = 40, /* In blended pixels. */
    FRAMES_UNTIL_KEPT = 4
};

/* Steps through the sprites of some entries. */
typedef struct SpriteCursor {
    const Entry *const *entry, *const *end;
    const Sprite *sprite, *last; /* The first is NULL at the end. `last` ends the entry's run. */
} SpriteCursor;

static ALWAYS_INLINE void prefetch_sprite(const Sprite *sprite, size_t ahead)
{
    prefetch_beyond(sprite, ahead * sizeof *sprite);
    prefetch_beyond(&sprite->member.tint, ahead * sizeof *sprite);
}

/* Prefetches an entry far ahead, and the sprite of a nearer entry that has had time to arrive. */
static ALWAYS_INLINE void enter_entry(SpriteCursor *cursor)
{
    const Entry *const *entry = cursor->entry;
    cursor->sprite = entry < cursor->end ? (*entry)->data : NULL;
    if (cursor->sprite)
        cursor->last = cursor->sprite + (*entry)->followers;
    if (cursor->end - entry <= 2 * (ptrdiff_t)SPRITE_PREFETCH_DISTANCE)
        return;
    prefetch(entry[2 * (ptrdiff_t)SPRITE_PREFETCH_DISTANCE]);
    prefetch(&entry[2 * (ptrdiff_t)SPRITE_PREFETCH_DISTANCE]->layer_view);
    const Sprite *sprite = entry[SPRITE_PREFETCH_DISTANCE]->data;
    prefetch_sprite(sprite, 0);
    prefetch(&sprite->frame_width);
}

static ALWAYS_INLINE void advance(SpriteCursor *cursor)
{
    if (cursor->sprite < cursor->last) {
        prefetch_sprite(cursor->sprite++, 2 * (size_t)SPRITE_PREFETCH_DISTANCE);
        return;
    }
    cursor->entry++;
    enter_entry(cursor);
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

static bool next_is_alike(const SpriteCursor *cursor)
{
    if (cursor->sprite < cursor->last)
        return are_alike(cursor->sprite, cursor->sprite + 1);
    return cursor->entry + 1 < cursor->end && are_alike(cursor->sprite, cursor->entry[1]->data);
}

/* What sprites that are alike have in common. It is a local copy of it all, since the compiler
 * cannot tell that writing a quad leaves the originals alone. */
typedef struct Likeness {
    Sprite sprite; /* The latest to have had another tint or opacity. */
    LayerView layer_view;
    AlignedSetup setup;
    Quad model;
    ImageOffset offset;
    Pixel tint, common_bits;
} Likeness;

/* Adds quads at `*next` for the sprites of a run up to `last`, while they are alike. Returns the
 * sprite that it stopped at. */
static ALWAYS_INLINE const Sprite *emit_run(const Sprites *sprites, Likeness *like,
                                            const Sprite *sprite, const Sprite *last, Quad **next)
{
    Quad *quad = *next;
    for (; sprite <= last && are_alike(sprite, &like->sprite); sprite++) {
        if (sprite < last)
            prefetch_sprite(sprite, 2 * (size_t)SPRITE_PREFETCH_DISTANCE);
        const SpriteAnimation *playing = sprite_animation(sprites, sprite);
        if ((playing && is_trimmed(playing->frame->trim)) ||
            sprite->member.flags & SPRITE_HAS_EXTRAS)
            break;
        if (!have_same(sprite, &like->sprite, offsetof(Member, tint),
                       offsetof(Member, rotation_degrees))) {
            like->sprite.member.tint = sprite->member.tint;
            like->sprite.member.opacity = sprite->member.opacity;
            like->tint = member_tint(&sprite->member, &like->layer_view);
            like->common_bits &= like->tint;
        }
        Rect frame = playing ? playing->frame->rect : sprite_frame(sprite);
        dip_point corner = image_corner(&like->layer_view, &like->offset, sprite->member.position,
                                        sprite_motion(sprite, &like->layer_view));
        quad += emit_aligned(&like->setup, &like->model, like->layer_view.clip, corner, frame.left,
                             frame.top, like->tint, quad);
    }
    *next = quad;
    return sprite;
}

static QuadKind most_general_of(const AlignedSetup *setup, const Quad *quad, const Quad *end)
{
    while (setup->is_unscaled && quad < end && quad->kind == QUAD_COPY)
        quad++;
    return quad < end ? QUAD_UPRIGHT : QUAD_COPY;
}

/* Writes the sprites that can share the first's axis-aligned setup, and returns whether there were
 * any. */
static NEVER_INLINE bool emit_alike(const Sprites *sprites, Writer *writer,
                                    const LayerView *layer_view, SpriteCursor *start)
{
    SpriteCursor cursor = *start;
    const Sprite *sprite = cursor.sprite;
    const uint16_t layer = (*cursor.entry)->layer_view;
    Matrix matrix = matrix_multiply(layer_view->matrix, member_matrix(&sprite->member));
    dip_size size = {sprite->frame_width, sprite->frame_height};
    if (writer_minifies(writer, matrix) ||
        !aligned_setup_reuse(&writer->setup, matrix, size, sprite->member.flip,
                             writer->object->sampler))
        return false;
    Pixel tint = member_tint(&sprite->member, layer_view);
    Likeness like = {*sprite,
                     *layer_view,
                     writer->setup,
                     aligned_model(&writer->setup),
                     image_offset(layer_view, matrix, sprite_box(sprite)),
                     tint,
                     tint};
    Quad *first = writer_next_quad(writer);
    Quad *quad = first;
    while (cursor.sprite && (*cursor.entry)->layer_view == layer) {
        cursor.sprite = emit_run(sprites, &like, cursor.sprite, cursor.last, &quad);
        if (cursor.sprite <= cursor.last)
            break;
        cursor.entry++;
        enter_entry(&cursor);
    }
    writer_keep_quads(writer, (size_t)(quad - first), most_general_of(&writer->setup, first, quad),
                      like.common_bits);
    bool has_moved = cursor.entry != start->entry || cursor.sprite != sprite;
    *start = cursor;
    return has_moved;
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
    stamp.padding = writer_padding(writer, sprite->member.padding);
    stamp.extras = sprite_extras(sprites, sprite);
    stamp.tint = member_tint(&sprite->member, layer_view);
    writer_add_image(writer, layer_view, layer_view->clip, &stamp);
}

static void write_entries(Writer *writer, const void *context, size_t first, size_t end)
{
    const Batch *batch = context;
    const Sprites *sprites = writer->renderer->sprites;
    SpriteCursor cursor = {.entry = batch->entries + first, .end = batch->entries + end};
    enter_entry(&cursor);
    while (cursor.sprite && writer->object && !writer->failed) {
        const LayerView *layer_view = &batch->layer_views[(*cursor.entry)->layer_view];
        if (!writer->multisampled && !writer->object->is_masked && !batch->material->shader &&
            !writer->object->is_shaded && next_is_alike(&cursor) &&
            emit_alike(sprites, writer, layer_view, &cursor))
            continue;
        write_sprite(sprites, writer, layer_view, cursor.sprite);
        advance(&cursor);
    }
}

static uint32_t page_of(const Entry *entry)
{
    return ((const Sprite *)entry->data)->member.page;
}

static WriteTask cut_task(const Batch *batch, size_t first)
{
    WriteTask task = {.first = first, .end = first};
    uint32_t group = UINT32_MAX;
    for (; task.end < batch->base.count && task.most_quads < MOST_TASK_QUADS; task.end++) {
        const Entry *entry = batch->entries[task.end];
        if (entry->followers > 0) {
            uint32_t own = (page_of(entry) - 1) / PAGES_A_TASK;
            if (group != UINT32_MAX && own != group)
                break;
            group = own;
        }
        task.most_quads += entry->followers + 1U;
    }
    return task;
}

/* Returns a hash of the task's sprites and layer views, or zero unless it is mostly runs that have
 * stood still. */
static uint64_t task_key(const Scene *scene, const Batch *batch, const WriteTask *task)
{
    if (task->most_quads < SPRITES_A_PAGE ||
        task->most_quads < (task->end - task->first) * SHORTEST_RUN / 2)
        return 0;
    uint64_t key = 0;
    for (size_t i = task->first; i < task->end; i++) {
        const Entry *entry = batch->entries[i];
        uint64_t changed = scene->page_marks.items[page_of(entry)].changed_frame;
        if (scene->frame - changed <= FRAMES_UNTIL_KEPT)
            return 0;
        if (i == task->first || entry->layer_view != batch->entries[i - 1]->layer_view)
            key = hash_join(key, dip_layer_view_hash(&batch->layer_views[entry->layer_view]));
        key = hash_word(hash_word(key, entry->serial), changed * SPRITES_A_PAGE + entry->followers);
    }
    return key;
}

void dip_sprites_draw(dip_batch *base, void *user)
{
    const dip_renderer *renderer = user;
    const Batch *batch = (const Batch *)base;
    BatchState batch_state = {.kind = OBJECT_QUADS,
                              .texture =
                                  texture_in_slot(renderer->resources, (uint32_t)base->batch_key),
                              .material = batch->material};
    WriteJob job;
    write_job_start(&job, batch->writer, &batch_state, write_entries, batch, SPRITE_COST);
    for (WriteTask task = {0}; task.end < base->count;) {
        task = cut_task(batch, task.end);
        if (writer_keeps_blocks(batch->writer))
            task.key = task_key(renderer->scene, batch, &task);
        dip_write_job_add(&job, task);
    }
    dip_write_job_flush(&job);
}
