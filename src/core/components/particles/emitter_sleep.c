/* Decides which emitters run in a frame.
 *
 * An emitter whose particles cannot reach any view is asleep. It is on no list that a frame walks,
 * and its bounds in the spatial index hold every place that its particles can reach. A view that
 * touches those bounds wakes it. A particle follows from its number and the time, so one step then
 * makes up for all that the emitter missed. */
#include "core/components/particles/emitter.h"
#include "core/frame/visibility.h"

void dip_emitter_list(dip_renderer *renderer, Emitter *emitter)
{
    if (emitter->link)
        return;
    emitter->link = &renderer->nodes->emitters;
    emitter->next = *emitter->link;
    if (emitter->next)
        emitter->next->link = &emitter->next;
    *emitter->link = emitter;
}

void dip_emitter_unlist(Emitter *emitter)
{
    if (emitter->link)
        *emitter->link = emitter->next;
    if (emitter->next)
        emitter->next->link = emitter->link;
    emitter->link = NULL;
    emitter->next = NULL;
}

/* ---- Where the particles can reach ---- */

static Box box_at(double x, double y)
{
    return (Box){x, y, x, y};
}

/* Returns the greatest distance along one axis that a particle has at any age up to `life`. */
static double farthest(double velocity, double gravity, double drag, double life)
{
    if (drag > 0)
        return max_real(velocity, 0) * flight_at(drag, life).coast +
               max_real(gravity, 0) * flight_at(drag, life).fall;
    double age = gravity < 0 ? clamp_real(-velocity / gravity, 0, life) : life;
    return max_real((velocity + gravity * age / 2) * age, 0);
}

static Box flight_bounds(const Emitter *emitter, Box starts, Box velocities, double life,
                         double size)
{
    dip_vec2 gravity = emitter->appearance.gravity;
    velocities = box_pad(velocities);
    double drag = emitter->appearance.drag;
    Box travel = {-farthest(-velocities.left, -gravity.x, drag, life),
                  -farthest(-velocities.top, -gravity.y, drag, life),
                  farthest(velocities.right, gravity.x, drag, life),
                  farthest(velocities.bottom, gravity.y, drag, life)};
    dip_point fastest = {max_real(-velocities.left, velocities.right) + fabsf(gravity.x) * life,
                         max_real(-velocities.top, velocities.bottom) + fabsf(gravity.y) * life};
    return box_grow(box_add(starts, travel),
                    dip_particle_radius(emitter, size, point_length(fastest)));
}

/* The extremes lie at the two ends of the range of directions, and where it crosses an axis. */
static Box velocity_bounds(const dip_emitter_desc *desc)
{
    double first = min_real(desc->direction_degrees.from, desc->direction_degrees.to);
    double last = max_real(desc->direction_degrees.from, desc->direction_degrees.to);
    Box box = NO_BOX;
    for (int i = 0; i <= 5; i++) {
        dip_point unit = dip_direction(clamp_real(90 * (floor(first / 90) + i), first, last));
        box = box_union(box, box_at(unit.x * desc->speed.from, unit.y * desc->speed.from));
        box = box_union(box, box_at(unit.x * desc->speed.to, unit.y * desc->speed.to));
    }
    return box;
}

/* Returns the bounds of the living and the future particles, in the space that they start in. */
static Box future_bounds(const Emitter *emitter)
{
    const dip_emitter_desc *desc = &emitter->desc;
    Box starts = NO_BOX;
    Box velocities = NO_BOX;
    double life = 0;
    double size = 0;
    if (desc->rate > 0) {
        dip_point half = {fabsf(desc->spawn_size.x) / 2, fabsf(desc->spawn_size.y) / 2};
        starts = (Box){-half.x, -half.y, half.x, half.y};
        velocities = velocity_bounds(desc);
        if (!desc->attached) {
            starts = node_box_on_layer(emitter->node, starts);
            starts = box_translate(matrix_apply_box(emitter->parent.matrix, starts),
                                   emitter->parent.offset.x, emitter->parent.offset.y);
            velocities = matrix_apply_box(emitter->node->matrix, velocities);
            velocities = matrix_apply_box(emitter->parent.matrix, velocities);
        }
        life = longest_life(desc);
        size = max_real(desc->size.from, desc->size.to);
    } else if (emitter->particles.count == 0) {
        return NO_BOX;
    }
    for (size_t i = 0; i < emitter->particles.count; i++) {
        const Particle *particle = &emitter->particles.items[i];
        starts = box_union(starts, box_at(particle->start.x, particle->start.y));
        velocities = box_take_in(velocities, particle->velocity);
        life = max_real(life, particle->life);
        size = max_real(size, particle->size);
    }
    return flight_bounds(emitter, starts, velocities, life, size);
}

/* ---- Sleeping and waking ---- */

static void bounds_will_change(const dip_renderer *renderer, const Emitter *emitter)
{
    Member *member = &emitter->node->member;
    member_will_grow(renderer->scene, member);
}

/* A move wakes an emitter whose velocity matters, so one that slept through a frame stood still. */
static void note_standing(const dip_renderer *renderer, Emitter *emitter)
{
    double last_frame = emitter_clock(renderer->scene, emitter, last_frame_time(renderer));
    if (emitter->place_time >= last_frame && passes_on_velocity(emitter))
        return;
    emitter->place = dip_member_position(renderer->scene, &emitter->node->member);
    emitter->place_time = last_frame;
    emitter->velocity = (dip_point){0, 0};
}

void dip_emitter_wake(dip_renderer *renderer, Emitter *emitter, double seconds)
{
    if (emitter->is_asleep) {
        emitter->is_asleep = false;
        note_standing(renderer, emitter);
        dip_emitter_list(renderer, emitter);
        bounds_will_change(renderer, emitter);
        dip_emitter_measure(emitter);
    }
    dip_emitter_advance(renderer, emitter, seconds);
}

/* Whether the emitter draws nothing, whatever the time, until it is edited. */
static bool is_blank(const Emitter *emitter)
{
    dip_vec2 scale = emitter->node->member.scale;
    return (emitter->particles.count == 0 && emitter->desc.rate == 0) ||
           (emitter->desc.attached && (scale.x == 0 || scale.y == 0));
}

static void sleep_unless_shown(dip_renderer *renderer, const Plan *plan, Emitter *emitter)
{
    Node *node = emitter->node;
    if (emitter->particles.count > 0 && !is_blank(emitter) &&
        dip_plan_may_show(renderer, plan, &node->member, member_bounds(&node->member)))
        return;
    Box future = future_bounds(emitter);
    if (!is_blank(emitter) && dip_plan_may_show(renderer, plan, &node->member,
                                                dip_emitter_box_in_parent(emitter, future)))
        return;
    emitter->is_asleep = true;
    dip_emitter_unlist(emitter);
    bounds_will_change(renderer, emitter);
    emitter->bounds = future;
    member_measure(&node->member);
}

/* On a layer that repeats, a jump by whole periods is no move. */
static double distance_moved(double from, double to, double period)
{
    return period > 0 ? remainder(to - from, period) : to - from;
}

static void measure_velocity(const Scene *scene, Emitter *emitter)
{
    double now = emitter_clock(scene, emitter, scene->time);
    if (now <= emitter->place_time)
        return;
    dip_point place = dip_member_position(scene, &emitter->node->member);
    dip_point period = member_layer(scene, &emitter->node->member)->repeat;
    dip_point moved = {distance_moved(emitter->place.x, place.x, period.x),
                       distance_moved(emitter->place.y, place.y, period.y)};
    dip_point velocity =
        point_scale(moved, passes_on_velocity(emitter) ? 1 / (now - emitter->place_time) : 0);
    emitter->velocity = (dip_point){clamp_real(velocity.x, -DIP_MAX_FACTOR, DIP_MAX_FACTOR),
                                    clamp_real(velocity.y, -DIP_MAX_FACTOR, DIP_MAX_FACTOR)};
    emitter->place = place;
    emitter->place_time = now;
}

double dip_emitters_animate(double seconds, void *user)
{
    dip_renderer *renderer = ((const NodeType *)user)->renderer;
    renderer->nodes->emitter_time = seconds;
    for (Emitter *emitter = renderer->nodes->emitters; emitter; emitter = emitter->next) {
        measure_velocity(renderer->scene, emitter);
        dip_emitter_advance(renderer, emitter, seconds);
    }
    return INFINITY;
}

static void list_unless_blank(void *renderer, const Member *member, const Area *area)
{
    (void)area;
    Emitter *emitter = ((const Node *)member)->content;
    if (!is_blank(emitter))
        dip_emitter_list(renderer, emitter);
}

double dip_emitters_animate_shown(const Plan *plan, bool may_sleep, void *user)
{
    (void)may_sleep;
    dip_renderer *renderer = ((const NodeType *)user)->renderer;
    double now = renderer->scene->time;
    double next_change = INFINITY;
    dip_plan_visit_shown(renderer, plan, MEMBERS_EMITTERS, list_unless_blank, renderer);
    for (Emitter *emitter = renderer->nodes->emitters, *next = NULL; emitter; emitter = next) {
        next = emitter->next;
        if (emitter->is_asleep)
            dip_emitter_wake(renderer, emitter, now);
        sleep_unless_shown(renderer, plan, emitter);
        if (emitter->is_asleep)
            continue;
        double wait = emitter->particles.count > 0
                          ? 0
                          : birth_time(emitter, emitter->next_number) - emitter->time;
        next_change =
            min_real(next_change,
                     now + layer_wait(member_layer(renderer->scene, &emitter->node->member), wait));
    }
    return next_change;
}
