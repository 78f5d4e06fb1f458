/* SVG files that tests write as text. */
#include "support/svg_text.h"

#include <stdio.h>

dip_svg svg_of_text(dip_renderer *renderer, const char *text)
{
    dip_svg_file file = {.bytes = text, .size = strlen(text)};
    return (dip_svg){must_exist(renderer, dip_svg_import(renderer, &file).id)};
}

dip_renderer *svg_show(dip_backend backend, dip_size size, const char *content,
                       dip_font (*font)(dip_renderer *renderer))
{
    dip_renderer *renderer = rig_open(backend, size.width, size.height);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    char text[4096];
    int length = snprintf(text, sizeof text, SVG_FILE("width='%d' height='%d'", "%s"), size.width,
                          size.height, content);
    ck_assert_int_lt(length, (int)sizeof text);
    dip_svg_file file = {.bytes = text, .size = (size_t)length};
    if (font)
        file.font = font(renderer);
    dip_svg_picture picture = {.svg.id = must_exist(renderer, dip_svg_import(renderer, &file).id),
                               .color = &(dip_color){255, 0, 255, 255}};
    must_exist(renderer, dip_svg_node_create(renderer, NULL, &picture).id);
    return renderer;
}

void assert_near(const Picture *picture, int32_t x, int32_t y, Pixel expected, int32_t levels,
                 const char *what)
{
    Pixel found = picture_at(picture, x, y);
    for (int channel = 0; channel < 4; channel++) {
        if (abs((int32_t)pixel_channel(found, channel) -
                (int32_t)pixel_channel(expected, channel)) > levels)
            ck_abort_msg("(%d, %d) is %08x, not %08x: %.900s", x, y, found, expected, what);
    }
}

void assert_svg_shows(dip_backend backend, const char *content, const char *mosaic,
                      dip_font (*font)(dip_renderer *renderer))
{
    int32_t width = (int32_t)strcspn(mosaic, "|");
    dip_size size = {width, ((int32_t)strlen(mosaic) + 1) / (width + 1)};
    dip_renderer *renderer = svg_show(backend, size, content, font);
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; mosaic[i]; i++) {
        if (mosaic[i] != '|' && mosaic[i] != '?')
            assert_near(&picture, i % (width + 1), i / (width + 1), mosaic_pixel(mosaic[i]), 2,
                        content);
    }
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
