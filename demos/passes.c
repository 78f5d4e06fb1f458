/* A render script of several passes. The koi are a component type of this program's own. They are
 * drawn a second time, chosen by tag, so that they show through the lily pads. The whole scene then
 * goes through a ripple shader, and a minimap is drawn from a target. Click a koi to follow it. */
#include "demo.h"

#include <math.h>

enum {
    KOI = 9,
    JOINTS = 13,
    PADS = 54,
    MAP_WIDTH = 256,
    MAP_HEIGHT = 160
};

/* The pond lies about the world's origin. */
static const dip_box POND = {-1120, -700, 2240, 1400};

/* Frames of pond-atlas.png. The other varieties' bodies lie beneath the first. */
static const dip_rect BODY = {0, 0, 160, 56}, PAD = {160, 0, 144, 144}, LILY = {304, 0, 112, 112},
                      TAIL = {160, 144, 64, 56}, FIN = {224, 144, 40, 28};

typedef struct Koi {
    int number;
    uint64_t serial;
    dip_point joints[JOINTS]; /* The joints go from the nose back. */
} Koi;

typedef struct Passes {
    Demo demo;
    dip_texture atlas, scene, minimap;
    dip_material koi_material, flat, ripple;
    dip_view map_view;
    dip_size size;
    Koi koi[KOI];
    int followed;
} Passes;

/* ---- The component type ---- */

static dip_box koi_bounds(const Koi *koi)
{
    dip_point middle = koi->joints[JOINTS / 2];
    return (dip_box){middle.x - 170, middle.y - 170, 340, 340};
}

/* Each joint is where the nose was a moment ago, so the body bends along the route. */
static void swim(Koi *koi, double time)
{
    double way = koi->number % 2 ? 1 : -1;
    double width = 480 + 190 * sin(1.9 * koi->number);
    double height = 290 + 110 * sin(3.1 * koi->number);
    double along = time * (0.13 + 0.006 * koi->number) + 0.75 * way * (koi->number - 4);
    for (int i = 0; i < JOINTS; i++) {
        double angle = way * along;
        dip_point heading = {-way * width * sin(angle), way * height * cos(angle)};
        double speed = hypot(heading.x, heading.y);
        double sway = (0.8 + 0.5 * i) * sin(5 * time + koi->number - 0.5 * i) / speed;
        koi->joints[i] = (dip_point){width * cos(angle) - sway * heading.y,
                                     height * sin(angle) + sway * heading.x};
        along -= BODY.width / (JOINTS - 1.0) / speed;
    }
}

static void register_koi(dip_registration *registration, void *user)
{
    const Passes *passes = user;
    for (const Koi *koi = passes->koi; koi < passes->koi + KOI; koi++)
        dip_register_entry(
            registration,
            &(dip_entry){.data = koi, .material = passes->koi_material, .serial = koi->serial});
}

static bool koi_is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    return dip_frustum_touches_box(frustum, koi_bounds(data), 0);
}

static double heading_at(const Koi *koi, int joint)
{
    dip_point front = koi->joints[joint > 0 ? joint - 1 : joint];
    dip_point back = koi->joints[joint < JOINTS - 1 ? joint + 1 : joint];
    return atan2(front.y - back.y, front.x - back.x);
}

static void draw_fin(dip_renderer *renderer, dip_stamp fin, const Koi *koi, int joint, double side)
{
    double heading = heading_at(koi, joint);
    fin.position = (dip_point){koi->joints[joint].x - 18 * side * sin(heading),
                               koi->joints[joint].y + 18 * side * cos(heading)};
    fin.pivot = (dip_vec2){0.95F, 0.5F};
    fin.rotation_degrees = (float)(heading * 360 / TAU - 50 * side);
    fin.flip = side > 0 ? DIP_FLIP_Y : DIP_FLIP_NONE;
    dip_canvas_image(renderer, &fin);
}

static void draw_body(dip_renderer *renderer, dip_texture atlas, const Koi *koi)
{
    dip_vertex vertices[2 * JOINTS];
    for (int i = 0; i < 2 * JOINTS; i++) {
        int joint = i / 2;
        double heading = heading_at(koi, joint);
        double side = BODY.height * (i % 2 - 0.5);
        vertices[i] = (dip_vertex){{(float)(koi->joints[joint].x - side * sin(heading)),
                                    (float)(koi->joints[joint].y + side * cos(heading))},
                                   {1 - (float)joint / (JOINTS - 1), (float)(i % 2)},
                                   {255, 255, 255, 255}};
    }
    uint16_t strip[6 * (JOINTS - 1)];
    for (int i = 0; i < 6 * (JOINTS - 1); i++)
        strip[i] = (uint16_t)(i / 3 + i % 3);
    dip_rect variety = {0, koi->number % 4 * BODY.height, BODY.width, BODY.height};
    dip_canvas_triangles(renderer, &(dip_triangles){.vertices = vertices,
                                                    .vertex_count = 2 * JOINTS,
                                                    .short_indices = strip,
                                                    .index_count = 6 * (JOINTS - 1),
                                                    .texture = atlas,
                                                    .frame = variety});
}

static void draw_koi(dip_batch *batch, void *user)
{
    const Passes *passes = user;
    dip_stamp fin = {.texture = passes->atlas, .frame = FIN};
    dip_stamp tail = {.texture = passes->atlas, .frame = TAIL};
    for (size_t i = 0; i < batch->count; i++) {
        const Koi *koi = dip_batch_select(batch, i);
        draw_fin(batch->renderer, fin, koi, 3, -1);
        draw_fin(batch->renderer, fin, koi, 3, 1);
        draw_fin(batch->renderer, tail, koi, JOINTS - 1, 0);
        draw_body(batch->renderer, passes->atlas, koi);
    }
}

static void describe_koi(const void *data, dip_hit *hit, void *user)
{
    (void)user;
    hit->user = (uint64_t)((const Koi *)data)->number + 1;
}

/* ---- The post effect ---- */

static const char RIPPLE_GLSL[] =
    "float wave(int at)\n"
    "{\n"
    "    int part = at & 63;\n"
    "    return float((at & 64) == 0 ? part * (64 - part) : part * (part - 64)) / 512.0;\n"
    "}\n"
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    ivec2 at = ivec2(position) + ivec2(phase.xy);\n"
    "    return dip_sample(dip_image, position + vec2(wave(at.y * 2), wave(at.x + at.y)));\n"
    "}\n";

/* ---- The script ---- */

static void draw_scene(dip_renderer *renderer, const Passes *passes)
{
    dip_frustum_desc frustum;
    dip_view_frustum(renderer, dip_default_view(renderer), &frustum);
    dip_script_use_target(renderer, passes->scene);
    dip_script_use_view(renderer, dip_default_view(renderer));
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "world", .frustum = &frustum});
    dip_constant faint = {"tint", .value = {1, 1, 1, 0.35F}};
    dip_script_draw(renderer,
                    &(dip_draw_desc){.tags = "koi", .constants = &faint, .constant_count = 1});
}

static void draw_minimap(dip_renderer *renderer, const Passes *passes)
{
    dip_constant green = {"flash", .value = {0.25F, 0.55F, 0.35F, 1}};
    dip_constant gold = {"flash", .value = {1, 0.75F, 0.3F, 1}};
    dip_draw_desc draw = {.material = passes->flat, .constant_count = 1};
    dip_script_use_target(renderer, passes->minimap);
    dip_script_use_view(renderer, passes->map_view);
    dip_script_clear(renderer, (dip_color){12, 22, 44, 255});
    draw.tags = "pad";
    draw.constants = &green;
    dip_script_draw(renderer, &draw);
    draw.tags = "koi";
    draw.constants = &gold;
    dip_script_draw(renderer, &draw);
}

static void script(dip_renderer *renderer, void *user)
{
    const Passes *passes = user;
    draw_scene(renderer, passes);
    draw_minimap(renderer, passes);

    dip_script_use_target(renderer, (dip_texture){0});
    dip_canvas_image(renderer, &(dip_stamp){.texture = passes->scene, .material = passes->ripple});
    dip_point corner = {passes->size.width - MAP_WIDTH - 20, 20};
    dip_canvas_image(renderer, &(dip_stamp){.texture = passes->minimap, .position = corner});
    dip_canvas_outline(renderer, (dip_box){corner.x, corner.y, MAP_WIDTH, MAP_HEIGHT}, 2,
                       (dip_color){251, 238, 221, 255});
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "legend"});
}

/* ---- The program ---- */

static void add_pads(dip_renderer *renderer, Passes *passes)
{
    dip_material pad = dip_material_create(renderer, &(dip_material_desc){.tags = "world pad"});
    for (int i = 0; i < PADS; i++) {
        int round = i / 9;
        bool flower = i >= PADS - 9;
        double clump = TAU * (i % 9) / 9;
        double spoke = 2.4 * round + i % 9;
        double reach = flower ? 20 : 64 * sqrt(round);
        double out = 1 + 0.35 * sin(5 * clump);
        float scale = flower ? 0.7F : 0.9F - 0.1F * (float)round;
        dip_sprite_desc desc = {.texture = passes->atlas,
                                .frame = flower ? LILY : PAD,
                                .material = pad,
                                .position = {520 * out * cos(clump) + reach * cos(spoke),
                                             310 * out * sin(clump) + reach * sin(spoke)},
                                .pivot = {0.5F, 0.5F},
                                .scale = &(dip_vec2){scale, scale},
                                .rotation_degrees = (float)demo_random(&passes->demo, 0, 360),
                                .z = 1};
        dip_sprite_create(renderer, &desc);
    }
}

static void add_materials(dip_renderer *renderer, Passes *passes)
{
    dip_constant phase = {.name = "phase"};
    dip_constant black = {"tint", .value = {0, 0, 0, 1}};
    dip_shader ripple = {.glsl = RIPPLE_GLSL, .reach = &(int32_t){2}};
    dip_material_set_tags(renderer, dip_default_material(renderer), "legend");
    passes->koi_material = dip_material_create(renderer, &(dip_material_desc){.tags = "world koi"});
    passes->flat = dip_material_create(
        renderer, &(dip_material_desc){.constants = &black, .constant_count = 1});
    passes->ripple = dip_material_create(renderer, &(dip_material_desc){.name = "ripple",
                                                                        .constants = &phase,
                                                                        .constant_count = 1,
                                                                        .shader = &ripple});
}

static bool init(dip_renderer *renderer, void *user)
{
    Passes *passes = user;
    passes->atlas = dip_texture_load(renderer, DEMO_ASSETS "pond-atlas.png");
    dip_texture bed = dip_texture_load(renderer, DEMO_ASSETS "pond-bed.png");
    if (!passes->atlas.id || !bed.id || !demo_init(renderer, &passes->demo))
        return false;
    add_materials(renderer, passes);
    dip_material world = dip_material_create(renderer, &(dip_material_desc){.tags = "world"});
    dip_sprite_create(renderer, &(dip_sprite_desc){.texture = bed,
                                                   .material = world,
                                                   .position = {POND.x, POND.y},
                                                   .scale = &(dip_vec2){5, 5}});
    add_pads(renderer, passes);
    for (int i = 0; i < KOI; i++)
        passes->koi[i] = (Koi){.number = i, .serial = dip_new_serial(renderer)};
    dip_component_create(renderer, &(dip_component_desc){.name = "koi",
                                                         .user = passes,
                                                         .register_entries = register_koi,
                                                         .is_visible = koi_is_visible,
                                                         .batch = draw_koi,
                                                         .describe = describe_koi});

    dip_camera whole = {.anchor = {0.5F, 0.5F}, .zoom = 1.25 * MAP_WIDTH / POND.width};
    passes->map_view = dip_view_create(renderer, &(dip_view_desc){.camera = whole, .hidden = true});
    passes->minimap = dip_target_create(renderer, (dip_size){MAP_WIDTH, MAP_HEIGHT});
    return passes->ripple.id && dip_set_script(renderer, script, passes) == DIP_OK;
}

static void report_koi(dip_renderer *renderer, const Koi *koi)
{
    dip_box bounds = koi_bounds(koi);
    dip_report_change(renderer, dip_default_layer(renderer), &bounds);
}

static void frame(dip_renderer *renderer, void *user)
{
    Passes *passes = user;
    double time = dip_time(renderer);
    for (Koi *koi = passes->koi; koi < passes->koi + KOI; koi++) {
        report_koi(renderer, koi);
        swim(koi, time);
        report_koi(renderer, koi);
    }
    dip_point middle = passes->koi[passes->followed].joints[2];
    dip_view_set_camera(renderer, dip_default_view(renderer),
                        &(dip_camera){.position = {0.75 * middle.x, 0.75 * middle.y},
                                      .anchor = {0.5F, 0.5F},
                                      .zoom = 1.1 * demo_cover_zoom(passes->size)});
    dip_constant phase = {"phase",
                          .value = {(float)fmod(40 * time, 128), (float)fmod(30 * time, 128)}};
    dip_material_set_constant(renderer, passes->ripple, &phase);
    demo_frame(renderer, &passes->demo);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Passes *passes = user;
    if (passes->scene.id)
        dip_texture_destroy(renderer, passes->scene);
    passes->scene = dip_target_create(renderer, logical);
    passes->size = logical;
    demo_resized(renderer, &passes->demo, logical);
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Passes *passes = user;
    demo_event(renderer, event);
    dip_hit hit;
    if (demo_clicked(renderer, event, &hit) && hit.user)
        passes->followed = (int)hit.user - 1;
}

int main(int argc, char **argv)
{
    Passes passes = {.demo = {.name = "Diptych passes", .seed = 3}, .followed = 4};
    dip_app_desc app = {.title = passes.demo.name,
                        .user = &passes,
                        .init = init,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
