/* A koi pond: thousands of translucent sprites that all move and turn on every frame, seen by a
 * wide view and by a close one that turns to follow a koi. Click another koi to follow that.
 *
 * The middle of the pond is the world's origin, and everything is a function of the time. */
#include "demo.h"

#include <math.h>

enum {
    KOI = 11,
    KOI_VARIETIES = 4,
    SLICES = 16, /* A koi's body bends because it is cut into this many sprites. */
    KOI_SPRITES = 4 + SLICES,
    SCHOOLS = 6,
    MINNOWS = 2400,
    PETALS = 600,
    PADS = 18,
    RIPPLES = 6,
    MOVERS = KOI * KOI_SPRITES + MINNOWS + PETALS + PADS
};

/* The layers, from the bottom up. */
enum {
    BED,
    DEEP,
    SURFACE,
    AIR,
    MARKS,
    BORDER,
    LAYERS
};

/* Frames of pond-atlas.png. The other varieties' bodies lie beneath the first. */
static const dip_rect BODY = {0, 0, 160, 56}, PAD = {160, 0, 144, 144}, LILY = {304, 0, 112, 112},
                      RIPPLE = {304, 112, 96, 96}, TAIL = {160, 144, 64, 56},
                      FIN = {224, 144, 40, 28}, MINNOW = {224, 172, 40, 12},
                      PETAL = {224, 184, 24, 20}, SHADOW = {264, 144, 40, 40};

/* The sides of pond-border.png and pond-marks.png: the close view's, on the stage and in the
 * world. */
#define CLOSE_VIEW_SIDE 288.0
#define CLOSE_WORLD_SIDE 168.0

typedef struct Pose {
    dip_point at;
    double radians;
} Pose;

typedef struct Pond {
    Demo demo;
    dip_texture atlas;
    dip_layer layers[LAYERS];
    dip_view close_view;
    dip_sprite border, marks, ripples[RIPPLES];
    double wide_zoom, close_zoom;
    int followed;

    /* What moves is kept in parallel arrays, so that one call updates it all. */
    size_t count;
    dip_sprite sprites[MOVERS];
    dip_point homes[MOVERS]; /* Where each mover would be, were it not for the time. */
    dip_point positions[MOVERS];
    float rotations[MOVERS];
} Pond;

static double degrees(double radians)
{
    return radians * 360 / TAU;
}

static dip_point ahead(Pose pose, double forward, double right)
{
    double x = cos(pose.radians);
    double y = sin(pose.radians);
    return (dip_point){pose.at.x + x * forward - y * right, pose.at.y + y * forward + x * right};
}

/* A point on one of many looping routes round the pond, and the way that the route runs there. */
static Pose route(int number, double along)
{
    double way = number % 2 ? 1 : -1;
    double big = way * along + 2.4 * number;
    double small = -2.3 * way * along + 1.1 * number;
    double width = 400 + 110 * sin(1.9 * number);
    double height = 205 + 60 * sin(3.1 * number);
    dip_point at = {width * cos(big) + 60 * cos(small), height * sin(big) + 44 * sin(small)};
    double dx = -width * sin(big) + 2.3 * 60 * sin(small);
    double dy = height * cos(big) - 2.3 * 44 * cos(small);
    return (Pose){at, atan2(way * dy, way * dx)};
}

static float koi_scale(int koi)
{
    return 0.56F + 0.06F * (float)(koi * 3 % 5);
}

static Pose koi_route(int koi, double time)
{
    return route(koi, time * (0.12 + 0.006 * koi));
}

/* ---- Building. Movers are added in the order in which frame() poses them. ---- */

static void add(dip_renderer *renderer, Pond *pond, int layer, float scale, dip_sprite_desc desc)
{
    dip_vec2 even = {scale, scale};
    desc.texture = pond->atlas;
    desc.layer = pond->layers[layer];
    desc.scale = desc.scale ? desc.scale : &even;
    pond->homes[pond->count] = desc.position;
    pond->sprites[pond->count++] = dip_sprite_create(renderer, &desc);
}

static void add_koi(dip_renderer *renderer, Pond *pond, int koi)
{
    float scale = koi_scale(koi);
    add(renderer, pond, DEEP, scale,
        (dip_sprite_desc){.frame = SHADOW,
                          .pivot = {0.5F, 0.5F},
                          .scale = &(dip_vec2){5 * scale, 1.7F * scale},
                          .opacity = &(float){0.4F},
                          .z = -1});
    dip_sprite_desc part = {.pivot = {1, 0.5F}, .z = (float)(1 + koi), .user = (uint64_t)koi + 1};
    for (int i = 0; i < 3; i++) {
        part.frame = i < 2 ? FIN : TAIL;
        part.flip = i == 1 ? DIP_FLIP_Y : DIP_FLIP_NONE;
        add(renderer, pond, DEEP, scale, part);
    }
    /* The slices go from the nose back. Each slice reaches under the next, so that a bend opens no
     * gap. */
    int32_t pitch = BODY.width / SLICES;
    for (int32_t right = BODY.width; right > 0; right -= pitch) {
        int32_t width = right > pitch ? pitch + 4 : pitch;
        part.frame =
            (dip_rect){right - width, koi % KOI_VARIETIES * BODY.height, width, BODY.height};
        add(renderer, pond, DEEP, scale, part);
    }
}

static void add_minnow(dip_renderer *renderer, Pond *pond, int minnow)
{
    static const dip_color TINTS[] = {
        {150, 240, 230, 255}, {255, 214, 140, 255}, {120, 200, 255, 255}};
    Demo *demo = &pond->demo;
    /* A minnow's home is its place in the school: how far along the route, and to the side. */
    double along = demo_random(demo, -1, 1);
    double side = (demo_random(demo, -42, 42) + demo_random(demo, -42, 42)) * (1.1 - along * along);
    float depth = (float)demo_random(demo, 0, 1);
    add(renderer, pond, DEEP, 0.46F - 0.2F * depth,
        (dip_sprite_desc){.frame = MINNOW,
                          .position = {0.75 * along, side},
                          .pivot = {0.7F, 0.5F},
                          .tint = &TINTS[minnow % SCHOOLS / 2],
                          .opacity = &(float){0.8F - 0.55F * depth}});
}

static void add_floaters(dip_renderer *renderer, Pond *pond)
{
    static const dip_point CLUMPS[] = {{-510, 230}, {520, 240}, {-20, -10}};
    Demo *demo = &pond->demo;
    dip_sprite_desc desc = {.frame = PETAL, .pivot = {0.5F, 0.5F}, .opacity = &(float){0.85F}};
    for (int i = 0; i < PETALS; i++) {
        double spread = demo_random(demo, -1, 1);
        desc.position = (dip_point){demo_random(demo, 0, 1600), 420 * spread * spread * spread};
        add(renderer, pond, SURFACE, (float)demo_random(demo, 0.3, 0.55), desc);
    }
    /* Each clump is a spiral of pads, and the last round of them is flowers. */
    for (int i = 0; i < PADS; i++) {
        int round = i / 3;
        bool flower = i >= PADS - 3;
        Pose spoke = {CLUMPS[i % 3], 2.4 * round + i % 3};
        desc.frame = flower ? LILY : PAD;
        desc.position = ahead(spoke, flower ? 22 : 46 * sqrt(round), 0);
        desc.opacity = NULL;
        desc.tint = flower ? NULL : &(dip_color){(uint8_t)(255 - 20 * round), 240, 235, 255};
        add(renderer, pond, SURFACE, flower ? 0.6F : 0.72F - 0.085F * (float)round, desc);
    }
}

static dip_sprite add_picture(dip_renderer *renderer, const char *path, dip_sprite_desc desc)
{
    desc.texture = dip_texture_load(renderer, path);
    return desc.texture.id ? dip_sprite_create(renderer, &desc) : (dip_sprite){0};
}

static bool add_scenery(dip_renderer *renderer, Pond *pond)
{
    const dip_layer *layers = pond->layers;
    dip_sprite_desc ripple = {
        .texture = pond->atlas, .frame = RIPPLE, .layer = layers[SURFACE], .pivot = {0.5F, 0.5F}};
    for (int i = 0; i < RIPPLES; i++)
        pond->ripples[i] = dip_sprite_create(renderer, &ripple);

    dip_sprite_desc bed = {
        .layer = layers[BED], .pivot = {0.5F, 0.5F}, .scale = &(dip_vec2){3.2F, 3.2F}};
    dip_sprite_desc branch = {.layer = layers[AIR], .position = {-690, -385}};
    dip_sprite_desc marks = {.layer = layers[MARKS], .pivot = {0.5F, 0.5F}};
    dip_sprite_desc border = {.layer = layers[BORDER]};
    pond->marks = add_picture(renderer, DEMO_ASSETS "pond-marks.png", marks);
    pond->border = add_picture(renderer, DEMO_ASSETS "pond-border.png", border);
    return pond->marks.id && pond->border.id &&
           add_picture(renderer, DEMO_ASSETS "pond-bed.png", bed).id &&
           add_picture(renderer, DEMO_ASSETS "pond-branch.png", branch).id;
}

static void add_layers_and_views(dip_renderer *renderer, Pond *pond)
{
    /* What is deeper than the fish lags behind the camera, and what is higher runs ahead. */
    static const double PARALLAX[LAYERS] = {
        [BED] = 0.8, [DEEP] = 1, [SURFACE] = 1, [AIR] = 1.6, [MARKS] = 1};
    dip_layer *layers = pond->layers;
    for (int i = 0; i < LAYERS; i++) {
        dip_layer_desc desc = {.order = i,
                               .flags = i == BORDER ? DIP_LAYER_OVERLAY : 0,
                               .parallax = &(dip_point){PARALLAX[i], PARALLAX[i]}};
        layers[i] = dip_layer_create(renderer, &desc);
    }
    dip_layer wide[] = {layers[BED], layers[DEEP],  layers[SURFACE],
                        layers[AIR], layers[MARKS], pond->demo.overlay};
    dip_layer close[] = {layers[BED], layers[DEEP], layers[SURFACE], layers[BORDER]};
    dip_view_set_layers(renderer, dip_default_view(renderer), wide, sizeof wide / sizeof *wide);
    pond->close_view = dip_view_create(
        renderer, &(dip_view_desc){.layers = close, .layer_count = sizeof close / sizeof *close});
}

static bool init(dip_renderer *renderer, void *user)
{
    Pond *pond = user;
    pond->atlas = dip_texture_load(renderer, DEMO_ASSETS "pond-atlas.png");
    if (!pond->atlas.id || !demo_init(renderer, &pond->demo))
        return false;
    add_layers_and_views(renderer, pond);
    if (!add_scenery(renderer, pond))
        return false;
    for (int i = 0; i < KOI; i++)
        add_koi(renderer, pond, i);
    for (int i = 0; i < MINNOWS; i++)
        add_minnow(renderer, pond, i);
    add_floaters(renderer, pond);
    return true;
}

/* ---- Moving ---- */

static void pose_next(Pond *pond, dip_point at, double radians)
{
    pond->positions[pond->count] = at;
    pond->rotations[pond->count++] = (float)degrees(remainder(radians, TAU));
}

/* Each joint points the way that the nose did a moment ago, plus a wave that grows to the tail. */
static void pose_koi(Pond *pond, int koi, double time)
{
    double scale = koi_scale(koi);
    double beat = 4.5 * time + koi;
    Pose spine[SLICES + 1] = {koi_route(koi, time)};
    for (int i = 0; i <= SLICES; i++) {
        double share = (double)i / SLICES;
        double wave = (0.06 + 0.42 * share * share) * sin(beat - 5 * share);
        spine[i].radians = koi_route(koi, time - 2 * share).radians + wave;
        if (i > 0)
            spine[i].at = ahead(spine[i - 1], -scale * BODY.width / SLICES, 0);
    }
    Pose middle = spine[SLICES / 2];
    Pose gills = spine[4];
    double spread = 0.95 + 0.25 * sin(beat / 2);
    pose_next(pond, (dip_point){middle.at.x + 12, middle.at.y + 20}, middle.radians);
    pose_next(pond, ahead(gills, 0, -16 * scale), gills.radians + spread);
    pose_next(pond, ahead(gills, 0, 16 * scale), gills.radians - spread);
    pose_next(pond, ahead(spine[SLICES], 8 * scale, 0), spine[SLICES].radians);
    for (int i = 0; i < SLICES; i++)
        pose_next(pond, spine[i].at, spine[i].radians);
}

static void pose_movers(Pond *pond, double time)
{
    pond->count = 0;
    for (int i = 0; i < KOI; i++)
        pose_koi(pond, i, time);
    for (int i = 0; i < MINNOWS; i++) {
        dip_point home = pond->homes[pond->count];
        Pose pose = route(KOI + i % SCHOOLS, time * (0.17 + 0.01 * (i % SCHOOLS)) + home.x);
        double side = home.y * (1 + 0.3 * sin(5 * home.x + time)) + 4 * sin(1.3 * time + i);
        pose_next(pond, ahead(pose, 0, side), pose.radians + 0.16 * sin(11 * time + i));
    }
    for (int i = 0; i < PETALS; i++) {
        dip_point home = pond->homes[pond->count];
        double x = fmod(home.x + (14 + i % 13) * time, 1600) - 800;
        double y = home.y + 0.3 * x + 70 * sin(x / 170 + time / 9) + 24 * sin(time / 3 + i);
        pose_next(pond, (dip_point){x, y}, i + time * (i % 8 - 3.5) / 4);
    }
    for (int i = 0; i < PADS; i++) {
        Pose mooring = {pond->homes[pond->count], time / 3 + i};
        pose_next(pond, ahead(mooring, 4, 0), 2 * i + 0.3 * sin(time / 4 + i));
    }
}

static void spread_ripples(dip_renderer *renderer, const Pond *pond, double time)
{
    for (int i = 0; i < RIPPLES; i++) {
        double drop = 0;
        float age = (float)modf(time / 4 + (double)i / RIPPLES, &drop);
        dip_point at = {560 * sin(12.9 * drop + 4 * i), 300 * sin(7.3 * drop + 9 * i)};
        dip_sprite_set_position(renderer, pond->ripples[i], at);
        dip_sprite_set_scale(renderer, pond->ripples[i], (dip_vec2){0.1F + age, 0.1F + age});
        dip_sprite_set_opacity(renderer, pond->ripples[i], 0.5F * (1 - age));
    }
}

static void move_cameras(dip_renderer *renderer, const Pond *pond, double time)
{
    dip_camera wide = {.position = {26 * sin(time / 5), 14 * sin(time / 7)},
                       .anchor = {0.5F, 0.5F},
                       .zoom = pond->wide_zoom};
    dip_view_set_camera(renderer, dip_default_view(renderer), &wide);

    /* The close camera is turned so that the koi swims up the view. */
    Pose koi = koi_route(pond->followed, time);
    koi.radians = koi_route(pond->followed, time - 0.9).radians;
    dip_camera close = {.position = ahead(koi, -100 * koi_scale(pond->followed), 0),
                        .anchor = {0.5F, 0.5F},
                        .zoom = pond->close_zoom,
                        .rotation_degrees = degrees(koi.radians) + 90};
    dip_view_set_camera(renderer, pond->close_view, &close);
    dip_sprite_set_position(renderer, pond->marks, close.position);
    dip_sprite_set_rotation(renderer, pond->marks, (float)close.rotation_degrees);
}

static void frame(dip_renderer *renderer, void *user)
{
    Pond *pond = user;
    double time = dip_time(renderer);
    pose_movers(pond, time);
    dip_sprite_arrays poses = {.positions = pond->positions, .rotations_degrees = pond->rotations};
    dip_sprites_set(renderer, pond->sprites, pond->count, &poses);
    spread_ripples(renderer, pond, time);
    move_cameras(renderer, pond, time);
    demo_frame(renderer, &pond->demo);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Pond *pond = user;
    int32_t side = (int32_t)ceil(0.4 * fmin(logical.width, logical.height));
    dip_rect corner = {logical.width - side - side / 12, side / 12, side, side};
    float scale = (float)(side / CLOSE_VIEW_SIDE);
    dip_view_set_viewport(renderer, pond->close_view, &corner);
    dip_sprite_set_scale(renderer, pond->border, (dip_vec2){scale, scale});
    pond->wide_zoom = demo_cover_zoom(logical);
    pond->close_zoom = side / CLOSE_WORLD_SIDE;
    demo_resized(renderer, &pond->demo, logical);
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Pond *pond = user;
    demo_event(renderer, event);
    dip_hit hit;
    /* The user value of a koi's sprites is its number plus one. */
    if (demo_clicked(renderer, event, &hit) && hit.user)
        pond->followed = (int)hit.user - 1;
}

int main(int argc, char **argv)
{
    /* The pond is static because it is too large for a browser's stack. */
    static Pond pond = {.demo = {.name = "Diptych pond", .seed = 1}};
    dip_app_desc app = {.title = pond.demo.name,
                        .config.backend = DIP_BACKEND_GPU,
                        .user = &pond,
                        .init = init,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
