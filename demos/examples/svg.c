/* SVG in four ways: an illustration that zooms and stays sharp, and the icons of one sheet as
 * nodes, on the canvas and in a texture. */
#include <diptych/diptych.h>

#include <math.h>

typedef struct Example {
    dip_svg icons;
    dip_node illustration;
} Example;

static dip_node add_illustration(dip_renderer *renderer)
{
    dip_svg regatta = dip_svg_load(renderer, DEMO_ASSETS "regatta.svg");
    if (!regatta.id)
        return (dip_node){0};
    dip_svg_picture picture = {.svg = regatta, .box = {-320, -180, 640, 360}};
    dip_node node =
        dip_svg_node_create(renderer, &(dip_node_desc){.position = {320, 180}, .z = -1}, &picture);
    dip_svg_destroy(renderer, regatta); /* The node goes on showing it. */
    return node;
}

static void add_icons(dip_renderer *renderer, dip_svg icons)
{
    const char *ids[] = {"car", "van", "bus"};
    const dip_color colors[] = {{255, 143, 171, 255}, {255, 200, 87, 255}, {46, 196, 182, 255}};
    for (int i = 0; i < 3; i++) {
        dip_svg_picture icon = {
            .svg = icons, .id = ids[i], .box = {20 + 44 * i, 18, 36, 36}, .color = &colors[i]};
        dip_svg_node_create(renderer, NULL, &icon);
    }
}

static void add_sprite(dip_renderer *renderer, dip_svg icons)
{
    dip_svg_picture bolt = {
        .svg = icons, .id = "bolt", .box.width = 36, .color = &(dip_color){255, 255, 255, 255}};
    dip_texture texture = dip_svg_to_texture(renderer, &bolt);
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture, .position = {152, 18}});
}

static bool init(dip_renderer *renderer, void *user)
{
    Example *example = user;
    example->illustration = add_illustration(renderer);
    example->icons = dip_svg_load(renderer, DEMO_ASSETS "dashboard-icons.svg");
    if (!example->illustration.id || !example->icons.id)
        return false;
    dip_shape bar = {.box = {10, 10, 232, 52}, .radius = 14, .color = {24, 26, 44, 230}};
    dip_shape_create(renderer, NULL, &bar);
    add_icons(renderer, example->icons);
    add_sprite(renderer, example->icons);
    return true;
}

static void frame(dip_renderer *renderer, void *user)
{
    const Example *example = user;
    double seconds = dip_time(renderer);
    float zoom = (float)(3 - 2 * cos(seconds / 2));
    dip_node_set_scale(renderer, example->illustration, (dip_vec2){zoom, zoom});

    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_svg(renderer, &(dip_svg_picture){.svg = example->icons,
                                                .id = fmod(seconds, 2) < 1 ? "clock" : "tick",
                                                .box = {196, 18, 36, 36},
                                                .color = &(dip_color){186, 160, 255, 255}});
}

int main(int argc, char **argv)
{
    Example example = {0};
    dip_app_desc app = {
        .config.logical = {640, 360}, .user = &example, .init = init, .frame = frame};
    return dip_run(&app, argc, argv);
}
