/* Fuzzes the reader of SVG files, and the drawing of what it reads. */
#include "fuzz/bundle.h"

#include <math.h>

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_svg_load(renderer, path).id;
}

/* Adds nothing if the file has no element with the picture's id. */
static void add_picture(dip_renderer *renderer, dip_layer layer, dip_svg_picture picture)
{
    dip_box bounds;
    if (dip_svg_get_bounds(renderer, picture.svg, picture.id, &bounds) != DIP_OK) {
        ck_assert_ptr_nonnull(picture.id);
        return;
    }
    ck_assert(isfinite(bounds.x + bounds.y + bounds.width + bounds.height));
    ck_assert(bounds.width >= 0 && bounds.height >= 0);
    dip_node_desc node = {.layer = layer, .rotation_degrees = picture.id ? 30 : 0};
    assert_done(renderer, dip_svg_node_create(renderer, &node, &picture).id != 0);
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    dip_svg_picture picture = {.svg = {id}, .box = {0, 0, 56, 40}};
    add_picture(renderer, layer, picture);
    assert_done(renderer, dip_svg_to_texture(renderer, &picture).id != 0);
    picture.id = "a";
    picture.fit = DIP_SVG_COVER;
    picture.box.width = 16;
    add_picture(renderer, layer, picture);
    bundle_paint(renderer, (dip_point){28, 20});
    assert_done(renderer,
                dip_pick(renderer, (dip_point){32, 20}, &(dip_pick_desc){.mode = DIP_PICK_ALPHA},
                         &(dip_hit){0}) == DIP_OK);
}

static dip_result destroy(dip_renderer *renderer, uint64_t id)
{
    return dip_svg_destroy(renderer, (dip_svg){id});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle_try(data, size, (Loader){load, show, destroy});
    return 0;
}
