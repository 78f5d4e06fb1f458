/* A window, a PNG and a moving sprite. Run it from the root of the repository. */
#include <diptych/diptych.h>
#include <math.h>

static bool init(dip_renderer *renderer, void *user)
{
    dip_sprite *lily = user;
    dip_texture texture = dip_texture_load(renderer, "demos/assets/lily.png");
    if (!texture.id)
        return false; /* The log has the cause. */
    *lily = dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture, .pivot = {.5, .5}});
    dip_set_clear_color(renderer, (dip_color){19, 97, 110, 255});
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    dip_sprite *lily = user;
    double seconds = dip_time(renderer);
    dip_sprite_set_position(renderer, *lily, (dip_point){320 + 200 * sin(seconds), 180});
    dip_sprite_set_rotation(renderer, *lily, (float)(40 * seconds));
}

int main(int argc, char **argv)
{
    dip_sprite lily;
    dip_app_desc app = {.config.logical = {640, 360}, .init = init, .frame = frame, .user = &lily};
    return dip_run(&app, argc, argv);
}
