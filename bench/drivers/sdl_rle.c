/* The driver of SDL2's blits from run-length encoded surfaces. */
#include "drivers/sdl.h"
#include "support.h"

#include <stdlib.h>

/* An encoded surface skips its clear runs and copies its opaque ones. Each cell has its own,
 * because a blit from the middle of one has to decode its way there. */
typedef struct Encoded {
    SDL_Surface *screen;
    SDL_Surface **cells;
    size_t cell_count;
    SDL_Surface *tiles[TILE_SHEETS][TILE_KINDS];
} Encoded;

static void *open_encoded(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Encoded *encoded = allocate(1, sizeof *encoded);
    encoded->screen = sdl_wrap_screen(stage->screen);
    encoded->cells = allocate(scene->cell_count, sizeof(SDL_Surface *));
    encoded->cell_count = scene->cell_count;
    for (size_t i = 0; i < scene->cell_count; i++) {
        encoded->cells[i] = sdl_copy_art(&scene->art, scene->cells[i], false);
        sdl_require(SDL_SetSurfaceRLE(encoded->cells[i], 1) == 0);
    }
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS && scene->map.tiles; i++) {
        int sheet = i / TILE_KINDS;
        SDL_Surface *tile = sdl_copy_art(&scene->map.sheets[sheet], tile_frame(i % TILE_KINDS),
                                         sheet == SHEET_GROUND);
        sdl_require(SDL_SetSurfaceRLE(tile, sheet != SHEET_GROUND) == 0);
        encoded->tiles[sheet][i % TILE_KINDS] = tile;
    }
    return encoded;
}

static void close_encoded(void *state)
{
    Encoded *encoded = state;
    for (size_t i = 0; i < encoded->cell_count; i++)
        SDL_FreeSurface(encoded->cells[i]);
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS; i++)
        SDL_FreeSurface(encoded->tiles[i / TILE_KINDS][i % TILE_KINDS]);
    SDL_FreeSurface(encoded->screen);
    free(encoded->cells);
    free(encoded);
}

static void draw_encoded(void *state, const Scene *scene)
{
    Encoded *encoded = state;
    if (scene->map.tile_count == 0)
        SDL_FillRect(encoded->screen, NULL, scene->background);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        SDL_BlitSurface(encoded->tiles[tile.sheet][tile.kind], NULL, encoded->screen,
                        &(SDL_Rect){.x = tile.x, .y = tile.y});
    }
    scene_sort(scene);
    for (size_t rank = 0; rank < scene->sprite_count; rank++) {
        size_t i = scene_sprite_at(scene, rank);
        SDL_Rect place = to_sdl_rect(scene_blit_rect(scene, i));
        SDL_BlitSurface(encoded->cells[scene->cell_indices[i]], NULL, encoded->screen, &place);
    }
}

const Driver sdl_rle_blits = {.open = open_encoded, .draw = draw_encoded, .close = close_encoded};
