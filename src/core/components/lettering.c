/* Makes a lettering of the typesetter's lines: orders them, aligns them and measures the whole. */
#include "core/components/lettering.h"

#include "core/base/hash.h"

static void reverse(size_t *items, size_t first, size_t end)
{
    for (; first + 1 < end; first++, end--) {
        size_t kept = items[first];
        items[first] = items[end - 1];
        items[end - 1] = kept;
    }
}

/* Unicode's rule L2: from the deepest level up, each run at least that deep is turned round. */
static void order_line(Typesetter *typesetter, const Line *line)
{
    const Cluster *clusters = typesetter->clusters.items;
    size_t *order = typesetter->order.items;
    size_t count = line->end - line->first;
    int32_t deepest = 0;
    for (size_t i = 0; i < count; i++) {
        order[i] = line->first + i;
        deepest = max_int(deepest, clusters[order[i]].level);
    }
    for (int32_t level = deepest; level > 0; level--) {
        for (size_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && clusters[order[end]].level >= level)
                end++;
            reverse(order, first, end);
        }
    }
}

static void place_cluster(const Typesetter *typesetter, Lettering *lettering, size_t index,
                          dip_point pen)
{
    const Cluster *cluster = &typesetter->clusters.items[index];
    double scale = typesetter->setting.size / cluster->font->metrics.em;
    for (uint32_t i = 0; i < cluster->glyph_count; i++) {
        const ShapedGlyph *shaped = &typesetter->glyphs.items[cluster->first_glyph + i];
        Box box = glyph_box(&cluster->font->glyphs.items[shaped->id]);
        dip_point at = {pen.x + shaped->offset.x * scale, pen.y + shaped->offset.y * scale};
        pen.x += shaped->advance * scale;
        if (!(box.left < box.right && box.top < box.bottom))
            continue;
        lettering->glyphs[lettering->glyph_count++] =
            (PlacedGlyph){at, cluster->font, shaped->id, (int32_t)index};
        box = matrix_apply_box((Matrix){scale, 0, 0, scale}, box);
        lettering->ink = box_union(lettering->ink, box_translate(box, at.x, at.y));
    }
}

/* How much of the room that a line leaves goes on its left. */
static double share_on_left(dip_align align, const Line *line)
{
    if (align == DIP_ALIGN_CENTER)
        return 0.5;
    return align == DIP_ALIGN_RIGHT || (align == DIP_ALIGN_START && line->right_to_left);
}

/* `pen` is at the left of the box, on the line's baseline. */
static void place_line(Typesetter *typesetter, Lettering *lettering, const Line *line,
                       dip_point pen)
{
    pen.x += (lettering->metrics.box.width - line->width) *
             share_on_left(typesetter->setting.align, line);
    order_line(typesetter, line);
    for (size_t i = 0; i < line->end - line->first; i++) {
        size_t index = typesetter->order.items[i];
        place_cluster(typesetter, lettering, index, pen);
        pen.x += typesetter->clusters.items[index].advance;
    }
}

static void place_lines(Typesetter *typesetter, Lettering *lettering)
{
    const Setting *setting = &typesetter->setting;
    FontMetrics font = typesetter->font->metrics;
    double scale = setting->size / font.em;
    double step = font.line_height * scale * setting->line_spacing;
    double widest = 0;
    for (size_t i = 0; i < typesetter->lines.count; i++)
        widest = max_real(widest, typesetter->lines.items[i].width);
    double width = setting->width > 0 ? setting->width : widest;
    double height = font.line_height * scale + step * (double)(typesetter->lines.count - 1);
    dip_box box = {0 - width * setting->pivot.x, 0 - height * setting->pivot.y, width, height};
    lettering->metrics = (dip_text_metrics){.box = box,
                                            .widest = (float)widest,
                                            .baseline = (float)(font.ascent * scale),
                                            .line_height = (float)step,
                                            .line_count = (int32_t)typesetter->lines.count,
                                            .glyph_count = (int32_t)typesetter->clusters.count,
                                            .truncated = typesetter->truncated};
    lettering->ink = NO_BOX;
    for (size_t i = 0; i < typesetter->lines.count; i++)
        place_line(typesetter, lettering, &typesetter->lines.items[i],
                   (dip_point){box.x, box.y + font.ascent * scale + step * (double)i});
}

uint64_t dip_layout_hash(const char *text, size_t length, const Setting *setting)
{
    return hash_bytes(hash_bytes(length, setting, sizeof *setting), text, length);
}

Lettering *dip_lettering_lay_out(dip_renderer *renderer, const char *text, const TextStyle *style)
{
    Typesetter *typesetter = &renderer->fonts->typesetter;
    typesetter->renderer = renderer;
    typesetter->font = style->font;
    typesetter->setting = style->setting;
    if (!dip_typeset_lines(typesetter, text) ||
        !ARRAY_RESERVE(renderer, typesetter->order, typesetter->clusters.count))
        return NULL;
    Lettering *lettering =
        dip_artwork_draft(renderer, dip_lettering_kind(),
                          sizeof *lettering + typesetter->glyphs.count * sizeof *lettering->glyphs);
    if (!lettering)
        return NULL;
    place_lines(typesetter, lettering);
    lettering->artwork.word_count -= (typesetter->glyphs.count - lettering->glyph_count) *
                                     sizeof(PlacedGlyph) / sizeof(uint64_t);
    lettering->style = *style;
    lettering->layout_hash = dip_layout_hash(text, strlen(text), &style->setting);
    return lettering;
}

Lettering *dip_lettering_copy(dip_renderer *renderer, const Lettering *lettering)
{
    size_t size = lettering->artwork.word_count * sizeof(uint64_t);
    void *copy = dip_artwork_draft(renderer, lettering->artwork.kind, size);
    return copy ? memcpy(copy, lettering, size) : NULL;
}

const Artwork *dip_lettering_finish(Lettering *lettering, Finish finish)
{
    if (!lettering)
        return NULL;
    dip_text_metrics *metrics = &lettering->metrics;
    Box drawn = box_grow(lettering->ink, finish.outline_width);
    drawn = box_union(drawn, box_translate(drawn, finish.shadow_offset.x, finish.shadow_offset.y));
    metrics->bounds = lettering->glyph_count > 0 ? box_to_public(drawn)
                                                 : (dip_box){metrics->box.x, metrics->box.y, 0, 0};
    lettering->artwork.box = box_union(drawn, box_from_public(metrics->box));
    lettering->style.finish = finish;
    finish.revealed = min_int(finish.revealed, metrics->glyph_count);
    lettering->artwork.hash = hash_bytes(lettering->layout_hash, &finish, sizeof finish);
    return &lettering->artwork;
}
