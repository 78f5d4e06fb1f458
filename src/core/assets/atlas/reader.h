/* Reads the atlas files that packers and editors export, so that a game needs no conversion step.
 * load.c detects the format, that format's reader adds pages, frames and animations to an
 * AtlasReader, and load.c makes the atlas from it. This header is what the readers share. */
#ifndef DIP_CORE_ASSETS_ATLAS_READER_H
#define DIP_CORE_ASSETS_ATLAS_READER_H

#include "core/assets/document/document.h"

#include <diptych/atlas.h>

/* How long a frame lasts if the file does not say. */
#define DEFAULT_FRAME_MILLISECONDS 100

/* A frame's name as a stem and a number: "walk/07.png" has "walk" and 7. */
typedef struct NumberedName {
    const char *text; /* The whole name, which begins with the stem. */
    size_t stem_length;
    int64_t number; /* It is -1 if the name has no number. */
    int32_t frame;
    bool is_indexed; /* The file gave the number separately from the name. */
} NumberedName;

/* A frame's name and duration. */
typedef struct FrameDetails {
    NumberedName name;
    double seconds;
} FrameDetails;

typedef struct AtlasReader {
    Reading reading;
    ARRAY(dip_frame_desc) frames;
    ARRAY(FrameDetails) details; /* One for each frame. */
    ARRAY(dip_animation_desc) animations;
    size_t page_count, step_count;
    /* Running totals for the limits on polygon cutting. */
    uint64_t polygon_texels, triangle_texels;
    dip_texture blank; /* One transparent texel, made on demand for empty frames. */
    /* The first frame that reaches outside its untrimmed picture, and the first with nine-patch
     * borders. Each gets a warning. */
    const Element *overhang, *borders;
} AtlasReader;

/* frames.c */
/* Counts a page against the limit. */
void dip_atlas_reader_count_page(AtlasReader *reader, const Element *where);
/* Loads the next page's image. The arguments are those of dip_reading_page(). */
dip_texture dip_atlas_reader_add_page(AtlasReader *reader, const Element *owner,
                                      const Element *name);
/* Fails unless the frame lies inside its page. */
void dip_atlas_reader_check_place(AtlasReader *reader, const Element *where,
                                  const dip_frame_desc *frame);
/* Adds a frame. Its `rect` may be empty, and may reach outside its untrimmed picture. */
void dip_atlas_reader_add_frame(AtlasReader *reader, const Element *where, dip_frame_desc frame,
                                FrameDetails details);
/* Adds an animation. Returns its steps for the caller to fill in, or NULL on failure. */
dip_animation_step *dip_atlas_reader_add_animation(AtlasReader *reader, const Element *where,
                                                   dip_animation_desc animation);
/* Adds an animation with a step for each of the `animation.step_count` names. */
void dip_atlas_reader_animate(AtlasReader *reader, const Element *where,
                              dip_animation_desc animation, const NumberedName *names);

/* numbered.c */
/* Splits a name into stem and number. At most `most_digits` final digits count as the number. */
NumberedName dip_name_split(const char *name, size_t most_digits);
bool dip_names_share_stem(const NumberedName *a, const NumberedName *b);
/* Compares NumberedNames for qsort(): by stem, then by number, then by frame. */
int dip_names_compare(const void *first, const void *second);
/* Makes an animation of each set of frames whose names differ only in their numbers. */
void dip_atlas_reader_animate_numbered(AtlasReader *reader);

/* polygon.c */
/* If the JSON gives the frame triangles, the frame gets a picture of only what they cover. */
void dip_atlas_cut_polygon(AtlasReader *reader, const Element *item, dip_frame_desc *frame);

/* One reader for each format. */
void dip_atlas_read_texture_packer(AtlasReader *reader, const Element *root);
void dip_atlas_read_starling(AtlasReader *reader, const Element *root);
void dip_atlas_read_libgdx(AtlasReader *reader, const Element *root);
/* Parses libGDX's text into a tree whose root is named LIBGDX_ROOT, which no XML tag can be. */
void dip_atlas_parse_libgdx(Reading *reading, Element *root, const char *bytes, size_t size);
#define LIBGDX_ROOT "libGDX atlas"
/* Aseprite writes TexturePacker's JSON, and adds tags. These make animations of the first
 * `frame_count` frames: one for each tag, or one of them all. */
void dip_atlas_read_aseprite_tags(AtlasReader *reader, const Element *meta, size_t frame_count);
void dip_atlas_animate_all(AtlasReader *reader, const Element *where);

static inline FrameDetails frame_details(NumberedName name)
{
    return (FrameDetails){name, DEFAULT_FRAME_MILLISECONDS / 1000.0};
}

#endif
