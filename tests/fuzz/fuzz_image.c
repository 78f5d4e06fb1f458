/* Fuzzes the decoders of image files, with and without the options of an import. */
#include "fuzz/bundle.h"

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_texture_load(renderer, path).id;
}

static uint64_t load_small(dip_renderer *renderer, const char *path)
{
    dip_image_file file = {.path = path, .premultiplied = true, .max_size = {5, 7}};
    return dip_texture_import(renderer, &file).id;
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    dip_sprite_desc desc = {.texture = {id}, .layer = layer, .pivot = {1, 1}};
    assert_done(renderer, dip_sprite_create(renderer, &desc).id);
    bundle_paint(renderer, (dip_point){0, 0});
}

static dip_result destroy(dip_renderer *renderer, uint64_t id)
{
    return dip_texture_destroy(renderer, (dip_texture){id});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle_try(data, size, (Loader){size % 2 ? load_small : load, show, destroy});
    return 0;
}
