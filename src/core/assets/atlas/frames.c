/* Collects the pages, frames and animations that an atlas file describes. */
#include "core/assets/atlas/reader.h"
#include "core/components/atlas/atlas.h"

#include <diptych/texture.h>

enum {
    MOST_PAGES = 4096
};

void dip_atlas_reader_count_page(AtlasReader *reader, const Element *where)
{
    dip_reading_check(&reader->reading, where,
                      dip_check_count(reader->reading.renderer, "the atlas", "pages",
                                      ++reader->page_count, MOST_PAGES));
}

dip_texture dip_atlas_reader_add_page(AtlasReader *reader, const Element *owner,
                                      const Element *name)
{
    dip_atlas_reader_count_page(reader, owner);
    if (reader->reading.failed)
        return (dip_texture){0};
    return dip_reading_page(&reader->reading, owner, name, reader->page_count == 1);
}

/* Exporters trim a transparent picture down to nothing. It still takes its turn in an animation. */
static void make_blank(AtlasReader *reader, const Element *where, dip_frame_desc *frame)
{
    Reading *reading = &reader->reading;
    if (!reader->blank.id)
        reader->blank = dip_reading_create_image(reading, where, &(dip_image){.size = {1, 1}});
    *frame =
        (dip_frame_desc){.name = frame->name,
                         .texture = reader->blank,
                         .rect = {0, 0, 1, 1},
                         .size = {max_int(frame->size.width, 1), max_int(frame->size.height, 1)},
                         .pivot = frame->pivot};
}

/* Enlarges the untrimmed picture until it holds the trimmed one. The pivot stays on the same
 * texel. */
static void hold_overhang(AtlasReader *reader, const Element *where, dip_frame_desc *frame)
{
    dip_size kept =
        size_turned((dip_size){frame->rect.width, frame->rect.height}, frame_quarter_turns(frame));
    dip_size size = size_is_empty(frame->size) ? kept : frame->size;
    Rect whole = rect_union(rect_of_size(size),
                            rect_translate(rect_of_size(kept), frame->trim_x, frame->trim_y));
    frame->size = rect_size(whole);
    if (size_equal(frame->size, size))
        return;
    reader->overhang = reader->overhang ? reader->overhang : where;
    frame->trim_x -= whole.left;
    frame->trim_y -= whole.top;
    frame->pivot.x =
        (float)(((double)frame->pivot.x * size.width - whole.left) / frame->size.width);
    frame->pivot.y =
        (float)(((double)frame->pivot.y * size.height - whole.top) / frame->size.height);
}

void dip_atlas_reader_check_place(AtlasReader *reader, const Element *where,
                                  const dip_frame_desc *frame)
{
    Reading *reading = &reader->reading;
    if (reading->failed)
        return;
    dip_size page = dip_texture_get_size(reading->renderer, frame->texture);
    dip_rect rect = frame->rect;
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > page.width ||
        rect.y + rect.height > page.height)
        dip_reading_fail(reading, where, DIP_ERROR_FORMAT,
                         "the frame, %dx%d at (%d, %d), does not lie inside its %dx%d image",
                         rect.width, rect.height, rect.x, rect.y, page.width, page.height);
}

void dip_atlas_reader_add_frame(AtlasReader *reader, const Element *where, dip_frame_desc frame,
                                FrameDetails details)
{
    Reading *reading = &reader->reading;
    dip_renderer *renderer = reading->renderer;
    if (reading->failed)
        return;
    if (frame.rect.width == 0 || frame.rect.height == 0) {
        make_blank(reader, where, &frame);
    } else {
        dip_atlas_reader_check_place(reader, where, &frame);
        hold_overhang(reader, where, &frame);
    }
    size_t count = reader->frames.count + 1;
    if (!dip_reading_check(
            reading, where,
            dip_check_count(renderer, "the atlas", "frames", count, DIP_MAX_FRAMES) &&
                ARRAY_RESERVE(renderer, reader->frames, count) &&
                ARRAY_RESERVE(renderer, reader->details, count)))
        return;
    details.name.frame = (int32_t)reader->frames.count;
    reader->frames.items[reader->frames.count++] = frame;
    reader->details.items[reader->details.count++] = details;
}

dip_animation_step *dip_atlas_reader_add_animation(AtlasReader *reader, const Element *where,
                                                   dip_animation_desc animation)
{
    Reading *reading = &reader->reading;
    reader->step_count += animation.step_count;
    dip_reading_check(reading, where,
                      dip_check_count(reading->renderer, "the atlas", "steps", reader->step_count,
                                      DIP_MAX_FRAMES));
    dip_animation_step *steps =
        dip_reading_allocate(reading, &reading->arena, animation.step_count, sizeof *steps);
    animation.steps = steps;
    if (!steps || !dip_reading_check(reading, where,
                                     ARRAY_RESERVE(reading->renderer, reader->animations,
                                                   reader->animations.count + 1)))
        return NULL;
    reader->animations.items[reader->animations.count++] = animation;
    return steps;
}

void dip_atlas_reader_animate(AtlasReader *reader, const Element *where,
                              dip_animation_desc animation, const NumberedName *names)
{
    dip_animation_step *steps = dip_atlas_reader_add_animation(reader, where, animation);
    for (size_t i = 0; steps && i < animation.step_count; i++)
        steps[i] =
            (dip_animation_step){names[i].frame, reader->details.items[names[i].frame].seconds};
}
