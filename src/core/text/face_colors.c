/* Colour glyphs: the bitmaps of CBDT and sbix tables, and the layers of COLR. */
#include "core/text/face_libraries.h"

enum {
    LEAST_INDEX_BYTES = 56 /* The header of a CBLC table, and the record of one size. */
};

static hb_blob_t *find_table(const Face *face, const char *tag)
{
    return hb_face_reference_table(face_tables(face), hb_tag_from_string(tag, -1));
}

static bool has_table(const Face *face, const char *tag)
{
    hb_blob_t *table = find_table(face, tag);
    bool is_there = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return is_there;
}

/* HarfBuzz takes a font to have bitmaps even if it lacks the index that finds them. */
static bool lacks_bitmap_index(const Face *face)
{
    hb_blob_t *table = find_table(face, "CBLC");
    unsigned length = 0;
    const char *bytes = hb_blob_get_data(table, &length);
    bool is_sound = length > LEAST_INDEX_BYTES && bytes[0] == 0 && (bytes[1] == 2 || bytes[1] == 3);
    hb_blob_destroy(table);
    return !is_sound && has_table(face, "CBDT");
}

const char *dip_face_open_colors(Font *font)
{
    Face *face = font->face;
    hb_face_t *tables = face_tables(face);
    face->color_table = find_table(face, "COLR");
    bool has_layers = hb_blob_get_length(face->color_table) > 0;
    bool has_bitmaps =
        has_table(face, "CBDT") || has_table(face, "CBLC") || has_table(face, "sbix");
    font->has_color = has_bitmaps || has_layers || has_table(face, "SVG ");
    if (has_bitmaps && (!hb_ot_color_has_png(tables) || lacks_bitmap_index(face)))
        return "the font's colour bitmaps, in its CBLC, CBDT or sbix table, are corrupt";
    if (has_layers && !hb_ot_color_has_palettes(tables))
        return "the font's palette, its CPAL table, is corrupt or missing";
    if (has_layers && !hb_ot_color_has_layers(tables) && !dip_face_has_paints(face))
        return "the font's colour layers, in its COLR table, are corrupt";
    return NULL;
}

const void *dip_face_png(const FontInstance *instance, uint32_t id, size_t *size)
{
    hb_blob_t *blob = hb_ot_color_glyph_reference_png(instance->shaper, id);
    unsigned length = 0;
    const char *bytes = hb_blob_get_data(blob, &length);
    hb_blob_destroy(blob);
    *size = length;
    return length > 0 ? bytes : NULL;
}

dip_color dip_palette_color(Flattening *flattening, uint32_t index)
{
    hb_color_t color = HB_COLOR(0, 0, 0, 255);
    unsigned count = 1;
    if (index != TEXT_COLOR_INDEX)
        hb_ot_color_palette_get_colors(face_tables(flattening->face), 0, index, &count, &color);
    flattening->is_corrupt |= count == 0;
    return (dip_color){(uint8_t)hb_color_get_red(color), (uint8_t)hb_color_get_green(color),
                       (uint8_t)hb_color_get_blue(color), (uint8_t)hb_color_get_alpha(color)};
}

void dip_add_layer(Flattening *flattening, uint32_t id, ColorLayer layer)
{
    dip_renderer *renderer = flattening->face->renderer;
    FontInstance *instance = flattening->instance;
    flattening->failed = flattening->failed ||
                         !dip_instance_glyph(renderer, instance, id | PLAIN_GLYPH, &layer.glyph) ||
                         !ARRAY_RESERVE(renderer, instance->layers, instance->layers.count + 1);
    if (flattening->failed)
        return;
    const Glyph *glyph = &instance->glyphs.items[layer.glyph];
    flattening->is_corrupt |= layer.glyph == MISSING_GLYPH;
    if (!glyph_has_ink(glyph))
        return;
    Box box = matrix_apply_box(transform_matrix(layer.transform), glyph_box(glyph));
    flattening->box =
        box_union(flattening->box, box_translate(box, layer.transform.dx, layer.transform.dy));
    instance->layers.items[instance->layers.count++] = layer;
}

static void add_plain_layers(Flattening *flattening, uint32_t id)
{
    hb_face_t *tables = face_tables(flattening->face);
    unsigned count = hb_ot_color_glyph_get_layers(tables, id, 0, NULL, NULL);
    for (unsigned i = 0; i < count && !flattening->is_corrupt; i++) {
        hb_ot_color_layer_t layer = {0};
        unsigned given = 1;
        hb_ot_color_glyph_get_layers(tables, id, i, &given, &layer);
        flattening->is_corrupt |= given == 0;
        dip_add_layer(flattening, layer.glyph,
                      (ColorLayer){.transform = IDENTITY,
                                   .color = dip_palette_color(flattening, layer.color_index),
                                   .has_text_color = layer.color_index == TEXT_COLOR_INDEX});
    }
}

bool dip_face_measure_colors(dip_renderer *renderer, FontInstance *instance, Glyph *glyph)
{
    hb_glyph_extents_t extents;
    if (dip_face_png(instance, glyph->id, &(size_t){0}) &&
        hb_font_get_glyph_extents(instance->shaper, glyph->id, &extents)) {
        glyph->form = GLYPH_IMAGE;
        glyph_set_box(glyph, (Box){extents.x_bearing, -(double)extents.y_bearing,
                                   (double)extents.x_bearing + extents.width,
                                   -(double)extents.y_bearing - extents.height});
        return true;
    }
    Flattening flattening = {.instance = instance, .face = instance->font->face, .box = NO_BOX};
    size_t first_layer = instance->layers.count;
    size_t first_stop = instance->stops.count;
    if (!dip_flatten_paints(&flattening, glyph->id))
        add_plain_layers(&flattening, glyph->id);
    if (flattening.is_corrupt && !flattening.failed)
        dip_fail(renderer, DIP_ERROR_FORMAT,
                 "the colour layers of a font's glyph %u, in its COLR table, are corrupt",
                 glyph->id);
    if (flattening.is_corrupt || flattening.failed) {
        instance->layers.count = first_layer;
        instance->stops.count = first_stop;
    } else if (instance->layers.count > first_layer) {
        glyph->form = GLYPH_LAYERS;
        glyph->first_layer = (uint32_t)first_layer;
        glyph->layer_count = (uint32_t)(instance->layers.count - first_layer);
        glyph_set_box(glyph, flattening.box);
    }
    return !flattening.failed;
}
