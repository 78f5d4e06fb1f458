/* Reads atlases in the XML of Starling and Sparrow, which Adobe Animate and most packers can
 * write. */
#include "core/assets/atlas/reader.h"
#include "core/base/geometry.h"

#include <math.h>

enum {
    ANIMATE_DIGITS = 4
};

/* Animate writes a pivot only for the first frame of an animation, and the rest share it. */
typedef struct SharedPivot {
    NumberedName name;
    dip_point texels;
} SharedPivot;

/* Some exporters write fractions of a texel. */
static int32_t read_texels(Reading *reading, const Element *item, const char *name)
{
    return (int32_t)floor(dip_read_number(reading, item, name, 0, DIP_MAX_SIZE) + 0.5);
}

static int32_t read_length(Reading *reading, const Element *item, const char *name)
{
    int32_t length = read_texels(reading, item, name);
    if (!dip_child(item, name) || length < 0)
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT, "%s is %s", name,
                         length < 0 ? "negative" : "missing");
    return length;
}

/* Animate puts four digits straight after a symbol's name, so "walk20000" is frame 0 of "walk2". A
 * longer number that is padded with zeros is taken whole. */
static NumberedName split_name(const char *text)
{
    NumberedName whole = dip_name_split(text, SIZE_MAX);
    NumberedName split = dip_name_split(text, ANIMATE_DIGITS);
    return whole.number != split.number ? split : whole;
}

static void read_subtexture(AtlasReader *reader, const Element *item, dip_texture texture,
                            SharedPivot *pivot)
{
    Reading *reading = &reader->reading;
    dip_frame_desc frame = {.name = dip_read_text(reading, item, "name", ""), .texture = texture};
    frame.rect.x = read_texels(reading, item, "x");
    frame.rect.y = read_texels(reading, item, "y");
    frame.rect.width = read_length(reading, item, "width");
    frame.rect.height = read_length(reading, item, "height");
    frame.rotated = dip_read_flag(reading, item, "rotated", false);
    frame.size.width = read_texels(reading, item, "frameWidth");
    frame.size.height = read_texels(reading, item, "frameHeight");
    if (size_is_empty(frame.size)) {
        frame.size = frame.rotated ? (dip_size){frame.rect.height, frame.rect.width}
                                   : (dip_size){frame.rect.width, frame.rect.height};
    } else {
        frame.trim_x = -read_texels(reading, item, "frameX");
        frame.trim_y = -read_texels(reading, item, "frameY");
    }

    NumberedName name = split_name(frame.name);
    if (dip_child(item, "pivotX") || dip_child(item, "pivotY"))
        *pivot =
            (SharedPivot){name, read_point(reading, item, "pivotX", "pivotY", 0, DIP_MAX_FACTOR)};
    if (dip_names_share_stem(&name, &pivot->name))
        frame.pivot = (dip_vec2){(float)(pivot->texels.x / max_int(frame.size.width, 1)),
                                 (float)(pivot->texels.y / max_int(frame.size.height, 1))};
    dip_atlas_reader_add_frame(reader, item, frame, frame_details(name));
}

void dip_atlas_read_starling(AtlasReader *reader, const Element *root)
{
    Reading *reading = &reader->reading;
    const Element *item = dip_child(root, "SubTexture");
    if (!item) {
        dip_reading_fail(
            reading, root, DIP_ERROR_FORMAT,
            "this is not an atlas: in XML it needs SubTexture tags, as Starling's has");
        return;
    }
    dip_texture texture = dip_atlas_reader_add_page(reader, root, dip_child(root, "imagePath"));
    SharedPivot pivot = {.name.text = ""};
    for (; item && !reading->failed; item = dip_next_item(item))
        read_subtexture(reader, item, texture, &pivot);
    dip_atlas_reader_animate_numbered(reader);
}
