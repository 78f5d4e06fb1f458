/* The game: hear the keeper out, light every fire, and come back to him. Then night falls, and it
 * begins again. */
#include "showcase.h"

#include <stdio.h>

#define TALKING_DISTANCE 26.0
#define FADE_SECONDS 1.2

static const char *const WELCOME[] = {
    "There you are! The sun is down, and my knees will not carry me round the hollow tonight.",
    "Take your lantern to the four torches, and to the beacon among the old stones.", NULL};
static const char *const REMINDER[] = {
    "Some are still dark. The map shows them: just walk up to each, and it will catch.", NULL};
static const char *const PRAISE[] = {"That's the way! See how the water takes the light.", NULL};
static const char *const SUMMONS[] = {
    "All five are burning! Even the fireflies have come to look. Now hurry back here.", NULL};
static const char *const FAREWELL[] = {
    "Nobody will lose the path tonight. Come in, the kettle is on.", NULL};

/* Where the hero goes when nobody plays: objects of the map, and where to stand beside each. */
static const struct {
    const char *name;
    dip_point offset;
} ROUTE[] = {{"keeper", {-20, 4}},     {"pond torch", {-8, -10}}, {"west torch", {-12, -4}},
             {"east torch", {8, -10}}, {"reed torch", {8, -10}},  {"beacon", {-4, 10}},
             {"keeper", {20, 6}}};

/* The HUD fades with the world, and the world's tween says when both are done. */
static void fade(dip_renderer *renderer, Game *game, double from,
                 void (*done)(dip_renderer *, dip_tween, void *))
{
    dip_tween_desc tween = {.view = game->stage.screen_view,
                            .kind = DIP_TWEEN_FADE,
                            .from = &(dip_tween_value){.number = from},
                            .to.number = 1 - from,
                            .seconds = FADE_SECONDS,
                            .user = game};
    dip_tween_start(renderer, &tween);
    tween.view = game->stage.world_view;
    tween.done = done;
    dip_tween_start(renderer, &tween);
}

static void begin(dip_renderer *renderer, dip_tween fade_out, void *user)
{
    (void)fade_out;
    Game *game = user;
    game->chapter = CHAPTER_ARRIVING;
    game->stops_made = 0;
    fires_put_out(renderer, &game->fires);
    hero_place(&game->hero, game->start);
    hero_show(renderer, &game->hero, &game->stage);
    dip_follow follow = {
        .sprite = game->hero.sprite, .offset = {0, -4}, .lag_seconds = 0.25, .jumps = true};
    dip_view_follow(renderer, game->stage.world_view, &follow);
    fade(renderer, game, 0, NULL);
}

bool game_init(dip_renderer *renderer, Game *game)
{
    Stage *stage = &game->stage;
    if (!stage_init(renderer, stage))
        return false;
    const dip_map_object *start = dip_map_find_object(stage->map, "start");
    const dip_map_object *keeper = dip_map_find_object(stage->map, "keeper");
    if (!start || !keeper) {
        fputs("hollow.tmx needs objects named \"start\" and \"keeper\"\n", stderr);
        return false;
    }
    game->start = start->position;
    game->keeper = box_centre(keeper->box);
    dip_sprite sprite = stage_add_actor(renderer, stage, "keeper", game->keeper);
    dip_sprite_set_user(renderer, sprite, (uint64_t)keeper->id);

    ambience_init(renderer, stage);
    ground_init(renderer, &game->ground, stage->map);
    fires_init(renderer, &game->fires, stage);
    hero_init(renderer, &game->hero, stage);
    dialogue_init(renderer, &game->dialogue, stage);
    begin(renderer, (dip_tween){0}, game);
    return true;
}

static void follow_route(Game *game)
{
    bool listening = game->by_keeper && game->dialogue.page;
    if (game->hero.travelling || listening || game->stops_made == sizeof ROUTE / sizeof *ROUTE)
        return;
    dip_point offset = ROUTE[game->stops_made].offset;
    const dip_map_object *stop = dip_map_find_object(game->stage.map, ROUTE[game->stops_made].name);
    game->stops_made++;
    if (stop)
        hero_send(&game->hero, &game->ground,
                  (dip_point){stop->position.x + offset.x, stop->position.y + offset.y});
}

static void greet(dip_renderer *renderer, Game *game)
{
    switch (game->chapter) {
    case CHAPTER_ARRIVING:
        dialogue_say(renderer, &game->dialogue, WELCOME);
        game->chapter = CHAPTER_KINDLING;
        break;
    case CHAPTER_KINDLING:
        if (!game->dialogue.page)
            dialogue_say(renderer, &game->dialogue, REMINDER);
        break;
    case CHAPTER_RETURNING:
        dialogue_say(renderer, &game->dialogue, FAREWELL);
        game->chapter = CHAPTER_ENDING;
        fprintf(stderr, "All %d fires are lit. Good night.\n", game->fires.lit_count);
        break;
    default:
        break;
    }
}

static void kindle(dip_renderer *renderer, Game *game)
{
    Fires *fires = &game->fires;
    if (!fires_kindle(renderer, fires, game->hero.position))
        return;
    if (fires->lit_count == fires->count) {
        dialogue_say(renderer, &game->dialogue, SUMMONS);
        game->chapter = CHAPTER_RETURNING;
    } else if (fires->lit_count == 2 && !game->dialogue.page) {
        dialogue_say(renderer, &game->dialogue, PRAISE);
    }
}

void game_step(dip_renderer *renderer, Game *game, double seconds)
{
    if (game->plays_itself)
        follow_route(game);
    hero_step(&game->hero, &game->ground, seconds);
    dialogue_step(renderer, &game->dialogue, seconds);

    bool by_keeper = distance(game->hero.position, game->keeper) < TALKING_DISTANCE;
    if (by_keeper && !game->by_keeper)
        greet(renderer, game);
    game->by_keeper = by_keeper;
    kindle(renderer, game);
    if (game->chapter == CHAPTER_ENDING && !game->dialogue.page) {
        game->chapter = CHAPTER_FADING;
        fade(renderer, game, 1, begin);
    }
}
