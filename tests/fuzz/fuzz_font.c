/* Fuzzes the readers of fonts: BMFonts in their three forms, and colour and variable fonts. */
#include "fuzz/bundle.h"
#include "support/block_font.h"

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_font_load(renderer, path, NULL).id;
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    dip_text_style style = {.font = {id},
                            .runs = &(dip_text_run){.end = 1, .weight = 700, .underline = true},
                            .run_count = 1,
                            .width = 50,
                            .max_lines = 4,
                            .ellipsis = true,
                            .pivot = {0.5F, 0.5F}};
    assert_done(renderer,
                dip_label_create(renderer, &(dip_node_desc){.layer = layer},
                                 "IM" SMILE GRIN "X\nAB BA.\tA?\n\xe6\xbc\xa2 ABBA AB AB AB AB",
                                 &style)
                    .id);
    bundle_paint(renderer, (dip_point){0, 0});
}

static dip_result destroy(dip_renderer *renderer, uint64_t id)
{
    return dip_font_destroy(renderer, (dip_font){id});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle_try(data, size, (Loader){load, show, destroy});
    return 0;
}
