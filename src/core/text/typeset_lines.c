/* Turns clusters into lines: wrapping, the limit on lines, and the ellipsis. */
#include "core/text/typesetter.h"

#include <string.h>

/* Text must fit a width that was measured from it, and rounded to a float. */
#define LEEWAY (1 + 1e-6)

void dip_typesetter_free(const dip_renderer *renderer, Typesetter *typesetter)
{
    dip_free(renderer, typesetter->letters.codes.items);
    dip_free(renderer, typesetter->letters.levels.items);
    dip_free(renderer, typesetter->letters.breaks.items);
    dip_free(renderer, typesetter->letters.scratch.items);
    dip_free(renderer, typesetter->glyphs.items);
    dip_free(renderer, typesetter->clusters.items);
    dip_free(renderer, typesetter->lines.items);
    dip_free(renderer, typesetter->order.items);
}

static double room(const Typesetter *typesetter)
{
    return typesetter->params.width > 0 ? typesetter->params.width * LEEWAY : (double)INFINITY;
}

/* Returns the end of the clusters that fit in `width`. Spaces may hang past the edge. */
static size_t fill(const Typesetter *typesetter, size_t first, size_t end, double width)
{
    for (; first < end; first++) {
        const Cluster *cluster = &typesetter->clusters.items[first];
        width -= cluster->advance;
        if (width < 0 && !cluster->is_space)
            break;
    }
    return first;
}

static size_t trim_spaces(const Typesetter *typesetter, size_t first, size_t end)
{
    while (end > first && typesetter->clusters.items[end - 1].is_space)
        end--;
    return end;
}

static double width_of(const Typesetter *typesetter, size_t first, size_t end)
{
    double width = 0;
    for (size_t i = first; i < end; i++)
        width += typesetter->clusters.items[i].advance;
    return width;
}

/* Returns the end of the line that starts at `first`. A line has at least one cluster, if any is
 * left. */
static size_t find_break(const Typesetter *typesetter, size_t first)
{
    const Cluster *clusters = typesetter->clusters.items;
    size_t count = typesetter->clusters.count;
    size_t fitting = fill(typesetter, first, count, room(typesetter));
    if (fitting == count)
        return count;
    for (size_t end = fitting; end > first; end--) {
        if (clusters[end - 1].may_end_line)
            return end;
    }
    return fitting > first ? fitting : fill(typesetter, first + 1, count, -1);
}

/* Fills the last line up from the rest of its paragraph, and ends it with an ellipsis. */
static bool add_ellipsis(Typesetter *typesetter, Line *line)
{
    const char *dots = dip_font_having(typesetter->font, 0x2026) ? "\xe2\x80\xa6" : "...";
    size_t first_dot = typesetter->clusters.count;
    if (!dip_typeset_letters(typesetter, dots, strlen(dots)) || !dip_typeset_clusters(typesetter))
        return false;
    size_t last_dot = typesetter->clusters.count;
    double left = room(typesetter) - width_of(typesetter, first_dot, last_dot);
    line->end =
        trim_spaces(typesetter, line->first, fill(typesetter, line->first, first_dot, left));
    for (size_t i = first_dot; i < last_dot; i++) {
        Cluster *dot = &typesetter->clusters.items[line->end++];
        *dot = typesetter->clusters.items[i];
        dot->level = (int8_t)line->right_to_left;
    }
    typesetter->clusters.count = line->end;
    line->width = width_of(typesetter, line->first, line->end);
    return true;
}

static bool is_full(const Typesetter *typesetter)
{
    return typesetter->lines.count == (size_t)typesetter->params.max_lines;
}

static bool add_paragraph(Typesetter *typesetter, const char *text, size_t length, bool is_last)
{
    size_t first = typesetter->clusters.count;
    if (!dip_typeset_letters(typesetter, text, length) || !dip_typeset_clusters(typesetter))
        return false;
    Line *line = NULL;
    do {
        size_t next = find_break(typesetter, first);
        size_t end = trim_spaces(typesetter, first, next);
        line = ARRAY_PUSH(typesetter->renderer, typesetter->lines);
        if (!line)
            return false;
        *line =
            (Line){first, end, width_of(typesetter, first, end), typesetter->letters.right_to_left};
        first = next;
    } while (first < typesetter->clusters.count && !is_full(typesetter));

    typesetter->truncated = is_full(typesetter) && (first < typesetter->clusters.count || !is_last);
    if (typesetter->truncated && typesetter->params.ellipsis)
        return add_ellipsis(typesetter, line);
    typesetter->clusters.count = first;
    return true;
}

bool dip_typeset_lines(Typesetter *typesetter, const char *text)
{
    typesetter->glyphs.count = 0;
    typesetter->clusters.count = 0;
    typesetter->lines.count = 0;
    for (;;) {
        const char *end = text + strcspn(text, "\r\n");
        const char *next = end + (end[0] != 0) + (end[0] == '\r' && end[1] == '\n');
        if (!add_paragraph(typesetter, text, (size_t)(end - text), next[0] == 0))
            return false;
        if (end[0] == 0 || is_full(typesetter))
            return true;
        text = next;
    }
}
