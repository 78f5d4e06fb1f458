/* Converts points between the world, a view, the backbuffer, the destination and the window. */
#include "core/base/check.h"
#include "present/presenter.h"

/* Everything between the two ends of one conversion. */
typedef struct Spaces {
    const Scene *scene;
    const View *view;
    LayerView layer_view;
    Displacement from_view; /* From view pixels to the surface's, with no transition. */
    Fitting fitting;
    HostSize host;
} Spaces;

/* The host is asked each time: a window can be dragged to a monitor of another density. */
static bool measure_host(const dip_renderer *renderer, Spaces *spaces)
{
    const Presenter *presenter = renderer->presenter;
    spaces->host = host_size(presenter);
    spaces->fitting = fit_to_host(&presenter->config, dip_next_logical_size(renderer, spaces->host),
                                  spaces->host);
    return !rect_is_empty(spaces->fitting.image) && !size_is_empty(spaces->host.points);
}

/* Turns a picture of `size`, and a point in it, clockwise. */
static dip_point turn_point(dip_point point, dip_size size, int quarter_turns)
{
    for (int i = 0; i < quarter_turns % 4; i++) {
        point = (dip_point){size.height - point.y, point.x};
        size = (dip_size){size.height, size.width};
    }
    return point;
}

static dip_point rescale(dip_point point, dip_size from, dip_size to)
{
    return (dip_point){point.x * to.width / from.width, point.y * to.height / from.height};
}

/* Converts from the world or the view to the pixels of the surface that the view is drawn on. */
static dip_point to_surface(const Spaces *spaces, dip_space from, dip_point point)
{
    if (from == DIP_SPACE_WORLD)
        return layer_view_to_surface(&spaces->layer_view, point);
    return displace_point(spaces->from_view, point);
}

static dip_point from_surface(const Spaces *spaces, dip_space to, dip_point point)
{
    if (to == DIP_SPACE_WORLD)
        return layer_view_to_layer(&spaces->layer_view, point);
    return undisplace_point(spaces->from_view, point);
}

static dip_point to_logical(const Spaces *spaces, dip_space from, dip_point point)
{
    if (from < DIP_SPACE_LOGICAL)
        return dip_view_to_logical(spaces->scene, spaces->view, to_surface(spaces, from, point));
    if (from == DIP_SPACE_LOGICAL)
        return point;
    if (from == DIP_SPACE_WINDOW)
        point = rescale(point, spaces->host.points, spaces->host.pixels);
    point = turn_point(point, spaces->host.pixels, 4 - (int)spaces->host.rotation);
    return fitting_to_logical(&spaces->fitting, point);
}

static dip_point from_logical(const Spaces *spaces, dip_space to, dip_point point)
{
    if (to < DIP_SPACE_LOGICAL)
        return from_surface(spaces, to, dip_view_from_logical(spaces->scene, spaces->view, point));
    if (to == DIP_SPACE_LOGICAL)
        return point;
    point = fitting_to_destination(&spaces->fitting, point);
    point = turn_point(point, spaces->fitting.destination, (int)spaces->host.rotation);
    return to == DIP_SPACE_WINDOW ? rescale(point, spaces->host.pixels, spaces->host.points)
                                  : point;
}

static bool measure_view(dip_renderer *renderer, const char *caller, dip_view view_id,
                         dip_layer layer_id, Spaces *spaces)
{
    const View *view = find_view_or_default(renderer, caller, view_id);
    const Layer *layer = view ? find_layer_or_default(renderer, caller, layer_id) : NULL;
    if (!layer)
        return false;
    const Scene *scene = renderer->scene;
    ViewSurface surface = view_surface(scene, view);
    View resolved = dip_view_resolve(scene, view, surface);
    LayerView pixels = dip_place_pixels(view_viewport_on(scene, view, surface), surface);
    spaces->scene = scene;
    spaces->view = view;
    spaces->from_view = pixels.from_view;
    spaces->layer_view = dip_place_layer(scene, &resolved, layer, &pixels, surface.to_pixels);
    return true;
}

dip_result dip_convert(dip_renderer *renderer, dip_view view, dip_layer layer, dip_space from,
                       dip_space to, dip_point *point)
{
    if (!dip_check_pointer(renderer, __func__, "point", point) ||
        !dip_check_position(renderer, __func__, "the point", *point) ||
        !dip_check_enum(renderer, __func__, "from", from, DIP_SPACE_WINDOW) ||
        !dip_check_enum(renderer, __func__, "to", to, DIP_SPACE_WINDOW))
        return dip_failure(renderer);

    Spaces spaces = {0};
    if ((from < DIP_SPACE_LOGICAL || to < DIP_SPACE_LOGICAL) &&
        !measure_view(renderer, __func__, view, layer, &spaces))
        return dip_failure(renderer);
    if ((from > DIP_SPACE_LOGICAL || to > DIP_SPACE_LOGICAL) && !measure_host(renderer, &spaces))
        return dip_fail(renderer, DIP_ERROR_STATE,
                        "%s: there is no destination yet, or no logical size to fit into it",
                        __func__);
    if (from < DIP_SPACE_LOGICAL && to < DIP_SPACE_LOGICAL)
        *point = from_surface(&spaces, to, to_surface(&spaces, from, *point));
    else
        *point = from_logical(&spaces, to, to_logical(&spaces, from, *point));
    return DIP_OK;
}

bool dip_window_to_logical(dip_renderer *renderer, dip_point window, dip_point *logical)
{
    Spaces spaces = {0};
    bool known = renderer && dip_check_position(renderer, __func__, "the point", window) &&
                 measure_host(renderer, &spaces);
    dip_point mapped = known ? to_logical(&spaces, DIP_SPACE_WINDOW, window) : (dip_point){0, 0};
    if (logical)
        *logical = mapped;
    return known && rect_holds(rect_of_size(spaces.fitting.source), mapped);
}

bool dip_box_to_window(const dip_renderer *renderer, Box *box)
{
    Spaces spaces = {0};
    if (!measure_host(renderer, &spaces))
        return false;
    dip_point a = from_logical(&spaces, DIP_SPACE_WINDOW, (dip_point){box->left, box->top});
    dip_point b = from_logical(&spaces, DIP_SPACE_WINDOW, (dip_point){box->right, box->bottom});
    *box = (Box){min_real(a.x, b.x), min_real(a.y, b.y), max_real(a.x, b.x), max_real(a.y, b.y)};
    return true;
}

void dip_locate_event(dip_renderer *renderer, dip_event *event)
{
    if (event->type == DIP_EVENT_POINTER_DOWN || event->type == DIP_EVENT_POINTER_UP ||
        event->type == DIP_EVENT_POINTER_MOVE || event->type == DIP_EVENT_WHEEL)
        event->inside = dip_window_to_logical(renderer, event->window_position, &event->position);
}
