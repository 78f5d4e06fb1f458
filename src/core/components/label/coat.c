/* Walks the paragraphs, lines and clusters of one coat. */
#include "core/components/label/coat.h"

static dip_color own_color(const Coat *coat, dip_color color)
{
    color.a = (uint8_t)min_int((color.a * 255 + coat->full_alpha / 2) / coat->full_alpha, 255);
    return color;
}

static dip_color run_color(const Coat *coat, const TextRun *run)
{
    if (coat->kind == COAT_SILHOUETTE)
        return coat->color;
    return own_color(coat, run ? run->color : coat->layout->paint.color);
}

static const TextRun *cluster_run(const Coat *coat, const Cluster *cluster)
{
    return layout_run_at(coat->layout, coat->placed->start + cluster->start);
}

static void write_glyphs(Coat *coat, const Cluster *cluster, double baseline, dip_color color)
{
    const Paragraph *paragraph = coat->placed->paragraph;
    dip_point pen = point_add(coat->placed->origin, (dip_point){cluster->left, baseline});
    for (uint32_t i = cluster->first_glyph; i < cluster[1].first_glyph; i++) {
        const PlacedGlyph *glyph = &paragraph->glyphs[i];
        dip_coat_glyph(coat, &coat->item->instance->glyphs.items[glyph->index],
                       (dip_point){pen.x + glyph->offset.x, pen.y + glyph->offset.y}, color);
    }
}

/* Where the colour changes inside a ligature, its glyph is drawn once for each part, clipped. That
 * needs the text to be level. */
static void write_ligature(Coat *coat, const Cluster *cluster, double baseline)
{
    const Rect whole = coat->surface.clip;
    Rect rest = whole;
    Matrix matrix = coat->surface.matrix;
    dip_color color = run_color(coat, cluster_run(coat, cluster));
    for (const Cluster *part = cluster + 1;
         part->flags & CLUSTER_IS_IN_LIGATURE && matrix.xy == 0 && matrix.yx == 0; part++) {
        dip_color next = run_color(coat, cluster_run(coat, part));
        if (color_equal(next, color))
            continue;
        double x =
            coat->placed->origin.x + part->left + (part->level % 2 ? cluster_advance(part) : 0);
        int32_t edge =
            floor_int(clamp_real(coat->origin.x + matrix.xx * x + 0.5, rest.left, rest.right));
        bool goes_right = (part->level % 2 == 0) == (matrix.xx > 0);
        coat->surface.clip = rest;
        *(goes_right ? &coat->surface.clip.right : &coat->surface.clip.left) = edge;
        *(goes_right ? &rest.left : &rest.right) = edge;
        write_glyphs(coat, cluster, baseline, color);
        color = next;
    }
    coat->surface.clip = rest;
    write_glyphs(coat, cluster, baseline, color);
    coat->surface.clip = whole;
}

static void write_clusters(void *context, size_t first, size_t end, Overlap overlap)
{
    (void)overlap;
    Coat *coat = context;
    const PlacedParagraph *placed = coat->placed;
    const Paragraph *paragraph = placed->paragraph;
    const Line *line = dip_line_of(paragraph, (uint32_t)first);
    coat->context->writer->renderer->visits.primitives += end - first;
    for (size_t i = first; i < end; i++) {
        const Cluster *cluster = &paragraph->clusters[i];
        line += i == line->end;
        if (placed->first_order + cluster->order >= coat->layout->revealed)
            return;
        const Item *item = &paragraph->items[cluster->item];
        if (!coat->item || item->instance != coat->item->instance || item->size != coat->item->size)
            dip_coat_take_font(coat, item->instance, item->size);
        coat->item = item;
        const TextRun *run = cluster_run(coat, cluster);
        if (!item->instance)
            dip_coat_image(coat, run,
                           box_translate(image_box(item, cluster, line->baseline), placed->origin.x,
                                         placed->origin.y),
                           run_color(coat, run));
        else if (cluster[1].flags & CLUSTER_IS_IN_LIGATURE && coat->layout->run_count > 0)
            write_ligature(coat, cluster, line->baseline);
        else if (!(cluster->flags & CLUSTER_IS_HIDDEN))
            write_glyphs(coat, cluster, line->baseline, run_color(coat, run));
    }
}

/* A run, as far as it lies on one line. */
typedef struct Decoration {
    Coat *coat;
    const Line *line;
    const TextRun *run;
} Decoration;

/* A rule stays within its line. `height` is in the font's units. */
static void write_rule(const Decoration *decoration, Box span, double height)
{
    Coat *coat = decoration->coat;
    const FontMetrics *metrics = &decoration->run->font->metrics;
    double scale = decoration->run->size * coat->layout->block.shrinkage / metrics->em;
    double width = min_real(metrics->rule_width * scale, span.bottom - span.top);
    double middle = coat->placed->origin.y + decoration->line->baseline + height * scale;
    span.top = clamp_real(middle - width / 2, span.top, span.bottom - width);
    span.bottom = span.top + width;
    dip_coat_box(coat, box_grow(span, coat->spread), run_color(coat, decoration->run));
}

/* Negative letter spacing can put a span outside its line, whose box is all that is damaged. */
static void write_span(void *context, double left, double right)
{
    const Decoration *decoration = context;
    Coat *coat = decoration->coat;
    const TextRun *run = decoration->run;
    Box line = line_box(decoration->line);
    Box span = box_translate((Box){clamp_real(left, line.left, line.right), line.top,
                                   clamp_real(right, line.left, line.right), line.bottom},
                             coat->placed->origin.x, coat->placed->origin.y);
    if (coat->kind == COAT_HIGHLIGHTS) {
        dip_coat_box(coat, span, own_color(coat, run->highlight));
        return;
    }
    if (run->underline)
        write_rule(decoration, span, run->font->metrics.underline);
    if (run->strike)
        write_rule(decoration, span, run->font->metrics.strike);
}

static void decorate_line(Coat *coat, const Line *line)
{
    const TextLayout *layout = coat->layout;
    const PlacedParagraph *placed = coat->placed;
    const Paragraph *paragraph = placed->paragraph;
    uint32_t end = line->ink_end;
    while (end > line->first &&
           placed->first_order + paragraph->clusters[end - 1].order >= layout->revealed)
        end--;
    const TextRun *runs = layout_runs(layout);
    size_t start = placed->start + paragraph->clusters[line->first].start;
    for (size_t i = dip_run_after(runs, layout->run_count, start);
         i < layout->run_count && runs[i].start < placed->start + paragraph->clusters[end].start;
         i++) {
        const TextRun *run = &runs[i];
        if (coat->kind == COAT_HIGHLIGHTS ? run->highlight.a == 0 : !run->underline && !run->strike)
            continue;
        uint32_t first = run->start > start
                             ? dip_cluster_from(paragraph, run->start - placed->start)
                             : line->first;
        uint32_t last = dip_cluster_from(paragraph, run->end - placed->start);
        dip_visit_spans(paragraph, first, last < end ? last : end, write_span,
                        &(Decoration){coat, line, run});
    }
}

typedef struct CoatWalk {
    Coat *coat;
    Cull cull;
} CoatWalk;

static void write_paragraphs(void *context, size_t first, size_t end, Overlap overlap)
{
    (void)overlap;
    const CoatWalk *walk = context;
    Coat *coat = walk->coat;
    for (size_t i = first; i < end; i++) {
        coat->placed = &layout_block(coat->layout).paragraphs[i];
        const Paragraph *paragraph = coat->placed->paragraph;
        dip_point origin = coat->placed->origin;
        Cull cull = walk->cull;
        cull.position = point_add(cull.position, matrix_apply(cull.matrix, origin));
        cull.bounds = box_translate(cull.bounds, -origin.x, -origin.y);
        if (coat->kind != COAT_HIGHLIGHTS)
            dip_box_tree_query(paragraph->tree, paragraph->cluster_count, &cull, write_clusters,
                               coat);
        if (!coat->layout->is_decorated)
            continue;
        dip_coat_take_font(coat, NULL, 0);
        coat->item = NULL;
        for (uint32_t j = 0; j < paragraph->line_count; j++) {
            if (cull_touches(&cull, line_box(&paragraph->lines[j])))
                decorate_line(coat, &paragraph->lines[j]);
        }
    }
}

void dip_coat_write(Coat coat)
{
    SurfaceTransform surface = coat.surface;
    Box reach = matrix_apply_box(surface.matrix, box_grow((Box){0}, coat.spread));
    CoatWalk walk = {&coat, dip_cull_start(coat.context->writer, surface.matrix,
                                           point_add(surface.position, coat.shift),
                                           box_grow(reach, GLYPH_MARGIN), surface.clip)};
    if (coat.layout->block.count == 1)
        write_paragraphs(&walk, 0, 1, OVERLAP_PART);
    else
        dip_box_tree_query(layout_tree(coat.layout), coat.layout->block.count, &walk.cull,
                           write_paragraphs, &walk);
}
