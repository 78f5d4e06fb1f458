/* Runs the showcase demo's own sources, with no input and no window. */
#include "drivers/showcase_game.h"

#include "../../demos/showcase/showcase.h"
#include "support.h"

enum {
    /* No step is dropped, so the first paint, which is seconds in, finds the fade over. */
    MAX_STEPS = 1000
};

static void step(dip_renderer *renderer, double seconds, void *user)
{
    game_step(renderer, user, seconds);
}

static void frame(dip_renderer *renderer, void *user)
{
    const Game *game = user;
    hero_show(renderer, &game->hero, &game->stage);
    dialogue_show(renderer, &game->dialogue, &game->stage);
    hud_show(renderer, game);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Game *game = user;
    stage_resize(renderer, &game->stage, logical);
}

dip_renderer_desc showcase_game_create(void)
{
    Game *game = allocate(1, sizeof *game);
    game->plays_itself = true;
    return (dip_renderer_desc){
        .user = game, .step = step, .frame = frame, .resized = resized, .max_steps = MAX_STEPS};
}

bool showcase_game_start(dip_renderer *renderer, void *game)
{
    return game_init(renderer, game);
}
