/* The scenes' art, which is computed from integers, and shorthands for placing it. */
#include "pictures/art.h"

dip_texture art_compute(dip_renderer *renderer, dip_size size,
                        dip_color (*texel)(int32_t x, int32_t y))
{
    dip_color *texels = calloc((size_t)size.width * (size_t)size.height, sizeof *texels);
    if (!texels)
        abort();
    for (int32_t i = 0; i < size.width * size.height; i++)
        texels[i] = texel(i % size.width, i / size.width);
    dip_texture texture =
        dip_texture_create(renderer, &(dip_image){.size = size, .pixels = texels});
    free(texels);
    ASSERT_CREATED(renderer, texture);
    return texture;
}

dip_color bird_texel(int32_t x, int32_t y)
{
    /* clang-format off */
    static const char rows[BIRD_SIDE][BIRD_SIDE + 1] = {
        "......rr....",
        ".....bbbb...",
        "....bbbwwb..",
        "....bbbwkbyy",
        "r...bbbbbby.",
        "rr.bbbbbww..",
        "rbbpppbwww..",
        ".bbbpppwww..",
        "..bbbbwww...",
        "...bbwww....",
        "....y.y.....",
        "....yyyy...."};
    /* clang-format on */
    static const char keys[] = "rbwkyp";
    const dip_color palette[] = {coral, azure, cream, {10, 10, 20, 255}, gold, plum};
    if (x < 0 || y < 0 || x >= BIRD_SIDE || y >= BIRD_SIDE || rows[y][x] == '.')
        return (dip_color){0};
    return palette[strchr(keys, rows[y][x]) - keys];
}

dip_texture art_bird(dip_renderer *renderer)
{
    return art_compute(renderer, (dip_size){BIRD_SIDE, BIRD_SIDE}, bird_texel);
}

static dip_color glow_texel(int32_t x, int32_t y)
{
    int32_t dx = 2 * x + 1 - GLOW_SIDE;
    int32_t dy = 2 * y + 1 - GLOW_SIDE;
    int32_t alpha = 255 - 255 * (dx * dx + dy * dy) / (GLOW_SIDE * GLOW_SIDE);
    return (dip_color){255, 255, 255, (uint8_t)(alpha > 0 ? alpha : 0)};
}

dip_texture art_glow(dip_renderer *renderer)
{
    return art_compute(renderer, (dip_size){GLOW_SIDE, GLOW_SIDE}, glow_texel);
}

static dip_color landscape_texel(int32_t x, int32_t y)
{
    int32_t hill = x % 40 - 20;
    if (y > 44 + hill * hill / 60)
        return (dip_color){40, (uint8_t)(215 - 2 * y + ((x + 3 * y) % 7 ? 0 : 40)), 75, 255};
    if (y > 26 + abs((x + 40) % 52 - 26) * 3 / 4)
        return (dip_color){(uint8_t)(40 + y), 65, 125, 255};
    if ((x - 60) * (x - 60) + (y - 20) * (y - 20) < 70)
        return cream;
    return (dip_color){(uint8_t)(70 + 3 * y), (uint8_t)(110 + y), (uint8_t)(215 - 2 * y), 255};
}

dip_texture art_landscape(dip_renderer *renderer)
{
    return art_compute(renderer, (dip_size){LANDSCAPE_WIDTH, LANDSCAPE_HEIGHT}, landscape_texel);
}

dip_material add_material(dip_renderer *renderer, dip_material_desc desc)
{
    return (dip_material){must_exist(renderer, dip_material_create(renderer, &desc).id)};
}

dip_layer add_layer(dip_renderer *renderer, dip_layer_desc desc)
{
    return (dip_layer){must_exist(renderer, dip_layer_create(renderer, &desc).id)};
}

dip_sprite add_centered(dip_renderer *renderer, float scale, dip_sprite_desc desc)
{
    desc.pivot = (dip_vec2){0.5F, 0.5F};
    desc.scale = &(dip_vec2){scale, scale};
    return rig_sprite(renderer, desc);
}

void use_nearest(dip_renderer *renderer)
{
    dip_material material = dip_default_material(renderer);
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, material, DIP_SAMPLER_NEAREST));
}

void use_camera(dip_renderer *renderer, dip_camera camera)
{
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
}
