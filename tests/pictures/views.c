/* Scenes of layers, views and cameras, of edits between paints, and of presentation. */
#include "pictures/art.h"

static void add_row_of_birds(dip_renderer *renderer, dip_texture bird, dip_layer layer, double y)
{
    for (int32_t i = 0; i < 6; i++)
        add_centered(
            renderer, 2,
            (dip_sprite_desc){.texture = bird, .layer = layer, .position = {16 + 26 * i, y}});
}

/* Every row starts at the same x, and the camera has moved right. From the top, the layers are an
 * overlay, faded at half parallax, clipped, and offset in a free order. The sky stands still. */
void scene_layers(dip_renderer *renderer)
{
    const dip_layer_desc rows[] = {{.flags = DIP_LAYER_OVERLAY},
                                   {.parallax = &(dip_point){0.5, 1}, .opacity = &(float){0.5F}},
                                   {.clip = &(dip_rect){20, 66, 110, 14}},
                                   {.offset = {32, 4}, .flags = DIP_LAYER_FREE_ORDER},
                                   {.hidden = true}};
    use_nearest(renderer);
    dip_texture bird = art_bird(renderer);
    for (int32_t i = 0; i < 5; i++)
        add_row_of_birds(renderer, bird, add_layer(renderer, rows[i]), 16 + 28 * i);
    dip_layer sky =
        add_layer(renderer, (dip_layer_desc){.order = -1, .parallax = &(dip_point){0, 0}});
    rig_sprite(renderer, (dip_sprite_desc){.texture = art_landscape(renderer),
                                           .layer = sky,
                                           .scale = &(dip_vec2){2, 2},
                                           .tint = &(dip_color){130, 130, 150, 255}});
    use_camera(renderer, (dip_camera){.position = {20, 0}});
}

/* Birds at fractions of a pixel blur in the upper half, and snap to stay sharp in the lower. */
void scene_snapping(dip_renderer *renderer)
{
    dip_texture bird = art_bird(renderer);
    for (int32_t half = 0; half < 2; half++) {
        dip_layer layer = add_layer(renderer, (dip_layer_desc){.flags = half ? DIP_LAYER_SNAP : 0});
        for (int32_t i = 0; i < 27; i++) {
            int32_t row = i / 9;
            dip_point at = {5 + 17.125 * (i % 9), 5 + 60 * half + 17.25 * row};
            rig_sprite(renderer,
                       (dip_sprite_desc){.texture = bird, .layer = layer, .position = at});
        }
    }
    use_camera(renderer, (dip_camera){.position = {0.375, -0.25}});
}

/* One world in three views: following a bird within bounds, zoomed and turned, and as a
 * translucent minimap of the birds' layer alone. */
void scene_views(dip_renderer *renderer)
{
    use_nearest(renderer);
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = art_landscape(renderer), .scale = &(dip_vec2){2, 2}});
    dip_layer birds = add_layer(renderer, (dip_layer_desc){.order = 1});
    dip_texture bird = art_bird(renderer);
    add_row_of_birds(renderer, bird, birds, 86);
    dip_sprite leader = add_centered(
        renderer, 2, (dip_sprite_desc){.texture = bird, .layer = birds, .position = {104, 30}});

    dip_view left = dip_default_view(renderer);
    use_camera(renderer, (dip_camera){.anchor = {0.5F, 0.5F}});
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, left, &(dip_rect){2, 2, 77, 100}));
    ASSERT_OK(renderer, dip_view_follow(renderer, left, &(dip_follow){.sprite = leader}));
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, left, &(dip_box){0, 0, 160, 120}));
    dip_view_desc right = {.viewport = &(dip_rect){81, 2, 77, 100},
                           .camera = {{110, 36}, {0.5F, 0.5F}, 1.5, .rotation_degrees = 20},
                           .background = plum};
    ASSERT_CREATED(renderer, dip_view_create(renderer, &right));
    dip_view_desc minimap = {.viewport = &(dip_rect){40, 66, 80, 52},
                             .camera.zoom = 0.5,
                             .background = {0, 0, 0, 170},
                             .order = 1,
                             .layers = &birds,
                             .layer_count = 1};
    ASSERT_CREATED(renderer, dip_view_create(renderer, &minimap));
}

/* The picture comes from a partial repaint. The birds are moved, turned, hidden, tinted, destroyed
 * and sunk behind the ground, a shape is replaced, and a bird is written into the sky's texels. */
void scene_edits(dip_renderer *renderer)
{
    use_nearest(renderer);
    dip_texture landscape = art_landscape(renderer);
    dip_texture bird = art_bird(renderer);
    rig_sprite(renderer, (dip_sprite_desc){.texture = landscape, .scale = &(dip_vec2){2, 2}});
    dip_sprite birds[6];
    for (int32_t i = 0; i < 6; i++)
        birds[i] = add_centered(renderer, 2,
                                (dip_sprite_desc){.texture = bird, .position = {16 + 26 * i, 96}});
    dip_shape cloud = {.box = {50, 4, 40, 40}, .color = coral};
    dip_node node = dip_shape_create(renderer, NULL, &cloud);
    ASSERT_OK(renderer, dip_paint(renderer, 0));

    ASSERT_OK(renderer, dip_sprite_set_position(renderer, birds[0], (dip_point){22, 66}));
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, birds[1], 40));
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, birds[2], false));
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, birds[3], gold));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, birds[4]));
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, birds[5], -1));
    cloud = (dip_shape){.box = {56, 14, 40, 12}, .radius = 6, .color = with_alpha(cream, 200)};
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &cloud));
    dip_color texels[BIRD_SIDE * BIRD_SIDE];
    for (int32_t i = 0; i < BIRD_SIDE * BIRD_SIDE; i++)
        texels[i] = bird_texel(i % BIRD_SIDE, i / BIRD_SIDE);
    dip_image patch = {.size = {BIRD_SIDE, BIRD_SIDE}, .pixels = texels};
    ASSERT_OK(renderer, dip_texture_update(renderer, landscape, 4, 4, &patch));
}

/* A bird in a landscape, on a backbuffer that is `scale` times 50x44 and so leaves margins. */
static void present(dip_renderer *renderer, const char *key, const char *value, int32_t scale)
{
    use_nearest(renderer);
    ASSERT_OK(renderer, dip_configure(renderer, key, value));
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){50 * scale, 44 * scale}));
    use_camera(renderer, (dip_camera){.position = {26, 8}, .zoom = scale});
    rig_sprite(renderer, (dip_sprite_desc){.texture = art_landscape(renderer)});
    rig_sprite(renderer, (dip_sprite_desc){.texture = art_bird(renderer), .position = {32, 14}});
}

void scene_present_linear(dip_renderer *renderer)
{
    present(renderer, "filter", "linear", 1);
}

void scene_present_nearest(dip_renderer *renderer)
{
    present(renderer, "filter", "nearest", 1);
}

void scene_present_sharp(dip_renderer *renderer)
{
    present(renderer, "filter", "sharp", 1);
}

void scene_present_integer(dip_renderer *renderer)
{
    present(renderer, "fit", "integer", 1);
}

void scene_present_shrunk(dip_renderer *renderer)
{
    present(renderer, "filter", "linear", 7);
}
