/* Checks the caller's text, style and runs, and fills in their defaults. */
#include "core/components/label/text_layout.h"

#include "core/base/strings.h"
#include "core/components/atlas/atlas.h"

#include <string.h>

#define LANGUAGE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

enum {
    OUTLINE_FONT_SIZE = 16,
    LONGEST_LANGUAGE = 64,
    LONGEST_CHARACTER = 4 /* In bytes. */
};

bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length)
{
    if (!dip_check_pointer(renderer, caller, "text", text))
        return false;
    *length = strlen(text);
    return dip_check_count(renderer, caller, "bytes of text", *length, DIP_MAX_TEXT_BYTES);
}

/* Returns what is wrong with an offset, or NULL. A stray continuation byte is a character. */
static const char *find_offset_fault(const char *text, size_t length, size_t offset)
{
    if (offset > length)
        return "past the end of the text";
    const uint8_t *place = (const uint8_t *)text + offset;
    const uint8_t *start = place;
    while ((*start & 0xc0) == 0x80 && start > (const uint8_t *)text &&
           place - start < LONGEST_CHARACTER - 1)
        start--;
    if (start == place)
        return NULL;
    dip_text_decode(&start, (const uint8_t *)text + length);
    return start > place ? "inside a character of the text" : NULL;
}

bool dip_text_check_offset(dip_renderer *renderer, const char *caller, const char *name,
                           const char *text, size_t length, size_t offset)
{
    const char *fault = find_offset_fault(text, length, offset);
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %zu, which is %s (%zu bytes)", caller,
                 name, offset, fault, length);
    return !fault;
}

static bool check_strings(dip_renderer *renderer, const char *caller, const LayoutParams *params)
{
    size_t count = 0;
    const char *fault = dip_features_parse(params->features, NULL, &count);
    if (fault) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the features have \"%.*s\", where one such as \"tnum\", \"-liga\" or "
                 "\"salt=2\" should be",
                 caller, (int)min_real((double)strcspn(fault, ", "), 40), fault);
        return false;
    }
    size_t length = *params->language ? strspn(params->language, LANGUAGE_LETTERS) : 0;
    if (params->language[length] || length > LONGEST_LANGUAGE) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the language \"%.80s\" is not a tag such as \"sr\" or \"zh-Hant\"", caller,
                 params->language);
        return false;
    }
    return dip_check_count(renderer, caller, "features", count, DIP_MAX_FONT_FEATURES);
}

static bool check_style(dip_renderer *renderer, const char *caller, const dip_text_style *style)
{
    return CHECK_DESC(renderer, caller, "style", style) &&
           dip_check_limit(renderer, caller, "size", style->size, 0, DIP_MAX_TEXT_SIZE) &&
           dip_check_limit(renderer, caller, "min_size", style->min_size, 0, DIP_MAX_TEXT_SIZE) &&
           dip_check_limit(renderer, caller, "outline_width", style->outline_width, 0,
                           DIP_MAX_TEXT_SIZE) &&
           dip_check_range(renderer, caller, "width", style->width, 0, DIP_MAX_COORDINATE) &&
           dip_check_range(renderer, caller, "height", style->height, 0, DIP_MAX_COORDINATE) &&
           dip_check_enum(renderer, caller, "align", style->align, DIP_ALIGN_RIGHT) &&
           dip_check_enum(renderer, caller, "direction", style->direction,
                          DIP_TEXT_RIGHT_TO_LEFT) &&
           dip_check_range(renderer, caller, "line_spacing", style->line_spacing, 0, 1000) &&
           dip_check_number(renderer, caller, "letter_spacing", style->letter_spacing,
                            DIP_MAX_TEXT_SIZE) &&
           dip_check_range(renderer, caller, "weight", style->weight, 0, HEAVIEST_WEIGHT) &&
           dip_check_range(renderer, caller, "max_lines", style->max_lines, 0, INT32_MAX) &&
           dip_check_pair(renderer, caller, "pivot", style->pivot.x, style->pivot.y, 1000) &&
           dip_check_factors(renderer, caller, "shadow_offset", style->shadow_offset) &&
           dip_check_count(renderer, caller, "runs", style->run_count, DIP_MAX_TEXT_BYTES) &&
           (style->run_count == 0 || dip_check_pointer(renderer, caller, "runs", style->runs));
}

static bool has_line_end(const char *text, size_t length)
{
    const uint8_t *next = (const uint8_t *)text;
    for (const uint8_t *end = next + length; next < end;) {
        uint32_t code = dip_text_decode(&next, end);
        if (code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029)
            return true;
    }
    return false;
}

static bool check_run_bytes(dip_renderer *renderer, const char *caller, Text text,
                            const dip_text_run *runs, size_t index)
{
    const dip_text_run *run = &runs[index];
    const char *part = "an end";
    const char *fault = find_offset_fault(text.start, text.length, run->end);
    if (!fault) {
        part = "a start";
        fault = run->start > run->end ? "after its end"
                                      : find_offset_fault(text.start, text.length, run->start);
    }
    if (!fault && index > 0 && run->start < run[-1].end)
        fault = "before the end of the run before it";
    if (!fault && run->image.atlas.id &&
        (run->start == run->end || has_line_end(text.start + run->start, run->end - run->start))) {
        part = "an image";
        fault = "in place of no character, or of a line's end";
    }
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: run %zu, from byte %zu to %zu of %zu, has %s %s", caller, index, run->start,
                 run->end, text.length, part, fault);
    return !fault;
}

static bool read_run(dip_renderer *renderer, const char *caller, const dip_text_run *given,
                     const TextStyle *style, TextRun *run)
{
    if (!CHECK_DESC(renderer, caller, "a run", given) ||
        !dip_check_limit(renderer, caller, "a run's size", given->size, 0, DIP_MAX_TEXT_SIZE) ||
        !dip_check_range(renderer, caller, "a run's weight", given->weight, 0, HEAVIEST_WEIGHT))
        return false;
    *run = (TextRun){.start = (uint32_t)given->start,
                     .end = (uint32_t)given->end,
                     .font = given->font.id ? find_font(renderer, caller, given->font)
                                            : style->params.font,
                     .size = given->size > 0 ? given->size : style->params.size,
                     .weight = given->weight ? given->weight : style->params.weight,
                     .color = given->color ? *given->color : style->paint.color,
                     .highlight = given->highlight,
                     .underline = given->underline,
                     .strike = given->strike,
                     .user = given->user};
    if (!run->font || !given->image.atlas.id)
        return run->font != NULL;
    const AtlasFrame *frame = dip_atlas_frame_find(renderer, caller, given->image);
    if (!frame)
        return false;
    run->image = frame->texture;
    run->frame = frame->rect;
    run->trim = frame->trim;
    if (!given->color)
        run->color = (dip_color){255, 255, 255, run->color.a};
    return true;
}

/* Empty runs are left out. */
static bool read_runs(dip_renderer *renderer, const char *caller, Text text,
                      const dip_text_style *given, TextStyle *style)
{
    static const TextRun none;
    Typesetter *typesetter = renderer->fonts->typesetter;
    if (!ARRAY_RESERVE(renderer, typesetter->runs, given->run_count))
        return false;
    style->params.runs = given->run_count > 0 ? typesetter->runs.items : &none;
    for (size_t i = 0; i < given->run_count; i++) {
        if (!check_run_bytes(renderer, caller, text, given->runs, i) ||
            !read_run(renderer, caller, &given->runs[i], style,
                      &typesetter->runs.items[style->params.run_count]))
            return false;
        style->params.run_count += given->runs[i].start < given->runs[i].end;
    }
    return true;
}

static TextPaint read_paint(const dip_text_style *given)
{
    TextPaint paint = {.color = color_or_white(given->color), .glides = given->glides};
    if (given->outline_width > 0 && given->outline_color.a > 0) {
        paint.outline_width = given->outline_width;
        paint.outline_color = given->outline_color;
    }
    if (given->shadow_color.a > 0) {
        paint.shadow_offset = given->shadow_offset;
        paint.shadow_color = given->shadow_color;
    }
    return paint;
}

bool dip_text_read(dip_renderer *renderer, const char *caller, const char *text,
                   const dip_text_style *given, size_t *length, TextStyle *style)
{
    static const dip_text_style defaults;
    given = given ? given : &defaults;
    if (!dip_text_check(renderer, caller, text, length) || !check_style(renderer, caller, given))
        return false;
    Font *font =
        given->font.id ? find_font(renderer, caller, given->font) : &renderer->fonts->built_in;
    if (!font)
        return false;
    double own_size = font->kind->trace ? OUTLINE_FONT_SIZE : font->metrics.em;
    style->params =
        (LayoutParams){.font = font,
                       .size = given->size > 0 ? given->size : own_size,
                       .min_size = given->min_size,
                       .width = given->width,
                       .height = given->height,
                       .line_spacing = given->line_spacing > 0 ? given->line_spacing : 1,
                       .letter_spacing = given->letter_spacing,
                       .pivot = given->pivot,
                       .on_baseline = given->on_baseline,
                       .weight = given->weight,
                       .max_lines = given->max_lines > 0 ? given->max_lines : INT32_MAX,
                       .align = given->align,
                       .direction = given->direction,
                       .ellipsis = given->ellipsis,
                       .features = given->features ? given->features : "",
                       .language = given->language ? given->language : ""};
    style->paint = read_paint(given);
    style->revealed = given->revealed ? max_int(*given->revealed, 0) : INT32_MAX;
    return check_strings(renderer, caller, &style->params) &&
           read_runs(renderer, caller, (Text){text, *length}, given, style);
}
