/* Turns clusters into lines: wrapping, the limit on lines, and the ellipsis. */
#include "core/text/typesetter.h"

#include <string.h>

/* Text must fit a width that was measured from it, and rounded to a float. */
#define LEEWAY (1 + 1e-6)

static double room(const Typesetter *typesetter)
{
    double width = typesetter->params->width;
    return width > 0 ? width * LEEWAY : (double)INFINITY;
}

static bool is_in_ligature(const Typesetter *typesetter, size_t index, size_t end)
{
    return index < end && typesetter->clusters.items[index].flags & CLUSTER_IS_IN_LIGATURE;
}

/* Returns the end of the clusters that fit in `width`. Spaces may hang past the edge, and if
 * the clusters are to end a line, so may the spacing after the last. */
static size_t fill(const Typesetter *typesetter, size_t first, size_t end, double width,
                   bool ends_line)
{
    size_t next = first;
    for (; next < end; next++) {
        const Cluster *cluster = &typesetter->clusters.items[next];
        width -= cluster_advance(cluster);
        if (width + (ends_line ? cluster_spacing(typesetter, cluster) : 0) < 0 &&
            !(cluster->flags & (CLUSTER_IS_SPACE | CLUSTER_IS_HIDDEN)))
            break;
    }
    while (next > first && is_in_ligature(typesetter, next, end))
        next--;
    return next;
}

static size_t trim_spaces(const Typesetter *typesetter, size_t first, size_t end)
{
    while (end > first &&
           typesetter->clusters.items[end - 1].flags & (CLUSTER_IS_SPACE | CLUSTER_IS_HIDDEN))
        end--;
    return end;
}

static double width_of(const Typesetter *typesetter, size_t first, size_t end)
{
    double width = 0;
    for (size_t i = first; i < end; i++)
        width += cluster_advance(&typesetter->clusters.items[i]);
    return width;
}

/* Returns the end of the line that starts at `first`, and shows a soft hyphen that ends it. A line
 * has at least one cluster, if any is left. */
static size_t break_line(Typesetter *typesetter, size_t first)
{
    Cluster *clusters = typesetter->clusters.items;
    size_t count = typesetter->clusters.count;
    size_t fitting = fill(typesetter, first, count, room(typesetter), true);
    if (fitting == count)
        return count;
    double width = width_of(typesetter, first, fitting);
    for (size_t end = fitting; end > first; end--) {
        Cluster *last = &clusters[end - 1];
        bool is_hyphen = last->flags & CLUSTER_IS_SOFT_HYPHEN;
        if (clusters[end].flags & CLUSTER_MAY_START_LINE &&
            (!is_hyphen ||
             width + last->advance - letter_spacing(typesetter) <= room(typesetter))) {
            last->flags &= (uint8_t)(is_hyphen ? ~CLUSTER_IS_HIDDEN : ~0);
            return end;
        }
        width -= cluster_advance(last);
    }
    typesetter->breaks_word = true;
    if (fitting > first)
        return fitting;
    do
        first++;
    while (is_in_ligature(typesetter, first, count));
    return fill(typesetter, first, count, -INFINITY, true);
}

/* Leaves out the clusters from `first` up to `end`, with their glyphs. Those after them move up. */
static void remove_clusters(Typesetter *typesetter, size_t first, size_t end)
{
    Cluster *clusters = typesetter->clusters.items;
    clusters[typesetter->clusters.count].first_glyph = (uint32_t)typesetter->glyphs.count;
    uint32_t first_glyph = clusters[first].first_glyph;
    uint32_t removed = clusters[end].first_glyph - first_glyph;
    if (first < end)
        typesetter->end_offset = clusters[first].start;
    for (size_t i = first; i < end; i++)
        typesetter->items.items[clusters[i].item].key = 0; /* It is no longer whole. */
    for (size_t i = end; i < typesetter->clusters.count; i++) {
        clusters[i].first_glyph -= removed;
        clusters[first + i - end] = clusters[i];
    }
    typesetter->clusters.count -= end - first;
    typesetter->glyphs.count -= removed;
    for (size_t i = first_glyph; i < typesetter->glyphs.count; i++)
        typesetter->glyphs.items[i] = typesetter->glyphs.items[i + removed];
}

/* Fills the last line up from the rest of its paragraph, and ends it with an ellipsis. */
static bool add_ellipsis(Typesetter *typesetter, Line *line)
{
    const char *dots = dip_font_having(typesetter->params->font, 0x2026) ? "\xe2\x80\xa6" : "...";
    size_t first_dot = typesetter->clusters.count;
    ParagraphSource source = {
        .text = dots, .length = strlen(dots), .runs = typesetter->params->runs};
    if (!dip_typeset_items(typesetter, &source))
        return false;
    Cluster *clusters = typesetter->clusters.items;
    if (line->end > line->first && clusters[line->end - 1].flags & CLUSTER_IS_SOFT_HYPHEN)
        clusters[line->end - 1].flags |= CLUSTER_IS_HIDDEN;
    double left = room(typesetter) + letter_spacing(typesetter) -
                  width_of(typesetter, first_dot, typesetter->clusters.count);
    size_t end =
        trim_spaces(typesetter, line->first, fill(typesetter, line->first, first_dot, left, false));
    remove_clusters(typesetter, end, first_dot);
    for (size_t i = end; i < typesetter->clusters.count; i++) {
        typesetter->items.items[clusters[i].item].key = 0;
        clusters[i].start = (uint32_t)typesetter->end_offset;
        clusters[i].level = typesetter->base_level;
        clusters[i].flags = CLUSTER_IS_ADDED;
    }
    line->ink_end = line->end = (uint32_t)typesetter->clusters.count;
    return true;
}

bool dip_typeset_lines(Typesetter *typesetter, const ParagraphSource *source)
{
    typesetter->lines.count = 0;
    typesetter->end_offset = source->length;
    typesetter->base_level = typesetter->letters.base_level;
    typesetter->starts_on_right =
        typesetter->base_level % 2 || source->direction == DIP_TEXT_RIGHT_TO_LEFT;
    typesetter->breaks_word = false;
    size_t first = 0;
    Line *line = NULL;
    do {
        size_t end = break_line(typesetter, first);
        line = ARRAY_PUSH(typesetter->renderer, typesetter->lines);
        if (!line)
            return false;
        *line = (Line){.first = (uint32_t)first,
                       .ink_end = (uint32_t)trim_spaces(typesetter, first, end),
                       .end = (uint32_t)end};
        first = end;
    } while (first < typesetter->clusters.count &&
             typesetter->lines.count < (size_t)source->max_lines);

    typesetter->is_truncated = typesetter->lines.count == (size_t)source->max_lines &&
                               (first < typesetter->clusters.count || source->is_followed);
    if (typesetter->is_truncated && typesetter->params->ellipsis)
        return add_ellipsis(typesetter, line);
    remove_clusters(typesetter, first, typesetter->clusters.count);
    return true;
}
