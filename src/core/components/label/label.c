/* Labels: text, as a kind of node. */
#include "core/components/label/text_layout.h"
#include "core/components/node/drawable_node.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_REVEALED_APART = 256, /* A larger step of dip_label_reveal() damages the whole label. */
    GLYPH_MARGIN = 3 /* In pixels: a glyph's place is rounded three times, then antialiased. */
};

typedef struct Label {
    Words words;
    ARRAY(char) text;
    int32_t revealed; /* As it was asked for, which may be more than the text has. */
} Label;

static void release(dip_renderer *renderer, void *content)
{
    dip_free(renderer, ((Label *)content)->text.items);
    dip_drawable_node_release(renderer, content);
}

/* It runs in each scene frame, whether or not there are labels. */
static double age_text(double seconds, void *user)
{
    (void)seconds;
    dip_fonts_age(((const NodeType *)user)->renderer);
    return INFINITY;
}

const NodeKind *dip_label_kind(void)
{
    static const NodeKind kind = {.noun = "label",
                                  .key_name = "set of constants",
                                  .members = MEMBERS_LABELS,
                                  .content_size = sizeof(Label),
                                  .release = release,
                                  .batch = dip_drawable_node_batch,
                                  .animate = age_text};
    return &kind;
}

static const TextLayout *label_text_layout(const Label *label)
{
    return label->words.count > 0 ? (const TextLayout *)drawable_at(&label->words, 0) : NULL;
}

static TextStyle label_style(const Label *label)
{
    TextStyle style = ((const TextLayout *)drawable_at(&label->words, 0))->style;
    style.paint.revealed = label->revealed;
    return style;
}

static dip_result show_run(dip_renderer *renderer, Node *node, GlyphRun *run,
                           const TextStyle *style)
{
    dip_result result =
        dip_drawable_node_set(renderer, node, dip_text_layout_draft(renderer, run, style));
    if (result == DIP_OK)
        ((Label *)node->content)->revealed = style->paint.revealed;
    return result;
}

/* The text may be the label's own. It is laid out again only if a glyph may move. */
static dip_result set_label(dip_renderer *renderer, Node *node, const char *text, size_t length,
                            const TextStyle *style)
{
    Label *label = node->content;
    const TextLayout *old = label_text_layout(label);
    uint64_t key = dip_layout_hash(text, length, &style->params);
    if (old && old->run->entry.key == key)
        return show_run(renderer, node, old->run, style);
    GlyphRun *run = ARRAY_RESERVE(renderer, label->text, length + 1)
                        ? dip_text_lay_out(renderer, text, style, key, false)
                        : NULL;
    if (!run)
        return dip_failure(renderer);
    dip_result result = show_run(renderer, node, run, style);
    dip_cache_release(renderer, &run->entry);
    if (result == DIP_OK) {
        memmove(label->text.items, text, length + 1);
        label->text.count = length;
    }
    return result;
}

dip_node dip_label_create(dip_renderer *renderer, const dip_node_desc *node, const char *text,
                          const dip_text_style *style)
{
    TextStyle read;
    size_t length = 0;
    Node *added = dip_text_check(renderer, __func__, text, &length) &&
                          dip_text_style_read(renderer, __func__, style, &read)
                      ? dip_node_add(renderer, __func__, dip_label_kind(), node)
                      : NULL;
    if (!added || set_label(renderer, added, text, length, &read) == DIP_OK)
        return node_id(added);
    dip_node_remove(renderer, &added->member);
    return (dip_node){0};
}

dip_result dip_label_set_text(dip_renderer *renderer, dip_node label, const char *text)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    size_t length = 0;
    if (!node || !dip_text_check(renderer, __func__, text, &length))
        return dip_failure(renderer);
    TextStyle style = label_style(node->content);
    return set_label(renderer, node, text, length, &style);
}

dip_result dip_label_set_style(dip_renderer *renderer, dip_node label, const dip_text_style *style)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    TextStyle read;
    if (!node || !dip_text_style_read(renderer, __func__, style, &read))
        return dip_failure(renderer);
    const Label *content = node->content;
    return set_label(renderer, node, content->text.items, content->text.count, &read);
}

static size_t first_glyph_from(const GlyphRun *run, int32_t order)
{
    size_t first = 0;
    for (size_t end = run->glyph_count; run->is_in_reading_order && first < end;) {
        size_t middle = first + (end - first) / 2;
        if (run->glyphs[middle].order < order)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Damages the glyphs from `low` up to `high` in reading order. */
static void damage_glyphs(dip_renderer *renderer, const Node *node, int32_t low, int32_t high)
{
    const TextLayout *layout = label_text_layout(node->content);
    const GlyphRun *run = layout->run;
    dip_point origin = layout->drawable.origin;
    for (size_t i = first_glyph_from(run, low); i < run->glyph_count; i++) {
        const PlacedGlyph *placed = &run->glyphs[i];
        if (placed->order >= high && run->is_in_reading_order)
            break;
        if (placed->order < low || placed->order >= high)
            continue;
        Box box =
            painted_box(placed_glyph_box(placed, layout->style.params.size), &layout->style.paint);
        box = node_box_on_layer(node, box_translate(box, origin.x, origin.y));
        dip_damage_node_part(renderer, node, box, GLYPH_MARGIN);
    }
}

dip_result dip_label_reveal(dip_renderer *renderer, dip_node label, int32_t glyph_count)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    if (!node)
        return dip_failure(renderer);
    Label *content = node->content;
    const TextLayout *layout = label_text_layout(content);
    TextStyle style = label_style(content);
    style.paint.revealed = max_int(glyph_count, 0);
    int32_t before = min_int(content->revealed, layout->metrics.glyph_count);
    int32_t after = min_int(style.paint.revealed, layout->metrics.glyph_count);
    if (before == after || abs(after - before) > MOST_REVEALED_APART)
        return show_run(renderer, node, layout->run, &style);

    /* The new layout has the old one's size, bounds and references, so it is copied over that. */
    const Drawable *draft = dip_text_layout_draft(renderer, layout->run, &style);
    if (!draft)
        return dip_failure(renderer);
    if (node_changes_in_part(renderer, node) && damage_is_tracking(renderer->damage))
        damage_glyphs(renderer, node, min_int(before, after), max_int(before, after));
    memcpy(content->words.items, draft, sizeof *layout);
    content->revealed = style.paint.revealed;
    return DIP_OK;
}
