/* Atlases from TexturePacker's and Aseprite's JSON. */
#include "core/assets/document.h"
#include "core/assets/file.h"
#include "core/components/atlas.h"

#include <diptych/texture.h>

#include <stdlib.h>

/* For frames that have no duration of their own. */
#define DEFAULT_MILLISECONDS 100

typedef struct Sheets {
    Reading reading;
    ARRAY(dip_frame_desc) frames;
    ARRAY(double) seconds; /* Of each frame. */
    ARRAY(dip_animation_desc) animations;
    size_t step_count;
    bool has_durations;
    const Element *polygon, *borders; /* Of some frame. */
} Sheets;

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

static void read_frame(Sheets *sheets, const Element *item, dip_texture texture)
{
    Reading *reading = &sheets->reading;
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
    if (frame.rect.width == 0 || frame.rect.height == 0)
        dip_reading_fail(reading, place, DIP_ERROR_FORMAT, "the frame has no pixels");
    const Element *pivot = dip_child(item, dip_child(item, "pivot") ? "pivot" : "anchor");
    dip_point fractions = read_point(reading, pivot, "x", "y", 0, DIP_MAX_FACTOR);
    frame.pivot = (dip_vec2){(float)fractions.x, (float)fractions.y};
    double milliseconds = dip_read_number(reading, item, "duration", DEFAULT_MILLISECONDS,
                                          1000.0 * DIP_MAX_STEP_SECONDS);
    sheets->has_durations |= dip_child(item, "duration") != NULL;
    if (!sheets->polygon)
        sheets->polygon = dip_child(item, "triangles");
    if (!sheets->borders)
        sheets->borders = dip_child(item, dip_child(item, "borders") ? "borders" : "scale9Borders");

    dip_renderer *renderer = reading->renderer;
    size_t count = sheets->frames.count + 1;
    if (!dip_reading_check(
            reading, item,
            dip_check_count(renderer, "the atlas", "frames", count, DIP_MAX_FRAMES) &&
                ARRAY_RESERVE(renderer, sheets->frames, count) &&
                ARRAY_RESERVE(renderer, sheets->seconds, count)))
        return;
    sheets->frames.items[sheets->frames.count++] = frame;
    sheets->seconds.items[sheets->seconds.count++] = max_real(milliseconds, 1) / 1000;
}

static bool can_read(dip_renderer *renderer, const char *path)
{
    dip_error before = renderer->error;
    Contents contents;
    bool opened = dip_file_open(renderer, path, DIP_MAX_IMAGE_BYTES, &contents);
    if (opened)
        dip_file_close(renderer, contents);
    renderer->error = before;
    return opened;
}

/* Older versions of Aseprite write the path that the image was saved to, which is absolute or
 * starts from the working folder. Once the files have moved, it is beside the atlas. */
static const char *find_image(Reading *reading, const Element *image, const char *path)
{
    Element bare = *image;
    for (const char *slash; (slash = strpbrk(bare.text, "/\\")) != NULL;)
        bare.text = slash + 1;
    const char *beside = bare.text != image->text ? dip_element_path(reading, &bare) : NULL;
    if (!beside || can_read(reading->renderer, path) || !can_read(reading->renderer, beside))
        return path;
    dip_reading_warn(reading, image, "\"%.300s\" cannot be read, so \"%.300s\" is used", path,
                     beside);
    return beside;
}

/* `named` is what has the image's name. */
static void read_sheet(Sheets *sheets, const Element *sheet, const Element *named)
{
    Reading *reading = &sheets->reading;
    const Element *frames = dip_child(sheet, "frames");
    const char *path = dip_read_path(reading, named, "image");
    if (!frames || !path || (frames->kind != ELEMENT_ARRAY && frames->kind != ELEMENT_OBJECT)) {
        dip_reading_fail(reading, sheet, DIP_ERROR_FORMAT,
                         "this is not an atlas: it needs frames, and the name of their image");
        return;
    }
    const Element *image = dip_child(named, "image");
    dip_texture texture =
        dip_reading_image(reading, image, find_image(reading, image, path), (dip_color){0});
    for (const Element *item = frames->first; item && !reading->failed; item = item->next)
        read_frame(sheets, item, texture);
}

/* Adds an animation, and gives its steps to fill in; NULL on failure. */
static dip_animation_step *add_animation(Sheets *sheets, const Element *where,
                                         dip_animation_desc animation)
{
    Reading *reading = &sheets->reading;
    sheets->step_count += animation.step_count;
    dip_reading_check(reading, where,
                      dip_check_count(reading->renderer, "the atlas", "steps", sheets->step_count,
                                      DIP_MAX_FRAMES));
    dip_animation_step *steps =
        dip_reading_allocate(reading, &reading->arena, animation.step_count, sizeof *steps);
    animation.steps = steps;
    if (!steps || !dip_reading_check(reading, where,
                                     ARRAY_RESERVE(reading->renderer, sheets->animations,
                                                   sheets->animations.count + 1)))
        return NULL;
    sheets->animations.items[sheets->animations.count++] = animation;
    return steps;
}

static void add_run(Sheets *sheets, const Element *where, dip_animation_desc animation,
                    size_t first)
{
    dip_animation_step *steps = add_animation(sheets, where, animation);
    for (size_t i = 0; steps && i < animation.step_count; i++)
        steps[i] = (dip_animation_step){(int32_t)(first + i), sheets->seconds.items[first + i]};
}

static void read_tag(Sheets *sheets, const Element *tag)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    Reading *reading = &sheets->reading;
    int32_t last = (int32_t)sheets->frames.count - 1;
    int32_t wanted = read_int(reading, tag, "to", -1, 0, INT32_MAX);
    if (wanted > last)
        dip_reading_fail(reading, dip_child(tag, "to"), DIP_ERROR_FORMAT,
                         "to is %d, but the last frame is %d. Tags count all the frames of a "
                         "sprite: export every one, even if it is empty, or no tags",
                         wanted, last);
    int32_t from = read_int(reading, tag, "from", -1, 0, last);
    int32_t to = read_int(reading, tag, "to", -1, from, last);
    int direction = dip_read_choice(reading, tag, "direction", directions, true);
    dip_animation_desc animation = {.name = dip_read_text(reading, tag, "name", ""),
                                    .step_count = (size_t)(to - from) + 1,
                                    .mode = direction >= 2 ? DIP_PLAY_PING_PONG : DIP_PLAY_LOOP,
                                    .reversed = direction % 2};
    animation.passes = read_int(reading, tag, "repeat", 0, 0, INT32_MAX);
    add_run(sheets, tag, animation, (size_t)from);
}

/* The search starts from the frame after the last one found, which is usually the next. */
static void read_list_of_names(Sheets *sheets, const Element *list)
{
    size_t count = sheets->frames.count;
    if (list->kind != ELEMENT_ARRAY)
        dip_reading_fail(&sheets->reading, list, DIP_ERROR_FORMAT,
                         "this must be an array of frames' names");
    dip_animation_step *step =
        list->first
            ? add_animation(sheets, list,
                            (dip_animation_desc){.name = list->name, .step_count = list->count})
            : NULL;
    size_t frame = 0;
    for (const Element *name = list->first; step && name && !sheets->reading.failed;
         name = name->next) {
        size_t tried = 0;
        for (; tried < count && strcmp(sheets->frames.items[frame].name, name->text) != 0; tried++)
            frame = (frame + 1) % count;
        if (tried == count)
            dip_reading_fail(&sheets->reading, name, DIP_ERROR_FORMAT,
                             "there is no frame named \"%.200s\"", name->text);
        else
            *step++ = (dip_animation_step){(int32_t)frame, sheets->seconds.items[frame]};
    }
}

/* A name such as "walk/07.png" has the stem "walk". */
typedef struct Numbered {
    const char *name;
    size_t stem_length;
    unsigned long number;
    int32_t frame;
} Numbered;

static bool split_name(const char *name, Numbered *numbered)
{
    const char *dot = strrchr(name, '.');
    size_t end = dot && !strpbrk(dot, "0123456789/") ? (size_t)(dot - name) : strlen(name);
    size_t start = end;
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9')
        start--;
    *numbered =
        (Numbered){.name = name, .stem_length = start, .number = strtoul(name + start, NULL, 10)};
    while (numbered->stem_length > 0 && strchr(" _-./", name[numbered->stem_length - 1]))
        numbered->stem_length--;
    return start < end;
}

static int compare_stems(const Numbered *a, const Numbered *b)
{
    int order = strncmp(a->name, b->name,
                        a->stem_length < b->stem_length ? a->stem_length : b->stem_length);
    return order ? order : (a->stem_length > b->stem_length) - (a->stem_length < b->stem_length);
}

static int compare_numbered(const void *first, const void *second)
{
    const Numbered *a = first;
    const Numbered *b = second;
    int order = compare_stems(a, b);
    order = order ? order : (a->number > b->number) - (a->number < b->number);
    return order ? order : a->frame - b->frame;
}

/* Frames whose names differ only in a number at the end are an animation. */
static void find_numbered_runs(Sheets *sheets)
{
    Reading *reading = &sheets->reading;
    Numbered *names =
        dip_reading_allocate(reading, &reading->arena, sheets->frames.count, sizeof *names);
    if (!names)
        return;
    size_t count = 0;
    for (size_t i = 0; i < sheets->frames.count; i++) {
        if (split_name(sheets->frames.items[i].name, &names[count]))
            names[count++].frame = (int32_t)i;
    }
    qsort(names, count, sizeof *names, compare_numbered);
    for (size_t start = 0, length = 1; start < count; start += length, length = 1) {
        while (start + length < count && compare_stems(&names[start], &names[start + length]) == 0)
            length++;
        char *stem = length > 1 ? dip_reading_allocate(reading, &reading->arena,
                                                       names[start].stem_length + 1, 1)
                                : NULL;
        if (!stem)
            continue;
        memcpy(stem, names[start].name, names[start].stem_length);
        dip_animation_step *steps =
            add_animation(sheets, NULL, (dip_animation_desc){.name = stem, .step_count = length});
        for (size_t i = 0; steps && i < length; i++)
            steps[i] = (dip_animation_step){names[start + i].frame,
                                            sheets->seconds.items[names[start + i].frame]};
    }
}

static void read_animations(Sheets *sheets, const Element *root)
{
    Reading *reading = &sheets->reading;
    for (const Element *tag = dip_first_item(reading, dip_child(root, "meta"), "frameTags", "");
         tag; tag = tag->next)
        read_tag(sheets, tag);
    const Element *lists = dip_child(root, "animations");
    for (const Element *list = lists ? lists->first : NULL; list; list = list->next)
        read_list_of_names(sheets, list);
    if (sheets->animations.count > 0)
        return;
    if (sheets->has_durations)
        add_run(sheets, root,
                (dip_animation_desc){.name = "all", .step_count = sheets->frames.count}, 0);
    else
        find_numbered_runs(sheets);
}

static dip_atlas read_atlas(Sheets *sheets, const Element *root)
{
    Reading *reading = &sheets->reading;
    const Element *meta = dip_child(root, "meta");
    const Element *sheet = is_xml(root) ? NULL : dip_first_item(reading, root, "textures", "");
    if (!sheet)
        read_sheet(sheets, root, meta);
    for (; sheet; sheet = sheet->next)
        read_sheet(sheets, sheet, sheet);
    if (dip_first_item(reading, meta, "related_multi_packs", ""))
        dip_reading_warn(reading, meta,
                         "related_multi_packs are not read: load each as an atlas of its own");
    if (dip_first_item(reading, meta, "slices", ""))
        dip_reading_warn(reading, meta, "slices are not read");
    if (sheets->polygon)
        dip_reading_warn(reading, sheets->polygon,
                         "polygons are not read, so frames may show parts of their neighbours: "
                         "pack them as rectangles");
    if (sheets->borders)
        dip_reading_warn(reading, sheets->borders, "nine-patch borders are not read");
    if (!reading->failed)
        read_animations(sheets, root);
    if (reading->failed)
        return (dip_atlas){0};
    dip_atlas atlas = dip_atlas_create(
        reading->renderer, &(dip_atlas_desc){.frames = sheets->frames.items,
                                             .frame_count = sheets->frames.count,
                                             .animations = sheets->animations.items,
                                             .animation_count = sheets->animations.count});
    dip_reading_check(reading, root, atlas.id);
    return atlas;
}

dip_atlas dip_atlas_load(dip_renderer *renderer, const char *path)
{
    Sheets sheets = {0};
    if (!dip_reading_begin(&sheets.reading, renderer, __func__, path, DIP_MAX_SHEET_VALUES))
        return (dip_atlas){0};
    sheets.reading.image_metadata = METADATA_APPLIED;
    const Element *root = dip_document_open(&sheets.reading, NULL, path);
    dip_atlas atlas = root ? read_atlas(&sheets, root) : (dip_atlas){0};
    dip_free(renderer, sheets.frames.items);
    dip_free(renderer, sheets.seconds.items);
    dip_free(renderer, sheets.animations.items);
    dip_reading_end(&sheets.reading);
    return atlas;
}
