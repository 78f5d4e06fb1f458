/* The showcase demo's game, playing itself. Its own header stays behind this one, because it uses
 * some of the benchmark's names. */
#ifndef DIP_BENCH_DRIVERS_SHOWCASE_GAME_H
#define DIP_BENCH_DRIVERS_SHOWCASE_GAME_H

#include <diptych/renderer.h>

/* Returns the game's callbacks. `user` is a new game, for free() once the renderer is gone. */
dip_renderer_desc showcase_game_create(void);

/* Builds the scene. */
bool showcase_game_start(dip_renderer *renderer, void *game);

#endif
