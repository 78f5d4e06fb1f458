/* A frozen client: a side-scroller that owns its SDL window, event loop and GL context.
 * It plays a script on a made-up clock, and exits with 1 if any outcome is wrong.
 * Usage: scroller ASSET_FOLDER FONT [SCREENSHOT.png] */
#include <SDL.h>
#include <SDL_opengl.h>
#include <diptych/diptych.h>
#include <diptych/gl.h>
#include <diptych/sdl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == DIP_OK)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    WIDTH = 320,
    HEIGHT = 180,
    FRAMES = 200,
    HALF_WIDTH = 5,
    TALL = 16,
    FLOOR = 176
};

typedef struct Game {
    SDL_Window *window;
    dip_renderer *renderer;
    const dip_map_info *map;
    const dip_map_layer *ground, *things;
    dip_animation idle, run;
    dip_sprite hero;
    dip_node sparks, hud;
    dip_point feet;
    double speed, fall;
    bool right, jump;
    int score;
    dip_hit clicked;
} Game;

static int failures;

static bool check(bool passed, const char *what, int line)
{
    if (!passed && failures++ < 20)
        fprintf(stderr, "scroller.c:%d: failed: %s\n", line, what);
    return passed;
}

static bool solid(const Game *game, double x, double y)
{
    dip_node ground = game->ground->tilemap;
    dip_cell cell = {0, 0};
    OK(dip_tilemap_cell_at(game->renderer, ground, (dip_point){x, y}, &cell));
    const dip_map_tile *tile =
        dip_map_find_tile(game->map, dip_tilemap_get_tile(game->renderer, ground, cell));
    return tile && dip_find_number(tile->properties, "solid", 0) > 0;
}

/* Moves the hero a unit at a time, and returns false if a tile was in the way. */
static bool move(Game *game, double dx, double dy, long units)
{
    for (; units > 0; units--) {
        dip_point to = {game->feet.x + dx, game->feet.y + dy};
        for (int corner = 0; corner < 4; corner++)
            if (solid(game, to.x + (corner & 1 ? HALF_WIDTH - 0.5 : 0.5 - HALF_WIDTH),
                      to.y - (corner & 2 ? TALL - 0.5 : 0.5)))
                return false;
        game->feet = to;
    }
    return true;
}

static void collect(Game *game, const dip_map_object *coin)
{
    char text[32];
    game->score += (int)dip_find_number(coin->properties, "value", 0);
    snprintf(text, sizeof text, "Coins: %d", game->score);
    OK(dip_label_set_text(game->renderer, game->hud, text));
    OK(dip_sprite_destroy(game->renderer, coin->sprite));
    OK(dip_node_set_position(game->renderer, game->sparks,
                             (dip_point){coin->position.x + 8, coin->position.y - 8}));
    OK(dip_emitter_burst(game->renderer, game->sparks, 24));
}

static void step(dip_renderer *renderer, double seconds, void *user)
{
    Game *game = user;
    move(game, 1, 0, game->right ? lround(game->speed * seconds) : 0);
    game->fall += 1200 * seconds;
    if (!move(game, 0, copysign(1, game->fall), lround(ceil(fabs(game->fall) * seconds))))
        game->fall = game->jump ? -260 : 0;
    OK(dip_sprite_set_position(renderer, game->hero, game->feet));
    OK(dip_sprite_play(renderer, game->hero, game->right ? game->run : game->idle, NULL));
    for (const dip_map_object *coin = NULL; (coin = dip_map_next_object(game->map, "coin", coin));)
        if (dip_sprite_exists(renderer, coin->sprite) &&
            hypot(coin->position.x + 8 - game->feet.x, coin->position.y - game->feet.y) < 10)
            collect(game, coin);
}

static bool build(Game *game, const char *folder, const char *font)
{
    dip_renderer *renderer = game->renderer;
    char path[4096];
    snprintf(path, sizeof path, "%s/level.tmx", folder);
    dip_map map = dip_map_load(renderer, path, &(dip_map_desc){.layer_flags = DIP_LAYER_SNAP});
    game->map = dip_map_get(renderer, map);
    game->ground = dip_map_find_layer(game->map, "ground");
    game->things = dip_map_find_layer(game->map, "things");
    const dip_map_object *spawn = dip_map_next_object(game->map, "spawn", NULL);
    if (!CHECK(game->ground && game->things && spawn))
        return false;
    game->feet = spawn->position;
    game->speed = dip_find_number(spawn->properties, "speed", 0);

    snprintf(path, sizeof path, "%s/hero.json", folder);
    dip_atlas atlas = dip_atlas_load(renderer, path);
    game->idle = dip_atlas_find_animation(renderer, atlas, "idle");
    game->run = dip_atlas_find_animation(renderer, atlas, "run");
    OK(dip_material_set_sampler(renderer, dip_default_material(renderer), DIP_SAMPLER_NEAREST));
    game->hero = dip_sprite_create(
        renderer, &(dip_sprite_desc){.atlas_frame = dip_atlas_find_frame(renderer, atlas, "stand"),
                                     .pivot = {0.5F, 1},
                                     .layer = game->things->layer,
                                     .position = game->feet,
                                     .z = 1});

    static const dip_color fade[] = {{255, 255, 200, 255}, {255, 120, 0, 0}};
    dip_material glow = dip_material_create(renderer, &(dip_material_desc){.blend = DIP_BLEND_ADD});
    game->sparks = dip_emitter_create(renderer, &(dip_node_desc){.material = glow},
                                      &(dip_emitter_desc){.life_seconds = {0.3F, 0.5F},
                                                          .speed = {30, 80},
                                                          .size = {2, 3},
                                                          .direction_degrees = {0, 360},
                                                          .gravity = {0, 90},
                                                          .capacity = 64,
                                                          .colors = fade,
                                                          .color_count = COUNT(fade)});

    dip_layer overlay = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    game->hud = dip_label_create(renderer, &(dip_node_desc){.layer = overlay, .position = {6, 4}},
                                 "Coins: 0",
                                 &(dip_text_style){.font = dip_font_load(renderer, font, NULL),
                                                   .size = 14,
                                                   .outline_width = 1,
                                                   .outline_color = {0, 0, 0, 255}});

    dip_view view = dip_default_view(renderer);
    OK(dip_view_set_background(renderer, view, game->map->background));
    OK(dip_view_set_camera(renderer, view, &(dip_camera){.anchor = {0.5F, 0.5F}}));
    OK(dip_view_set_bounds(renderer, view, &game->map->bounds));
    OK(dip_view_follow(renderer, view, &(dip_follow){.sprite = game->hero}));
    return CHECK(dip_last_error(renderer)->code == DIP_OK);
}

/* A click collects a coin, or smashes a crate. Sparks and the score do not catch it. */
static void click(Game *game, dip_point logical)
{
    const dip_layer layers[] = {game->ground->layer, game->things->layer};
    dip_pick_desc how = {.mode = DIP_PICK_ALPHA, .layers = layers, .layer_count = COUNT(layers)};
    dip_hit *hit = &game->clicked;
    if (!OK(dip_pick(game->renderer, logical, &how, hit)))
        return;
    const dip_map_object *object = dip_map_find_object_by_id(game->map, (int32_t)hit->user);
    const dip_map_tile *tile = dip_map_find_tile(game->map, hit->tile);
    if (object && hit->sprite.id == object->sprite.id && !strcmp(object->class_name, "coin"))
        collect(game, object);
    else if (hit->node.id == game->ground->tilemap.id && tile && !strcmp(tile->class_name, "crate"))
        OK(dip_tilemap_set_tile(game->renderer, hit->node, hit->cell, 0));
}

static void read_input(Game *game)
{
    for (SDL_Event native; SDL_PollEvent(&native);) {
        dip_event event;
        if (!dip_sdl_handle_event(game->renderer, &native, &event))
            continue;
        if (event.key == DIP_KEY_RIGHT)
            game->right = event.type == DIP_EVENT_KEY_DOWN;
        else if (event.key == ' ')
            game->jump = event.type == DIP_EVENT_KEY_DOWN;
        else if (event.type == DIP_EVENT_POINTER_DOWN && event.inside)
            click(game, event.position);
    }
}

/* Paints, and then draws a magenta progress bar with plain GL. */
static void draw(Game *game, int frame)
{
    dip_gl_destination to = {.load = SDL_GL_GetProcAddress};
    SDL_GL_GetDrawableSize(game->window, &to.size.width, &to.size.height);
    SDL_GetWindowSize(game->window, &to.window_size.width, &to.window_size.height);
    OK(dip_gl_use_context(game->renderer, &to));
    OK(dip_paint(game->renderer, frame / 60.0));

    void (*enable)(GLenum), (*clear)(GLbitfield), (*color)(GLfloat, GLfloat, GLfloat, GLfloat);
    void (*scissor)(GLint, GLint, GLsizei, GLsizei);
    memcpy(&enable, &(void *){to.load("glEnable")}, sizeof enable);
    memcpy(&clear, &(void *){to.load("glClear")}, sizeof clear);
    memcpy(&color, &(void *){to.load("glClearColor")}, sizeof color);
    memcpy(&scissor, &(void *){to.load("glScissor")}, sizeof scissor);
    enable(GL_SCISSOR_TEST); /* Left on: the next paint must set all the state that it needs. */
    scissor(0, 0, to.size.width * frame / FRAMES, 4);
    color(1, 0, 1, 1);
    clear(GL_COLOR_BUFFER_BIT);
}

/* The window's pixel at (x, y) from its top left, as 0xRRGGBB. */
static int window_pixel(const Game *game, int x, int y)
{
    void (*read)(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
    memcpy(&read, &(void *){SDL_GL_GetProcAddress("glReadPixels")}, sizeof read);
    uint8_t rgba[4] = {0};
    int height = dip_last_paint(game->renderer)->destination.height;
    read(x, height - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

static dip_point to_window(const Game *game, const char *layer, dip_point point)
{
    OK(dip_convert(game->renderer, dip_default_view(game->renderer),
                   dip_map_find_layer(game->map, layer)->layer, DIP_SPACE_WORLD, DIP_SPACE_WINDOW,
                   &point));
    return point;
}

static int world_pixel(const Game *game, const char *layer, double x, double y)
{
    dip_point at = to_window(game, layer, (dip_point){x, y});
    return window_pixel(game, (int)at.x, (int)at.y);
}

static void push_key(uint32_t type, SDL_Keycode key)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.sym = key}});
}

static void push_click(const Game *game, dip_point world)
{
    dip_point at = to_window(game, "ground", world);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                          .button = SDL_BUTTON_LEFT,
                                          .x = (int)at.x,
                                          .y = (int)at.y}});
}

/* Checks the frame that was just drawn, and gives the input for the next. */
static void script(Game *game, int frame)
{
    dip_renderer *renderer = game->renderer;
    const dip_paint_info *paint = dip_last_paint(renderer);
    dip_view_info view;
    dip_sprite_info hero;
    dip_emitter_info sparks;
    OK(dip_view_get(renderer, dip_default_view(renderer), &view));
    OK(dip_sprite_get(renderer, game->hero, &hero));
    OK(dip_emitter_get(renderer, game->sparks, &sparks));
    if (frame == 20) { /* Landed, with the camera held by the map's left edge. */
        CHECK(paint->backend == DIP_BACKEND_GPU && paint->scale == 2);
        CHECK(hero.position.x == 40 && hero.position.y == FLOOR && hero.atlas_frame.index == 0);
        CHECK(view.camera.position.x == WIDTH / 2.0 &&
              view.camera.position.y == 192 - HEIGHT / 2.0);
        CHECK(world_pixel(game, "things", 40, FLOOR - 8) == 0xDC2828);
        CHECK(window_pixel(game, 600, 10) == 0x87CEEB);
        CHECK(window_pixel(game, 2, 2 * HEIGHT - 1) == 0xFF00FF);
        push_key(SDL_KEYDOWN, SDLK_RIGHT);
    } else if (frame == 45) { /* Past a flower, which is not solid, and the first coin. */
        CHECK(game->score == 1 && sparks.count == 24 && hero.playing && hero.atlas_frame.index > 0);
    } else if (frame == 65) { /* Stopped by a crate. The hills have moved half as far. */
        CHECK(hero.position.x == 192 - HALF_WIDTH && view.camera.position.x == hero.position.x);
        CHECK(fabs(to_window(game, "hills", (dip_point){0, 0}).x - (WIDTH - hero.position.x)) <= 1);
        CHECK(world_pixel(game, "hills", 64, 8) == 0x466E96);
        push_click(game, (dip_point){200, FLOOR - 8});
    } else if (frame == 66) {
        CHECK(game->clicked.tile == 2 && game->clicked.cell.x == 12 && game->clicked.cell.y == 10);
        CHECK(!solid(game, 200, FLOOR - 8));
        SDL_SetWindowSize(game->window, 480, 300);
    } else if (frame == 125) {
        CHECK(game->score == 6);
        push_key(SDL_KEYDOWN, SDLK_SPACE);
    } else if (frame == 135) {
        CHECK(hero.position.y < FLOOR - 16);
        push_key(SDL_KEYUP, SDLK_SPACE);
    } else if (frame == 185) { /* At the far wall, in a window that now has margins. */
        CHECK(hero.position.x == 608 - HALF_WIDTH && hero.position.y == FLOOR && !sparks.count);
        CHECK(view.camera.position.x == 640 - WIDTH / 2.0);
        CHECK(paint->logical.width == WIDTH && paint->scale == 1.5 && paint->image.y == 15);
        CHECK(window_pixel(game, 240, 5) == 0 && world_pixel(game, "things", 536, 72) == 0xFFD200);
        push_click(game, (dip_point){536, 72});
    } else if (frame == FRAMES) {
        CHECK(game->score == 7 && game->clicked.user == 4 && dip_get_stats(renderer)->steps == 400);
        CHECK(dip_last_error(renderer)->code == DIP_OK);
        CHECK(dip_sprite_destroy(renderer, game->clicked.sprite) == DIP_ERROR_STALE_ID); /* Logs. */
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: scroller ASSET_FOLDER FONT [SCREENSHOT.png]\n");
        return 1;
    }
    Game game = {0};
    CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    game.window = SDL_CreateWindow("Scroller", 0, 0, 2 * WIDTH, 2 * HEIGHT,
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = game.window ? SDL_GL_CreateContext(game.window) : NULL;
    if (!context) {
        fprintf(stderr, "scroller.c: no GL context: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);
    game.renderer = dip_renderer_create(
        &(dip_renderer_desc){.config = {.logical = {WIDTH, HEIGHT}, .filter = DIP_FILTER_SHARP},
                             .step = step,
                             .user = &game},
        NULL);
    if (CHECK(game.renderer != NULL) && build(&game, argv[1], argv[2])) {
        for (int frame = 1; frame <= FRAMES; frame++) {
            read_input(&game);
            draw(&game, frame);
            script(&game, frame);
            SDL_GL_SwapWindow(game.window);
        }
        if (argc > 3)
            OK(dip_save_screenshot(game.renderer, argv[3]));
    }
    OK(dip_renderer_destroy(game.renderer)); /* While the context is still current. */
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(game.window);
    SDL_Quit();
    return failures != 0;
}
