/* Works out a transition in pixels. */
#include "core/scene/transition.h"

#include "core/base/hash.h"

static int32_t whole_pixels(double pixels)
{
    return floor_int(clamp_real(pixels, -(1 << 28), 1 << 28) + 0.5);
}

dip_size dip_transition_slide(const Transition *transition, Rect viewport)
{
    dip_size size = rect_size(viewport);
    return (dip_size){whole_pixels(transition->slide.x * size.width),
                      whole_pixels(transition->slide.y * size.height)};
}

static dip_point in_pixels(dip_vec2 fractions, dip_size size)
{
    return (dip_point){(double)fractions.x * size.width, (double)fractions.y * size.height};
}

Displacement dip_transition_displacement(const Transition *transition, Rect viewport)
{
    dip_size slide = dip_transition_slide(transition, viewport);
    dip_point center = in_pixels(transition->magnified_center, rect_size(viewport));
    double shrinkage = 1 - transition->magnification;
    return (Displacement){transition->magnification,
                          {slide.width + (viewport.left + center.x) * shrinkage,
                           slide.height + (viewport.top + center.y) * shrinkage}};
}

static bool is_upright_wipe(const Transition *transition)
{
    return !transition->is_iris && (transition->direction.x == 0 || transition->direction.y == 0);
}

Box dip_transition_box(const Transition *transition, Rect viewport)
{
    if (transition->opacity == 0 || transition->reveal == 0)
        return (Box){0};
    bool is_wiped = transition->reveal < 1 && is_upright_wipe(transition);
    if (!is_wiped && !displaces(dip_transition_displacement(transition, viewport)))
        return EVERYWHERE;
    Box box = box_of_rect(viewport);
    dip_point direction = transition->direction;
    double hidden = is_wiped ? 1 - transition->reveal : 0;
    *(direction.x < 0 ? &box.left : &box.right) -= direction.x * hidden * rect_size(viewport).width;
    *(direction.y < 0 ? &box.top : &box.bottom) -=
        direction.y * hidden * rect_size(viewport).height;
    return box;
}

static bool needs_reveal(const Transition *transition)
{
    return transition->reveal < 1 && !is_upright_wipe(transition);
}

bool dip_transition_composes(const Transition *transition)
{
    return transition->opacity < 1 || needs_reveal(transition);
}

/* At 1, the edge just clears the viewport's farthest corner. */
static Reveal place_reveal(const Transition *transition, dip_size size)
{
    dip_point center =
        in_pixels(transition->is_iris ? transition->iris_center : (dip_vec2){0.5F, 0.5F}, size);
    dip_point corner = {max_real(center.x, size.width - center.x),
                        max_real(center.y, size.height - center.y)};
    double farthest = sqrt(corner.x * corner.x + corner.y * corner.y);
    if (transition->is_iris)
        return (Reveal){.center = center, .radius = transition->reveal * farthest};
    dip_point normal = transition->direction;
    double travel =
        (2 * transition->reveal - 1) * (fabs(normal.x) * corner.x + fabs(normal.y) * corner.y);
    return (Reveal){
        {center.x + normal.x * travel, center.y + normal.y * travel}, normal, 2 * farthest};
}

void dip_transition_restyle(const Transition *transition, Rect viewport, GroupStyle *style)
{
    style->is_isolated = true;
    style->opacity *= (float)transition->opacity;
    if (needs_reveal(transition))
        style->reveal = place_reveal(transition, rect_size(viewport));
    style->hash = hash_bytes(hash_bytes(style->hash, &style->opacity, sizeof style->opacity),
                             &style->reveal, sizeof style->reveal);
}
