/* A random scene, and random edits that between them call every setter. Two worlds with the same
 * seed and style make the same edits, whatever their renderers' settings. */
#ifndef DIP_TESTS_PROPERTY_WORLD_H
#define DIP_TESTS_PROPERTY_WORLD_H

#include "support/random.h"
#include "support/rig.h"

typedef struct Style {
    /* Only what the backends must draw identically: nearest sampling of opaque or cut-out art,
     * with no tint. */
    bool exact;
    bool wild;          /* Now and then, values at the edge of what is allowed. */
    bool far;           /* Tile maps are large, often edited, and mostly seen as overviews. */
    bool misses_frames; /* Raw hooks may not run for each frame. */
    dip_size size;      /* Roughly the logical size. */
    bool magnifies;     /* Groups may have effects and blend modes that magnify GL's rounding. */
    bool is_lit;        /* There are lights, darknesses and casters, none of which is exact. */
    bool moves;         /* There is all that motion.c has, and particles have drag and facing. */
    bool refits; /* The resolution starts as native; it, the fit and the resizing all vary. */
    int32_t sprites, shapes, groups;
} Style;

enum {
    WORLD_TEXTURES = 5,
    WORLD_MATERIALS = 6,
    WORLD_LAYERS = 4,
    WORLD_VIEWS = 3,
    WORLD_SPRITES = 400,
    WORLD_MESHES = 8,
    WORLD_ATLASES = 2,
    WORLD_TILEMAPS = 2,
    WORLD_DRAWABLES = 8,
    WORLD_SHAPES = 120,
    SHAPE_SEEDS = 78,
    WORLD_GROUPS = 8,
    WORLD_LIGHTING = 12,
    WORLD_TWEENS = 3,
    WORLD_MARKERS = 6,
    WORLD_DRAW_OPS = 6,
    WORLD_STEPS = 5,
    WORLD_TARGETS = 2
};

/* An entry of a user's component type. */
typedef struct Marker {
    dip_layer layer;
    dip_box box;
    dip_color color;
    float z;
    uint64_t serial;
} Marker;

/* A seed for each field of a shape. */
typedef struct ShapeSeeds {
    uint32_t fields[SHAPE_SEEDS];
} ShapeSeeds;

/* What a canvas is given each time. Each draw op is a seed, and zero draws nothing. The seed's high
 * half only varies a few fields of the op's shapes and clips. */
typedef struct Doodle {
    uint64_t draw_ops[WORLD_DRAW_OPS];
} Doodle;

/* A render script, its targets and the hooks. */
typedef struct Program {
    bool runs, draws_targets;
    bool adds; /* The next frame draws on the targets that keep their contents. */
    uint64_t steps[WORLD_TARGETS + 1][WORLD_STEPS]; /* Seeds, for each target and the backbuffer. */
    Doodle doodle, hook_doodle;
    dip_texture targets[WORLD_TARGETS];
    dip_sprite screens[WORLD_TARGETS]; /* These sprites show the targets. */
    dip_material screen_material;
    dip_hook hook;
    uint8_t raw_level;
} Program;

/* A world must not move in memory. Every id is a living one; the first material and the first layer
 * are the default ones. */
typedef struct World {
    dip_renderer *renderer;
    Random random;
    Random variation; /* Seeded by the high half of the draw op that is being drawn. */
    Style style;
    dip_texture textures[WORLD_TEXTURES];
    dip_texture opaque_texture; /* It never changes. */
    dip_material materials[WORLD_MATERIALS];
    dip_layer layers[WORLD_LAYERS];
    dip_view views[WORLD_VIEWS];
    dip_sprite sprites[WORLD_SPRITES];
    dip_node meshes[WORLD_MESHES];
    dip_atlas atlases[WORLD_ATLASES];
    dip_node tilemaps[WORLD_TILEMAPS];
    dip_node drawables[WORLD_DRAWABLES];
    dip_node shapes[WORLD_SHAPES];
    dip_node groups[WORLD_GROUPS];
    dip_node lighting[WORLD_LIGHTING];
    dip_tween tweens[WORLD_TWEENS]; /* These alone may be stale or zero. */
    ShapeSeeds shape_seeds[WORLD_SHAPES];
    dip_path path; /* It is built afresh for each shape. */
    dip_font fonts[3];
    int32_t font_count;
    dip_svg svgs[2]; /* Zero in a build that reads none. */
    Marker markers[WORLD_MARKERS];
    Doodle doodles[WORLD_LAYERS];
    Program program;
} World;

void world_build(World *world, dip_renderer *renderer, uint64_t seed, Style style);

/* Makes one random edit, and returns its name. */
const char *world_edit(World *world);

/* Replaces whatever went with a destroyed layer or group. */
void world_refill(World *world);

/* content.c: meshes, a user's component type and the layers' canvases. */
void content_build(World *world);
/* Replaces the content that went with a destroyed layer. */
void content_refill(World *world);
void content_edit_node(World *world, dip_node node);
void content_edit_mesh(World *world);
void content_edit_marker(World *world);
void content_edit_canvas(World *world);
void doodle_edit(World *world, Doodle *doodle);
void draw_op_draw(World *world, uint64_t seed);

/* tiles.c: atlases, tile maps, animated sprites and following cameras. */
void tiles_build(World *world);
void tiles_refill(World *world);
void tiles_edit_map(World *world);
void tiles_edit_sprite_animation(World *world);
void tiles_edit_camera(World *world);
dip_atlas_frame an_atlas_frame(World *world);
dip_animation an_animation(World *world);

/* drawables.c: panels, labels, emitters and pictures of SVGs. */
void drawables_build(World *world);
void drawables_refill(World *world);
void drawables_edit(World *world);
/* Draws a panel, a text or an SVG on the canvas. */
void drawables_draw(World *world);

/* shapes.c: shapes and clips. */
void shapes_build(World *world);
void shapes_refill(World *world);
void shapes_edit(World *world);
/* Draws a shape on the canvas. Unless `pattern` is zero, the shape is filled with it. */
void shapes_draw(World *world, dip_texture pattern);
/* Narrows the canvas by any number of clips, most often none. */
void shapes_clip(World *world);

/* groups.c: groups, and composed layers and views. */
void groups_build(World *world);
void groups_refill(World *world);
void groups_edit(World *world);
/* Returns a node of any kind that the world has. */
dip_node a_node(World *world);
/* Opens any number of groups on the canvas, most often none, and returns how many. */
int32_t groups_open_on_canvas(World *world);

/* lights.c: lights, darknesses and casters. */
void lights_build(World *world);
void lights_refill(World *world);
void lights_edit(World *world);

/* motion.c: tweens, transitions, time scales, dead zones and layers that repeat. */
void motion_build(World *world);
void motion_edit(World *world);
void motion_repeat_layer(World *world, dip_layer layer);

/* program.c: the render script, its targets and the hooks. */
void program_build(World *world);
void program_edit_script(World *world);
void program_edit_canvas(World *world);
void program_edit_hook(World *world);

#endif
