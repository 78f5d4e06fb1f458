/* Converts plain text into paths, so that it is painted, clipped and filtered as any shape is.
 *
 * The characters are cut into *spans*, each with one style and no change of position inside it.
 * Each span is laid out as a label would be. An absolute position starts a *chunk*, which is
 * anchored as a whole. */
#include "core/assets/svg/reader.h"
#include "core/text/typesetter.h"

#include <string.h>

#define LAYOUT_SIZE 256.0 /* Text is laid out at this size, and then scaled. */

enum {
    WORK_OF_A_SPAN = 256, /* Each time that it is laid out. */
    WORK_OF_A_LETTER = 16,
    WORK_OF_A_POINT = 2,
    POSITION_LISTS = 4 /* x, y, dx and dy. */
};

typedef struct TextSpan {
    struct TextSpan *next;
    const SvgElement *element;
    const SvgStyle *style;
    char *text;
    size_t length;
    double given[POSITION_LISTS]; /* An x or a y that is not given is NAN. */
    dip_point pen;
    double advance;
} TextSpan;

/* What is left of the lists of positions of an element, and of those around it. */
typedef struct Positions {
    struct Positions *outer;
    const char *lists[POSITION_LISTS];
} Positions;

typedef struct TextWalk {
    SvgReader *reader;
    Scope scope;
    TextSpan *first, *last;
    bool follows_space;
} TextWalk;

/* Takes the next character's share of every list. The innermost that has one counts. */
static bool take_positions(const Scope *scope, Positions *positions, double given[POSITION_LISTS])
{
    uint32_t found = 0;
    given[0] = given[1] = NAN;
    given[2] = given[3] = 0;
    for (; positions; positions = positions->outer) {
        for (uint32_t i = 0; i < POSITION_LISTS; i++) {
            Length length;
            if (!positions->lists[i] || !dip_svg_take_length(&positions->lists[i], &length))
                continue;
            dip_svg_take(&positions->lists[i], ",");
            if (!(found >> i & 1))
                given[i] = resolve_length(length, scope->style,
                                          i % 2 ? scope->viewport.y : scope->viewport.x);
            found |= 1U << i;
        }
    }
    return found != 0;
}

static void add_characters(TextWalk *walk, const SvgElement *element, const char *text,
                           Positions *positions)
{
    const SvgStyle *style = walk->scope.style;
    size_t length = strlen(text);
    /* Each span's NUL follows it in this copy. */
    char *copy = dip_svg_spend(walk->reader, element, length * WORK_OF_A_LETTER)
                     ? scratch_allocate(walk->reader, 2 * length + 1, 1)
                     : NULL;
    for (TextSpan *span = NULL; copy && *text; text++) {
        bool is_blank = strchr(BLANKS, *text) != NULL;
        if (is_blank && walk->follows_space && !style->white_space)
            continue;
        walk->follows_space = is_blank;
        double given[POSITION_LISTS];
        if ((((uint8_t)*text & 0xc0) != 0x80 && take_positions(&walk->scope, positions, given)) ||
            !span) {
            copy += span != NULL;
            span = scratch_allocate(walk->reader, 1, sizeof *span);
            if (!span)
                return;
            *span = (TextSpan){.element = element, .style = style, .text = copy};
            memcpy(span->given, given, sizeof given);
            *(walk->last ? &walk->last->next : &walk->first) = span;
            walk->last = span;
        }
        *copy++ = (char)(is_blank ? ' ' : *text);
        span->length++;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_NESTING. */
static void gather_spans(TextWalk *walk, const SvgElement *element, const SvgStyle *style,
                         Positions *outer)
{
    SvgReader *reader = walk->reader;
    Positions positions = {outer,
                           {dip_svg_attribute(element, "x"), dip_svg_attribute(element, "y"),
                            dip_svg_attribute(element, "dx"), dip_svg_attribute(element, "dy")}};
    for (const SvgElement *child = element->first;
         child && dip_svg_spend(reader, child, 1 + child->work); child = child->next) {
        walk->scope.style = style;
        if (child->tag == TAG_CHARACTERS)
            add_characters(walk, element, child->xml->text, &positions);
        else if (strcmp(child->name, "textPath") == 0)
            dip_svg_leave_out(reader, "textPath");
        SvgStyle *own = child->tag == TAG_TSPAN || child->tag == TAG_A
                            ? scratch_allocate(reader, 1, sizeof *own)
                            : NULL;
        if (own)
            *own = dip_svg_style(style, child->declarations);
        if (own && own->display)
            gather_spans(walk, child, own, &positions);
    }
}

/* Lays a span out as dip_typeset() does. */
static bool lay_out(SvgReader *reader, const TextSpan *span, TextBlock *block)
{
    static const TextRun no_runs;
    const SvgStyle *style = span->style;
    double spacing =
        resolve_length(style->letter_spacing, style, style->font_size) / style->font_size;
    LayoutParams params = {.font = reader->font,
                           .size = LAYOUT_SIZE,
                           .line_spacing = 1,
                           .letter_spacing = clamp_real(spacing, -64, 64) * LAYOUT_SIZE,
                           .weight = style->font_weight,
                           .max_lines = 1,
                           .align = DIP_ALIGN_LEFT,
                           .direction = DIP_TEXT_LEFT_TO_RIGHT,
                           .features = "",
                           .language = "",
                           .runs = &no_runs};
    dip_renderer *renderer = reader->reading->renderer;
    if (!(style->font_size > 0) ||
        !dip_svg_spend(reader, span->element, WORK_OF_A_SPAN + span->length * WORK_OF_A_LETTER))
        return false;
    TextRequest request = {span->text, span->length, &params, NULL, true};
    bool is_set =
        dip_check_count(renderer, "the text", "bytes", span->length, DIP_MAX_TEXT_BYTES) &&
        dip_typeset(renderer, &request, block);
    dip_reading_check(reader->reading, span->element->xml, is_set);
    return is_set;
}

/* Returns how far below its position a span's baseline lies, in ems. */
static double baseline_drop(const Font *font, int32_t baseline)
{
    double ascent = font->metrics.ascent / font->metrics.em;
    double height = font->metrics.line_height / font->metrics.em;
    const double drops[] = {0, 0, 0.26, ascent - height / 2, 0.8 * ascent, ascent, ascent - height};
    return drops[baseline];
}

/* Gives each span its pen and its advance, and returns the box of their lines. */
static Box place_spans(SvgReader *reader, TextSpan *first)
{
    const FontMetrics *metrics = &reader->font->metrics;
    dip_point pen = {0, 0};
    Box box = NO_BOX;
    for (TextSpan *span = first, *chunk = first; span; span = span->next) {
        const SvgStyle *style = span->style;
        pen = (dip_point){(isnan(span->given[0]) ? pen.x : span->given[0]) + span->given[2],
                          (isnan(span->given[1]) ? pen.y : span->given[1]) + span->given[3]};
        span->pen = (dip_point){pen.x, pen.y + baseline_drop(reader->font, style->baseline) *
                                                   style->font_size};
        TextBlock block;
        if (lay_out(reader, span, &block)) {
            span->advance = block.metrics.advance * style->font_size / LAYOUT_SIZE;
            dip_typeset_end(reader->reading->renderer);
        }
        pen.x += span->advance;
        if (span->next && isnan(span->next->given[0]) && isnan(span->next->given[1]))
            continue;
        double shift = (pen.x - chunk->pen.x) * chunk->style->text_anchor / 2;
        for (; chunk != span->next; chunk = chunk->next) {
            double scale = chunk->style->font_size / metrics->em;
            chunk->pen.x -= shift;
            Box own = {0, -metrics->ascent * scale, chunk->advance,
                       (metrics->line_height - metrics->ascent) * scale};
            box = box_union(box, box_translate(own, chunk->pen.x, chunk->pen.y));
        }
    }
    return box;
}

/* Adds a glyph's path to the reader's, scaled from the font's units and then moved. */
static bool add_glyph(SvgReader *reader, const FontInstance *instance, const Glyph *glyph,
                      double scale, dip_point place)
{
    PathBuilder *builder = reader->builder;
    size_t first_verb = builder->verbs.count;
    size_t point = builder->points.count;
    if (glyph->form != GLYPH_OUTLINE && glyph->form != GLYPH_STROKES) {
        dip_svg_leave_out(reader, "characters that the font has no outline for");
        return true;
    }
    if (!instance->font->kind->trace(reader->reading->renderer, instance, glyph->id, 0, builder))
        return false;
    for (size_t i = first_verb; i < builder->verbs.count;
         point += verb_points(builder->verbs.items[i++])) {
        Verb verb = builder->verbs.items[i];
        for (size_t j = point; j < point + verb_points(verb) - (verb == VERB_CONIC); j++)
            builder->points.items[j] =
                point_add(place, point_scale(builder->points.items[j], scale));
    }
    return true;
}

/* Makes the reader's path of a span. Returns how wide a stroke its font adds to that. */
static double trace_span(SvgReader *reader, const TextSpan *span)
{
    TextBlock block;
    dip_builder_clear(reader->builder);
    if (!lay_out(reader, span, &block))
        return 0;
    const Paragraph *paragraph = block.paragraphs[0].paragraph;
    double scale = span->style->font_size / LAYOUT_SIZE;
    double width = 0;
    for (const Cluster *cluster = paragraph->clusters;
         cluster < paragraph->clusters + paragraph->cluster_count && !reader->reading->failed;
         cluster++) {
        const Item *item = &paragraph->items[cluster->item];
        const FontInstance *instance = item->instance;
        width = max_real(width, (instance->stroke_width + 2 * instance->thickening) *
                                    item_scale(item) * scale);
        for (uint32_t i = cluster->first_glyph;
             i < cluster[1].first_glyph && !(cluster->flags & CLUSTER_IS_HIDDEN); i++) {
            const PlacedGlyph *placed = &paragraph->glyphs[i];
            dip_point place =
                point_scale((dip_point){cluster->left + placed->offset.x, placed->offset.y}, scale);
            size_t earlier_points = reader->builder->points.count;
            dip_reading_check(reader->reading, NULL,
                              add_glyph(reader, instance, &instance->glyphs.items[placed->index],
                                        item_scale(item) * scale, point_add(span->pen, place)));
            dip_svg_spend(reader, span->element,
                          WORK_OF_A_POINT * (reader->builder->points.count - earlier_points));
        }
    }
    dip_typeset_end(reader->reading->renderer);
    return min_real(width, DIP_MAX_FACTOR);
}

/* Strokes the reader's path with the style's fill, or with its stroke. */
static const Figure *stroke_glyphs(SvgReader *reader, const Scope *scope, const SvgElement *element,
                                   const Shape *shape, bool as_stroke, Box box)
{
    return shape && shape->stroke
               ? dip_svg_paint(reader, scope, element, shape, PART_STROKE, as_stroke, box)
               : NULL;
}

static const Shape *keep_stroke(SvgReader *reader, const SvgElement *element, double width)
{
    dip_stroke stroke = {.width = (float)clamp_real(width, 0, DIP_MAX_FACTOR),
                         .cap = DIP_CAP_ROUND,
                         .join = DIP_JOIN_ROUND};
    return dip_svg_keep_shape(
        reader, element,
        &(dip_shape){.kind = DIP_SHAPE_PATH, .path = reader->path, .stroke = &stroke});
}

/* The built-in font is centre lines, so its own stroke is a wider line beneath. A font that is
 * thickened has a line along its outlines. */
static const Figure *convert_span(SvgReader *reader, const Scope *scope, const TextSpan *span,
                                  Box box)
{
    const SvgStyle *style = scope->style;
    double width = trace_span(reader, span);
    if (style->visibility || reader->builder->verbs.count == 0 ||
        !dip_svg_spend(reader, span->element, dip_svg_style_bytes(style)))
        return NULL;
    if (style->font_style)
        dip_svg_leave_out(reader, "font-style");
    if (style->text_decoration)
        dip_svg_leave_out(reader, "text-decoration");
    if (style->writing_mode >= WRITING_VERTICAL)
        dip_svg_leave_out(reader, "writing-mode");
    const Shape *line = width > 0 ? keep_stroke(reader, span->element, width) : NULL;
    const Figure *beneath = NULL;
    if (reader->font->face) {
        beneath = dip_svg_paint_path(reader, scope, span->element,
                                     (dip_shape){.kind = DIP_SHAPE_PATH}, &box)
                      .figure;
    } else if (!scope->is_in_clip &&
               (style->stroke.kind != SVG_PAINT_NONE || style->stroke.url.start)) {
        const Shape *wider =
            keep_stroke(reader, span->element,
                        width + resolve_length(style->stroke_width, style, scope->viewport.x));
        beneath = stroke_glyphs(reader, scope, span->element, wider, true, box);
    }
    const Figure *above = stroke_glyphs(reader, scope, span->element, line, false, box);
    return reader->font->face ? dip_figure_over(reader, above, beneath)
                              : dip_figure_over(reader, beneath, above);
}

Converted dip_svg_convert_text(SvgReader *reader, const Scope *scope, SvgElement *element)
{
    TextWalk walk = {.reader = reader, .scope = *scope, .follows_space = true};
    gather_spans(&walk, element, scope->style, NULL);
    if (!walk.last || reader->reading->failed)
        return NOTHING;
    if (walk.follows_space && !walk.last->style->white_space)
        walk.last->text[--walk.last->length] = 0;
    Box box = place_spans(reader, walk.first);
    if (!box_holds(box_grow((Box){0}, DIP_MAX_COORDINATE / 2), box))
        return NOTHING;
    size_t mark = dip_figures_start(reader);
    for (const TextSpan *span = walk.first; span && !reader->reading->failed; span = span->next) {
        walk.scope.style = span->style;
        dip_figures_add(reader, convert_span(reader, &walk.scope, span, box));
    }
    return (Converted){dip_figures_end(reader, mark), box, box};
}
