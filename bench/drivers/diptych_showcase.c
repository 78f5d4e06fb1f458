/* Diptych's driver of the showcase demo. */
#include "drivers/diptych.h"
#include "drivers/showcase_game.h"

#include <stdlib.h>

static void *open_showcase(const Stage *stage)
{
    dip_renderer_desc desc = showcase_game_create();
    desc.config = stage->config;
    Diptych *diptych = diptych_open_with(stage, desc);
    diptych->game = desc.user;
    require(diptych, showcase_game_start(diptych->renderer, diptych->game));
    return diptych;
}

static void draw_showcase(void *state, const Scene *scene)
{
    diptych_paint(state, scene);
}

static void close_showcase(void *state)
{
    void *game = ((Diptych *)state)->game;
    diptych_close(state);
    free(game);
}

const Driver diptych_showcase = {.open = open_showcase,
                                 .draw = draw_showcase,
                                 .read = diptych_read,
                                 .close = close_showcase,
                                 .keeps_screen = true};
