/* Scenes of sprites: how they are placed and sampled, and how they show an atlas's frames. */
#include "pictures/art.h"

/* The rows show flips, turns, scales, and parts of a texture at fractions of a pixel. */
void scene_sprites_linear(dip_renderer *renderer)
{
    static const float turns[] = {90, 180, 270, 30, -112.5F};
    static const dip_vec2 scales[] = {
        {1, 1}, {1.5F, 1.5F}, {2.5F, 1.25F}, {-2, 2}, {1.75F, -2.25F}};
    dip_texture bird = art_bird(renderer);
    dip_texture landscape = art_landscape(renderer);
    for (int32_t i = 0; i < 5; i++) {
        double x = 16 + 32 * i;
        add_centered(renderer, 2,
                     (dip_sprite_desc){.texture = bird,
                                       .position = {x, 15},
                                       .flip = i < 4 ? (dip_flip)i : DIP_FLIP_X,
                                       .rotation_degrees = i < 4 ? 0 : 45});
        add_centered(
            renderer, 2,
            (dip_sprite_desc){.texture = bird, .position = {x, 45}, .rotation_degrees = turns[i]});
        rig_sprite(renderer, (dip_sprite_desc){.texture = bird,
                                               .position = {x, 75},
                                               .pivot = {0.5F, 0.5F},
                                               .scale = &scales[i]});
        rig_sprite(renderer, (dip_sprite_desc){.texture = landscape,
                                               .frame = {12 * i, 18 + 4 * (4 - i), 28, 22},
                                               .position = {2 + 32.25 * i, 94 + 0.25 * i},
                                               .rotation_degrees = i == 4 ? 12 : 0});
    }
}

void scene_sprites_nearest(dip_renderer *renderer)
{
    use_nearest(renderer);
    scene_sprites_linear(renderer);
}

/* Rings that grow finer towards the rim, and so alias unless they are averaged. */
static dip_color rings_texel(int32_t x, int32_t y)
{
    int32_t square = (x - 64) * (x - 64) + (y - 64) * (y - 64);
    if (square >= 64 * 64)
        return (dip_color){0};
    return square / 200 % 2 ? cream : x < 64 ? coral : azure;
}

/* The rows are upright, turned, and under the nearest sampler, which does not average. */
void scene_shrunk(dip_renderer *renderer)
{
    static const dip_vec2 scales[] = {
        {0.3125F, 0.3125F}, {0.25F, 0.25F}, {0.15625F, 0.15625F}, {0.0625F, 0.28125F}};
    dip_texture rings = art_compute(renderer, (dip_size){128, 128}, rings_texel);
    dip_material nearest =
        add_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_NEAREST});
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t i = 0; i < 4; i++)
            rig_sprite(renderer,
                       (dip_sprite_desc){.texture = rings,
                                         .material = row == 2 ? nearest : (dip_material){0},
                                         .position = {21 + 39 * i - 2 * i * i, 20 + 40 * row},
                                         .pivot = {0.5F, 0.5F},
                                         .scale = &scales[i],
                                         .rotation_degrees = row == 1 ? 35 : 0});
    }
    dip_texture landscape = art_landscape(renderer);
    for (int32_t i = 0; i < 3; i++)
        add_centered(renderer, 0.75F - 0.25F * (float)i,
                     (dip_sprite_desc){.texture = landscape,
                                       .frame = {37, 5, 35, 51},
                                       .position = {144, 22 + 40 * i}});
}

/* Three birds: upright, turned a quarter clockwise, and turned a quarter the other way. */
static dip_color packed_texel(int32_t x, int32_t y)
{
    int32_t last = BIRD_SIDE - 1;
    int32_t inner = x % BIRD_SIDE;
    if (x < BIRD_SIDE)
        return bird_texel(inner, y);
    return x < 2 * BIRD_SIDE ? bird_texel(y, last - inner) : bird_texel(last - y, inner);
}

/* Each column is packed another way, and all the birds of a row must look alike. */
void scene_atlas_frames(dip_renderer *renderer)
{
    dip_texture sheet = art_compute(renderer, (dip_size){3 * BIRD_SIDE, BIRD_SIDE}, packed_texel);
    const dip_frame_desc *frames = (dip_frame_desc[]){
        {.texture = sheet, .rect = {0, 0, 12, 12}, .pivot = {0.5F, 0.5F}},
        {.texture = sheet, .rect = {12, 0, 12, 12}, .rotated = true, .pivot = {0.5F, 0.5F}},
        {.texture = sheet,
         .rect = {0, 0, 12, 12},
         .size = {16, 16},
         .trim_x = 4,
         .pivot = {0.625F, 0.375F}},
        {.texture = sheet,
         .rect = {24, 0, 12, 12},
         .quarter_turns = -1,
         .size = {16, 16},
         .trim_y = 4,
         .pivot = {0.375F, 0.625F}}};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = frames, .frame_count = 4});
    dip_material nearest =
        add_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_NEAREST});
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t i = 0; i < 4; i++)
            rig_sprite(renderer,
                       (dip_sprite_desc){.atlas_frame = {atlas, i},
                                         .material = row < 2 ? nearest : (dip_material){0},
                                         .position = {20 + 40 * i, 20 + 40 * row},
                                         .scale = &(dip_vec2){row == 1 ? -3 : 3, 3},
                                         .rotation_degrees = row == 2 ? -20 : 0});
    }
}

/* Frame n is a gauge with n + 1 of its five bars lit. */
static dip_color gauge_texel(int32_t x, int32_t y)
{
    int32_t bar = x % 15 / 3;
    if (x % 3 == 2 || y < 8 - 2 * bar)
        return (dip_color){0};
    return bar <= x / 15 ? gold : (dip_color){70, 78, 110, 255};
}

/* The rows loop, play once and go to and fro. Each column starts a step further in, and the last
 * is reversed. */
void scene_animation(dip_renderer *renderer)
{
    static const dip_animation_step steps[] = {{0, 0.5}, {1, 0.5}, {2, 0.5}, {3, 0.5}, {4, 0.5}};
    use_nearest(renderer);
    dip_texture gauges = art_compute(renderer, (dip_size){75, 10}, gauge_texel);
    dip_atlas atlas = dip_atlas_create(
        renderer,
        &(dip_atlas_desc){.grid = {.texture = gauges, .size = {15, 10}},
                          .animations = &(dip_animation_desc){.steps = steps, .step_count = 5},
                          .animation_count = 1});
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t i = 0; i < 5; i++) {
            dip_sprite sprite =
                add_centered(renderer, 2,
                             (dip_sprite_desc){.atlas_frame = {atlas, 0},
                                               .position = {17 + 32 * i, 22 + 38 * row}});
            dip_playback playback = {.mode = (dip_play_mode)(DIP_PLAY_LOOP + row),
                                     .start_seconds = i < 4 ? 0.5 * (i + 1) : 0,
                                     .reversed = i == 4};
            ASSERT_OK(renderer,
                      dip_sprite_play(renderer, sprite, (dip_animation){atlas, 0}, &playback));
        }
    }
}
