/* Makes a paragraph of the typesetter's lines: orders, aligns and stacks them, and measures it. */
#include "core/text/typesetter.h"

#include "core/base/box_tree.h"

#include <string.h>

static void reverse(uint32_t *items, size_t first, size_t end)
{
    for (; first + 1 < end; first++, end--) {
        uint32_t kept = items[first];
        items[first] = items[end - 1];
        items[end - 1] = kept;
    }
}

/* Unicode's rule L2: from the deepest level up, each run at least that deep is turned round. */
static void order_line(Typesetter *typesetter, const Line *line)
{
    const Cluster *clusters = typesetter->clusters.items;
    uint32_t *order = typesetter->order.items;
    uint32_t count = line->ink_end - line->first;
    int32_t deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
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

static void take_in_font(Line *line, const Font *font, double size)
{
    double scale = size / font->metrics.em;
    line->ascent = max_real(line->ascent, font->metrics.ascent * scale);
    line->descent =
        max_real(line->descent, (font->metrics.line_height - font->metrics.ascent) * scale);
}

/* Gives a line the height that the style's font and all on the line need. `right` gets its width.
 */
static void measure_line(const Typesetter *typesetter, Line *line)
{
    const Cluster *clusters = typesetter->clusters.items;
    line->ascent = line->descent = -INFINITY;
    take_in_font(line, typesetter->params->font, typesetter->params->size * typesetter->shrinkage);
    for (uint32_t i = line->first; i < line->end; i++) {
        line->right += i < line->ink_end ? cluster_advance(&clusters[i]) : 0;
        if (i > line->first && clusters[i].item == clusters[i - 1].item)
            continue;
        const Item *item = &typesetter->items.items[clusters[i].item];
        if (item->instance) {
            take_in_font(line, item->instance->font, item->size);
        } else {
            line->ascent = max_real(line->ascent, IMAGE_ASCENT * item->size);
            line->descent = max_real(line->descent, (1 - IMAGE_ASCENT) * item->size);
        }
    }
}

static double visible_width(const Typesetter *typesetter, const Line *line)
{
    if (line->ink_end == line->first)
        return 0;
    const Cluster *last = &typesetter->clusters.items[line->ink_end - 1];
    return max_real(line->right - line->left - cluster_spacing(typesetter, last), 0);
}

/* Places the clusters of a line within a box. Returns its advance with its trailing spaces, which
 * follow the paragraph's own direction. */
static double place_line(Typesetter *typesetter, Line *line, double box_width)
{
    Cluster *clusters = typesetter->clusters.items;
    double advance = line->right;
    line->left = (box_width - visible_width(typesetter, line)) *
                 share_on_left(typesetter->params->align, typesetter->starts_on_right);
    order_line(typesetter, line);
    line->right = line->left;
    for (uint32_t i = 0; i < line->ink_end - line->first; i++) {
        Cluster *cluster = &clusters[typesetter->order.items[i]];
        cluster->left = line->right;
        line->right += cluster_advance(cluster);
    }
    double hanging = 0;
    for (uint32_t i = line->ink_end; i < line->end; i++) {
        double own = cluster_advance(&clusters[i]);
        clusters[i].level = typesetter->base_level;
        clusters[i].left =
            typesetter->base_level % 2 ? line->left - hanging - own : line->right + hanging;
        hanging += own;
    }
    return advance + hanging;
}

static void place_lines(Typesetter *typesetter, Paragraph *paragraph)
{
    Line *lines = typesetter->lines.items;
    for (size_t i = 0; i < typesetter->lines.count; i++) {
        measure_line(typesetter, &lines[i]);
        paragraph->widest = max_real(paragraph->widest, visible_width(typesetter, &lines[i]));
        if (i > 0)
            lines[i].baseline = lines[i - 1].baseline + (lines[i - 1].descent + lines[i].ascent) *
                                                            typesetter->params->line_spacing;
    }
    double width = typesetter->params->width > 0 ? typesetter->params->width : paragraph->widest;
    for (size_t i = 0; i < typesetter->lines.count; i++)
        paragraph->advance = max_real(paragraph->advance, place_line(typesetter, &lines[i], width));
}

/* A ligature, and what is hidden, show with the cluster before them. */
static void number_clusters(Typesetter *typesetter)
{
    int32_t count = 0;
    for (size_t i = 0; i < typesetter->clusters.count; i++) {
        Cluster *cluster = &typesetter->clusters.items[i];
        count += !(cluster->flags & (CLUSTER_IS_IN_LIGATURE | CLUSTER_IS_HIDDEN));
        cluster->order = max_int(count - 1, 0);
    }
    typesetter->clusters.items[typesetter->clusters.count] =
        (Cluster){.start = (uint32_t)typesetter->end_offset,
                  .first_glyph = (uint32_t)typesetter->glyphs.count,
                  .order = count};
}

static void bound_clusters(Paragraph *paragraph, Box *tree)
{
    paragraph->ink = paragraph->extent = NO_BOX;
    for (const Line *line = paragraph->lines; line < paragraph->lines + paragraph->line_count;
         line++) {
        paragraph->extent = box_union(paragraph->extent, line_box(line));
        for (uint32_t i = line->first; i < line->end; i++) {
            const Cluster *cluster = &paragraph->clusters[i];
            Box ink = dip_cluster_ink(paragraph, cluster, line->baseline);
            paragraph->ink = box_union(paragraph->ink, ink);
            box_tree_add(tree, i,
                         ink.left <= ink.right
                             ? ink
                             : box_of_point((dip_point){cluster->left, line->baseline}));
        }
    }
    dip_box_tree_build(tree, paragraph->cluster_count);
    paragraph->extent = box_union(paragraph->extent, paragraph->ink);
}

static const void *append(char **end, const void *bytes, size_t size)
{
    char *start = *end;
    if (size > 0)
        memcpy(start, bytes, size);
    *end += size;
    return start;
}

Paragraph *dip_typeset_paragraph(Typesetter *typesetter, CacheEntry like)
{
    dip_renderer *renderer = typesetter->renderer;
    size_t count = typesetter->clusters.count;
    size_t tree_bytes = dip_box_tree_size(count) * sizeof(Box);
    size_t size = sizeof(Paragraph) + tree_bytes + (count + 1) * sizeof(Cluster) +
                  ARRAY_USED_BYTES(typesetter->items) + ARRAY_USED_BYTES(typesetter->lines) +
                  ARRAY_USED_BYTES(typesetter->glyphs);
    if (!ARRAY_RESERVE(renderer, typesetter->order, count))
        return NULL;
    if (!like.is_transient)
        dip_cache_make_room(renderer, size, renderer->cache.budget, true);
    Paragraph *paragraph = dip_cache_add(renderer, like, size);
    if (!paragraph)
        return NULL;
    Box *tree = (Box *)(void *)(paragraph + 1);
    *paragraph = (Paragraph){.entry = paragraph->entry,
                             .tree = tree,
                             .cluster_count = (uint32_t)count,
                             .item_count = (uint32_t)typesetter->items.count,
                             .line_count = (uint32_t)typesetter->lines.count,
                             .base_level = typesetter->base_level,
                             .starts_on_right = typesetter->starts_on_right,
                             .is_truncated = typesetter->is_truncated,
                             .breaks_word = typesetter->breaks_word};
    place_lines(typesetter, paragraph);
    number_clusters(typesetter);
    char *end = (char *)tree + tree_bytes;
    paragraph->clusters = append(&end, typesetter->clusters.items, (count + 1) * sizeof(Cluster));
    paragraph->items = append(&end, typesetter->items.items, ARRAY_USED_BYTES(typesetter->items));
    paragraph->lines = append(&end, typesetter->lines.items, ARRAY_USED_BYTES(typesetter->lines));
    paragraph->glyphs =
        append(&end, typesetter->glyphs.items, ARRAY_USED_BYTES(typesetter->glyphs));
    bound_clusters(paragraph, tree);
    return paragraph;
}
