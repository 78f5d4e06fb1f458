/* Opens outline fonts in a browser, and reads their glyphs with stb_truetype. */
#include "core/text/face_web.h"

#include <string.h>

static void *allocate(size_t size, Face *face);
static void release(void *memory, const Face *face);

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_malloc allocate
#define STBTT_free release
#define STBTT_assert(holds) ((void)0) /* stb asserts on a font's contents. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_truetype.h>

/* From the OpenType specification. */
enum {
    FILE_HEADER_BYTES = 12,
    FONT_OFFSET_BYTES = 4,
    TABLE_COUNT_AT = 4,
    TABLE_RECORD_BYTES = 16,
    TABLE_CHECKSUM_AT = 4,
    TABLE_START_AT = 8,
    TABLE_LENGTH_AT = 12,
    UNITS_PER_EM_AT = 18
};

struct Face {
    dip_renderer *renderer;
    stbtt_fontinfo outlines;
    bool ran_out; /* stb gives an empty glyph when it gets no memory. */
    uint32_t warned;
    stbtt_uint8 bytes[];
};

static void *allocate(size_t size, Face *face)
{
    void *memory = dip_reallocate_or_purge(face->renderer, NULL, size > 0 ? size : 1);
    face->ran_out |= !memory;
    return memory;
}

static void release(void *memory, const Face *face)
{
    dip_free(face->renderer, memory);
}

/* stb follows the offsets in these tables without a check. */
static bool must_be_intact(const stbtt_uint8 *tag)
{
    static const char *const tags[] = {"CFF ", "GPOS", "cmap", "glyf", "kern", "loca"};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (stbtt_tag(tag, tags[i]))
            return true;
    }
    return false;
}

static uint32_t checksum(const stbtt_uint8 *table, uint32_t length)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < length; i++)
        sum += (uint32_t)table[i] << (24 - 8 * (i % 4));
    return sum;
}

/* stb is never told the file's size, so a file that is damaged or cut short is caught here. */
static bool tables_are_sound(Face *face, size_t size, int32_t index)
{
    if (FILE_HEADER_BYTES + FONT_OFFSET_BYTES * ((size_t)index + 1) > size)
        return false;
    int start = stbtt_GetFontOffsetForIndex(face->bytes, index);
    if (start < 0 || (size_t)start + FILE_HEADER_BYTES > size)
        return false;
    size_t record = (size_t)start + FILE_HEADER_BYTES;
    for (int left = ttUSHORT(face->bytes + start + TABLE_COUNT_AT); left > 0; left--) {
        if (record + TABLE_RECORD_BYTES > size)
            return false;
        stbtt_uint8 *fields = face->bytes + record;
        uint32_t table = ttULONG(fields + TABLE_START_AT);
        uint32_t length = ttULONG(fields + TABLE_LENGTH_AT);
        if ((uint64_t)table + length > size ||
            (must_be_intact(fields) &&
             checksum(face->bytes + table, length) != ttULONG(fields + TABLE_CHECKSUM_AT)))
            return false;
        record += TABLE_RECORD_BYTES;
    }
    return true;
}

static double units_per_em(Face *face)
{
    return ttUSHORT(face->bytes + face->outlines.head + UNITS_PER_EM_AT);
}

static bool open_outlines(Face *face, const char *name, size_t size, int32_t index)
{
    int count = size >= FILE_HEADER_BYTES ? stbtt_GetNumberOfFonts(face->bytes) : 0;
    if (count <= 0)
        dip_fail(face->renderer, DIP_ERROR_FORMAT,
                 "%.500s: this is not a TTF, OTF or TTC font, or a BMFont", name);
    else if (index >= count)
        dip_fail(face->renderer, DIP_ERROR_ARGUMENT,
                 "%.500s: index is %d, but the file holds %d font%s", name, index, count,
                 count == 1 ? "" : "s");
    else if (!tables_are_sound(face, size, index) ||
             !stbtt_InitFont(&face->outlines, face->bytes,
                             stbtt_GetFontOffsetForIndex(face->bytes, index)) ||
             units_per_em(face) == 0 || face->outlines.numGlyphs == 0)
        dip_fail(face->renderer, DIP_ERROR_FORMAT,
                 "%.500s: the font is corrupt, cut short, or has no outlines", name);
    else
        return true;
    return false;
}

bool dip_face_open(dip_renderer *renderer, Font *font, const char *name, const void *bytes,
                   size_t size, int32_t index)
{
    Face *face = dip_allocate(renderer, 1, sizeof *face + size);
    if (!face)
        return false;
    font->face = face;
    face->renderer = renderer;
    face->outlines.userdata = face;
    memcpy(face->bytes, bytes, size);
    if (!open_outlines(face, name, size, index))
        return false;

    int ascent = 0;
    int descent = 0;
    int gap = 0;
    stbtt_GetFontVMetrics(&face->outlines, &ascent, &descent, &gap);
    double em = units_per_em(face);
    double leading = max_int(gap, 0);
    font->metrics = ascent > descent
                        ? (FontMetrics){em, ascent + leading / 2, ascent - descent + leading}
                        : (FontMetrics){em, 0.9 * em, 1.2 * em};
    return ARRAY_EXTEND(renderer, font->glyphs, (size_t)face->outlines.numGlyphs);
}

void dip_face_close(const dip_renderer *renderer, Face *face)
{
    dip_free(renderer, face);
}

uint32_t dip_face_glyph(const Face *face, uint32_t code)
{
    int id = stbtt_FindGlyphIndex(&face->outlines, (int)code);
    return id > 0 && id < face->outlines.numGlyphs ? (uint32_t)id : MISSING_GLYPH;
}

float dip_face_kerning(const Face *face, uint32_t first_id, uint32_t second_id)
{
    return (float)stbtt_GetGlyphKernAdvance(&face->outlines, (int)first_id, (int)second_id);
}

bool dip_face_owes_warning(Face *face, size_t topic)
{
    bool owes = !(face->warned >> topic & 1);
    face->warned |= 1U << topic;
    return owes;
}

/* Returns how many steps the outline has, or -1 for lack of memory. The caller frees them. */
static int read_steps(const Face *face, uint32_t id, stbtt_vertex **steps)
{
    Face *owner = face->outlines.userdata;
    owner->ran_out = false;
    *steps = NULL;
    int count = stbtt_GetGlyphShape(&face->outlines, (int)id, steps);
    if (!owner->ran_out)
        return count;
    dip_fail(face->renderer, DIP_ERROR_MEMORY, "out of memory while reading a font");
    return -1;
}

static void take_in(Glyph *glyph, float x, float y)
{
    glyph->left = fminf(glyph->left, x);
    glyph->right = fmaxf(glyph->right, x);
    glyph->top = fminf(glyph->top, -y);
    glyph->bottom = fmaxf(glyph->bottom, -y);
}

/* The box comes from the points, since the one that the file states need not hold them. */
bool dip_face_measure(dip_renderer *renderer, const Font *font, uint32_t id)
{
    if (font->glyphs.items[id].measured)
        return true;
    stbtt_vertex *steps = NULL;
    int count = read_steps(font->face, id, &steps);
    Glyph glyph = {0};
    if (count > 0)
        glyph = (Glyph){.left = INFINITY, .top = INFINITY, .right = -INFINITY, .bottom = -INFINITY};
    for (int i = 0; i < count; i++) {
        take_in(&glyph, steps[i].x, steps[i].y);
        if (steps[i].type == STBTT_vcurve || steps[i].type == STBTT_vcubic)
            take_in(&glyph, steps[i].cx, steps[i].cy);
        if (steps[i].type == STBTT_vcubic)
            take_in(&glyph, steps[i].cx1, steps[i].cy1);
    }
    dip_free(renderer, steps);

    int advance = 0;
    stbtt_GetGlyphHMetrics(&font->face->outlines, (int)id, &advance, NULL);
    glyph.advance = (float)advance;
    glyph.measured = count >= 0;
    font->glyphs.items[id] = glyph;
    return glyph.measured;
}

static void trace_step(PathBuilder *builder, const stbtt_vertex *step)
{
    dip_point end = {step->x, -step->y};
    dip_point via = {step->cx, -step->cy};
    if (step->type == STBTT_vmove) {
        dip_builder_close(builder);
        dip_builder_move(builder, end);
    } else if (step->type == STBTT_vcurve) {
        dip_builder_conic(builder, via, end, 1);
    } else if (step->type == STBTT_vcubic) {
        dip_builder_cubic(builder, via, (dip_point){step->cx1, -step->cy1}, end);
    } else {
        dip_builder_line(builder, end);
    }
}

bool dip_face_trace(dip_renderer *renderer, const Face *face, uint32_t id, PathBuilder *builder)
{
    stbtt_vertex *steps = NULL;
    int count = read_steps(face, id, &steps);
    bool has_room = count >= 0 && dip_builder_reserve(renderer, builder);
    for (int i = 0; i < count && steps[0].type == STBTT_vmove && has_room; i++) {
        trace_step(builder, &steps[i]);
        has_room = dip_builder_reserve(renderer, builder);
    }
    if (has_room)
        dip_builder_close(builder);
    dip_free(renderer, steps);
    return has_room;
}
