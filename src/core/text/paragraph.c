/* Answers where a paragraph's clusters and carets are. */
#include "core/text/paragraph.h"

/* Stretches of a line that are closer than this touch. */
#define TOUCHING 1e-3

uint32_t dip_cluster_from(const Paragraph *paragraph, size_t offset)
{
    uint32_t first = 0;
    for (uint32_t end = paragraph->cluster_count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (paragraph->clusters[middle].start < offset)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const Line *dip_line_of(const Paragraph *paragraph, uint32_t cluster)
{
    uint32_t first = 0;
    for (uint32_t end = paragraph->line_count; end - first > 1;) {
        uint32_t middle = first + (end - first) / 2;
        if (paragraph->lines[middle].first <= cluster)
            first = middle;
        else
            end = middle;
    }
    return &paragraph->lines[first];
}

Box dip_cluster_ink(const Paragraph *paragraph, const Cluster *cluster, double baseline)
{
    const Item *item = &paragraph->items[cluster->item];
    if (!item->instance)
        return image_box(item, cluster, baseline);
    Box ink = NO_BOX;
    double scale = item_scale(item);
    for (uint32_t i = cluster->first_glyph;
         i < cluster[1].first_glyph && !(cluster->flags & CLUSTER_IS_HIDDEN); i++) {
        const PlacedGlyph *placed = &paragraph->glyphs[i];
        const Glyph *glyph = &item->instance->glyphs.items[placed->index];
        Box box = {glyph->left * scale, glyph->top * scale, glyph->right * scale,
                   glyph->bottom * scale};
        ink = box_union(
            ink, box_translate(box, cluster->left + placed->offset.x, baseline + placed->offset.y));
    }
    return ink;
}

/* Returns the edge at which a cluster starts, or ends. */
static double cluster_edge(const Cluster *cluster, bool is_end)
{
    return cluster->left + (cluster->level % 2 != is_end ? cluster_advance(cluster) : 0);
}

/* The gap between two clusters that take room is reordered as if it were a character of the lowest
 * level among them and any between that take none. Each place on a line then belongs to one gap. */
double dip_caret_x(const Paragraph *paragraph, const Line *line, uint32_t cluster)
{
    const Cluster *clusters = paragraph->clusters;
    uint32_t first = cluster;
    uint32_t end = cluster;
    while (first > line->first && cluster_advance(&clusters[first - 1]) == 0)
        first--;
    while (end < line->end && cluster_advance(&clusters[end]) == 0)
        end++;
    if (first == line->first && end < line->end && clusters[end].level == paragraph->base_level)
        return cluster_edge(&clusters[end], false);
    if (end == line->end && first > line->first &&
        clusters[first - 1].level == paragraph->base_level)
        return cluster_edge(&clusters[first - 1], true);
    if (first == line->first || end == line->end)
        return (first == line->first) == (paragraph->base_level % 2 == 0) ? line->left
                                                                          : line->right;
    uint32_t lowest = end;
    for (uint32_t i = first - 1; i < end; i++)
        lowest = clusters[i].level < clusters[lowest].level ? i : lowest;
    return cluster_edge(&clusters[lowest], lowest < end);
}

void dip_visit_spans(const Paragraph *paragraph, uint32_t first, uint32_t end, SpanVisitor visit,
                     void *context)
{
    double left = 0;
    double right = 0;
    for (uint32_t i = first; i < end; i++) {
        const Cluster *cluster = &paragraph->clusters[i];
        double far = cluster->left + cluster_advance(cluster);
        if (i > first && cluster->left <= right + TOUCHING && far >= left - TOUCHING) {
            left = min_real(left, cluster->left);
            right = max_real(right, far);
            continue;
        }
        if (left < right)
            visit(context, left, right);
        left = cluster->left;
        right = far;
    }
    if (left < right)
        visit(context, left, right);
}
