/* The parts of the showcase. Each has a file of its own name, and uses only those above it. */
#ifndef SHOWCASE_H
#define SHOWCASE_H

#include "../demo.h"

#include <math.h>

#define SHOWCASE_ASSETS DEMO_ASSETS "showcase/"

enum {
    /* The picture is composed for this many of the art's pixels, which are the world's units. */
    SCREEN_WIDTH = 416,
    SCREEN_HEIGHT = 234,
    MAX_FIRES = 16
};

static inline double distance(dip_point a, dip_point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline dip_point box_centre(dip_box box)
{
    return (dip_point){box.x + box.width / 2, box.y + box.height / 2};
}

static inline dip_vec2 box_size(dip_box box)
{
    return (dip_vec2){(float)box.width, (float)box.height};
}

/* The map, the art, and the passes that make a picture of them. */

typedef struct Stage {
    const dip_map_info *map;
    dip_atlas cast;
    dip_font font;
    dip_texture frame, mote; /* A nine-slice, and a firefly. */

    dip_layer things;      /* The map's trees and props, sorted by y. */
    dip_layer effects;     /* This layer holds the dusk, and what shines above it. */
    dip_material glow;     /* Adds to the picture. */
    dip_layer hud, speech; /* These layers are on the screen, which is `size` across. */

    dip_view world_view, screen_view, minimap_view;
    dip_texture minimap;
    dip_size size;
} Stage;

bool stage_init(dip_renderer *renderer, Stage *stage);
void stage_resize(dip_renderer *renderer, Stage *stage, dip_size logical);
/* A sprite among the things, which stands at `feet` and plays one of the cast's animations. */
dip_sprite stage_add_actor(dip_renderer *renderer, const Stage *stage, const char *animation,
                           dip_point feet);
/* A group of lights for a flame that is `height` above the ground. */
dip_node stage_add_lamp(dip_renderer *renderer, const Stage *stage, dip_point foot, float height,
                        float reach);

/* What the map asks for besides tiles: steady lights, fireflies, petals and smoke. */

void ambience_init(dip_renderer *renderer, const Stage *stage);

/* Where one can walk, and the way from one place to another. */

enum {
    GROUND_CELL = 4,
    GROUND_COLUMNS = 160,
    GROUND_ROWS = 104
};

typedef struct Ground {
    bool blocked[GROUND_ROWS][GROUND_COLUMNS];
    int steps[GROUND_ROWS][GROUND_COLUMNS]; /* Steps to the end of the last planned way. */
    dip_cell queue[GROUND_ROWS * GROUND_COLUMNS];
} Ground;

void ground_init(dip_renderer *renderer, Ground *ground, const dip_map_info *map);
bool ground_is_open(const Ground *ground, dip_point point);
/* Plans a way to as near the goal as one can get, and returns its end. */
dip_point ground_plan(Ground *ground, dip_point from, dip_point goal);
/* A point further along the planned way, to which one can walk in a straight line. */
dip_point ground_next(const Ground *ground, dip_point from);

/* The girl with the lantern. */

typedef struct Hero {
    dip_sprite sprite;
    dip_node lantern, marker;
    dip_point position;
    dip_point facing;
    dip_point steering; /* From the keys: -1, 0 or 1 on each axis. */
    bool travelling;    /* She is going to `destination`, by way of `waypoint`. */
    dip_point destination, waypoint;
} Hero;

void hero_init(dip_renderer *renderer, Hero *hero, const Stage *stage);
void hero_place(Hero *hero, dip_point position);
void hero_send(Hero *hero, Ground *ground, dip_point goal);
void hero_step(Hero *hero, const Ground *ground, double seconds);
void hero_show(dip_renderer *renderer, const Hero *hero, const Stage *stage);

/* The torches and the beacon. */

typedef struct Fire {
    dip_point position;
    dip_sprite flame;
    dip_node lights, sparks, reflection;
    float reach; /* How far its light reaches. */
    bool lit;
} Fire;

typedef struct Fires {
    Fire items[MAX_FIRES];
    int count, lit_count;
} Fires;

void fires_init(dip_renderer *renderer, Fires *fires, const Stage *stage);
/* Lights a fire that is within reach of the point, and says whether there was one. */
bool fires_kindle(dip_renderer *renderer, Fires *fires, dip_point point);
void fires_put_out(dip_renderer *renderer, Fires *fires);

/* The keeper's words, which appear a letter at a time. */

typedef struct Dialogue {
    dip_node words, prompt;
    dip_sprite portrait;
    dip_text_style style;
    /* Points into a list that ends with NULL; NULL while the box is shut. */
    const char *const *page;
    int32_t glyph_count;
    double seconds; /* The time spent on this page. */
} Dialogue;

void dialogue_init(dip_renderer *renderer, Dialogue *dialogue, const Stage *stage);
void dialogue_say(dip_renderer *renderer, Dialogue *dialogue, const char *const *pages);
/* Shows the rest of the page, or else turns it. */
void dialogue_hurry(dip_renderer *renderer, Dialogue *dialogue);
void dialogue_step(dip_renderer *renderer, Dialogue *dialogue, double seconds);
void dialogue_show(dip_renderer *renderer, const Dialogue *dialogue, const Stage *stage);

/* The game. */

typedef enum Chapter {
    CHAPTER_ARRIVING,
    CHAPTER_KINDLING,
    CHAPTER_RETURNING,
    CHAPTER_ENDING,
    CHAPTER_FADING
} Chapter;

typedef struct Game {
    Stage stage;
    Ground ground;
    Hero hero;
    Fires fires;
    Dialogue dialogue;

    Chapter chapter;
    dip_point start, keeper;
    bool by_keeper;
    bool plays_itself;
    size_t stops_made; /* The stops made on the route that the game follows by itself. */
} Game;

bool game_init(dip_renderer *renderer, Game *game);
void game_step(dip_renderer *renderer, Game *game, double seconds);

/* The minimap, the count of fires and the list of keys. */

void hud_show(dip_renderer *renderer, const Game *game);
/* If the hit is on the minimap, moves the point from the screen to the world that it shows. */
bool hud_locate(dip_renderer *renderer, const Stage *stage, const dip_hit *hit, dip_point *point);

#endif
