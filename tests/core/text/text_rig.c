/* Shorthands for the tests of text. */
#include "core/text/text_rig.h"

dip_text_style block_style(dip_renderer *renderer)
{
    return (dip_text_style){.font = block_font(renderer, (BlockFont){0}, NULL), .size = 4};
}

dip_text_style with_runs(dip_text_style style, const dip_text_run *runs, size_t count)
{
    style.runs = runs;
    style.run_count = count;
    return style;
}

dip_text_metrics measure(dip_renderer *renderer, const char *text, dip_text_style style)
{
    dip_text_metrics metrics;
    ASSERT_OK(renderer, dip_measure_text(renderer, text, &style, &metrics));
    return metrics;
}

dip_caret caret_before(dip_renderer *renderer, const char *text, dip_text_style style,
                       size_t offset)
{
    dip_caret caret = {.offset = offset};
    ASSERT_OK(renderer, dip_text_caret(renderer, text, &style, &caret));
    return caret;
}

size_t step_from(dip_renderer *renderer, const char *text, dip_text_step step, size_t offset)
{
    ASSERT_OK(renderer, dip_text_move(renderer, text, step, &offset));
    return offset;
}

dip_node add_label(dip_renderer *renderer, dip_point position, const char *text,
                   dip_text_style style)
{
    dip_node label =
        dip_label_create(renderer, &(dip_node_desc){.position = position}, text, &style);
    return (dip_node){must_exist(renderer, label.id)};
}

void put_text(dip_renderer *renderer, dip_point position, const char *text, dip_text_style style)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_text(renderer, position, text, &style));
}

Picture draw(dip_renderer *renderer, const char *text, dip_text_style style)
{
    put_text(renderer, (dip_point){10, 10}, text, style);
    return rig_render(renderer);
}

void assert_alike(Picture a, Picture b, int32_t tolerance)
{
    assert_pictures_match(&a, &b, tolerance);
    picture_free(&a);
    picture_free(&b);
}

void assert_unlike(Picture a, Picture b)
{
    ck_assert(!picture_is_blank(&a) && !picture_is_blank(&b));
    ck_assert_int_gt(picture_difference(&a, &b).worst, 32);
    picture_free(&a);
    picture_free(&b);
}

char *repeat(const char *part, size_t count)
{
    size_t length = strlen(part);
    char *text = calloc(length * count + 1, 1);
    for (size_t i = 0; i < length * count; i++)
        text[i] = part[i % length];
    return text;
}

dip_renderer *open_with_ledger(Ledger *ledger, int32_t width, int32_t height)
{
    return rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {width, height}, .threads = 1},
        .allocator = ledger_allocator(ledger)});
}
