/* Finds places in a block of text. */
#include "core/text/carets.h"

const PlacedParagraph *dip_paragraph_of(const TextBlock *block, size_t offset)
{
    size_t first = 0;
    for (size_t end = block->count; end - first > 1;) {
        size_t middle = first + (end - first) / 2;
        if (block->paragraphs[middle].start <= offset)
            first = middle;
        else
            end = middle;
    }
    return &block->paragraphs[first];
}

TextPlace dip_place_of_offset(const TextBlock *block, size_t offset, bool at_line_end)
{
    const PlacedParagraph *placed = dip_paragraph_of(block, offset);
    const Paragraph *paragraph = placed->paragraph;
    size_t end = paragraph->clusters[paragraph->cluster_count].start;
    offset -= placed->start;
    uint32_t cluster = dip_cluster_from(paragraph, offset < end ? offset : end);
    cluster -= paragraph->clusters[cluster].start > offset;
    const Line *line = dip_line_of(paragraph, cluster);
    line -= at_line_end && offset <= end && cluster == line->first && line > paragraph->lines;
    return (TextPlace){placed, line, cluster};
}

/* Returns the height halfway between a line and the next. */
static double boundary_below(const PlacedParagraph *placed, const Line *line)
{
    bool is_last = line + 1 == placed->paragraph->lines + placed->paragraph->line_count;
    const Line *next = is_last ? placed[1].paragraph->lines : line + 1;
    return (placed->origin.y + line->baseline + line->descent + placed[is_last].origin.y +
            next->baseline - next->ascent) /
           2;
}

TextPlace dip_line_near(const TextBlock *block, double y)
{
    const PlacedParagraph *placed = block->paragraphs;
    for (const PlacedParagraph *last = placed + block->count - 1; placed < last;) {
        const PlacedParagraph *middle = placed + (last - placed) / 2;
        if (y <
            boundary_below(middle, &middle->paragraph->lines[middle->paragraph->line_count - 1]))
            last = middle;
        else
            placed = middle + 1;
    }
    const Line *line = placed->paragraph->lines;
    for (const Line *last = line + placed->paragraph->line_count - 1; line < last;) {
        const Line *middle = line + (last - line) / 2;
        if (y < boundary_below(placed, middle))
            last = middle;
        else
            line = middle + 1;
    }
    return (TextPlace){placed, line, line->first};
}

TextPlace dip_place_near(const TextBlock *block, dip_point point)
{
    TextPlace place = dip_line_near(block, point.y);
    const Paragraph *paragraph = place.placed->paragraph;
    double least = INFINITY;
    for (uint32_t i = place.line->first; i <= place.line->end; i++) {
        if (i > place.line->first && cluster_advance(&paragraph->clusters[i - 1]) == 0)
            continue;
        double distance =
            fabs(place.placed->origin.x + dip_caret_x(paragraph, place.line, i) - point.x);
        if (distance < least) {
            least = distance;
            place.cluster = i;
        }
        if (paragraph->clusters[i].flags & CLUSTER_IS_ADDED)
            break;
    }
    return place;
}
