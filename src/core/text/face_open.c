/* Opens and closes outline fonts, and keeps one copy of each file. */
#include "core/text/face_libraries.h"

#include "core/base/hash.h"

#include <freetype/tttables.h>
#include <string.h>

enum {
    UNPACKED_SIZE_AT = 16 /* In the header of a WOFF or a WOFF2 file. */
};

static bool refuse(Face *face, const char *name, const char *fault)
{
    if (!dip_face_ran_out(face))
        dip_fail(face->renderer, DIP_ERROR_FORMAT, "%.500s: %s", name, fault);
    return false;
}

static bool is_packed(const FaceSource *source)
{
    return source->size >= UNPACKED_SIZE_AT + 4 &&
           (memcmp(source->bytes, "wOFF", 4) == 0 || memcmp(source->bytes, "wOF2", 4) == 0);
}

static bool make_room(Face *face, size_t size)
{
    FontFile *file = face->file;
    file->bytes = dip_reallocate_or_purge(face->renderer, NULL, size);
    file->size = size;
    face->ran_out |= !file->bytes;
    return !dip_face_ran_out(face);
}

/* FreeType unpacks a WOFF as it opens it. HarfBuzz needs the result too, so the file becomes that.
 */
static bool unpack(Face *face, const FaceSource *source, int32_t index)
{
    const uint8_t *claimed = (const uint8_t *)source->bytes + UNPACKED_SIZE_AT;
    size_t size = (size_t)claimed[0] << 24 | (size_t)claimed[1] << 16 | (size_t)claimed[2] << 8;
    if (size > DIP_MAX_FONT_BYTES) {
        dip_fail(face->renderer, DIP_ERROR_LIMIT,
                 "%.500s: the font unpacks to over %zu bytes; the limit is %d", source->name, size,
                 DIP_MAX_FONT_BYTES);
        return false;
    }
    FT_Face packed = NULL;
    FT_ULong length = 0;
    FT_Error error =
        FT_New_Memory_Face(face->library, source->bytes, (FT_Long)source->size, index, &packed);
    error = error ? error : FT_Load_Sfnt_Table(packed, 0, 0, NULL, &length);
    bool has_room = error || make_room(face, length);
    if (!error && has_room)
        error = FT_Load_Sfnt_Table(packed, 0, 0, face->file->bytes, &length);
    FT_Done_Face(packed);
    if (error == FT_Err_Unimplemented_Feature)
        return refuse(face, source->name, "this FreeType was built unable to unpack such a WOFF");
    return has_room &&
           (!error || refuse(face, source->name,
                             index > 0 ? "the WOFF is corrupt, or has no font of that index"
                                       : "the WOFF is corrupt, or cut short"));
}

static FontFile *find_file(const Fonts *fonts, uint64_t hash)
{
    for (uint32_t slot = 0; slot < fonts->pool.generations.count; slot++) {
        const Face *face = ((const Font *)pool_at(&fonts->pool, slot))->face;
        if (face && face->file && face->file->hash == hash)
            return face->file;
    }
    return NULL;
}

static bool take_file(Face *face, FaceSource *source, int32_t index)
{
    uint64_t hash = hash_word(source->size, is_packed(source) ? (uint64_t)index : 0);
    hash = hash_bytes(hash, source->bytes, source->size);
    FontFile *shared = find_file(face->renderer->fonts, hash);
    face->file = shared ? shared : dip_allocate(face->renderer, 1, sizeof *face->file);
    if (!face->file)
        return false;
    face->file->users++;
    if (shared)
        return true;
    face->file->hash = hash;
    face->file->was_packed = is_packed(source);
    if (face->file->was_packed)
        return unpack(face, source, index);
    if (source->owned) {
        face->file->bytes = source->owned;
        face->file->size = source->size;
        source->owned = NULL;
    } else if (make_room(face, source->size)) {
        memcpy(face->file->bytes, source->bytes, source->size);
    }
    return face->file->bytes != NULL;
}

/* Returns what is wrong with a font that FreeType has opened, or NULL. */
static const char *find_fault(Font *font)
{
    FT_Face outlines = font->face->outlines;
    hb_face_t *tables = face_tables(font->face);
    if (!FT_IS_SFNT(outlines) || hb_face_get_glyph_count(tables) == 0)
        return "only TTF, OTF, TTC and WOFF files can be read; convert it to one";
    const char *fault = dip_face_open_colors(font);
    if (fault)
        return fault;
    if (FT_IS_SCALABLE(outlines) ? outlines->units_per_EM == 0 : !hb_ot_color_has_png(tables))
        return "the font has no outlines: it is corrupt, cut short, or made of plain bitmaps";
    if (outlines->num_glyphs == 0 || outlines->num_charmaps == 0)
        return "the font is corrupt: it maps no characters to glyphs";
    return NULL;
}

static bool open_tables(Font *font, const char *name, int32_t index)
{
    Face *face = font->face;
    const FontFile *file = face->file;
    index = face->index = file->was_packed ? 0 : index;
    hb_blob_t *blob = hb_blob_create((const char *)file->bytes, (unsigned)file->size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    unsigned count = hb_face_count(blob);
    hb_face_t *tables = hb_face_create(blob, (unsigned)index);
    face->shaper = hb_font_create(tables);
    face->buffer = hb_buffer_create();
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    if (count > 0 && (unsigned)index >= count) {
        dip_fail(face->renderer, DIP_ERROR_ARGUMENT,
                 "%.500s: index is %d, but the file holds %u font%s", name, index, count,
                 count == 1 ? "" : "s");
        return false;
    }
    const char *fault = count > 0 ? "the font is corrupt, or cut short"
                                  : "this is not a TTF, OTF, TTC or WOFF font, or a BMFont";
    if (!FT_New_Memory_Face(face->library, file->bytes, (FT_Long)file->size, index,
                            &face->outlines))
        fault = find_fault(font);
    return fault ? refuse(face, name, fault) : !dip_face_ran_out(face);
}

static FontMetrics read_metrics(const Face *face)
{
    FT_Face outlines = face->outlines;
    double em = hb_face_get_upem(face_tables(face));
    hb_font_extents_t extents = {.ascender = outlines->ascender, .descender = outlines->descender};
    if (!FT_IS_SCALABLE(outlines))
        hb_font_get_h_extents(face->shaper, &extents);
    double letters = extents.ascender - extents.descender;
    double line_height = max_real(outlines->height, letters);
    FontMetrics metrics =
        letters > 0
            ? dip_font_metrics(em, extents.ascender + (line_height - letters) / 2, line_height)
            : dip_font_metrics(em, 0.9 * em, 1.2 * em);
    if (outlines->underline_thickness > 0 && outlines->underline_position < 0) {
        metrics.rule_width = outlines->underline_thickness;
        metrics.underline = -outlines->underline_position;
    }
    hb_position_t strike = 0;
    if (hb_ot_metrics_get_position(face->shaper, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET, &strike) &&
        strike > 0)
        metrics.strike = metrics.rule_width / 2 - strike;
    return metrics;
}

static int32_t read_weight(const Face *face)
{
    const TT_OS2 *table = FT_Get_Sfnt_Table(face->outlines, FT_SFNT_OS2);
    if (table)
        return table->usWeightClass;
    return face->outlines->style_flags & FT_STYLE_FLAG_BOLD ? 700 : 400;
}

bool dip_face_open(dip_renderer *renderer, Font *font, FaceSource *source,
                   const dip_font_desc *desc)
{
    Face *face = font->face = dip_allocate(renderer, 1, sizeof *face);
    if (!face)
        return false;
    face->renderer = renderer;
    dip_face_start_library(face);
    if (dip_face_ran_out(face) || !take_file(face, source, desc->index) ||
        !open_tables(font, source->name, desc->index))
        return false;
    face->is_scalable = FT_IS_SCALABLE(face->outlines);
    face->own_weight = read_weight(face);
    font->metrics = read_metrics(face);
    return dip_face_choose_axes(face, source->name, desc);
}

void dip_face_close(const dip_renderer *renderer, Font *font)
{
    Face *face = font->face;
    for (const FontInstance *instance = font->instances; instance; instance = instance->next)
        hb_font_destroy(instance->shaper);
    hb_blob_destroy(face->color_table);
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    dip_face_drop_library(face);
    if (face->file && --face->file->users == 0) {
        dip_free(renderer, face->file->bytes);
        dip_free(renderer, face->file);
    }
    dip_builder_free(renderer, &face->path);
    dip_free(renderer, face);
}
