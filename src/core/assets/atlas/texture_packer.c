/* Reads atlases in TexturePacker's JSON, which Aseprite writes too. The frames are a hash or an
 * array. Several pages are either a `textures` list in one file, or files that name each other. */
#include "core/assets/atlas/reader.h"
#include "core/base/geometry.h"

#include <string.h>

typedef struct Packs {
    AtlasReader *reader;
    bool has_durations;
} Packs;

static dip_size read_size(Reading *reading, const Element *element)
{
    dip_size size = {.width = read_int(reading, element, "w", -1, 0, DIP_MAX_SIZE)};
    size.height = read_int(reading, element, "h", -1, 0, DIP_MAX_SIZE);
    return size;
}

static dip_rect read_rect(Reading *reading, const Element *element)
{
    dip_size size = read_size(reading, element);
    dip_rect rect = {.width = size.width, .height = size.height};
    rect.x = read_int(reading, element, "x", INT32_MIN, -DIP_MAX_SIZE, DIP_MAX_SIZE);
    rect.y = read_int(reading, element, "y", INT32_MIN, -DIP_MAX_SIZE, DIP_MAX_SIZE);
    return rect;
}

/* Aseprite's inner padding makes the frame larger than what it holds, equally on all sides. */
static void read_trimming(Reading *reading, const Element *item, dip_frame_desc *frame)
{
    const Element *kept_element = dip_child(item, "spriteSourceSize");
    const Element *whole_element = dip_child(item, "sourceSize");
    if (!kept_element || !whole_element)
        return;
    dip_rect kept = read_rect(reading, kept_element);
    int32_t padding = (frame->rect.width - kept.width) / 2;
    if (padding > 0 && frame->rect.height - kept.height == 2 * padding)
        frame->rect = rect_to_public(rect_grow(rect_from_public(frame->rect), -padding));
    frame->size = read_size(reading, whole_element);
    frame->trim_x = kept.x;
    frame->trim_y = kept.y;
}

static void read_frame(Packs *packs, const Element *item, dip_texture texture)
{
    AtlasReader *reader = packs->reader;
    Reading *reading = &reader->reading;
    const Element *place = dip_child(item, "frame");
    if (!place)
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT, "frame is missing");
    dip_frame_desc frame = {.name = dip_read_text(reading, item, "filename", item->name),
                            .texture = texture};
    frame.rect = read_rect(reading, place);
    frame.rotated = dip_read_flag(reading, item, "rotated", false);
    read_trimming(reading, item, &frame);
    if (frame.rotated)
        frame.rect = (dip_rect){frame.rect.x, frame.rect.y, frame.rect.height, frame.rect.width};
    const Element *pivot = dip_child(item, dip_child(item, "pivot") ? "pivot" : "anchor");
    dip_point fractions = read_point(reading, pivot, "x", "y", 0, DIP_MAX_FACTOR);
    frame.pivot = (dip_vec2){(float)fractions.x, (float)fractions.y};
    double milliseconds = dip_read_number(reading, item, "duration", DEFAULT_FRAME_MILLISECONDS,
                                          1000.0 * DIP_MAX_STEP_SECONDS);
    packs->has_durations |= dip_child(item, "duration") != NULL;
    dip_atlas_cut_polygon(reader, item, &frame);
    if (!reader->borders)
        reader->borders = dip_child(item, dip_child(item, "borders") ? "borders" : "scale9Borders");
    dip_atlas_reader_add_frame(
        reader, item, frame,
        (FrameDetails){dip_name_split(frame.name, SIZE_MAX), max_real(milliseconds, 1) / 1000});
}

/* `named` is the element that holds the image's name. */
static void read_page(Packs *packs, const Element *page, const Element *named)
{
    Reading *reading = &packs->reader->reading;
    const Element *frames = dip_child(page, "frames");
    if (!frames || (frames->kind != ELEMENT_ARRAY && frames->kind != ELEMENT_OBJECT)) {
        dip_reading_fail(reading, page, DIP_ERROR_FORMAT,
                         "this is not an atlas: it needs frames, and the name of their image");
        return;
    }
    dip_texture texture = dip_atlas_reader_add_page(packs->reader, page, dip_child(named, "image"));
    for (const Element *item = frames->first; item && !reading->failed; item = item->next)
        read_frame(packs, item, texture);
}

static void read_pack(Packs *packs, const Element *root)
{
    Reading *reading = &packs->reader->reading;
    const Element *page = is_xml(root) ? NULL : dip_first_item(reading, root, "textures", "");
    if (!page)
        read_page(packs, root, dip_child(root, "meta"));
    for (; page && !reading->failed; page = page->next)
        read_page(packs, page, page);
}

/* Each pack lists all the others, so only the first file's list is followed. */
static void read_related_packs(Packs *packs, const Element *root)
{
    Reading *reading = &packs->reader->reading;
    for (const Element *name =
             dip_first_item(reading, dip_child(root, "meta"), "related_multi_packs", "");
         name && !reading->failed; name = name->next) {
        const char *path = dip_element_path(reading, name);
        const Element *pack = path ? dip_document_open(reading, name, path, NULL) : NULL;
        if (pack && pack != root) {
            read_pack(packs, pack);
        } else if (reading->error.code == DIP_ERROR_FILE && dip_reading_recover(reading)) {
            dip_reading_warn(reading, NULL, "%s, so its frames are left out",
                             reading->error.message);
            dip_atlas_reader_count_page(packs->reader, name);
        }
    }
}

/* Reads an animation that is a list of frames' names. Each search starts at the last frame found,
 * because the next name usually follows it. */
static void read_list_of_names(AtlasReader *reader, const Element *list)
{
    size_t count = reader->frames.count;
    if (list->kind != ELEMENT_ARRAY)
        dip_reading_fail(&reader->reading, list, DIP_ERROR_FORMAT,
                         "this must be an array of frames' names");
    dip_animation_step *step =
        list->first
            ? dip_atlas_reader_add_animation(
                  reader, list, (dip_animation_desc){.name = list->name, .step_count = list->count})
            : NULL;
    size_t frame = 0;
    for (const Element *name = list->first; step && name && !reader->reading.failed;
         name = name->next) {
        size_t tried = 0;
        for (; tried < count && strcmp(reader->frames.items[frame].name, name->text) != 0; tried++)
            frame = (frame + 1) % count;
        if (tried == count)
            dip_reading_fail(&reader->reading, name, DIP_ERROR_FORMAT,
                             "there is no frame named \"%.200s\"", name->text);
        else
            *step++ = (dip_animation_step){(int32_t)frame, reader->details.items[frame].seconds};
    }
}

void dip_atlas_read_texture_packer(AtlasReader *reader, const Element *root)
{
    Reading *reading = &reader->reading;
    const Element *meta = dip_child(root, "meta");
    Packs packs = {.reader = reader};
    read_pack(&packs, root);
    size_t own_frame_count = reader->frames.count;
    read_related_packs(&packs, root);
    if (dip_first_item(reading, meta, "slices", ""))
        dip_reading_warn(reading, meta, "slices are not read");
    if (reading->failed)
        return;

    dip_atlas_read_aseprite_tags(reader, meta, own_frame_count);
    const Element *lists = dip_child(root, "animations");
    for (const Element *list = lists ? lists->first : NULL; list; list = list->next)
        read_list_of_names(reader, list);
    if (reader->animations.count > 0)
        return;
    if (packs.has_durations)
        dip_atlas_animate_all(reader, root);
    else
        dip_atlas_reader_animate_numbered(reader);
}
