/* Reads atlases in the text format of libGDX and Spine.
 *
 * The file is a list of names, each followed by lines of "key: value, value". Each name is a page's
 * image or a region on the latest page. The old syntax places a region by xy, size, orig and
 * offset, and the new one by bounds and offsets. */
#include "core/assets/atlas/reader.h"
#include "core/base/geometry.h"
#include "core/base/strings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- Parsing: each name becomes a tag, and each of its keys an attribute ---- */

typedef struct AtlasLine {
    Text text;
    bool is_indented;
    const char *next; /* Where the following line begins. */
} AtlasLine;

static AtlasLine take_line(const char *start, const char *file_end)
{
    const char *end = start;
    while (end < file_end && *end != '\n' && *end != '\r')
        end++;
    AtlasLine line = {.text = dip_text_between(start, end)};
    line.is_indented = line.text.length > 0 && line.text.start > start;
    line.next = end + (end < file_end) + (file_end - end > 1 && end[0] == '\r' && end[1] == '\n');
    return line;
}

/* Returns the colon after the line's key, or NULL if the line is a name. A name may have a colon
 * too: a path has one after its drive letter, and a region is recognised by the indented keys that
 * follow it. */
static const char *find_colon(AtlasLine line, AtlasLine following)
{
    const char *colon = memchr(line.text.start, ':', line.text.length);
    const char *end = line.text.start + line.text.length;
    if (!colon || line.is_indented || colon + 1 == end || colon[1] == ' ')
        return colon;
    bool is_drive = colon == line.text.start + 1 && (colon[1] == '/' || colon[1] == '\\');
    return is_drive || following.is_indented ? NULL : colon;
}

static const char *keep(Reading *reading, const char *start, const char *end)
{
    Text text = dip_text_between(start, end);
    return dip_reading_copy(reading, text.start, text.start + text.length);
}

void dip_atlas_parse_libgdx(Reading *reading, Element *root, const char *bytes, size_t size)
{
    const char *file_end = bytes + size;
    Element *tag = NULL;
    Element *last_key = NULL;
    bool follows_gap = true;
    root->name = LIBGDX_ROOT;
    root->place = 1;
    AtlasLine following = take_line(bytes, file_end);
    for (uint32_t number = 1; bytes < file_end && !reading->failed; number++) {
        AtlasLine line = following;
        bytes = line.next;
        following = take_line(bytes, file_end);
        const char *end = line.text.start + line.text.length;
        const char *colon = find_colon(line, following);
        Element *added = NULL;
        if (line.text.length > 0 && !colon) {
            added =
                dip_element_add(reading, root, &tag, ELEMENT_TAG, follows_gap ? "page" : "region");
            last_key = NULL;
        } else if (colon && tag) { /* Keys before the first page are ignored. */
            added = dip_element_add(reading, tag, &last_key, ELEMENT_ATTRIBUTE, "");
        }
        if (added) {
            added->name = colon ? keep(reading, line.text.start, colon) : added->name;
            added->text = keep(reading, colon ? colon + 1 : line.text.start, end);
            added->place = number;
        }
        follows_gap = line.text.length == 0 || !tag;
    }
}

/* ---- Reading ---- */

/* Leaves `numbers` alone if the region lacks the key. */
static void read_numbers(Reading *reading, const Element *region, const char *key, int32_t *numbers,
                         size_t count)
{
    const Element *value = dip_child(region, key);
    const char *next = value ? value->text : NULL;
    for (size_t i = 0; next && i < count && !reading->failed; i++) {
        const char *end = next + strcspn(next, ",");
        double number = 0;
        if (!dip_text_to_number(dip_text_between(next, end), &number) || number != floor(number) ||
            (*end == ',') != (i + 1 < count))
            dip_reading_fail(
                reading, value, DIP_ERROR_FORMAT,
                "%s is \"%.60s\"; it must be %zu whole numbers, with commas between them", key,
                value->text, count);
        else if (fabs(number) > DIP_MAX_SIZE)
            dip_reading_fail(reading, value, DIP_ERROR_LIMIT, "%s has %g; the limit is %d", key,
                             number, DIP_MAX_SIZE);
        else
            numbers[i] = (int32_t)number;
        next = end + 1;
    }
}

/* The file gives rotation in degrees counter-clockwise, and "true" means 90. */
static int32_t read_quarter_turns(Reading *reading, const Element *region)
{
    static const char *const turns[] = {"0", "90", "180", "270", NULL};
    Text text = dip_text(dip_read_text(reading, region, "rotate", "false"));
    if (dip_text_is(text, "true") || dip_text_is(text, "false"))
        return -dip_text_is(text, "true");
    return -dip_read_choice(reading, region, "rotate", turns, false);
}

/* The packer takes the "_3" off a picture's name and stores it as the index. This puts it back, so
 * that each frame has a unique name. */
static NumberedName read_name(Reading *reading, const Element *region)
{
    int32_t index = read_int(reading, region, "index", -1, -1, INT32_MAX);
    size_t length = strlen(region->text);
    size_t size = length + sizeof "_2147483647";
    char *name = index >= 0 ? dip_reading_allocate(reading, &reading->arena, size, 1) : NULL;
    if (!name)
        return dip_name_split(region->text, SIZE_MAX);
    snprintf(name, size, "%s_%d", region->text, index);
    return (NumberedName){.text = name, .stem_length = length, .number = index, .is_indexed = true};
}

static void read_region(AtlasReader *reader, const Element *region, dip_texture texture)
{
    Reading *reading = &reader->reading;
    int32_t bounds[4] = {0, 0, -1, -1}; /* The size is that of the upright picture. */
    int32_t offsets[4] = {0}; /* The offset from the bottom left, then the untrimmed size. */
    read_numbers(reading, region, "xy", bounds, 2);
    read_numbers(reading, region, "size", bounds + 2, 2);
    read_numbers(reading, region, "bounds", bounds, 4);
    read_numbers(reading, region, "offset", offsets, 2);
    read_numbers(reading, region, "orig", offsets + 2, 2);
    read_numbers(reading, region, "offsets", offsets, 4);
    if (bounds[2] < 0 || bounds[3] < 0)
        dip_reading_fail(reading, region, DIP_ERROR_FORMAT,
                         "the region \"%.100s\" needs bounds, or xy and a size", region->text);

    NumberedName name = read_name(reading, region);
    dip_frame_desc frame = {.name = name.text,
                            .texture = texture,
                            .rect = {bounds[0], bounds[1], bounds[2], bounds[3]},
                            .size = {offsets[2], offsets[3]},
                            .quarter_turns = read_quarter_turns(reading, region)};
    if (frame.quarter_turns % 2)
        frame.rect = (dip_rect){bounds[0], bounds[1], bounds[3], bounds[2]};
    if (size_is_empty(frame.size))
        frame.size = (dip_size){bounds[2], bounds[3]};
    frame.trim_x = offsets[0];
    frame.trim_y = frame.size.height - bounds[3] - offsets[1];
    if (!reader->borders)
        reader->borders = dip_child(region, "split");
    dip_atlas_reader_add_frame(reader, region, frame, frame_details(name));
}

static bool has_place(const Element *tag)
{
    return dip_child(tag, "bounds") || dip_child(tag, "xy");
}

/* A blank line comes before each page. A hand-edited file may have one before a region too. */
static bool is_page(const Element *tag)
{
    return strcmp(tag->name, "page") == 0 && !has_place(tag);
}

void dip_atlas_read_libgdx(AtlasReader *reader, const Element *root)
{
    Reading *reading = &reader->reading;
    const Element *placed = root->first;
    while (placed && !has_place(placed))
        placed = placed->next;
    if (!placed || placed == root->first) {
        dip_reading_fail(reading, root, DIP_ERROR_FORMAT,
                         "this is not an atlas: JSON begins with {, XML with <, and libGDX's text "
                         "with the name of an image, which is followed by regions");
        return;
    }
    dip_texture texture = {0};
    for (const Element *tag = root->first; tag && !reading->failed; tag = tag->next) {
        if (is_page(tag)) {
            reading->is_premultiplied = dip_read_flag(reading, tag, "pma", false);
            texture = dip_atlas_reader_add_page(reader, tag, tag);
        } else {
            read_region(reader, tag, texture);
        }
    }
    dip_atlas_reader_animate_numbered(reader);
}
