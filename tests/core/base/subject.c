/* A small scene to make bad calls on. */
#include "core/base/subject.h"

#include <string.h>

static void count_error(dip_log_level level, const char *message, void *user)
{
    Subject *subject = user;
    subject->errors_logged += level == DIP_LOG_ERROR && *message;
}

static Snapshot take_snapshot(const Subject *subject)
{
    dip_renderer *renderer = subject->renderer;
    dip_sprite_info sprite;
    dip_layer_info layer;
    dip_view_info view;
    ASSERT_OK(renderer, dip_sprite_get(renderer, subject->sprite, &sprite));
    ASSERT_OK(renderer, dip_layer_get(renderer, subject->layer, &layer));
    ASSERT_OK(renderer, dip_view_get(renderer, subject->view, &view));
    return (Snapshot){
        mosaic_render(renderer),
        {sprite.position.x,
         sprite.position.y,
         sprite.pivot.x,
         sprite.pivot.y,
         sprite.scale.x,
         sprite.scale.y,
         sprite.rotation_degrees,
         sprite.flip,
         sprite.opacity,
         sprite.z,
         (double)sprite.user,
         layer.order,
         layer.flags,
         layer.opacity,
         layer.parallax.x,
         layer.parallax.y,
         layer.offset.x,
         layer.offset.y,
         layer.clipped,
         view.order,
         view.camera.zoom,
         view.camera.rotation_degrees,
         view.viewport.width,
         view.viewport.height},
    };
}

dip_renderer *subject_open(Subject *subject)
{
    /* Every frame is redrawn whole, so that a change that reported no damage would show as well. */
    dip_renderer *renderer = rig_create((dip_renderer_desc){
        .config =
            {.backend = DIP_BACKEND_BITMAP, .logical = {8, 3}, .threads = 1, .full_redraw = true},
        .logger = {count_error, subject},
    });
    *subject = (Subject){.renderer = renderer};
    ASSERT_OK(renderer, dip_open_headless(renderer));
    ASSERT_OK(renderer, dip_view_set_visible(renderer, dip_default_view(renderer), false));
    subject->texture = mosaic_texture(renderer, "RG_|CMY");
    subject->material = mosaic_material(
        renderer, (dip_material_desc){.blend = DIP_BLEND_ADD, .sampler = DIP_SAMPLER_NEAREST});
    subject->layer = mosaic_layer(renderer, (dip_layer_desc){0});
    subject->view = mosaic_view(renderer, (dip_view_desc){.background = mosaic_color('B')});
    subject->sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = subject->texture,
                                                             .material = subject->material,
                                                             .layer = subject->layer,
                                                             .position = {1, 1},
                                                             .scale = &(dip_vec2){2, 1}});
    rig_paint(renderer);
    subject->snapshot = take_snapshot(subject);
    ck_assert_str_eq(subject->snapshot.picture.text, "BBBBBBBB|BMMCCBBB|BCCMMWWB");
    return renderer;
}

void subject_check(Subject *subject, const char *call, dip_result result, dip_result code,
                   const char *words)
{
    const dip_error *error = dip_last_error(subject->renderer);
    ck_assert_msg(result == code && error->code == code && strstr(error->message, words),
                  "%s: expected error %d about \"%s\", but got %d: \"%s\"", call, code, words,
                  result, error->message);
    size_t name_length = strcspn(call, "(");
    ck_assert_msg(strncmp(error->message, call, name_length) == 0 &&
                      error->message[name_length] == ':',
                  "%s: \"%s\" does not name the function", call, error->message);
    ck_assert_msg(subject->errors_logged == 1, "%s logged %d errors", call, subject->errors_logged);
    subject->errors_logged = 0;

    Snapshot now = take_snapshot(subject);
    ck_assert_msg(strcmp(now.picture.text, subject->snapshot.picture.text) == 0,
                  "%s changed the picture to %s", call, now.picture.text);
    for (size_t i = 0; i < sizeof now.numbers / sizeof *now.numbers; i++) {
        if (now.numbers[i] != subject->snapshot.numbers[i])
            ck_abort_msg("%s changed property %zu to %g", call, i, now.numbers[i]);
    }
}
