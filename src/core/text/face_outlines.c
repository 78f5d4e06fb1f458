/* Reads the outlines of glyphs with FreeType. They are unscaled, so that text has the same
 * proportions at every size, unless they are hinted. */
#include "core/text/face_libraries.h"

#include <freetype/ftoutln.h>

enum {
    PARTS_OF_A_PIXEL = 64 /* FreeType's unit of scaled lengths. */
};

static FT_Error load(const FontInstance *instance, uint32_t id, double pixels)
{
    Face *face = instance->font->face;
    FT_Error error = dip_face_restore(face);
    if (!error)
        error = dip_face_select(face, instance);
    if (face->ran_out)
        return FT_Err_Out_Of_Memory;
    if (!error && pixels > 0)
        error =
            FT_Set_Char_Size(face->outlines, 0, floor_int(pixels * PARTS_OF_A_PIXEL + 0.5), 0, 0);
    if (!error)
        error =
            FT_Load_Glyph(face->outlines, id & ~PLAIN_GLYPH,
                          pixels > 0 ? FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP : FT_LOAD_NO_SCALE);
    if (!error && face->outlines->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return FT_Err_Invalid_Glyph_Format;
    return error;
}

/* Each step ends by making room for the next, and returns nonzero if it cannot. */
typedef struct GlyphReader {
    dip_renderer *renderer;
    PathBuilder *builder;
    dip_point scale; /* To the font's units. */
    bool failed;
} GlyphReader;

static dip_point to_point(const GlyphReader *reader, const FT_Vector *vector)
{
    return (dip_point){(double)vector->x * reader->scale.x, (double)vector->y * reader->scale.y};
}

static int end_step(GlyphReader *reader)
{
    reader->failed = !dip_builder_reserve(reader->renderer, reader->builder);
    return reader->failed;
}

static int move_to(const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_close(reader->builder);
    dip_builder_move(reader->builder, to_point(reader, to));
    return end_step(reader);
}

static int line_to(const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_line(reader->builder, to_point(reader, to));
    return end_step(reader);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_conic(reader->builder, to_point(reader, control), to_point(reader, to), 1);
    return end_step(reader);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user)
{
    GlyphReader *reader = user;
    dip_builder_cubic(reader->builder, to_point(reader, first), to_point(reader, second),
                      to_point(reader, to));
    return end_step(reader);
}

/* Adds the glyph that was last loaded. It is doubled as it is read, so that a point halfway between
 * two is exact. */
static bool read_outline(const Face *face, double scale, PathBuilder *builder)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, .shift = 1};
    GlyphReader reader = {face->renderer, builder, {scale / 2, -scale / 2}, false};
    if (!end_step(&reader))
        FT_Outline_Decompose(&face->outlines->glyph->outline, &steps, &reader);
    if (!reader.failed)
        dip_builder_close(builder);
    return !reader.failed;
}

bool dip_face_trace(dip_renderer *renderer, const FontInstance *instance, uint32_t id,
                    double pixels, PathBuilder *builder)
{
    (void)renderer;
    Face *face = instance->font->face;
    if (pixels > 0 && !load(instance, id, pixels) && !face->ran_out)
        return read_outline(face, instance->font->metrics.em / (pixels * PARTS_OF_A_PIXEL),
                            builder);
    FT_Error error = load(instance, id, 0);
    return !dip_face_ran_out(face) && (error || read_outline(face, 1, builder));
}

bool dip_face_measure(dip_renderer *renderer, FontInstance *instance, Glyph *glyph)
{
    Face *face = instance->font->face;
    bool is_colored = instance->font->has_color && !(glyph->id & PLAIN_GLYPH);
    if (is_colored && !dip_face_measure_colors(renderer, instance, glyph))
        return false;
    if (glyph->form != GLYPH_BOX)
        return true;
    /* A font of bitmaps has no outlines, so its other glyphs are blank. */
    if (!face->is_scalable) {
        glyph->form = GLYPH_OUTLINE;
        return true;
    }
    FT_Error error = load(instance, glyph->id, 0);
    if (dip_face_ran_out(face))
        return false;
    if (error)
        return true;
    dip_builder_clear(&face->path);
    if (!read_outline(face, 1, &face->path))
        return false;
    Path path = builder_path(&face->path);
    Box box = dip_path_copy_points(&path, (dip_point){0, 0}, face->path.points.items);
    glyph->form = GLYPH_OUTLINE;
    glyph_set_box(glyph, box);
    if (glyph_has_ink(glyph)) {
        glyph->overlaps = dip_path_overlaps(&path, box);
        glyph_set_box(glyph, box_grow(box, instance->thickening));
    }
    return true;
}
