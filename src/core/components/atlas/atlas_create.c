/* Checks the description of an atlas, and builds it. */
#include "core/components/atlas/atlas.h"
#include "core/scene/scene.h"

typedef struct Builder {
    dip_renderer *renderer;
    const char *caller;
    const dip_atlas_desc *desc;
    Atlas *atlas;
    int32_t grid_count;
    bool needs_repacking;
} Builder;

static const char *keep_name(const Builder *builder, const char *name)
{
    return name ? dip_arena_text(builder->renderer, &builder->atlas->arena, name, strlen(name))
                : "";
}

/* Gives how many columns and rows of frames the grid has. */
static bool measure_grid(const Builder *builder, dip_size *count)
{
    dip_renderer *renderer = builder->renderer;
    const char *caller = builder->caller;
    const dip_atlas_desc *desc = builder->desc;
    *count = (dip_size){0};
    if (!desc->grid.texture.id)
        return true;
    const Texture *texture = find_texture(renderer, caller, desc->grid.texture);
    if (!texture || !dip_check_size(renderer, caller, "a frame of the grid", desc->grid.size, 1) ||
        !dip_check_range(renderer, caller, "margin", desc->grid.margin, 0, DIP_MAX_SIZE) ||
        !dip_check_range(renderer, caller, "spacing", desc->grid.spacing, 0, DIP_MAX_SIZE))
        return false;
    *count = grid_frame_count(texture->state.pixmap->size, desc->grid.size, desc->grid.margin,
                              desc->grid.spacing);
    if (!size_is_empty(*count))
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: no frame of the grid fits its texture", caller);
    return false;
}

static void cut_grid(const Builder *builder, int32_t columns)
{
    const dip_atlas_desc *desc = builder->desc;
    for (int32_t i = 0; i < builder->grid_count; i++) {
        AtlasFrame *frame = &builder->atlas->frames[i];
        frame->texture =
            texture_in_slot(builder->renderer->resources, id_slot(desc->grid.texture.id));
        frame->rect =
            grid_frame_rect(i, columns, desc->grid.size, desc->grid.margin, desc->grid.spacing);
        frame->name = "";
        frame->tile_box = (Box){0, -desc->grid.size.height, desc->grid.size.width, 0};
    }
}

/* Checks a frame's trimming, and gives the size of the whole picture. */
static bool check_trimming(Builder *builder, const dip_frame_desc *desc, dip_size kept,
                           dip_size *whole)
{
    kept = size_turned(kept, frame_quarter_turns(desc));
    *whole = desc->size.width || desc->size.height ? desc->size : kept;
    builder->needs_repacking |= frame_quarter_turns(desc) != 0 || !size_equal(*whole, kept);
    if (!dip_check_size(builder->renderer, builder->caller, "the whole picture", *whole, 1))
        return false;
    if (desc->trim_x >= 0 && desc->trim_y >= 0 && desc->trim_x <= whole->width - kept.width &&
        desc->trim_y <= whole->height - kept.height)
        return true;
    dip_fail(builder->renderer, DIP_ERROR_ARGUMENT,
             "%s: %dx%d texels at (%d, %d) do not lie inside the whole picture of %dx%d",
             builder->caller, kept.width, kept.height, desc->trim_x, desc->trim_y, whole->width,
             whole->height);
    return false;
}

static bool read_frame(Builder *builder, size_t index)
{
    dip_renderer *renderer = builder->renderer;
    const char *caller = builder->caller;
    const dip_frame_desc *desc = &builder->desc->frames[index];
    AtlasFrame *frame = &builder->atlas->frames[(size_t)builder->grid_count + index];
    frame->name =
        CHECK_DESC(renderer, caller, "a frame", desc) ? keep_name(builder, desc->name) : NULL;
    if (!frame->name || !desc->texture.id)
        return frame->name != NULL;

    dip_size whole;
    frame->texture = find_texture(renderer, caller, desc->texture);
    if (!frame->texture ||
        !dip_resolve_frame(renderer, caller, frame->texture, desc->rect, &frame->rect) ||
        !dip_check_size(renderer, caller, "the frame", rect_size(frame->rect), 1) ||
        !check_trimming(builder, desc, rect_size(frame->rect), &whole) ||
        !dip_check_factors(renderer, caller, "pivot", desc->pivot))
        return false;
    const dip_box *box = desc->tile_box;
    if (box &&
        !(dip_check_pair(renderer, caller, "tile_box", box->x, box->y, DIP_MAX_FACTOR) &&
          dip_check_range(renderer, caller, "tile_box's width", box->width, 0, DIP_MAX_FACTOR) &&
          dip_check_range(renderer, caller, "tile_box's height", box->height, 0, DIP_MAX_FACTOR)))
        return false;
    if (desc->tile_animation &&
        !dip_check_range(renderer, caller, "tile_animation", *desc->tile_animation, 0,
                         builder->atlas->animation_count - 1))
        return false;
    dip_size space = desc->tile_space;
    bool has_space = space.width || space.height;
    if (has_space && !dip_check_size(renderer, caller, "tile_space", space, 1))
        return false;
    frame->pivot = desc->pivot;
    frame->tile_box = box ? box_from_public(*box) : (Box){0, -whole.height, whole.width, 0};
    double taller = box ? box->height - box->width : whole.height - whole.width;
    frame->tile_transposed_shift =
        has_space ? (float)((space.height - space.width - taller) / 2) : 0;
    frame->tile_animation =
        desc->tile_animation ? &builder->atlas->animations[*desc->tile_animation] : NULL;
    return true;
}

static bool read_animation(Builder *builder, size_t index)
{
    dip_renderer *renderer = builder->renderer;
    const char *caller = builder->caller;
    Atlas *atlas = builder->atlas;
    const dip_animation_desc *desc = &builder->desc->animations[index];
    if (!CHECK_DESC(renderer, caller, "an animation", desc) ||
        !dip_check_pointer(renderer, caller, "steps", desc->steps) ||
        !dip_check_limit(renderer, caller, "step_count", (double)desc->step_count, 1,
                         DIP_MAX_FRAMES) ||
        !dip_check_enum(renderer, caller, "mode", desc->mode, DIP_PLAY_PING_PONG) ||
        !dip_check_range(renderer, caller, "passes", desc->passes, 0, INT32_MAX))
        return false;
    const char *name = keep_name(builder, desc->name);
    dip_animation_step *steps =
        dip_arena_allocate(renderer, &atlas->arena, desc->step_count, sizeof *steps);
    int64_t *starts =
        dip_arena_allocate(renderer, &atlas->arena, desc->step_count + 1, sizeof *starts);
    if (!name || !steps || !starts)
        return false;
    for (size_t i = 0; i < desc->step_count; i++) {
        steps[i] = desc->steps[i];
        if (!dip_atlas_frame_find(
                renderer, caller,
                (dip_atlas_frame){{pool_id(renderer->atlases, atlas->slot)}, steps[i].frame}) ||
            !dip_check_limit(renderer, caller, "a step's seconds", steps[i].seconds,
                             1 / MICROSECONDS, DIP_MAX_STEP_SECONDS))
            return false;
        starts[i + 1] = starts[i] + (int64_t)(steps[i].seconds * MICROSECONDS + 0.5);
    }
    atlas->animations[index] =
        (Animation){.name = name,
                    .timeline = {steps, starts, (int32_t)desc->step_count,
                                 desc->mode == DIP_PLAY_DEFAULT ? DIP_PLAY_LOOP : desc->mode,
                                 desc->reversed, desc->passes}};
    return true;
}

/* Reads each item of a list, and adds the item's index to any error. */
static bool read_each(Builder *builder, const char *noun, size_t count,
                      bool (*read)(Builder *builder, size_t index))
{
    dip_renderer *renderer = builder->renderer;
    bool held_back = renderer->holds_back_errors;
    size_t index = 0;
    renderer->holds_back_errors = true;
    while (index < count && read(builder, index))
        index++;
    renderer->holds_back_errors = held_back;
    if (index < count)
        dip_fail(renderer, renderer->error.code, "%s (at %s %zu)", renderer->error.message, noun,
                 index);
    return index == count;
}

static bool check_counts(const Builder *builder, uint64_t grid_count)
{
    dip_renderer *renderer = builder->renderer;
    const char *caller = builder->caller;
    const dip_atlas_desc *desc = builder->desc;
    if (!dip_check_count(renderer, caller, "frames", desc->frame_count, DIP_MAX_FRAMES) ||
        !dip_check_count(renderer, caller, "frames", desc->frame_count + grid_count,
                         DIP_MAX_FRAMES) ||
        !dip_check_count(renderer, caller, "animations", desc->animation_count, DIP_MAX_FRAMES) ||
        (desc->frame_count > 0 && !dip_check_pointer(renderer, caller, "frames", desc->frames)) ||
        (desc->animation_count > 0 &&
         !dip_check_pointer(renderer, caller, "animations", desc->animations)))
        return false;
    size_t steps = 0;
    for (size_t i = 0; i < desc->animation_count && steps <= DIP_MAX_FRAMES; i++)
        steps +=
            desc->animations[i].step_count <= DIP_MAX_FRAMES ? desc->animations[i].step_count : 0;
    return dip_check_count(renderer, caller, "steps", steps, DIP_MAX_FRAMES);
}

static bool has_even_steps(const Atlas *atlas, const Timeline *timeline)
{
    dip_size first = rect_size(atlas->frames[timeline->steps[0].frame].rect);
    bool even = true;
    for (int32_t i = 1; i < timeline->step_count && even; i++)
        even = size_equal(first, rect_size(atlas->frames[timeline->steps[i].frame].rect));
    return even;
}

static void prepare_tiles(Atlas *atlas, double seconds)
{
    const Texture *texture = NULL;
    atlas->has_one_texture = true;
    for (AtlasFrame *frame = atlas->frames; frame < atlas->frames + atlas->frame_count; frame++) {
        if (!frame->texture)
            continue;
        atlas->has_one_texture &= !texture || texture == frame->texture;
        texture = frame->texture;
        Animation *animation = frame->tile_animation;
        if (animation && !animation->current) {
            Moment moment =
                dip_timeline_at(animation->timeline, &(dip_playback){.speed = 1}, seconds);
            animation->current = &atlas->frames[moment.frame];
            animation->has_even_steps = has_even_steps(atlas, &animation->timeline);
            atlas->animates_tiles = true;
        }
        dip_size size = rect_size((animation ? animation->current : frame)->rect);
        Box box = frame->tile_box;
        frame->tile_is_aligned = (!animation || animation->has_even_steps) &&
                                 frame->tile_transposed_shift == 0 && box.left == floor(box.left) &&
                                 box.top == floor(box.top) && box.right - box.left == size.width &&
                                 box.bottom - box.top == size.height;
        frame->tile_is_plain = frame->tile_is_aligned && !animation && !is_trimmed(frame->trim);
        atlas->longest_side = max_int(atlas->longest_side, max_int(size.width, size.height));
    }
}

static bool build(Builder *builder, dip_size grid)
{
    dip_renderer *renderer = builder->renderer;
    const dip_atlas_desc *desc = builder->desc;
    Atlas *atlas = builder->atlas;
    builder->grid_count = grid.width * grid.height;
    atlas->frame_count = builder->grid_count + (int32_t)desc->frame_count;
    atlas->animation_count = (int32_t)desc->animation_count;
    atlas->frames =
        dip_arena_allocate(renderer, &atlas->arena, (size_t)atlas->frame_count, sizeof(AtlasFrame));
    atlas->animations =
        dip_arena_allocate(renderer, &atlas->arena, desc->animation_count, sizeof(Animation));
    if (!atlas->frames || !atlas->animations)
        return false;
    cut_grid(builder, grid.width);
    if (!read_each(builder, "frame", desc->frame_count, read_frame) ||
        !read_each(builder, "animation", desc->animation_count, read_animation))
        return false;
    atlas->is_repacked = builder->needs_repacking;
    if (atlas->is_repacked)
        return dip_atlas_repack(renderer, builder->caller, atlas, desc->frames, desc->frame_count);
    for (int32_t i = 0; i < atlas->frame_count; i++) {
        if (atlas->frames[i].texture)
            atlas->frames[i].texture->users++;
    }
    return true;
}

dip_atlas dip_atlas_create(dip_renderer *renderer, const dip_atlas_desc *desc)
{
    Builder builder = {.renderer = renderer, .caller = __func__, .desc = desc};
    dip_atlas id = {0};
    dip_size grid;
    if (!dip_check_editable(renderer, __func__) || !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !measure_grid(&builder, &grid) || !check_counts(&builder, rect_area(rect_of_size(grid))))
        return id;
    Atlas *atlas = builder.atlas = dip_pool_add(renderer, renderer->atlases, &id.id);
    if (!atlas)
        return id;
    atlas->users = 1;
    atlas->slot = id_slot(id.id);
    if (build(&builder, grid)) {
        prepare_tiles(atlas, renderer->scene->time);
        return id;
    }
    atlas->frame_count = 0; /* No frame holds a reference to its texture yet. */
    dip_atlas_discard(renderer, atlas);
    return (dip_atlas){0};
}
