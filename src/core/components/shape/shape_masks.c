/* The masks of a shape's area, border and stroke.
 *
 * Each is one coverage, or two and a formula. Where a shape can simply be drawn in or out, a border
 * or a stroke is the difference of two such areas, and those have a closed form if they are upright
 * rectangles or circles. Otherwise a stroke on one side of the outline is half of one twice as
 * wide. */
#include "core/base/hash.h"
#include "core/components/shape/shape.h"
#include "core/record/tracing.h"

#define RIGHT_ANGLE_MITER 1.4142135F

/* The shape's area or a stroke along its outline, after it has been drawn in by `inset`. */
typedef struct Operand {
    double inset;
    double stroke_width; /* Zero for the area. */
} Operand;

typedef struct Recipe {
    const Shape *shape;
    const ShapeStroke *stroke; /* What gives a stroke its style, or NULL for the shape's own. */
    Operand operands[2];
    MaskFormula formula;
} Recipe;

/* Whether a stroke is exactly what lies between two copies of its shape. */
static bool is_difference(const Shape *shape, const ShapeStroke *stroke)
{
    const ShapeForm *form = &shape->form;
    const StrokeStyle *style = &stroke->style;
    if (style->dash_count > 0 || form->kind != DIP_SHAPE_RECT)
        return style->dash_count == 0 && form->kind == DIP_SHAPE_ELLIPSE &&
               form->size.x == form->size.y;
    bool is_round =
        fminf(fminf(form->radii[0], form->radii[1]), fminf(form->radii[2], form->radii[3])) > 0;
    return is_round || stroke->align == DIP_STROKE_INSIDE ||
           (style->join == DIP_JOIN_MITER && style->miter_limit >= RIGHT_ANGLE_MITER);
}

static void describe_stroke(Recipe *recipe)
{
    const ShapeStroke *stroke = recipe->stroke;
    double width = stroke->style.width;
    /* How far the middle of the stroke lies inside the outline. */
    double middle = stroke->align == DIP_STROKE_CENTER   ? 0
                    : stroke->align == DIP_STROKE_INSIDE ? width / 2
                                                         : -width / 2;
    recipe->formula.beneath = middle > 0 ? BENEATH_FIRST : BENEATH_SECOND;
    if (is_difference(recipe->shape, stroke)) {
        recipe->operands[0].inset = middle - width / 2;
        recipe->operands[1].inset = middle + width / 2;
        recipe->formula.op = MASK_SUBTRACT;
    } else if (middle == 0 || shape_is_band(recipe->shape)) {
        recipe->operands[0] = (Operand){middle, width};
    } else {
        recipe->operands[middle > 0].stroke_width = 2 * width;
        recipe->formula.op = middle > 0 ? MASK_INTERSECT : MASK_EXCLUDE;
    }
}

static void describe_border(Recipe *recipe)
{
    const Shape *shape = recipe->shape;
    recipe->formula.beneath = BENEATH_FIRST;
    if (shape->form.kind <= DIP_SHAPE_ELLIPSE || shape_is_band(shape)) {
        recipe->operands[1].inset = shape->form.border_width;
        recipe->formula.op = MASK_SUBTRACT;
    } else {
        recipe->operands[1].stroke_width = 2.0 * shape->form.border_width;
        recipe->formula.op = MASK_INTERSECT;
    }
}

static void describe(Recipe *recipe, PartRequest request)
{
    recipe->stroke = request.part == PART_STROKE ? shape_stroke(recipe->shape) : NULL;
    if (recipe->stroke)
        describe_stroke(recipe);
    else if (request.part == PART_BORDER)
        describe_border(recipe);
    MaskFormula *formula = &recipe->formula;
    if (!request.is_area_beneath) {
        formula->beneath = BENEATH_NONE;
    } else {
        formula->alpha = request.alpha;
        formula->taken = request.part == PART_BORDER         ? 255
                         : formula->beneath == BENEATH_FIRST ? request.alpha
                                                             : 0;
    }
}

static Coverage trace_operand(const Recipe *recipe, Operand operand, Tracer *tracer)
{
    const Shape *shape = recipe->shape;
    OutlineStore store;
    if (operand.stroke_width == 0 && shape_is_band(shape)) {
        Path middle = dip_shape_outline(shape, 0, &store);
        StrokeStyle style = dip_shape_line_style(shape, shape->form.width - 2 * operand.inset);
        return dip_trace_stroke(tracer, &middle, &style, NULL);
    }
    Path path = dip_shape_outline(shape, operand.inset, &store);
    if (operand.stroke_width == 0)
        return dip_trace_fill(tracer, &path, shape->form.fill_rule);
    StrokeStyle style = recipe->stroke ? recipe->stroke->style : dip_shape_line_style(shape, 0);
    style.width = operand.stroke_width;
    return dip_trace_stroke(tracer, &path, &style, recipe->stroke ? recipe->stroke->dashes : NULL);
}

static void trace(const void *source, Tracer *tracer, Coverage coverages[2])
{
    const Recipe *recipe = source;
    for (int i = 0; i <= (recipe->formula.op != MASK_FIRST); i++)
        coverages[i] = trace_operand(recipe, recipe->operands[i], tracer);
}

/* A rounded box on the surface, from the shape's position. */
typedef struct PlacedBox {
    Box box;
    double radii[4];
} PlacedBox;

static bool place_circle(const Shape *shape, Matrix m, Box box, PlacedBox *placed)
{
    bool is_similarity = (m.xx == m.yy && m.xy == -m.yx) || (m.xx == -m.yy && m.xy == m.yx);
    if (!is_similarity || shape->form.size.x != shape->form.size.y)
        return false;
    double scale = m.xy == 0 ? fabs(m.xx) : sqrt(m.xx * m.xx + m.xy * m.xy);
    double radius = round_to_fixed((box.right - box.left) / 2 * scale);
    dip_point centre = matrix_apply(m, point_scale(shape->form.size, 0.5));
    centre = (dip_point){round_to_fixed(centre.x), round_to_fixed(centre.y)};
    *placed = (PlacedBox){box_grow(box_of_point(centre), radius), {radius, radius, radius, radius}};
    return radius >= SMALLEST_RADIUS && radius <= LARGEST_RADIUS;
}

static bool place_rectangle(Matrix m, Box box, const double radii[4], PlacedBox *placed)
{
    static const dip_point corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (!matrix_is_upright(m))
        return false;
    box = matrix_apply_box(m, box);
    box = (Box){round_to_fixed(box.left), round_to_fixed(box.top), round_to_fixed(box.right),
                round_to_fixed(box.bottom)};
    /* A scale of zero puts corners on each other, so the loop may not reach every radius. */
    *placed = (PlacedBox){.box = box};
    double scale = fabs(m.xx + m.xy);
    double largest = min_real(box.right - box.left, box.bottom - box.top) / 2;
    for (int i = 0; i < 4; i++) {
        double radius = min_real(round_to_fixed(radii[i] * scale), largest);
        if (radii[i] > 0 &&
            (scale != fabs(m.yx + m.yy) || radius < SMALLEST_RADIUS || radius > LARGEST_RADIUS))
            return false;
        dip_point corner = matrix_apply(m, corners[i]);
        placed->radii[corner.y < 0 ? corner.x > 0 : 3 - (corner.x > 0)] = radius;
    }
    return true;
}

/* Returns false if the operand has no closed form. */
static bool close_form(const Shape *shape, Operand operand, const SurfaceTransform *surface,
                       Rect viewport, Coverage *coverage)
{
    Box box;
    double radii[4];
    PlacedBox placed;
    if (operand.stroke_width > 0)
        return false;
    if (!dip_shape_inset(shape, operand.inset, &box, radii)) {
        *coverage = (Coverage){.kind = COVERAGE_NONE};
        return true;
    }
    if (shape->form.kind == DIP_SHAPE_RECT ? !place_rectangle(surface->matrix, box, radii, &placed)
                                           : !place_circle(shape, surface->matrix, box, &placed))
        return false;
    box = box_translate(placed.box, round_to_fixed(surface->position.x),
                        round_to_fixed(surface->position.y));
    *coverage = dip_box_coverage(box, placed.radii, viewport);
    return true;
}

bool dip_shape_mask(const DrawContext *context, const Shape *shape, const SurfaceTransform *surface,
                    PartRequest request, Mask *mask, Rect *bounds)
{
    Writer *writer = context->writer;
    Rect viewport = context->layer_view->viewport;
    Recipe recipe = {.shape = shape};
    if (request.part != PART_AREA)
        describe(&recipe, request);
    recipe.formula.is_crisp = request.is_crisp;
    bool has_second = recipe.formula.op != MASK_FIRST;
    Mask second = {0};
    *mask = (Mask){.formula = recipe.formula};
    if (shape->form.kind <= DIP_SHAPE_ELLIPSE && !request.is_crisp &&
        close_form(shape, recipe.operands[0], surface, viewport, &mask->first) &&
        (!has_second || close_form(shape, recipe.operands[1], surface, viewport, &second.first))) {
        const RoundedBox *box = &mask->first.box;
        *bounds = rect_intersect(viewport, (Rect){floor_int(box->left), floor_int(box->top),
                                                  ceil_int(box->right), ceil_int(box->bottom)});
        mask->second = has_second ? dip_add_operand(writer, &second) : 0;
        return mask->first.kind == COVERAGE_BOX && !writer->failed;
    }
    uint64_t key = hash_word(hash_join(shape->key, recipe.stroke ? recipe.stroke->key : 0),
                             (uint32_t)request.is_crisp << 24 | request.part << 16 |
                                 (uint32_t)request.is_area_beneath << 8 | request.alpha);
    Box extent = shape->shadow ? shape_shadow(shape)->shape_box : shape->drawable.box;
    key = hash_bytes(key, &extent, sizeof extent);
    PathSource path = {.key = hash_bytes(key, &surface->matrix, sizeof surface->matrix),
                       .box = extent,
                       .overhangs = recipe.formula.op == MASK_INTERSECT,
                       .matrix = surface->matrix,
                       .position = surface->position,
                       .formula = recipe.formula,
                       .trace = trace,
                       .source = &recipe};
    return dip_trace_mask(writer, &path, viewport, surface->clip, mask, bounds);
}
