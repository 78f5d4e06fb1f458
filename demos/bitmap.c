/* A harbour at dusk. Little of it moves, so the bitmap backend repaints little: press D to see
 * what. Nothing here marks anything dirty; it only sets what each sprite should look like.
 *
 * Click the lake or the sky to let go of a lantern, or the windmill's sails to spin them. */
#include "demo.h"

#include <math.h>

enum {
    HORIZON = 448,
    BOATS = 2,
    BIRDS = 3,
    BIRD_FRAMES = 7,
    FIREFLIES = 6,
    GLINTS = 8,
    LANTERNS = 24
};

/* Sprites' user values, which tell what a click hit. */
enum {
    SCENERY,
    LAKE,
    WINDMILL
};

/* Frames of harbour-atlas.png. The bird's other frames follow its first. */
static const dip_rect BOAT = {0, 0, 64, 112}, SAILS = {64, 0, 88, 88}, BIRD = {64, 96, 24, 16},
                      SKY_LANTERN = {152, 0, 40, 40}, LAKE_LANTERN = {192, 0, 40, 56},
                      GLOW = {152, 56, 40, 40}, FIREFLY = {192, 56, 16, 16},
                      GLINT = {192, 72, 40, 6};

#define BREEZE_DEGREES_PER_SECOND 24.0
#define LANTERN_SECONDS 20.0

typedef struct Lantern {
    dip_sprite sprite; /* Zero while this lantern is not alight. */
    dip_point start, velocity;
    double lit_seconds;
} Lantern;

typedef struct Harbour {
    Demo demo;
    dip_texture atlas;
    dip_layer backdrop, movers, bank, lights;
    dip_material light;
    dip_sprite sails, lamp, beacon;
    dip_sprite boats[BOATS], birds[BIRDS], fireflies[FIREFLIES], glints[GLINTS];
    Lantern lanterns[LANTERNS];
    size_t lanterns_lit;
    double sail_degrees, sail_degrees_per_second;
} Harbour;

static bool add_sheet(dip_renderer *renderer, const char *path, dip_sprite_desc desc)
{
    desc.texture = dip_texture_load(renderer, path);
    return desc.texture.id && dip_sprite_create(renderer, &desc).id;
}

static dip_sprite add_mover(dip_renderer *renderer, const Harbour *harbour, dip_rect frame,
                            dip_point position, float scale)
{
    return dip_sprite_create(renderer, &(dip_sprite_desc){.texture = harbour->atlas,
                                                          .frame = frame,
                                                          .layer = harbour->movers,
                                                          .position = position,
                                                          .pivot = {0.5F, 0.5F},
                                                          .scale = &(dip_vec2){scale, scale}});
}

static dip_sprite add_light(dip_renderer *renderer, const Harbour *harbour, dip_rect frame,
                            dip_point position, float scale)
{
    dip_sprite sprite = add_mover(renderer, harbour, frame, position, scale);
    dip_sprite_set_layer(renderer, sprite, harbour->lights);
    dip_sprite_set_material(renderer, sprite, harbour->light);
    return sprite;
}

/* The oldest lantern makes way when all are alight. */
static void light_lantern(dip_renderer *renderer, Harbour *harbour, dip_point at, bool afloat)
{
    Lantern *lantern = &harbour->lanterns[harbour->lanterns_lit++ % LANTERNS];
    if (lantern->sprite.id)
        dip_sprite_destroy(renderer, lantern->sprite);
    double drift = demo_random(&harbour->demo, 2, 5);
    float scale = (float)(afloat ? 0.4 + (at.y - HORIZON) / 240 : 0.4 + drift / 10);
    *lantern = (Lantern){
        .sprite = add_mover(renderer, harbour, afloat ? LAKE_LANTERN : SKY_LANTERN, at, scale),
        .start = at,
        .velocity = {drift, afloat ? 0 : -4 * drift},
        .lit_seconds = dip_time(renderer),
    };
}

static void populate(dip_renderer *renderer, Harbour *harbour)
{
    harbour->sails = add_mover(renderer, harbour, SAILS, (dip_point){224, 240}, 1);
    dip_sprite_set_user(renderer, harbour->sails, WINDMILL);
    for (int i = 0; i < GLINTS; i++) {
        dip_point at = {790 + demo_random(&harbour->demo, -6, 6) * (i + 3), 460 + 16 * i};
        harbour->glints[i] = add_mover(renderer, harbour, GLINT, at, 0.7F + 0.07F * (float)i);
    }
    harbour->boats[0] = add_mover(renderer, harbour, BOAT, (dip_point){0, 0}, 0.45F);
    harbour->boats[1] = add_mover(renderer, harbour, BOAT, (dip_point){0, 0}, 1);
    dip_sprite_set_flip(renderer, harbour->boats[0], DIP_FLIP_X);
    for (int i = 0; i < BIRDS; i++)
        harbour->birds[i] = add_mover(renderer, harbour, BIRD, (dip_point){0, 0}, 1);
    for (int i = 0; i < FIREFLIES; i++)
        harbour->fireflies[i] = add_light(renderer, harbour, FIREFLY, (dip_point){0, 0}, 1);
    harbour->lamp = add_light(renderer, harbour, GLOW, (dip_point){976, 504}, 2.4F);
    harbour->beacon = add_light(renderer, harbour, GLOW, (dip_point){1072, 326}, 2);
    dip_sprite_set_tint(renderer, harbour->lamp, (dip_color){255, 160, 70, 255});
    light_lantern(renderer, harbour, (dip_point){470, 610}, true);
}

static bool init(dip_renderer *renderer, void *user)
{
    Harbour *harbour = user;
    harbour->backdrop = dip_layer_create(renderer, &(dip_layer_desc){.order = 1});
    harbour->movers =
        dip_layer_create(renderer, &(dip_layer_desc){.order = 2, .flags = DIP_LAYER_Y_SORT});
    harbour->bank = dip_layer_create(renderer, &(dip_layer_desc){.order = 3});
    harbour->lights = dip_layer_create(renderer, &(dip_layer_desc){.order = 4});
    harbour->light = dip_material_create(renderer, &(dip_material_desc){.blend = DIP_BLEND_SCREEN});
    harbour->atlas = dip_texture_load(renderer, DEMO_ASSETS "harbour-atlas.png");

    dip_sprite_desc above = {.layer = harbour->backdrop};
    dip_sprite_desc lake = {.layer = harbour->backdrop, .position = {0, HORIZON}, .user = LAKE};
    dip_sprite_desc bank = {.layer = harbour->bank, .position = {0, HORIZON}};
    if (!harbour->atlas.id || !add_sheet(renderer, DEMO_ASSETS "harbour-sky.png", above) ||
        !add_sheet(renderer, DEMO_ASSETS "harbour-shore.png", above) ||
        !add_sheet(renderer, DEMO_ASSETS "harbour-lake.png", lake) ||
        !add_sheet(renderer, DEMO_ASSETS "harbour-bank.png", bank))
        return false;
    populate(renderer, harbour);
    return demo_init(renderer, &harbour->demo);
}

/* The sails have momentum, so they are simulated. All else is a function of the time. */
static void step(dip_renderer *renderer, double seconds, void *user)
{
    (void)renderer;
    Harbour *harbour = user;
    double lag = BREEZE_DEGREES_PER_SECOND - harbour->sail_degrees_per_second;
    harbour->sail_degrees_per_second += lag * seconds / 2;
    harbour->sail_degrees =
        fmod(harbour->sail_degrees + harbour->sail_degrees_per_second * seconds, 360);
}

/* Brings what leaves one side of the stage back in at the other. */
static double wrap(double x)
{
    double span = STAGE_WIDTH + 128;
    return x - span * floor((x + 64) / span);
}

static void move_travellers(dip_renderer *renderer, const Harbour *harbour, double time)
{
    dip_sprite_set_position(renderer, harbour->boats[0], (dip_point){wrap(890 + 4 * time), 456});
    dip_sprite_set_position(renderer, harbour->boats[1],
                            (dip_point){wrap(690 - 9 * time), 512 + sin(1.3 * time)});
    for (int i = 0; i < BIRDS; i++) {
        dip_point at = {wrap(650 - 27 * i + 24 * time), 262 + 11 * (i % 2) + 9 * sin(time / 2 + i)};
        dip_rect wings = BIRD;
        wings.x += BIRD.width * (int32_t)fmod(11 * time + 2 * i, BIRD_FRAMES);
        dip_sprite_set_position(renderer, harbour->birds[i], at);
        dip_sprite_set_frame(renderer, harbour->birds[i], wings);
    }
}

static void move_lights(dip_renderer *renderer, const Harbour *harbour, double time)
{
    for (int i = 0; i < FIREFLIES; i++) {
        dip_point at = {60 + 47 * i + 26 * sin(0.31 * time + 2 * i),
                        600 + 7 * i + 38 * sin(0.43 * time + 5 * i)};
        dip_sprite_set_position(renderer, harbour->fireflies[i], at);
        dip_sprite_set_opacity(renderer, harbour->fireflies[i], (float)(0.5 + sin(time + 4 * i)));
    }
    /* These change 12 times a second. In between they are set to what they already are, which
     * repaints nothing. */
    double tick = floor(12 * time) / 12;
    double flicker = 0.75 + 0.12 * sin(17 * tick) + 0.1 * sin(7.3 * tick);
    dip_sprite_set_opacity(renderer, harbour->lamp, (float)flicker);
    dip_sprite_set_opacity(renderer, harbour->beacon, (float)(3 * sin(0.9 * tick) - 2));
    for (int i = 0; i < GLINTS; i++)
        dip_sprite_set_opacity(renderer, harbour->glints[i], (float)sin(2.1 * tick + 2.4 * i));
}

static void move_lantern(dip_renderer *renderer, Lantern *lantern, double time)
{
    double age = time - lantern->lit_seconds;
    if (age > LANTERN_SECONDS) {
        dip_sprite_destroy(renderer, lantern->sprite);
        lantern->sprite = (dip_sprite){0};
        return;
    }
    dip_point at = {lantern->start.x + lantern->velocity.x * age + 3 * sin(0.8 * age),
                    lantern->start.y + lantern->velocity.y * age + sin(1.7 * age)};
    dip_sprite_set_position(renderer, lantern->sprite, at);
    dip_sprite_set_opacity(renderer, lantern->sprite, (float)((LANTERN_SECONDS - age) / 4));
}

static void frame(dip_renderer *renderer, void *user)
{
    Harbour *harbour = user;
    double time = dip_time(renderer);
    dip_sprite_set_rotation(renderer, harbour->sails, (float)harbour->sail_degrees);
    move_travellers(renderer, harbour, time);
    move_lights(renderer, harbour, time);
    for (int i = 0; i < LANTERNS; i++) {
        if (harbour->lanterns[i].sprite.id)
            move_lantern(renderer, &harbour->lanterns[i], time);
    }
    demo_frame(renderer, &harbour->demo);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Harbour *harbour = user;
    dip_camera camera = {.position = {STAGE_WIDTH / 2.0, STAGE_HEIGHT / 2.0},
                         .anchor = {0.5F, 0.5F},
                         .zoom = demo_cover_zoom(logical)};
    dip_view_set_camera(renderer, dip_default_view(renderer), &camera);
    demo_resized(renderer, &harbour->demo, logical);
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Harbour *harbour = user;
    demo_event(renderer, event);
    dip_hit hit;
    if (!demo_clicked(renderer, event, &hit))
        return;
    if (hit.user == WINDMILL) {
        harbour->sail_degrees_per_second += 300;
        return;
    }
    dip_point at = event->position;
    dip_convert(renderer, hit.view, harbour->movers, DIP_SPACE_LOGICAL, DIP_SPACE_WORLD, &at);
    light_lantern(renderer, harbour, at, hit.user == LAKE);
}

int main(int argc, char **argv)
{
    Harbour harbour = {.demo = {.name = "Diptych harbour", .seed = 1},
                       .sail_degrees_per_second = BREEZE_DEGREES_PER_SECOND};
    dip_app_desc app = {.title = harbour.demo.name,
                        .config.backend = DIP_BACKEND_BITMAP,
                        .user = &harbour,
                        .init = init,
                        .step = step,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
