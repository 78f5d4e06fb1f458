/* A renderer set up for a test, and shorthands for small scenes. */
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

static void discard(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

dip_renderer *rig_create(dip_renderer_desc desc)
{
    const char *api = getenv("DIPTYCH_GL_API");
    if (api && desc.config.gl_api == DIP_GL_API_AUTO)
        ck_assert_int_eq(dip_config_set(&desc.config, "gl-api", api, NULL), DIP_OK);
    if (desc.config.fps == 0)
        desc.config.fps = DIP_FPS_EVERY_PAINT;
    if (!desc.logger.write)
        desc.logger.write = discard;
    dip_error error = {0};
    dip_renderer *renderer = dip_renderer_create(&desc, &error);
    ck_assert_msg(renderer, "%s", error.message);
    return renderer;
}

dip_renderer *rig_open_with(dip_renderer_desc desc)
{
    dip_renderer *renderer = rig_create(desc);
    ASSERT_OK(renderer, dip_open_headless(renderer));
    return renderer;
}

dip_renderer *rig_open(dip_backend backend, int32_t width, int32_t height)
{
    return rig_open_with(
        (dip_renderer_desc){.config = {.backend = backend, .logical = {width, height}}});
}

void rig_paint(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_paint(renderer, (double)(dip_get_stats(renderer)->paints + 1) / 60));
}

uint64_t rig_repaint(dip_renderer *renderer)
{
    uint64_t before = dip_get_stats(renderer)->pixels_repainted;
    rig_paint(renderer);
    return dip_get_stats(renderer)->pixels_repainted - before;
}

Picture rig_render(dip_renderer *renderer)
{
    rig_paint(renderer);
    return picture_of_backbuffer(renderer);
}

Picture rig_load_png(const char *path)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config.backend = DIP_BACKEND_BITMAP});
    dip_texture texture = {must_exist(renderer, dip_texture_load(renderer, path).id)};
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    ASSERT_OK(renderer, dip_set_logical_size(renderer, dip_texture_get_size(renderer, texture)));
    ASSERT_OK(renderer, dip_open_headless(renderer));
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

dip_texture rig_texture(dip_renderer *renderer, int32_t width, int32_t height, const Pixel *pixels)
{
    dip_texture texture = dip_texture_create(
        renderer, &(dip_image){.size = {width, height}, .pixels = pixels, .premultiplied = true});
    ck_assert_msg(texture.id, "%s", dip_last_error(renderer)->message);
    return texture;
}

dip_texture rig_solid_texture(dip_renderer *renderer, int32_t width, int32_t height, Pixel color)
{
    Picture picture = picture_create((dip_size){width, height});
    for (int32_t i = 0; i < width * height; i++)
        picture.pixels[i] = color;
    dip_texture texture = rig_texture(renderer, width, height, picture.pixels);
    picture_free(&picture);
    return texture;
}

dip_sprite rig_sprite(dip_renderer *renderer, dip_sprite_desc desc)
{
    dip_sprite sprite = dip_sprite_create(renderer, &desc);
    if (!sprite.id)
        ck_abort_msg("%s", dip_last_error(renderer)->message);
    return sprite;
}

uint64_t must_exist(const dip_renderer *renderer, uint64_t id)
{
    if (!id)
        ck_abort_msg("%s", dip_last_error(renderer)->message);
    return id;
}

void assert_refused(const dip_renderer *renderer, dip_result result, dip_result expected,
                    const char *words)
{
    const dip_error *error = dip_last_error(renderer);
    ck_assert_msg(result == expected && error->code == expected && strstr(error->message, words),
                  "expected error %d about \"%s\", but got %d: \"%s\"", expected, words, result,
                  error->message);
}
