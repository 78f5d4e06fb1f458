/* Makes a drawable of a block of text and its paint, and counts what that refers to. */
#include "core/components/label/text_layout.h"

#include "core/base/hash.h"

static void retain(const Drawable *drawable)
{
    const TextLayout *layout = (const TextLayout *)drawable;
    TextBlock block = layout_block(layout);
    for (size_t i = 0; i < block.count; i++)
        block.paragraphs[i].paragraph->entry.users++;
    layout->font->users++;
    for (const TextRun *run = layout_runs(layout); run < layout_runs(layout) + layout->run_count;
         run++) {
        run->font->users++;
        if (run->image)
            run->image->users++;
    }
}

static void release(dip_renderer *renderer, const Drawable *drawable)
{
    const TextLayout *layout = (const TextLayout *)drawable;
    TextBlock block = layout_block(layout);
    for (size_t i = 0; i < block.count; i++)
        dip_cache_release(renderer, &block.paragraphs[i].paragraph->entry);
    dip_font_release(renderer, layout->font);
    for (const TextRun *run = layout_runs(layout); run < layout_runs(layout) + layout->run_count;
         run++) {
        dip_font_release(renderer, run->font);
        dip_texture_release(renderer, run->image);
    }
}

const DrawableKind *dip_text_layout_kind(void)
{
    static const DrawableKind kind = {
        .write = dip_text_layout_write, .retain = retain, .release = release};
    return &kind;
}

/* The user value counts, so that a label which changes nothing else still takes the new one. */
static uint64_t hash_run(uint64_t hash, const TextRun *run)
{
    const dip_color colors[] = {run->color, run->highlight};
    const uint64_t numbers[] = {(uint64_t)run->start << 32 | run->end,
                                run->underline * 2U + run->strike, run->user,
                                run->image ? run->image->serial : run->font->serial};
    hash = hash_bytes(hash_bytes(hash, colors, sizeof colors), numbers, sizeof numbers);
    return hash_bytes(hash_bytes(hash, &run->frame, sizeof run->frame), &run->trim,
                      sizeof run->trim);
}

static void take_runs(TextLayout *layout, const LayoutParams *params)
{
    const TextPaint *paint = &layout->paint;
    int32_t most = max_int(paint->color.a, max_int(paint->outline_color.a, paint->shadow_color.a));
    int32_t least = paint->color.a;
    layout->run_count = params->run_count;
    TextRun *runs = (TextRun *)layout_runs(layout);
    for (size_t i = 0; i < params->run_count; i++) {
        runs[i] = params->runs[i];
        layout->content_hash = hash_run(layout->content_hash, &runs[i]);
        layout->is_decorated |= runs[i].highlight.a > 0 || runs[i].underline || runs[i].strike;
        most = max_int(most, max_int(runs[i].color.a, runs[i].highlight.a));
        least = min_int(least, runs[i].color.a);
    }
    layout->most_alpha = (uint8_t)most;
    layout->least_alpha = (uint8_t)least;
}

void dip_text_layout_reveal(TextLayout *layout, int32_t revealed)
{
    layout->revealed = min_int(revealed, layout->block.metrics.glyph_count);
    layout->drawable.hash = hash_word(layout->content_hash, (uint64_t)layout->revealed);
}

const Drawable *dip_text_layout_draft(dip_renderer *renderer, const TextBlock *block,
                                      const TextStyle *style)
{
    size_t tree_size = dip_box_tree_size(block->count);
    TextLayout *layout =
        dip_drawable_draft(renderer, dip_text_layout_kind(),
                           sizeof *layout + block->count * sizeof(PlacedParagraph) +
                               tree_size * sizeof(Box) + style->params.run_count * sizeof(TextRun));
    if (!layout)
        return NULL;
    layout->block = *block;
    layout->block.paragraphs = NULL;
    layout->paint = style->paint;
    layout->font = style->params.font;
    layout->tree_size = tree_size;
    layout->content_hash = hash_bytes(block->hash, &style->paint, sizeof style->paint);
    memcpy(layout + 1, block->paragraphs, block->count * sizeof(PlacedParagraph));
    Box *tree = (Box *)layout_tree(layout);
    for (size_t i = 0; i < block->count; i++) {
        const PlacedParagraph *placed = &block->paragraphs[i];
        box_tree_add(tree, i,
                     box_translate(placed->paragraph->extent, placed->origin.x, placed->origin.y));
    }
    dip_box_tree_build(tree, block->count);
    take_runs(layout, &style->params);
    dip_text_layout_reveal(layout, style->revealed);

    dip_text_metrics *metrics = &layout->block.metrics;
    Box drawn = painted_box(layout->is_decorated ? block->extent : block->ink, &style->paint);
    metrics->bounds = drawn.left <= drawn.right ? box_to_public(drawn)
                                                : (dip_box){metrics->box.x, metrics->box.y, 0, 0};
    layout->drawable.box = box_union(drawn, box_from_public(metrics->box));
    return &layout->drawable;
}
