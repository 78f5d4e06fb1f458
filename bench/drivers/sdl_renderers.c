/* The drivers of SDL2's renderers: `software` and `opengl`. */
#include "drivers/gl.h"
#include "drivers/sdl.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

typedef struct Sdl {
    SDL_Surface *screen; /* Only the software renderer has a surface. */
    SDL_Window *window;  /* Only the GL renderer has a window. */
    SDL_Renderer *renderer;
    SDL_Texture *sheets[MAX_SHEETS];
    SDL_Texture *tile_sheets[TILE_SHEETS];
} Sdl;

static SDL_Texture *create_straight(SDL_Renderer *renderer, const Picture *art, bool opaque)
{
    dip_rect whole = {0, 0, art->size.width, art->size.height};
    SDL_Surface *copy = sdl_copy_art(art, whole, opaque);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, copy);
    sdl_require(texture != NULL);
    SDL_FreeSurface(copy);
    return texture;
}

static SDL_Texture *create_premultiplied(SDL_Renderer *renderer, const Picture *art,
                                         SDL_BlendMode blend)
{
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                          art->size.width, art->size.height);
    sdl_require(texture && SDL_UpdateTexture(texture, NULL, art->pixels, picture_pitch(art)) == 0 &&
                SDL_SetTextureBlendMode(texture, blend) == 0);
    return texture;
}

/* GL can blend premultiplied colour, and SDL's equation for multiplying is only right for that. */
static SDL_Texture *create_sheet(const Sdl *sdl, const Workload *workload, const Picture *art)
{
    SDL_BlendMode over = SDL_ComposeCustomBlendMode(
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
        SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    if (sdl->window)
        return create_premultiplied(sdl->renderer, art, over);
    if (workload->blend == DIP_BLEND_MULTIPLY)
        return create_premultiplied(sdl->renderer, art, SDL_BLENDMODE_MUL);
    SDL_Texture *texture = create_straight(sdl->renderer, art, workload->look == LOOK_OPAQUE);
    if (workload->blend == DIP_BLEND_ADD)
        sdl_require(SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD) == 0);
    return texture;
}

static void add_art(Sdl *sdl, const Scene *scene)
{
    const Workload *workload = scene->workload;
    SDL_SetRenderDrawColor(sdl->renderer, channel_of(scene->background, 2),
                           channel_of(scene->background, 1), channel_of(scene->background, 0), 255);
    bool resamples = !workload_blits(workload) || workload->kind == KIND_STRETCH_LINEAR;
    bool linear = resamples && workload->sampler == DIP_SAMPLER_LINEAR;
    for (size_t i = 0; i < scene->sheet_count; i++) {
        Picture sheet = scene_sheet(scene, i);
        sdl->sheets[i] = create_sheet(sdl, workload, &sheet);
        SDL_SetTextureScaleMode(sdl->sheets[i],
                                linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    for (int i = 0; i < TILE_SHEETS && scene->map.tiles; i++)
        sdl->tile_sheets[i] =
            create_straight(sdl->renderer, &scene->map.sheets[i], i == SHEET_GROUND);
}

static void *open_software(const Stage *stage)
{
    Sdl *sdl = allocate(1, sizeof *sdl);
    sdl->screen = sdl_wrap_screen(stage->screen);
    sdl->renderer = SDL_CreateSoftwareRenderer(sdl->screen);
    sdl_require(sdl->renderer != NULL);
    add_art(sdl, stage->scene);
    return sdl;
}

/* Like Diptych, this driver draws on a texture, as a hidden window's pixels need not exist. */
static void *open_opengl(const Stage *stage)
{
    gl_start();
    SDL_GL_ResetAttributes();
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengl", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_OVERRIDE);
    Sdl *sdl = allocate(1, sizeof *sdl);
    sdl->window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    sdl_require(sdl->window != NULL);
    sdl->renderer = SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_TARGETTEXTURE);
    SDL_RendererInfo info = {.name = ""};
    sdl_require(sdl->renderer && SDL_GetRendererInfo(sdl->renderer, &info) == 0);
    if (SDL_strcmp(info.name, "opengl") != 0)
        give_up("SDL2", "its opengl renderer cannot start");

    dip_size size = stage->screen->size;
    SDL_Texture *target = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_TARGET, size.width, size.height);
    sdl_require(target && SDL_SetRenderTarget(sdl->renderer, target) == 0);
    add_art(sdl, stage->scene);
    gl_name_renderer(stage->meter);
    return sdl;
}

static void close_sdl(void *state)
{
    Sdl *sdl = state;
    /* SDL leaks two commands if it has to reset the target itself. */
    SDL_SetRenderTarget(sdl->renderer, NULL);
    SDL_DestroyRenderer(sdl->renderer);
    SDL_FreeSurface(sdl->screen);
    if (sdl->window)
        SDL_DestroyWindow(sdl->window);
    free(sdl);
}

/* Returns the closest place that the software renderer can draw. Left to itself it truncates, and
 * its nearest sampler is half a pixel off along each of the sprite's own axes. */
static SDL_FRect snap_turned(SDL_FRect place, float degrees, dip_sampler sampler)
{
    if (sampler == DIP_SAMPLER_NEAREST) {
        float radians = degrees * (float)M_PI / 180;
        place.x -= (cosf(radians) - sinf(radians)) / 2;
        place.y -= (sinf(radians) + cosf(radians)) / 2;
    }
    return (SDL_FRect){roundf(place.x), roundf(place.y), roundf(place.w), roundf(place.h)};
}

/* Each sprite takes the simplest call that can draw it, which is also the fastest. */
static void draw_sprite(const Sdl *sdl, const Scene *scene, size_t sprite)
{
    const Workload *workload = scene->workload;
    SDL_Texture *sheet = sdl->sheets[scene_sheet_of(scene, sprite)];
    if (workload->tinted) {
        dip_color tint = scene->tints[sprite];
        SDL_SetTextureColorMod(sheet, tint.r, tint.g, tint.b);
    }
    SDL_Rect frame = to_sdl_rect(scene->frames[sprite]);
    dip_point center = scene->centers[sprite];
    float side = (float)frame.w * scene->scales[sprite].x;
    SDL_FRect place = {(float)center.x - side / 2, (float)center.y - side / 2, side, side};
    if (workload->turned && !sdl->window)
        place = snap_turned(place, scene->rotations_degrees[sprite], workload->sampler);
    if (workload->turned || workload->flipped)
        SDL_RenderCopyExF(sdl->renderer, sheet, &frame, &place, scene->rotations_degrees[sprite],
                          NULL, (SDL_RendererFlip)scene_flip_of(scene, sprite));
    else
        SDL_RenderCopyF(sdl->renderer, sheet, &frame, &place);
}

static void draw_sprites(void *state, const Scene *scene)
{
    const Sdl *sdl = state;
    if (scene->map.tile_count == 0)
        SDL_RenderClear(sdl->renderer);
    for (size_t i = 0; i < scene->map.tile_count; i++) {
        Tile tile = scene->map.tiles[i];
        SDL_Rect frame = to_sdl_rect(tile_frame(tile.kind));
        SDL_Rect place = to_sdl_rect(tile_rect(&scene->map, tile));
        SDL_RenderCopy(sdl->renderer, sdl->tile_sheets[tile.sheet], &frame, &place);
    }
    scene_sort(scene);
    for (size_t i = 0; i < scene->sprite_count; i++)
        draw_sprite(sdl, scene, scene_sprite_at(scene, i));
    sdl_require(SDL_RenderFlush(sdl->renderer) == 0);
    if (sdl->window)
        gl_finish();
}

static void draw_stretch(void *state, const Scene *scene)
{
    (void)scene;
    const Sdl *sdl = state;
    SDL_RenderCopy(sdl->renderer, sdl->sheets[0], NULL, NULL);
    sdl_require(SDL_RenderFlush(sdl->renderer) == 0);
}

/* This is SDL_RenderGeometry() with strides, which Dear ImGui's own SDL2 backend calls. */
static void draw_gui(void *state, const Scene *scene)
{
    const Sdl *sdl = state;
    SDL_RenderSetClipRect(sdl->renderer, NULL);
    SDL_RenderClear(sdl->renderer);
    for (const DrawList *list = scene->gui->lists; list < scene->gui->lists + GUI_LISTS; list++) {
        const dip_vertex *first = list->vertices;
        const int stride = sizeof *first;
        SDL_Rect clip = to_sdl_rect(list->clip);
        SDL_RenderSetClipRect(sdl->renderer, &clip);
        sdl_require(SDL_RenderGeometryRaw(sdl->renderer, sdl->sheets[0], &first->position.x, stride,
                                          (const SDL_Color *)&first->color, stride, &first->uv.x,
                                          stride, (int)list->vertex_count, list->indices,
                                          (int)list->index_count, sizeof *list->indices) == 0);
    }
    sdl_require(SDL_RenderFlush(sdl->renderer) == 0);
}

static void read_target(void *state, Picture *screen)
{
    const Sdl *sdl = state;
    sdl_require(SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_ARGB8888, screen->pixels,
                                     picture_pitch(screen)) == 0);
}

const Driver sdl_sprites = {.open = open_software, .draw = draw_sprites, .close = close_sdl};
const Driver sdl_stretch = {.open = open_software, .draw = draw_stretch, .close = close_sdl};
const Driver sdl_gui = {.open = open_software, .draw = draw_gui, .close = close_sdl};
const Driver sdl_opengl_sprites = {
    .open = open_opengl, .draw = draw_sprites, .read = read_target, .close = close_sdl};
