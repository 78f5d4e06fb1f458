/* Opens outline fonts, and reads their glyphs with FreeType: unscaled and unhinted, so that text
 * has the same proportions at every size. */
#include "core/text/face_libraries.h"

#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <string.h>

static void *allocate(FT_Memory memory, long size)
{
    return dip_reallocate_or_purge(memory->user, NULL, (size_t)size);
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *block)
{
    (void)old_size;
    return dip_reallocate_or_purge(memory->user, block, (size_t)size);
}

static void release(FT_Memory memory, void *block)
{
    dip_free(memory->user, block);
}

static bool ran_out(dip_renderer *renderer, FT_Error error)
{
    if (error == FT_Err_Out_Of_Memory)
        dip_fail(renderer, DIP_ERROR_MEMORY, "out of memory while reading a font");
    return error == FT_Err_Out_Of_Memory;
}

static FT_Error open_outlines(Face *face, size_t size, int32_t index)
{
    static const char *const needed[] = {"truetype", "cff", "sfnt", "psaux", "psnames"};
    FT_Error error = FT_New_Library(&face->memory, &face->library);
    if (error)
        return error;
    /* FreeType skips any module that it has no memory for. */
    FT_Add_Default_Modules(face->library);
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!FT_Get_Module(face->library, needed[i]))
            return FT_Err_Out_Of_Memory;
    }
    return FT_New_Memory_Face(face->library, face->bytes, (FT_Long)size, index, &face->outlines);
}

/* Returns what is wrong with a font that FreeType has opened, or NULL. */
static const char *find_fault(FT_Face outlines, hb_face_t *tables)
{
    if (!FT_IS_SFNT(outlines) || hb_face_get_glyph_count(tables) == 0)
        return "only TTF, OTF and TTC files have outlines that can be read; convert it to one";
    if (!FT_IS_SCALABLE(outlines) || outlines->units_per_EM == 0)
        return "the font has no outlines: it is corrupt, cut short, or made of bitmaps";
    if (outlines->num_glyphs == 0 || outlines->num_charmaps == 0)
        return "the font is corrupt: it maps no characters to glyphs";
    return NULL;
}

static bool start_libraries(dip_renderer *renderer, Face *face, const char *name, size_t size,
                            int32_t index)
{
    hb_blob_t *blob = hb_blob_create((const char *)face->bytes, (unsigned)size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    unsigned count = hb_face_count(blob);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index);
    face->shaper = hb_font_create(tables);
    face->buffer = hb_buffer_create();
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (count > 0 && (unsigned)index >= count) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%.500s: index is %d, but the file holds %u font%s",
                 name, index, count, count == 1 ? "" : "s");
        return false;
    }

    FT_Error error = open_outlines(face, size, index);
    if (ran_out(renderer, error))
        return false;
    const char *fault = count > 0 ? "the font is corrupt, or cut short"
                                  : "this is not a TTF, OTF or TTC font, or a BMFont";
    if (!error)
        fault = find_fault(face->outlines, hb_font_get_face(face->shaper));
    if (fault)
        dip_fail(renderer, DIP_ERROR_FORMAT, "%.500s: %s", name, fault);
    return !fault;
}

bool dip_face_open(dip_renderer *renderer, Font *font, const char *name, const void *bytes,
                   size_t size, int32_t index)
{
    Face *face = dip_allocate(renderer, 1, sizeof *face + size);
    if (!face)
        return false;
    font->face = face;
    face->memory = (struct FT_MemoryRec_){renderer, allocate, release, reallocate};
    memcpy(face->bytes, bytes, size);
    if (!start_libraries(renderer, face, name, size, index))
        return false;

    FT_Face outlines = face->outlines;
    double em = outlines->units_per_EM;
    double letters = outlines->ascender - outlines->descender;
    double line_height = max_real(outlines->height, letters);
    font->metrics =
        letters > 0
            ? (FontMetrics){em, outlines->ascender + (line_height - letters) / 2, line_height}
            : (FontMetrics){em, 0.9 * em, 1.2 * em};
    if (!ARRAY_EXTEND(renderer, font->glyphs, (size_t)outlines->num_glyphs))
        return false;
    ARRAY_TRIM(renderer, font->glyphs);
    return true;
}

void dip_face_close(const dip_renderer *renderer, Face *face)
{
    if (!face)
        return;
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    FT_Done_Library(face->library);
    dip_free(renderer, face);
}

static FT_Error load(const Face *face, uint32_t id)
{
    FT_Error error = FT_Load_Glyph(face->outlines, id, FT_LOAD_NO_SCALE);
    if (!error && face->outlines->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return FT_Err_Invalid_Glyph_Format;
    return error;
}

bool dip_face_measure(dip_renderer *renderer, const Font *font, uint32_t *id)
{
    if (*id < font->glyphs.count && font->glyphs.items[*id].measured)
        return true;
    FT_Error error = *id < font->glyphs.count ? load(font->face, *id) : FT_Err_Invalid_Glyph_Index;
    if (error) {
        *id = MISSING_GLYPH;
        return !ran_out(renderer, error);
    }
    FT_BBox box;
    FT_Outline_Get_CBox(&font->face->outlines->glyph->outline, &box);
    font->glyphs.items[*id] = (Glyph){.left = (float)box.xMin,
                                      .top = -(float)box.yMax,
                                      .right = (float)box.xMax,
                                      .bottom = -(float)box.yMin,
                                      .measured = true};
    return true;
}

/* Outlines are doubled as they are read, so that a point halfway between two is exact. */
static dip_point to_point(const FT_Vector *vector)
{
    return (dip_point){(double)vector->x / 2, -(double)vector->y / 2};
}

/* Each step ends by making room for the next, and returns nonzero if it cannot. */
typedef struct GlyphReader {
    dip_renderer *renderer;
    PathBuilder *builder;
    bool failed;
} GlyphReader;

static int end_step(GlyphReader *reader)
{
    reader->failed = !dip_builder_reserve(reader->renderer, reader->builder);
    return reader->failed;
}

static int move_to(const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_close(reader->builder);
    dip_builder_move(reader->builder, to_point(to));
    return end_step(reader);
}

static int line_to(const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_line(reader->builder, to_point(to));
    return end_step(reader);
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    GlyphReader *reader = user;
    dip_builder_conic(reader->builder, to_point(control), to_point(to), 1);
    return end_step(reader);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *user)
{
    GlyphReader *reader = user;
    dip_builder_cubic(reader->builder, to_point(first), to_point(second), to_point(to));
    return end_step(reader);
}

bool dip_face_trace(dip_renderer *renderer, const Face *face, uint32_t id, PathBuilder *builder)
{
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, .shift = 1};
    GlyphReader reader = {renderer, builder, false};
    FT_Error error = load(face, id);
    if (error == FT_Err_Out_Of_Memory && dip_cache_purge(renderer))
        error = load(face, id);
    if (ran_out(renderer, error) || end_step(&reader))
        return false;
    if (!error)
        FT_Outline_Decompose(&face->outlines->glyph->outline, &steps, &reader);
    if (!reader.failed)
        dip_builder_close(builder);
    return !reader.failed;
}
