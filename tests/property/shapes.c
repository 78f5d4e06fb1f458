/* A world's shapes and clips. An exact world has none, since their edges are translucent.
 *
 * Each field of a shape comes from a seed of its own. An edit can therefore change one field alone,
 * which shows whether damage and the cache take that field into account. */
#include "property/values.h"

enum {
    POINTS = 6,
    STOPS = 4,
    DASHES = 3
};

typedef struct PaintParts {
    dip_gradient gradient;
    dip_gradient_stop stops[STOPS];
    dip_point focus;
    dip_pattern pattern;
    dip_transform transform;
    bool has_gradient, has_pattern;
} PaintParts;

/* A shape that is being made, with all that it points to. */
typedef struct Draft {
    World *world;
    const ShapeSeeds *seeds;
    int32_t seeds_used;
    int32_t reach; /* Roughly how far the shape lies from its origin. */
    dip_shape shape;
    dip_stroke stroke;
    dip_shadow shadow;
    dip_point points[POINTS];
    float radii[4], dashes[DASHES];
    PaintParts fill_paint, stroke_paint;
} Draft;

/* Returns the world, seeded for the draft's next field. */
static World *field(Draft *draft)
{
    if (draft->seeds_used == SHAPE_SEEDS)
        ck_abort_msg("a shape has more fields than seeds");
    draft->world->random = (Random){draft->seeds->fields[draft->seeds_used++]};
    return draft->world;
}

static bool field_one_in(Draft *draft, int32_t chances)
{
    return one_in(&field(draft)->random, chances);
}

static dip_point any_point(World *world, int32_t reach)
{
    return (dip_point){random_real(&world->random, -reach, reach), any_int(world, -reach, reach)};
}

static dip_box box_near_origin(World *world, int32_t reach)
{
    dip_point corner = any_point(world, reach);
    dip_point size = any_point(world, reach / 2);
    size = (dip_point){size.x - 1.5 * corner.x, size.y - 1.5 * corner.y};
    if (one_in(&world->random, 3)) /* Circles have a closed form. */
        size.x = size.y;
    return (dip_box){corner.x, corner.y, size.x, size.y};
}

static float any_sweep(World *world)
{
    return one_in(&world->random, 4) ? 360 : (float)random_real(&world->random, -400, 400);
}

static void add_segment(World *world, int32_t reach)
{
    dip_point points[3];
    for (int i = 0; i < 3; i++)
        points[i] = any_point(world, reach);
    dip_box box = box_near_origin(world, reach);
    switch (any_int(world, 0, 6)) {
    case 0:
        MUST(world, dip_path_close, world->path);
        break;
    case 1:
        MUST(world, dip_path_move_to, world->path, points[0]);
        break;
    case 2:
        MUST(world, dip_path_quad_to, world->path, points[0], points[1]);
        break;
    case 3:
        MUST(world, dip_path_cubic_to, world->path, points[0], points[1], points[2]);
        break;
    case 4:
        MUST(world, dip_path_arc, world->path, box, any_angle(world), any_sweep(world));
        break;
    default:
        MUST(world, dip_path_line_to, world->path, points[0]);
    }
}

/* Some paths are rings, which are hollow or not by their direction and the fill rule. */
static dip_path any_path(World *world, int32_t reach)
{
    MUST(world, dip_path_clear, world->path);
    bool is_ring = one_in(&world->random, 4);
    for (int32_t i = 0; is_ring && i < 2; i++) {
        double radius = reach * (1 - 0.125 * i);
        MUST(world, dip_path_arc, world->path, (dip_box){-radius, -radius, 2 * radius, 2 * radius},
             0, one_in(&world->random, 3) ? -360 : 360);
        MUST(world, dip_path_close, world->path);
    }
    for (int32_t left = is_ring ? 0 : any_int(world, 0, 8); left > 0; left--)
        add_segment(world, reach);
    return world->path;
}

static void draft_gradient(Draft *draft, PaintParts *parts)
{
    World *world = field(draft);
    for (int i = 0; i < STOPS; i++)
        parts->stops[i].color = any_color(world);
    field(draft);
    for (int i = 1; i < STOPS; i++)
        parts->stops[i].at = parts->stops[i - 1].at + (float)any_int(world, 0, 5) / 16;
    parts->focus = any_point(field(draft), 50);
    parts->gradient = (dip_gradient){.kind = any_choice(field(draft), DIP_GRADIENT_CONIC),
                                     .from = any_point(field(draft), 30),
                                     .to = any_point(field(draft), draft->reach),
                                     .stops = parts->stops,
                                     .stop_count = (size_t)any_int(field(draft), 1, STOPS),
                                     .extend = any_choice(field(draft), DIP_EXTEND_REFLECT),
                                     .sweep_degrees = any_sweep(field(draft)),
                                     .focus = field_one_in(draft, 2) ? &parts->focus : NULL};
}

/* The box is often far smaller than the frame, so that the pattern is shrunk. */
static void draft_pattern(Draft *draft, PaintParts *parts)
{
    dip_texture texture = a_texture(field(draft));
    dip_size size = dip_texture_get_size(draft->world->renderer, texture);
    World *world = field(draft);
    dip_box box = box_near_origin(world, one_in(&world->random, 2) ? 6 : 40);
    parts->pattern = (dip_pattern){.texture = texture,
                                   .frame = any_frame(field(draft), size),
                                   .box = field_one_in(draft, 4) ? (dip_box){0} : box,
                                   .extend = any_choice(field(draft), DIP_EXTEND_REFLECT)};
}

static void draft_paint(Draft *draft, PaintParts *parts)
{
    draft_gradient(draft, parts);
    draft_pattern(draft, parts);
    World *world = field(draft);
    dip_vec2 scale = any_scale(world);
    parts->transform = (dip_transform){scale.x, any_length(world, 1), any_length(world, 20), -0.25,
                                       scale.y, any_length(world, 20)};
    if (field_one_in(draft, 3))
        parts->gradient.transform = parts->pattern.transform = &parts->transform;
    parts->has_gradient = field_one_in(draft, 3);
    parts->has_pattern = field_one_in(draft, 5);
}

static void draft_stroke(Draft *draft)
{
    PaintParts *paint = &draft->stroke_paint;
    draft_paint(draft, paint);
    World *world = field(draft);
    for (int i = 0; i < DASHES; i++)
        draft->dashes[i] = any_length(world, 12) + (float)i;
    draft->stroke = (dip_stroke){.width = 0.25F + any_length(field(draft), 12),
                                 .align = any_choice(field(draft), DIP_STROKE_OUTSIDE),
                                 .color = any_color(field(draft)),
                                 .gradient = paint->has_gradient ? &paint->gradient : NULL,
                                 .pattern = paint->has_pattern ? &paint->pattern : NULL,
                                 .cap = any_choice(field(draft), DIP_CAP_SQUARE),
                                 .join = any_choice(field(draft), DIP_JOIN_BEVEL),
                                 .miter_limit = (float)any_int(field(draft), 0, 12),
                                 .dash_offset = any_length(field(draft), 40) - 9,
                                 .dashes = draft->dashes,
                                 .dash_count = any_choice(field(draft), DASHES)};
    if (field_one_in(draft, 3))
        draft->stroke.dash_count = 0;
}

/* Only a rectangle or a circle can have a shadow. */
static void draft_shadow(Draft *draft)
{
    dip_shape *shape = &draft->shape;
    dip_shadow *shadow = &draft->shadow;
    shadow->color = any_color(field(draft));
    shadow->offset.x = any_length(field(draft), 40) - 20;
    shadow->offset.y = any_length(field(draft), 40) - 20;
    World *world = field(draft);
    shadow->sigma = any_length(world, one_in(&world->random, 2) ? 2 : 12);
    shadow->spread = any_length(field(draft), 12) - 4;
    bool is_circle = shape->kind == DIP_SHAPE_ELLIPSE && shape->box.width == shape->box.height;
    if (!field_one_in(draft, 3) && (shape->kind == DIP_SHAPE_RECT || is_circle))
        shape->shadow = shadow;
}

/* Large shapes are mostly hollow, so that their damage follows their ink. */
static void draft_shape(Draft *draft)
{
    bool is_large = field_one_in(draft, 4);
    draft->reach = is_large ? 200 : 45;
    if (field_one_in(draft, 12) && is_large) /* It is too large to be traced whole. */
        draft->reach = 1500;
    World *world = field(draft);
    for (int i = 0; i < POINTS; i++)
        draft->points[i] = any_point(world, draft->reach);
    field(draft);
    for (int i = 0; i < 4; i++)
        draft->radii[i] = any_length(world, 30);
    PaintParts *paint = &draft->fill_paint;
    draft_paint(draft, paint);
    draft_stroke(draft);
    dip_shape *shape = &draft->shape;
    *shape = (dip_shape){.kind = any_choice(field(draft), DIP_SHAPE_PIE + 1),
                         .box = box_near_origin(field(draft), draft->reach),
                         .radius = any_length(field(draft), 20),
                         .points = draft->points,
                         .point_count = (size_t)any_int(field(draft), 2, POINTS),
                         .width = any_length(field(draft), 12),
                         .closed = field_one_in(draft, 3),
                         .cap = any_choice(field(draft), DIP_CAP_SQUARE),
                         .join = any_choice(field(draft), DIP_JOIN_BEVEL),
                         .color = any_color(field(draft)),
                         .gradient = paint->has_gradient ? &paint->gradient : NULL,
                         .border_width = any_length(field(draft), 5),
                         .border_color = any_color(field(draft)),
                         .path = any_path(field(draft), draft->reach),
                         .stroke = field_one_in(draft, 2) ? &draft->stroke : NULL,
                         .pattern = paint->has_pattern ? &paint->pattern : NULL,
                         .radii = field_one_in(draft, 3) ? draft->radii : NULL,
                         .start_degrees = any_angle(field(draft)),
                         .sweep_degrees = any_sweep(field(draft)),
                         .fill_rule = any_choice(field(draft), DIP_FILL_EVEN_ODD)};
    if (shape->kind > DIP_SHAPE_PIE)
        shape->kind = DIP_SHAPE_PATH;
    if (shape->kind == DIP_SHAPE_POLYGON && shape->point_count < 3)
        shape->point_count = 3;
    if (field_one_in(draft, 2) && is_large) {
        shape->color = (dip_color){0};
        shape->gradient = NULL;
        shape->pattern = NULL;
    }
    draft_shadow(draft);
}

/* The shape is valid until the world's next one. */
static const dip_shape *shape_from(World *world, const ShapeSeeds *seeds, Draft *draft)
{
    Random edits = world->random;
    *draft = (Draft){.world = world, .seeds = seeds};
    draft_shape(draft);
    world->random = edits;
    return &draft->shape;
}

static ShapeSeeds any_seeds(World *world)
{
    ShapeSeeds seeds;
    for (int i = 0; i < SHAPE_SEEDS; i++)
        seeds.fields[i] = random_bits(&world->random);
    return seeds;
}

/* Most fields make no difference to a given shape, so a few are changed at once. */
static void vary(Random *random, ShapeSeeds *seeds)
{
    for (int32_t left = random_int(random, 1, 4); left > 0; left--) {
        int32_t index = random_int(random, 0, SHAPE_SEEDS - 1);
        seeds->fields[index] = random_bits(random);
    }
}

static const dip_shape *canvas_shape(World *world, Draft *draft, ShapeSeeds *seeds)
{
    *seeds = any_seeds(world);
    vary(&world->variation, seeds);
    return shape_from(world, seeds, draft);
}

void shapes_draw(World *world, dip_texture pattern)
{
    Draft draft;
    ShapeSeeds seeds;
    canvas_shape(world, &draft, &seeds);
    if (pattern.id) {
        draft.fill_paint.pattern.texture = pattern;
        draft.fill_paint.pattern.frame = (dip_rect){0};
        draft.shape.pattern = &draft.fill_paint.pattern;
    }
    MUST(world, dip_canvas_shape, &draft.shape);
}

void shapes_clip(World *world)
{
    Draft draft;
    ShapeSeeds seeds;
    while (!world->style.exact && one_in(&world->random, 3)) {
        const dip_shape *shape = canvas_shape(world, &draft, &seeds);
        MUST(world, dip_canvas_clip, one_in(&world->random, 12) ? NULL : shape);
        if (one_in(&world->random, 3))
            MUST(world, dip_canvas_rotate, any_angle(world));
    }
}

void shapes_edit(World *world)
{
    if (world->style.exact || world->style.shapes == 0)
        return;
    int32_t index = any_int(world, 0, world->style.shapes - 1);
    int32_t kind = any_int(world, 0, 12);
    Draft draft;
    if (kind == 0) {
        MUST(world, dip_node_destroy, world->shapes[index]);
        shapes_refill(world);
    } else if (kind < 8) {
        if (kind < 3)
            world->shape_seeds[index] = any_seeds(world);
        vary(&world->random, &world->shape_seeds[index]);
        MUST(world, dip_shape_set, world->shapes[index],
             shape_from(world, &world->shape_seeds[index], &draft));
    } else {
        content_edit_node(world, world->shapes[index]);
    }
}

void shapes_refill(World *world)
{
    for (int32_t i = 0; !world->style.exact && i < world->style.shapes; i++) {
        if (dip_node_exists(world->renderer, world->shapes[i]))
            continue;
        dip_vec2 scale = any_scale(world);
        dip_node_desc node = any_node(world, &scale);
        Draft draft;
        world->shape_seeds[i] = any_seeds(world);
        world->shapes[i] = dip_shape_create(world->renderer, &node,
                                            shape_from(world, &world->shape_seeds[i], &draft));
        must_exist(world->renderer, world->shapes[i].id);
    }
}

void shapes_build(World *world)
{
    world->path.id = must_exist(world->renderer, dip_path_create(world->renderer, NULL).id);
    shapes_refill(world);
}
