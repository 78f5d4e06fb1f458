/* A small game that uses most of the library: light the fires of a hollow at dusk. This file is its
 * input and its callbacks, and showcase.h lists the rest. Headless, it plays itself. */
#include "showcase.h"

/* The letters go by their place, so they make a cross on any layout. */
static const struct {
    int32_t arrow, scancode;
    dip_point way;
} STEERING[] = {{DIP_KEY_UP, 26, {0, -1}},   /* W */
                {DIP_KEY_LEFT, 4, {-1, 0}},  /* A */
                {DIP_KEY_DOWN, 22, {0, 1}},  /* S */
                {DIP_KEY_RIGHT, 7, {1, 0}}}; /* D */

typedef struct Showcase {
    Demo demo;
    Game game;
    struct {
        bool arrow, letter;
    } held[4];
} Showcase;

static bool init(dip_renderer *renderer, void *user)
{
    Showcase *showcase = user;
    showcase->game.plays_itself = dip_get_config(renderer)->headless;
    return game_init(renderer, &showcase->game);
}

static void step(dip_renderer *renderer, double seconds, void *user)
{
    Showcase *showcase = user;
    dip_point steering = {0, 0};
    for (int i = 0; i < 4; i++) {
        if (showcase->held[i].arrow || showcase->held[i].letter) {
            steering.x += STEERING[i].way.x;
            steering.y += STEERING[i].way.y;
        }
    }
    showcase->game.hero.steering = steering;
    game_step(renderer, &showcase->game, seconds);
}

static void frame(dip_renderer *renderer, void *user)
{
    Showcase *showcase = user;
    const Game *game = &showcase->game;
    hero_show(renderer, &game->hero, &game->stage);
    dialogue_show(renderer, &game->dialogue, &game->stage);
    hud_show(renderer, game);
    demo_frame(renderer, &showcase->demo);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Showcase *showcase = user;
    stage_resize(renderer, &showcase->game.stage, logical);
}

/* Returns whether it took the event. It leaves Shift+D, which does what D does in other demos. */
static bool steer(Showcase *showcase, const dip_event *event)
{
    bool down = demo_pressed(event);
    if (down ? event->modifiers & DIP_MODIFIER_SHIFT : event->type != DIP_EVENT_KEY_UP)
        return false;
    for (int i = 0; i < 4; i++) {
        if (event->key == STEERING[i].arrow)
            showcase->held[i].arrow = down;
        else if (event->scancode == STEERING[i].scancode)
            showcase->held[i].letter = down;
        else
            continue;
        return true;
    }
    return false;
}

/* A click on a fire or the keeper means the ground beside it, and not the ground behind it. */
static dip_point clicked_place(dip_renderer *renderer, const Stage *stage, const dip_hit *hit,
                               dip_point point)
{
    if (hud_locate(renderer, stage, hit, &point))
        return point;
    const dip_map_object *object = dip_map_find_object_by_id(stage->map, (int32_t)hit->user);
    if (hit->sprite.id && object && object->name[0])
        return (dip_point){object->position.x - 12, object->position.y + 6};
    dip_convert(renderer, stage->world_view, stage->things, DIP_SPACE_LOGICAL, DIP_SPACE_WORLD,
                &point);
    return point;
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Showcase *showcase = user;
    Game *game = &showcase->game;
    if (!steer(showcase, event))
        demo_event(renderer, event);
    if (demo_pressed(event) && event->key == DIP_KEY_ENTER)
        dialogue_hurry(renderer, &game->dialogue);

    dip_hit hit;
    if (!demo_clicked(renderer, event, &hit))
        return;
    if (hit.layer.id == game->stage.speech.id)
        dialogue_hurry(renderer, &game->dialogue);
    else
        hero_send(&game->hero, &game->ground,
                  clicked_place(renderer, &game->stage, &hit, event->position));
}

int main(int argc, char **argv)
{
    static Showcase showcase; /* Its grid is too large for a browser's stack. */
    showcase.demo.name = "Diptych showcase";
    dip_app_desc app = {.title = showcase.demo.name,
                        .config = {.logical = {SCREEN_WIDTH, SCREEN_HEIGHT},
                                   .window = {3 * SCREEN_WIDTH, 3 * SCREEN_HEIGHT},
                                   .filter = DIP_FILTER_SHARP},
                        .user = &showcase,
                        .init = init,
                        .step = step,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
