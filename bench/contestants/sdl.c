/* SDL2 on the CPU: its software renderer, and its run-length encoded surfaces. */
#include "contestants.h"
#include "support.h"

#include <SDL.h>
#include <stdlib.h>

static void require(bool succeeded)
{
    if (!succeeded)
        give_up("SDL2", SDL_GetError());
}

static SDL_Rect to_sdl_rect(dip_rect rect)
{
    return (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

static SDL_Surface *wrap_screen(const Picture *screen)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(screen->pixels, screen->size.width, screen->size.height,
                                           32, picture_pitch(screen), SDL_PIXELFORMAT_XRGB8888);
    require(surface != NULL);
    return surface;
}

static uint32_t to_straight_alpha(uint32_t pixel)
{
    uint32_t alpha = channel_of(pixel, 3);
    if (alpha == 0)
        return 0;
    uint32_t straight = alpha << 24;
    for (int channel = 0; channel < 3; channel++)
        straight |= (channel_of(pixel, channel) * 255U + alpha / 2) / alpha << 8 * channel;
    return straight;
}

/* SDL2 has no software blend for premultiplied colour. Opaque art gets the screen's own format,
 * which SDL then neither blends nor converts. */
static SDL_Surface *copy_art(const Picture *art, dip_rect part, bool opaque)
{
    uint32_t format = opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, part.width, part.height, 32, format);
    require(surface != NULL);
    Picture copy = {{surface->pitch / 4, part.height}, surface->pixels};
    for (int32_t y = 0; y < part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            uint32_t texel = *picture_at(art, part.x + x, part.y + y);
            *picture_at(&copy, x, y) = to_straight_alpha(texel);
        }
    }
    return surface;
}

typedef struct Software {
    SDL_Surface *screen;
    SDL_Renderer *renderer;
    SDL_Texture *art;
    SDL_Texture *sheets[TILE_SHEETS];
} Software;

static SDL_Texture *create_texture(SDL_Renderer *renderer, const Picture *art, bool opaque)
{
    SDL_Surface *copy = copy_art(art, (dip_rect){0, 0, art->size.width, art->size.height}, opaque);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, copy);
    require(texture != NULL);
    SDL_FreeSurface(copy);
    return texture;
}

static void *open_software(const Stage *stage)
{
    const Scene *scene = stage->scene;
    Software *software = allocate(1, sizeof *software);
    software->screen = wrap_screen(stage->screen);
    software->renderer = SDL_CreateSoftwareRenderer(software->screen);
    require(software->renderer != NULL);
    SDL_SetRenderDrawColor(software->renderer, channel_of(BACKGROUND, 2), channel_of(BACKGROUND, 1),
                           channel_of(BACKGROUND, 0), 255);

    software->art =
        create_texture(software->renderer, &scene->art, scene->workload->look == LOOK_OPAQUE);
    for (int i = 0; i < TILE_SHEETS && scene->map.tiles; i++)
        software->sheets[i] =
            create_texture(software->renderer, &scene->map.sheets[i], i == SHEET_GROUND);
    Kind kind = scene->workload->kind;
    bool linear = kind == KIND_ROTATIONS || kind == KIND_STRETCH_LINEAR;
    SDL_SetTextureScaleMode(software->art, linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return software;
}

static void close_software(void *state)
{
    Software *software = state;
    SDL_DestroyRenderer(software->renderer);
    SDL_FreeSurface(software->screen);
    free(software);
}

static void draw_blits(void *state, const Scene *scene)
{
    Software *software = state;
    if (scene->map.tile_count == 0)
        SDL_RenderClear(software->renderer);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        SDL_Rect frame = to_sdl_rect(tile_frame(tile.kind));
        SDL_RenderCopy(software->renderer, software->sheets[tile.sheet], &frame,
                       &(SDL_Rect){tile.x, tile.y, TILE_SIDE, TILE_SIDE});
    }
    for (size_t i = 0; i < scene->sprite_count; i++) {
        SDL_Rect frame = to_sdl_rect(scene->frames[i]);
        SDL_Rect place = to_sdl_rect(scene_blit_rect(scene, i));
        SDL_RenderCopy(software->renderer, software->art, &frame, &place);
    }
    require(SDL_RenderFlush(software->renderer) == 0);
}

static void draw_rotations(void *state, const Scene *scene)
{
    Software *software = state;
    SDL_RenderClear(software->renderer);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        SDL_Rect frame = to_sdl_rect(scene->frames[i]);
        dip_point center = scene->centers[i];
        float side = (float)frame.w * scene->scales[i].x;
        SDL_FRect place = {(float)center.x - side / 2, (float)center.y - side / 2, side, side};
        SDL_RenderCopyExF(software->renderer, software->art, &frame, &place,
                          scene->rotations_degrees[i], NULL, SDL_FLIP_NONE);
    }
    require(SDL_RenderFlush(software->renderer) == 0);
}

static void draw_stretch(void *state, const Scene *scene)
{
    (void)scene;
    Software *software = state;
    SDL_RenderCopy(software->renderer, software->art, NULL, NULL);
    require(SDL_RenderFlush(software->renderer) == 0);
}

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
    encoded->screen = wrap_screen(stage->screen);
    encoded->cells = allocate(scene->cell_count, sizeof(SDL_Surface *));
    encoded->cell_count = scene->cell_count;
    for (size_t i = 0; i < scene->cell_count; i++) {
        encoded->cells[i] = copy_art(&scene->art, scene->cells[i], false);
        require(SDL_SetSurfaceRLE(encoded->cells[i], 1) == 0);
    }
    for (int i = 0; i < TILE_SHEETS * TILE_KINDS && scene->map.tiles; i++) {
        int sheet = i / TILE_KINDS;
        SDL_Surface *tile =
            copy_art(&scene->map.sheets[sheet], tile_frame(i % TILE_KINDS), sheet == SHEET_GROUND);
        require(SDL_SetSurfaceRLE(tile, sheet != SHEET_GROUND) == 0);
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
        SDL_FillRect(encoded->screen, NULL, BACKGROUND);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        SDL_BlitSurface(encoded->tiles[tile.sheet][tile.kind], NULL, encoded->screen,
                        &(SDL_Rect){.x = tile.x, .y = tile.y});
    }
    for (size_t i = 0; i < scene->sprite_count; i++) {
        SDL_Rect place = to_sdl_rect(scene_blit_rect(scene, i));
        SDL_BlitSurface(encoded->cells[scene->cell_indices[i]], NULL, encoded->screen, &place);
    }
}

const Painter sdl_blits = {open_software, draw_blits, NULL, close_software};
const Painter sdl_rotations = {open_software, draw_rotations, NULL, close_software};
const Painter sdl_stretch = {open_software, draw_stretch, NULL, close_software};
const Painter sdl_rle_blits = {open_encoded, draw_encoded, NULL, close_encoded};
