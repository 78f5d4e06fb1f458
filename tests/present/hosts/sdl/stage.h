/* A scene simple enough that a test can say what every pixel of any host must be: one patterned
 * sprite on a plain background, between margins of another colour. */
#ifndef DIP_TESTS_PRESENT_HOSTS_SDL_STAGE_H
#define DIP_TESTS_PRESENT_HOSTS_SDL_STAGE_H

#include "present/hosts/sdl/desktop.h"
#include "support/rig.h"

enum {
    STAGE_WIDTH = 160,
    STAGE_HEIGHT = 120,
    STAGE_SPRITE_SIDE = 16
};

#define assert_ok(call) ck_assert_int_eq(call, DIP_OK)

typedef struct Stage {
    dip_renderer *renderer;
    dip_sprite sprite;
    dip_point sprite_position;
    dip_size logical;
    char log[4096]; /* A line for each message. */
} Stage;

/* Colours as 0xRRGGBB, top row first. */
typedef struct Shot {
    dip_size size;
    uint32_t *pixels;
} Shot;

/* Creates the renderer, with no host. Its window will be as large as its logical size. */
void stage_create(Stage *stage, dip_backend backend);
/* Builds the scene in a renderer that someone else made. */
void stage_build(Stage *stage, dip_renderer *renderer);
void stage_destroy(Stage *stage);

void stage_move_sprite(Stage *stage, dip_point position);
void stage_switch_backend(Stage *stage, dip_backend backend);

/* Drops the waiting events, and paints. */
void stage_turn(Stage *stage);

/* Drops events until there is one of that type. */
dip_event stage_await(Stage *stage, dip_event_type type);

/* The colour at a pixel of a destination that the logical size fits a whole number of times, or
 * that is a quarter of the logical size. */
uint32_t stage_expected(const Stage *stage, dip_size destination, int32_t x, int32_t y);

/* Makes the logical size four times the destination's, under the default filter. */
void stage_shrink(Stage *stage, dip_size destination);

/* How many pixels are not as expected, if the destination has `size`. It frees the shot. */
int64_t stage_count_wrong(const Stage *stage, dip_size size, Shot shot);

Shot shot_create(dip_size size);
Shot shot_of_destination(dip_renderer *renderer);
Shot shot_of_png(const char *path);

#endif
