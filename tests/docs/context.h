/* What the manual's snippets take for granted: the reader's own variables and functions. */
#ifndef TESTS_DOCS_CONTEXT_H
#define TESTS_DOCS_CONTEXT_H

#define SDL_DISABLE_IMMINTRIN_H /* Reading it would take most of the test's time. */
#include <SDL.h>
#include <diptych/diptych.h>
#include <stdio.h>

#define DEMO_ASSETS "assets/"

typedef struct Ball {
    dip_sprite sprite;
    double x, y, previous_x;
} Ball;

extern dip_renderer *renderer;
extern const dip_event *event;
extern dip_point pointer;
extern bool running, has_new_stain;
extern SDL_Window *window;
extern void *pack;

extern dip_texture art, sheet, wood, tiles, ghosts, stains;
extern dip_stamp stain;
extern dip_material multiply, water;
extern dip_layer ground;
extern dip_view world_view;
extern dip_sprite hero;
extern struct Chart chart;

void build_scene(dip_renderer *scene);
int play(dip_renderer *game);
void handle(const dip_event *portable);
void wait_for_next_frame(void);
void wait_for_touch(double most_seconds);
void send_to_panel(const void *pixels, dip_rect rect);
const void *pack_find(void *archive, const char *path, size_t *size);

#endif
