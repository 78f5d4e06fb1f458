/* The public functions for carets, selections and steps through a text. */
#include "core/components/label/text_layout.h"
#include "core/text/carets.h"

#include <diptych/caret.h>
#include <string.h>

static dip_box box_on_line(TextPlace place, double left, double right)
{
    const Line *line = place.line;
    return (dip_box){place.placed->origin.x + left,
                     place.placed->origin.y + line->baseline - line->ascent, right - left,
                     line->ascent + line->descent};
}

static dip_caret caret_of(TextPlace place)
{
    const Paragraph *paragraph = place.placed->paragraph;
    double x = dip_caret_x(paragraph, place.line, place.cluster);
    ptrdiff_t line = place.line - paragraph->lines;
    return (dip_caret){.offset = place_offset(place),
                       .at_line_end = place.cluster == place.line->end &&
                                      (size_t)line + 1 < paragraph->line_count,
                       .line = place.placed->first_line + (int32_t)line,
                       .box = box_on_line(place, x, x)};
}

dip_result dip_text_caret(dip_renderer *renderer, const char *text, const dip_text_style *style,
                          dip_caret *caret)
{
    size_t length = 0;
    TextStyle read;
    TextBlock block;
    if (!CHECK_DESC(renderer, __func__, "caret", caret) ||
        !dip_text_check(renderer, __func__, text, &length) ||
        !dip_text_check_offset(renderer, __func__, "the caret's offset", text, length,
                               caret->offset) ||
        !dip_text_take_block(renderer, __func__, text, style, &read, &block))
        return dip_failure(renderer);
    *caret = caret_of(dip_place_of_offset(&block, caret->offset, caret->at_line_end));
    dip_typeset_end(renderer);
    return DIP_OK;
}

dip_result dip_text_caret_at(dip_renderer *renderer, const char *text, const dip_text_style *style,
                             dip_point point, dip_caret *caret)
{
    TextStyle read;
    TextBlock block;
    if (!dip_check_pointer(renderer, __func__, "caret", caret) ||
        !dip_check_position(renderer, __func__, "point", point) ||
        !dip_text_take_block(renderer, __func__, text, style, &read, &block))
        return dip_failure(renderer);
    *caret = caret_of(dip_place_near(&block, point));
    dip_typeset_end(renderer);
    return DIP_OK;
}

typedef struct BoxList {
    TextPlace place;
    dip_box *boxes;
    size_t capacity, count;
} BoxList;

static void list_span(void *context, double left, double right)
{
    BoxList *list = context;
    if (list->count < list->capacity)
        list->boxes[list->count] = box_on_line(list->place, left, right);
    list->count++;
}

static void list_paragraph(BoxList *list, const PlacedParagraph *placed, size_t start, size_t end)
{
    const Paragraph *paragraph = placed->paragraph;
    size_t length = paragraph->clusters[paragraph->cluster_count].start;
    end = end - placed->start < length ? end - placed->start : length;
    uint32_t last = dip_cluster_from(paragraph, end);
    uint32_t first = dip_cluster_from(paragraph, start > placed->start ? start - placed->start : 0);
    for (const Line *line = dip_line_of(paragraph, first); first < last; first = line++->end) {
        list->place = (TextPlace){placed, line, first};
        dip_visit_spans(paragraph, first, last < line->end ? last : line->end, list_span, list);
    }
}

dip_result dip_text_boxes(dip_renderer *renderer, const char *text, const dip_text_style *style,
                          size_t start, size_t end, dip_box *boxes, size_t capacity, size_t *count)
{
    size_t length = 0;
    if (!dip_check_pointer(renderer, __func__, "count", count) ||
        (capacity > 0 && !dip_check_pointer(renderer, __func__, "boxes", boxes)) ||
        !dip_text_check(renderer, __func__, text, &length) ||
        !dip_text_check_offset(renderer, __func__, "start", text, length, start) ||
        !dip_text_check_offset(renderer, __func__, "end", text, length, end))
        return dip_failure(renderer);
    if (start > end)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: start is %zu, which is after end, %zu",
                        __func__, start, end);
    TextStyle read;
    TextBlock block;
    if (!dip_text_take_block(renderer, __func__, text, style, &read, &block))
        return dip_failure(renderer);
    BoxList list = {.boxes = boxes, .capacity = capacity};
    for (const PlacedParagraph *placed = dip_paragraph_of(&block, start);
         placed < block.paragraphs + block.count && placed->start < end; placed++)
        list_paragraph(&list, placed, start, end);
    *count = list.count;
    dip_typeset_end(renderer);
    return DIP_OK;
}

/* Whether nothing before an offset has a bearing on the graphemes and words from it on. */
static bool is_fresh_start(const char *text, size_t offset)
{
    return offset == 0 || text[offset] == 0 || text[offset - 1] == '\n' ||
           (text[offset] == ' ' && (uint8_t)text[offset - 1] < 0x80);
}

/* Looks for a place beyond `*offset` in the stretch of text around the byte at `*within`. If there
 * is none, `*within` moves to the far end of that stretch. */
static bool search_stretch(dip_renderer *renderer, const char *text, dip_text_step step,
                           size_t *within, size_t *offset, bool *is_found)
{
    static const uint8_t places[] = {STARTS_GRAPHEME, STARTS_GRAPHEME, ENDS_WORD, STARTS_WORD};
    bool goes_back = step % 2;
    size_t start = *within - goes_back;
    size_t end = start + 1;
    while (!is_fresh_start(text, start))
        start--;
    while (!is_fresh_start(text, end))
        end++;
    Letters *letters = &renderer->fonts->typesetter->letters;
    if (!dip_letters_start(renderer, letters, end - start))
        return false;
    dip_letters_decode(letters, text, start, end);
    dip_letters_segment(letters);
    if (step >= DIP_NEXT_WORD)
        dip_letters_find_words(letters);
    size_t from = *offset;
    for (size_t i = 0; i <= letters->codes.count && (goes_back || !*is_found); i++) {
        Letter letter = letters->details.items[i];
        if (letter.place & places[step] &&
            (goes_back ? letter.offset < from : letter.offset > from)) {
            *offset = letter.offset;
            *is_found = true;
        }
    }
    *within = goes_back ? start : end;
    return true;
}

dip_result dip_text_move(dip_renderer *renderer, const char *text, dip_text_step step,
                         size_t *offset)
{
    size_t length = 0;
    if (!dip_check_pointer(renderer, __func__, "offset", offset) ||
        !dip_text_check(renderer, __func__, text, &length) ||
        !dip_check_enum(renderer, __func__, "step", step, DIP_PREVIOUS_WORD) ||
        !dip_text_check_offset(renderer, __func__, "offset", text, length, *offset))
        return dip_failure(renderer);
    renderer->fonts->typesetter->used_frame = renderer->cache.frame;
    size_t last = step % 2 ? 0 : length;
    bool is_found = false;
    for (size_t within = *offset; within != last && !is_found;) {
        if (!search_stretch(renderer, text, step, &within, offset, &is_found))
            return dip_failure(renderer);
    }
    *offset = is_found ? *offset : last;
    return DIP_OK;
}
