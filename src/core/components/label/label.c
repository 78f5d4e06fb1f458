/* Labels: text, as a kind of node. */
#include "core/components/label/text_layout.h"
#include "core/components/node/drawable_node.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_REVEALED_APART = 256 /* A larger step of dip_label_reveal() damages the whole label. */
};

typedef struct Label {
    Words words;
    ARRAY(char) text;
    ARRAY(char) strings; /* The style's features and then its language, each with its NUL. */
    /* It has no runs. It reveals as much as was asked for, which may be more than the text has. */
    TextStyle style;
} Label;

static void release(dip_renderer *renderer, void *content)
{
    dip_free(renderer, ((Label *)content)->text.items);
    dip_free(renderer, ((Label *)content)->strings.items);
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

static TextLayout *label_layout(const Label *label)
{
    return (TextLayout *)drawable_at(&label->words, 0);
}

/* The text may be the label's own. */
static dip_result show_text(dip_renderer *renderer, Node *node, const char *text, size_t length,
                            const TextStyle *style)
{
    Label *label = node->content;
    TextBlock replaced =
        label->words.count > 0 ? layout_block(label_layout(label)) : (TextBlock){0};
    TextBlock block;
    if (!ARRAY_RESERVE(renderer, label->text, length + 1) ||
        !dip_typeset(renderer, &(TextRequest){text, length, &style->params, &replaced, true},
                     &block))
        return dip_failure(renderer);
    dip_result result =
        dip_drawable_node_set(renderer, node, dip_text_layout_draft(renderer, &block, style));
    dip_typeset_end(renderer);
    if (result == DIP_OK)
        memmove(label->text.items, text, length + 1);
    return result;
}

static dip_result set_label(dip_renderer *renderer, const char *caller, Node *node,
                            const char *text, const dip_text_style *given)
{
    Label *label = node->content;
    size_t length = 0;
    TextStyle style;
    if (!dip_text_read(renderer, caller, text, given, &length, &style))
        return dip_failure(renderer);
    size_t features_size = strlen(style.params.features) + 1;
    size_t language_size = strlen(style.params.language) + 1;
    bool has_strings = features_size + language_size > 2;
    if ((has_strings && !ARRAY_RESERVE(renderer, label->strings, features_size + language_size)) ||
        show_text(renderer, node, text, length, &style) != DIP_OK)
        return dip_failure(renderer);
    label->style = style;
    label->style.params.run_count = 0;
    label->strings.count = has_strings ? features_size + language_size : 0;
    if (has_strings) {
        memcpy(label->strings.items, style.params.features, features_size);
        memcpy(label->strings.items + features_size, style.params.language, language_size);
    }
    return DIP_OK;
}

dip_node dip_label_create(dip_renderer *renderer, const dip_node_desc *node, const char *text,
                          const dip_text_style *style)
{
    Node *added = dip_node_add(renderer, __func__, dip_label_kind(), node);
    if (!added || set_label(renderer, __func__, added, text, style) == DIP_OK)
        return node_id(added);
    dip_node_remove(renderer, &added->member);
    return (dip_node){0};
}

dip_result dip_label_set(dip_renderer *renderer, dip_node label, const char *text,
                         const dip_text_style *style)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    return node ? set_label(renderer, __func__, node, text, style) : dip_failure(renderer);
}

dip_result dip_label_set_style(dip_renderer *renderer, dip_node label, const dip_text_style *style)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    return node ? set_label(renderer, __func__, node, ((Label *)node->content)->text.items, style)
                : dip_failure(renderer);
}

dip_result dip_label_set_text(dip_renderer *renderer, dip_node label, const char *text)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    size_t length = 0;
    if (!node || !dip_text_check(renderer, __func__, text, &length))
        return dip_failure(renderer);
    const Label *content = node->content;
    TextStyle style = content->style;
    const char *strings = content->strings.count > 0 ? content->strings.items : "\0";
    style.params.features = strings;
    style.params.language = strings + strlen(strings) + 1;
    style.params.runs = layout_runs(label_layout(content));
    return show_text(renderer, node, text, length, &style);
}

/* Returns the first cluster that is revealed at or after a step. */
static uint32_t first_cluster_from(const Paragraph *paragraph, int32_t order)
{
    uint32_t first = 0;
    for (uint32_t end = paragraph->cluster_count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (paragraph->clusters[middle].order < order)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Damages the clusters that are revealed from step `low` up to `high`. */
static void damage_clusters(dip_renderer *renderer, const Node *node, int32_t low, int32_t high)
{
    const TextLayout *layout = label_layout(node->content);
    TextBlock block = layout_block(layout);
    for (size_t i = 0; i < block.count && block.paragraphs[i].first_order < high; i++) {
        const PlacedParagraph *placed = &block.paragraphs[i];
        const Paragraph *paragraph = placed->paragraph;
        if (i + 1 < block.count && placed[1].first_order <= low)
            continue;
        uint32_t end = first_cluster_from(paragraph, high - placed->first_order);
        for (uint32_t j = first_cluster_from(paragraph, low - placed->first_order); j < end; j++) {
            const Line *line = dip_line_of(paragraph, j);
            Box box = dip_cluster_ink(paragraph, &paragraph->clusters[j], line->baseline);
            if (layout->is_decorated)
                box = box_union(box, line_box(line));
            if (box.left > box.right)
                continue;
            box =
                box_translate(painted_box(box, &layout->paint), placed->origin.x, placed->origin.y);
            dip_damage_node_part(renderer, node, node_box_on_layer(node, box), GLYPH_MARGIN);
        }
    }
}

dip_result dip_label_reveal(dip_renderer *renderer, dip_node label, int32_t glyph_count)
{
    Node *node = dip_node_edit(renderer, __func__, label, dip_label_kind());
    if (!node)
        return dip_failure(renderer);
    Label *content = node->content;
    TextLayout *layout = label_layout(content);
    content->style.revealed = max_int(glyph_count, 0);
    int32_t before = layout->revealed;
    int32_t after = min_int(content->style.revealed, layout->block.metrics.glyph_count);
    if (abs(after - before) > MOST_REVEALED_APART)
        member_will_change(renderer, &node->member);
    else if (before != after && node_changes_in_part(renderer, node) &&
             damage_is_tracking(renderer->damage))
        damage_clusters(renderer, node, min_int(before, after), max_int(before, after));
    dip_text_layout_reveal(layout, after);
    return DIP_OK;
}
