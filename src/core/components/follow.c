/* Cameras that follow a sprite. */
#include "core/components/sprite.h"

/* In pixels. A camera that lags by less has arrived, and stops changing. */
#define ARRIVED (1.0 / 256)

static double close_in(double trail, double kept, double zoom)
{
    return fabs(trail * kept * zoom) < ARRIVED ? 0 : trail * kept;
}

/* The sum, never rounded down. The sprite's distance from the camera is then a hair short or exact,
 * and an edge that lies on a pixel's centre falls the same way on every frame. */
static double add_upwards(double position, double lead)
{
    double sum = position + lead;
    return sum - position < lead ? sum + fabs(sum) * DBL_EPSILON : sum;
}

/* The point of the sprite's layer that is to be at the camera's anchor. */
static dip_point choose_origin(const View *view, const Layer *layer, dip_point position,
                               dip_point lead)
{
    if (!(layer->flags & DIP_LAYER_SNAP))
        return (dip_point){add_upwards(position.x, lead.x), add_upwards(position.y, lead.y)};
    Matrix matrix = view_matrix(view);
    dip_point pixel = snap_point(matrix_apply(matrix, position));
    lead = snap_point(matrix_apply(matrix, lead));
    return matrix_apply(matrix_invert(matrix), (dip_point){pixel.x + lead.x, pixel.y + lead.y});
}

static void aim(const Scene *scene, View *view, const Sprite *sprite)
{
    Following *following = &view->following;
    dip_point position = sprite->member.position;
    double elapsed = scene->time - following->time;
    double lag = following->desc.lag_seconds;
    double kept = lag > 0 ? lag / (lag + elapsed) : 0;
    dip_point *trail = &following->trail;
    trail->x = close_in(trail->x + following->position.x - position.x, kept, view->camera.zoom);
    trail->y = close_in(trail->y + following->position.y - position.y, kept, view->camera.zoom);
    following->position = position;
    following->time = scene->time;

    const Layer *layer = scene_layer(scene, sprite->member.layer);
    dip_point lead = {following->desc.offset.x + trail->x, following->desc.offset.y + trail->y};
    dip_point origin = choose_origin(view, layer, position, lead);
    dip_point *camera = &view->camera.position;
    if (layer->parallax.x != 0)
        camera->x = (origin.x + layer->offset.x) / layer->parallax.x;
    if (layer->parallax.y != 0)
        camera->y = (origin.y + layer->offset.y) / layer->parallax.y;
}

/* Returns whether the camera has further to go. */
static bool move_camera(dip_renderer *renderer, View *view)
{
    dip_sprite sprite = view->following.desc.sprite;
    if (dip_sprite_exists(renderer, sprite))
        aim(renderer->scene, view, pool_at(&renderer->sprites->pool, id_slot(sprite.id)));
    else
        view->following = (Following){0};
    dip_view_confine(renderer->scene, view);
    return !point_equal(view->following.trail, (dip_point){0, 0});
}

bool dip_cameras_move(dip_renderer *renderer)
{
    bool moving = false;
    for (size_t i = 0; i < renderer->scene->view_order.count; i++)
        moving |= move_camera(renderer, view_in_order(renderer->scene, i));
    return moving;
}

dip_result dip_view_follow(dip_renderer *renderer, dip_view view, const dip_follow *follow)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found)
        return dip_failure(renderer);
    Following following = {0};
    if (follow) {
        const Sprite *sprite = find_sprite(renderer, __func__, follow->sprite);
        if (!sprite || !CHECK_DESC(renderer, __func__, "follow", follow) ||
            !dip_check_position(renderer, __func__, "offset", follow->offset) ||
            !dip_check_range(renderer, __func__, "lag_seconds", follow->lag_seconds, 0,
                             DIP_MAX_FACTOR))
            return dip_failure(renderer);
        following = (Following){
            .desc = *follow, .position = sprite->member.position, .time = renderer->scene->time};
    }
    found->following = following;
    move_camera(renderer, found);
    return DIP_OK;
}
