/* Fuzzes the reader of BMFonts, in their three forms. */
#include "fuzz/bundle.h"

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_font_load(renderer, path, NULL).id;
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    dip_text_style style = {
        .font = {id}, .width = 50, .max_lines = 3, .ellipsis = true, .pivot = {0.5F, 0.5F}};
    assert_done(renderer, dip_label_create(renderer, &(dip_node_desc){.layer = layer},
                                           "AB BA.\tA?\n\xe6\xbc\xa2 ABBA AB AB AB AB", &style)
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
