/* What the files of a face share. */
#ifndef DIP_CORE_TEXT_FACE_LIBRARIES_H
#define DIP_CORE_TEXT_FACE_LIBRARIES_H

#include "core/text/face.h"

#include <freetype/freetype.h>
#include <hb-ot.h>

/* One copy of a file, unpacked, for all the fonts that were loaded from it. */
typedef struct FontFile {
    uint64_t users;
    uint64_t hash;   /* Of the bytes as they were given. */
    bool was_packed; /* It then holds only the font of a collection that was asked for. */
    size_t size;
    FT_Byte *bytes;
} FontFile;

struct Face {
    dip_renderer *renderer;
    FontFile *file;
    struct FT_MemoryRec_ memory;
    bool ran_out;       /* An allocation has failed, which FreeType does not always pass on. */
    FT_Library library; /* Each face has its own, so that faces share nothing. */
    FT_Face outlines;
    struct FreeTypeBlock *blocks; /* All that the library holds. */
    bool is_spoiled; /* The library has been refused memory, and must not be called again. */
    bool is_scalable;
    int32_t index;     /* Of the font in the file. */
    hb_font_t *shaper; /* At the font's defaults. Each instance has one of its own. */
    hb_buffer_t *buffer;
    PathBuilder path; /* For measuring. */

    int32_t own_weight; /* From the file. It counts only where there is no weight axis. */
    uint32_t axis_count;
    float coordinates[DIP_MAX_FONT_AXES]; /* As the descriptor chose them. */
    const FontInstance *selected; /* The instance whose coordinates FreeType has, or NULL. */
    hb_blob_t *color_table;       /* COLR. */
};

/* Gives the face a new library, with no font. */
FT_Error dip_face_start_library(Face *face);
void dip_face_drop_library(Face *face);
/* Opens the font afresh in a new library, if the face is spoiled. */
FT_Error dip_face_restore(Face *face);
/* Reports a lack of memory, if there has been one since the last call. */
bool dip_face_ran_out(Face *face);

/* Sets the face's coordinates from a descriptor. */
bool dip_face_choose_axes(Face *face, const char *name, const dip_font_desc *desc);
/* Gives FreeType an instance's coordinates. */
FT_Error dip_face_select(Face *face, const FontInstance *instance);

/* Sets `has_color`. Returns what is wrong with the colour tables, or NULL. */
const char *dip_face_open_colors(Font *font);
/* Gives a glyph its colour layers or the bounds of its image, and else leaves it a box. */
bool dip_face_measure_colors(dip_renderer *renderer, FontInstance *instance, Glyph *glyph);

/* One colour glyph, while its layers are found. */
typedef struct Flattening {
    FontInstance *instance;
    const Face *face;
    Box box;
    int32_t work; /* How many paints and stops it has read. */
    bool is_corrupt, failed;
} Flattening;

/* Returns an entry of the first palette, whose last possible one, the text's colour, is black. */
dip_color dip_palette_color(Flattening *flattening, uint32_t index);
/* Adds a layer that fills the outline of the glyph with this id. */
void dip_add_layer(Flattening *flattening, uint32_t id, ColorLayer layer);

/* These read version 1 of COLR. The second returns false if it does not list the glyph. */
bool dip_face_has_paints(const Face *face);
bool dip_flatten_paints(Flattening *flattening, uint32_t id);

enum {
    TEXT_COLOR_INDEX = 0xffff
};

/* With this bit, an id stands for a glyph's outline even if the glyph also has colours. */
#define PLAIN_GLYPH 0x80000000U

static inline hb_face_t *face_tables(const Face *face)
{
    return hb_font_get_face(face->shaper);
}

#endif
