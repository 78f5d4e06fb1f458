/* Scenes of antialiased shapes: each kind, with borders, gradients, shadows, caps and joins. */
#include "pictures/art.h"

static const dip_point star[] = {{0, -17}, {5, -6},   {17, -5}, {8, 3},    {11, 15},
                                 {0, 9},   {-11, 15}, {-8, 3},  {-17, -5}, {-5, -6}};

static void add_shape(dip_renderer *renderer, dip_node_desc node, dip_shape shape)
{
    ASSERT_CREATED(renderer, dip_shape_create(renderer, &node, &shape));
}

static dip_shape shape_of_column(int32_t column)
{
    if (column == 0)
        return (dip_shape){.box = {-14.5, -11.25, 29, 22.5}, .color = coral};
    if (column == 1)
        return (dip_shape){.box = {-16, -13, 32, 26}, .radius = 8, .color = leaf};
    if (column == 2)
        return (dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = {-17, -12, 34, 24}, .color = azure};
    return (dip_shape){.kind = DIP_SHAPE_POLYGON, .points = star, .point_count = 10, .color = gold};
}

/* The rows are filled, bordered, and turned and squeezed with a translucent fill. */
void scene_shapes(dip_renderer *renderer)
{
    for (int32_t i = 0; i < 4; i++) {
        double x = 20 + 40 * i;
        dip_shape shape = shape_of_column(i);
        add_shape(renderer, (dip_node_desc){.position = {x, 20}}, shape);
        shape.border_width = 2.5F;
        shape.border_color = cream;
        add_shape(renderer, (dip_node_desc){.position = {x, 60}}, shape);
        shape.color.a = i == 1 ? 0 : 110;
        add_shape(renderer,
                  (dip_node_desc){
                      .position = {x, 100}, .rotation_degrees = 28, .scale = &(dip_vec2){1, 0.75F}},
                  shape);
    }
}

/* The rows are linear, radial, and a fade to nothing over a stripe, by turns normal and added. */
void scene_gradients(dip_renderer *renderer)
{
    const dip_gradient_stop sunset[] = {{0, gold}, {0.375F, coral}, {1, plum}};
    const dip_gradient_stop fade[] = {{0.25F, azure}, {1, {0}}};
    const dip_gradient gradients[] = {
        {.from = {-12, -10}, .to = {12, 10}, .stops = sunset, .stop_count = 3},
        {DIP_GRADIENT_RADIAL, {-3, -3}, {15, 0}, .stops = sunset, .stop_count = 3},
        {.from = {-15, 0}, .to = {17, 0}, .stops = fade, .stop_count = 2}};
    dip_material added = add_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    add_shape(renderer, (dip_node_desc){0}, (dip_shape){.box = {0, 97, 160, 6}, .color = coral});
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t i = 0; i < 4; i++) {
            dip_shape shape = shape_of_column(i);
            shape.gradient = &gradients[row];
            shape.border_width = i == 1 ? 1.5F : 0;
            shape.border_color = cream;
            add_shape(renderer,
                      (dip_node_desc){.position = {20 + 40 * i, 20 + 40 * row},
                                      .material = row == 2 && i % 2 ? added : (dip_material){0}},
                      shape);
        }
    }
}

/* Each column has one cap and one join. The last row has a closed line, hairlines, and a polygon
 * that crosses itself. */
void scene_lines(dip_renderer *renderer)
{
    static const dip_point zigzag[] = {{-19, 9}, {-7, -8}, {6, 8}, {19, -8}};
    static const dip_point pentagram[] = {{0, -18}, {11, 15}, {-17, -6}, {17, -6}, {-11, 15}};
    const dip_color colors[] = {coral, leaf, azure};
    for (int32_t i = 0; i < 3; i++) {
        dip_shape line = {.kind = DIP_SHAPE_LINE,
                          .points = zigzag,
                          .point_count = 4,
                          .width = 8,
                          .cap = (dip_line_cap)i,
                          .join = (dip_line_join)i,
                          .color = colors[i]};
        add_shape(renderer, (dip_node_desc){.position = {27 + 52 * i, 20}}, line);
        line.color.a = 130;
        line.border_width = 1.5F;
        line.border_color = cream;
        add_shape(renderer, (dip_node_desc){.position = {27 + 52 * i, 56}}, line);
        line.border_width = 0;
        line.color = cream;
        line.width = 0.5F * (float)(i + 1);
        add_shape(renderer, (dip_node_desc){.position = {79, 87 + 10 * i}}, line);
    }
    dip_shape shape = {.kind = DIP_SHAPE_LINE,
                       .points = pentagram,
                       .point_count = 5,
                       .width = 3,
                       .closed = true,
                       .join = DIP_JOIN_ROUND,
                       .color = with_alpha(gold, 200)};
    add_shape(renderer, (dip_node_desc){.position = {27, 98}}, shape);
    shape.kind = DIP_SHAPE_POLYGON;
    add_shape(renderer, (dip_node_desc){.position = {131, 98}}, shape);
}

/* The columns are a sharp rectangle, a card, mixed corners and a circle. The rows are soft shadows;
 * a sharp one, a glow, a shrunk one and a fine one; and turned shapes that are not opaque. */
void scene_shadows(dip_renderer *renderer)
{
    static const float radii[] = {11, 0, 6, 2};
    const dip_shape shapes[] = {{.box = {-12, -9, 24, 18}, .color = coral},
                                {.box = {-12, -10, 24, 20}, .radius = 5, .color = leaf},
                                {.box = {-12, -11, 24, 22}, .radii = radii, .color = gold},
                                {DIP_SHAPE_ELLIPSE, {-11, -11, 22, 22}, .color = azure}};
    const dip_shadow soft = {with_alpha(night, 190), .offset = {1, 3}, .sigma = 2.5F};
    const dip_shadow others[] = {{night, .offset = {3, 3}},
                                 {plum, .sigma = 2, .spread = 3},
                                 {night, .offset = {0, 7}, .sigma = 3, .spread = -3},
                                 {night, .offset = {2.5F, 2.5F}, .sigma = 0.75F, .spread = 1}};
    add_shape(renderer, (dip_node_desc){0},
              (dip_shape){.box = {0, 0, SCENE_WIDTH, SCENE_HEIGHT}, .color = cream});
    for (int32_t i = 0; i < 4; i++) {
        double x = 20 + 40 * i;
        dip_shape shape = shapes[i];
        shape.shadow = &soft;
        add_shape(renderer, (dip_node_desc){.position = {x, 18}}, shape);
        shape.shadow = &others[i];
        add_shape(renderer, (dip_node_desc){.position = {x, 58}}, shape);
        shape.shadow = i == 2 ? &others[0] : i == 3 ? &others[3] : &soft;
        shape.color.a = i == 1 ? 0 : 110;
        add_shape(renderer,
                  (dip_node_desc){
                      .position = {x, 98}, .rotation_degrees = 28, .scale = &(dip_vec2){1, 0.75F}},
                  shape);
    }
}
