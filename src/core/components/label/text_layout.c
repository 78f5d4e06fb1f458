/* Makes a glyph run of the typesetter's lines: orders them, aligns them and measures the whole. */
#include "core/components/label/text_layout.h"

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

static void place_cluster(const Typesetter *typesetter, GlyphRun *run, size_t index, dip_point pen)
{
    const Cluster *cluster = &typesetter->clusters.items[index];
    double scale = typesetter->params.size / cluster->font->metrics.em;
    for (uint32_t i = 0; i < cluster->glyph_count; i++) {
        const ShapedGlyph *shaped = &typesetter->glyphs.items[cluster->first_glyph + i];
        Box box = glyph_box(&cluster->font->glyphs.items[shaped->id]);
        dip_point at = {pen.x + shaped->offset.x * scale, pen.y + shaped->offset.y * scale};
        pen.x += shaped->advance * scale;
        if (!(box.left < box.right && box.top < box.bottom))
            continue;
        run->glyphs[run->glyph_count++] =
            (PlacedGlyph){at, cluster->font, shaped->id, (int32_t)index};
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
static void place_line(Typesetter *typesetter, GlyphRun *run, const Line *line, dip_point pen)
{
    pen.x += (run->metrics.box.width - line->width) * share_on_left(typesetter->params.align, line);
    order_line(typesetter, line);
    for (size_t i = 0; i < line->end - line->first; i++) {
        size_t index = typesetter->order.items[i];
        place_cluster(typesetter, run, index, pen);
        pen.x += typesetter->clusters.items[index].advance;
    }
}

static void place_lines(Typesetter *typesetter, GlyphRun *run)
{
    const LayoutParams *params = &typesetter->params;
    FontMetrics font = typesetter->font->metrics;
    double scale = params->size / font.em;
    double step = font.line_height * scale * params->line_spacing;
    double widest = 0;
    for (size_t i = 0; i < typesetter->lines.count; i++)
        widest = max_real(widest, typesetter->lines.items[i].width);
    double width = params->width > 0 ? params->width : widest;
    double height = font.line_height * scale + step * (double)(typesetter->lines.count - 1);
    dip_box box = {0 - width * params->pivot.x, 0 - height * params->pivot.y, width, height};
    run->metrics = (dip_text_metrics){.box = box,
                                      .widest = (float)widest,
                                      .baseline = (float)(font.ascent * scale),
                                      .line_height = (float)step,
                                      .line_count = (int32_t)typesetter->lines.count,
                                      .glyph_count = (int32_t)typesetter->clusters.count,
                                      .truncated = typesetter->truncated};
    for (size_t i = 0; i < typesetter->lines.count; i++)
        place_line(typesetter, run, &typesetter->lines.items[i],
                   (dip_point){box.x, box.y + font.ascent * scale + step * (double)i});
}

static void bound_glyphs(GlyphRun *run, double size)
{
    Box *tree = (Box *)(void *)&run->glyphs[run->glyph_count];
    run->is_in_reading_order = true;
    for (size_t i = 0; i < run->glyph_count; i++) {
        box_tree_add(tree, i, placed_glyph_box(&run->glyphs[i], size));
        run->is_in_reading_order &= i == 0 || run->glyphs[i - 1].order <= run->glyphs[i].order;
    }
    dip_box_tree_build(tree, run->glyph_count);
    run->ink = run->glyph_count > 0 ? tree[dip_box_tree_size(run->glyph_count) - 1] : NO_BOX;
}

uint64_t dip_layout_hash(const char *text, size_t length, const LayoutParams *params)
{
    return hash_bytes(hash_bytes(length, params, sizeof *params), text, length);
}

GlyphRun *dip_text_lay_out(dip_renderer *renderer, const char *text, const TextStyle *style,
                           uint64_t key, bool is_cached)
{
    Fonts *fonts = renderer->fonts;
    Typesetter *typesetter = &fonts->typesetter;
    fonts->typeset_frame = renderer->cache.frame;
    typesetter->renderer = renderer;
    typesetter->font = style->font;
    typesetter->params = style->params;
    if (!dip_typeset_lines(typesetter, text) ||
        !ARRAY_RESERVE(renderer, typesetter->order, typesetter->clusters.count))
        return NULL;
    size_t most = typesetter->glyphs.count;
    renderer->visits.primitives += most;
    size_t size =
        sizeof(GlyphRun) + most * sizeof(PlacedGlyph) + dip_box_tree_size(most) * sizeof(Box);
    if (is_cached)
        dip_cache_make_room(renderer, size, renderer->cache.budget, true);
    GlyphRun *run =
        dip_cache_add(renderer, (CacheEntry){.key = key, .is_findable = is_cached}, size);
    if (!run)
        return NULL;
    *run = (GlyphRun){.entry = run->entry};
    place_lines(typesetter, run);
    bound_glyphs(run, style->params.size);
    return run;
}

const Drawable *dip_text_layout_draft(dip_renderer *renderer, GlyphRun *run, const TextStyle *style)
{
    TextLayout *layout = dip_drawable_draft(renderer, dip_text_layout_kind(), sizeof *layout);
    if (!layout)
        return NULL;
    layout->style = *style;
    layout->run = run;
    layout->glyph_count = run->glyph_count;
    layout->glyphs = run->glyphs;
    layout->metrics = run->metrics;

    TextPaint paint = style->paint;
    dip_text_metrics *metrics = &layout->metrics;
    Box drawn = painted_box(run->ink, &paint);
    metrics->bounds = run->glyph_count > 0 ? box_to_public(drawn)
                                           : (dip_box){metrics->box.x, metrics->box.y, 0, 0};
    layout->drawable.box = box_union(drawn, box_from_public(metrics->box));
    paint.revealed = min_int(paint.revealed, metrics->glyph_count);
    layout->drawable.hash = hash_bytes(run->entry.key, &paint, sizeof paint);
    return &layout->drawable;
}
