/* A lily under each built-in effect: blur, shadow and glow, then outline, colour matrix, and a
 * chain of two. */
#include <diptych/diptych.h>

static void make_sticker(dip_renderer *renderer, dip_node group)
{
    /* Effects apply in order, so the outline casts the shadow too. */
    dip_effect chain[] = {
        {.kind = DIP_EFFECT_OUTLINE, .spread = 6, .color = {255, 255, 255, 255}},
        {.kind = DIP_EFFECT_SHADOW, .sigma = 5, .offset = {0, 8}, .color = {0, 0, 0, 160}},
    };
    dip_group_set(renderer, group, &(dip_group_desc){.effects = chain, .effect_count = 2});
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_texture lily = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    if (!lily.id)
        return false;
    const float grey[16] = {0.3F, 0.3F, 0.3F, 0, 0.6F, 0.6F, 0.6F, 0,
                            0.1F, 0.1F, 0.1F, 0, 0,    0,    0,    1};
    const dip_effect effects[] = {
        {.kind = DIP_EFFECT_BLUR, .sigma = 4},
        {.kind = DIP_EFFECT_SHADOW, .sigma = 4, .offset = {8, 10}, .color = {0, 0, 0, 180}},
        {.kind = DIP_EFFECT_GLOW, .sigma = 10, .color = {255, 220, 90, 255}},
        {.kind = DIP_EFFECT_OUTLINE, .spread = 3, .color = {20, 20, 50, 255}},
        {.kind = DIP_EFFECT_COLOR_MATRIX, .matrix = grey},
    };
    for (int i = 0; i < 6; i++) {
        dip_node_desc place = {.position = {130 + 190 * (i % 3), i < 3 ? 100 : 260}};
        dip_node group = dip_group_create(renderer, &place, NULL);
        dip_sprite_desc flower = {.texture = lily, .parent = group, .pivot = {0.5F, 0.5F}};
        dip_sprite_create(renderer, &flower);
        if (i < 5)
            dip_group_set(renderer, group,
                          &(dip_group_desc){.effects = &effects[i], .effect_count = 1});
        else
            make_sticker(renderer, group);
    }
    dip_set_clear_color(renderer, (dip_color){70, 110, 150, 255});
    return true;
}

int main(int argc, char **argv)
{
    dip_app_desc app = {.config.logical = {640, 360}, .init = init};
    return dip_run(&app, argc, argv);
}
