/* Creates and removes particles as time passes, and reports their damage. */
#include "core/base/hash.h"
#include "core/components/particles/emitter.h"

enum {
    /* Up to this many particles are damaged one by one. More are likely to fill the emitter's
     * bounds anyway. */
    FEW_PARTICLES = 512
};

/* Returns a random number from 0 up to, but not including, 1. */
static float next_fraction(uint64_t *state)
{
    *state += 0x9e3779b97f4a7c15U;
    return hash_fraction(*state);
}

static float next_in(uint64_t *state, dip_range range)
{
    return range.from + (range.to - range.from) * next_fraction(state);
}

static dip_point spawn_offset(const dip_emitter_desc *desc, uint64_t *state)
{
    double first = next_fraction(state);
    double second = next_fraction(state);
    dip_point unit = {first - 0.5, second - 0.5};
    if (desc->spawn != DIP_SPAWN_BOX) {
        double radius = desc->spawn == DIP_SPAWN_RING ? 0.5 : sqrt(second) / 2;
        unit = dip_direction(360 * first);
        unit = (dip_point){unit.x * radius, unit.y * radius};
    }
    return (dip_point){unit.x * desc->spawn_size.x, unit.y * desc->spawn_size.y};
}

/* `name` seeds the particle's random values. No two particles of an emitter have the same one. */
static Particle make_particle(const Emitter *emitter, uint64_t name, double birth)
{
    const dip_emitter_desc *desc = &emitter->desc;
    uint64_t state = hash_word(hash_word(0, desc->seed), name);
    Particle particle = {.birth = birth, .start = spawn_offset(desc, &state)};
    particle.life = next_in(&state, desc->life_seconds);
    particle.size = next_in(&state, desc->size);
    particle.rotation_degrees = next_in(&state, desc->rotation_degrees);
    particle.spin = next_in(&state, desc->spin);
    double speed = next_in(&state, desc->speed);
    dip_point direction = dip_direction(next_in(&state, desc->direction_degrees));
    if (!desc->attached) {
        particle.start = node_point_on_layer(emitter->node, particle.start);
        particle.start = placement_apply(emitter->parent, particle.start);
        direction = matrix_apply(emitter->node->matrix, direction);
        direction = matrix_apply(emitter->parent.matrix, direction);
    }
    dip_point inherited =
        point_scale(emitter->velocity, desc->attached ? 0 : desc->inherited_velocity);
    particle.velocity = (dip_vec2){(float)(direction.x * speed + inherited.x),
                                   (float)(direction.y * speed + inherited.y)};
    return particle;
}

void dip_emitter_give_off(Emitter *emitter, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        emitter->particles.items[emitter->particles.count++] =
            make_particle(emitter, ~emitter->burst_count++, emitter->time);
}

static bool is_alive(const Particle *particle, double seconds)
{
    return seconds - particle->birth < particle->life;
}

static void remove_dead(Emitter *emitter)
{
    Particle *particles = emitter->particles.items;
    size_t kept = 0;
    for (size_t i = 0; i < emitter->particles.count; i++) {
        particles[kept] = particles[i];
        kept += is_alive(&particles[i], emitter->time);
    }
    emitter->particles.count = kept;
}

static void drop(dip_renderer *renderer, Emitter *emitter, int32_t count)
{
    if (emitter->dropped == 0)
        dip_log(renderer, DIP_LOG_WARNING,
                "an emitter is full, with %zu particles, so new ones are dropped",
                emitter->particles.count);
    emitter->dropped += (uint64_t)count;
}

/* Returns how many particles the rate has yet to emit by `seconds`, and gives the first one's
 * number. It skips those born more than the longest life ago, since they are already dead. */
static int32_t count_due(const Emitter *emitter, double seconds, double *first)
{
    double rate = emitter->desc.rate;
    double reached = emitter->at_epoch + (seconds - emitter->epoch) * rate;
    *first = max_real(emitter->next_number, floor(reached - longest_life(&emitter->desc) * rate));
    return rate > 0 ? (int32_t)clamp_real(floor(reached) + 1 - *first, 0, DIP_MAX_PARTICLES + 2)
                    : 0;
}

static Particle due_particle(const Emitter *emitter, double number, double seconds)
{
    return make_particle(emitter, hash_bytes(0, &number, sizeof number),
                         min_real(birth_time(emitter, number), seconds));
}

size_t dip_emitter_most_at(const Scene *scene, const Emitter *emitter, double seconds)
{
    return emitter->particles.count +
           (size_t)count_due(emitter, emitter_clock(scene, emitter, seconds), &(double){0});
}

size_t dip_emitter_count_at(const Scene *scene, const Emitter *emitter, double seconds)
{
    seconds = emitter_clock(scene, emitter, seconds);
    size_t count = 0;
    for (size_t i = 0; i < emitter->particles.count; i++)
        count += seconds == emitter->time || is_alive(&emitter->particles.items[i], seconds);
    double first = 0;
    int32_t due = count_due(emitter, seconds, &first);
    for (int32_t i = 0; i < due && count < (size_t)emitter->desc.capacity; i++) {
        Particle particle = due_particle(emitter, first + i, seconds);
        count += is_alive(&particle, seconds);
    }
    return count;
}

static void give_off_due(dip_renderer *renderer, Emitter *emitter)
{
    double first = 0;
    int32_t count = count_due(emitter, emitter->time, &first);
    emitter->next_number = first + count;
    size_t room = (size_t)emitter->desc.capacity;
    room = room < emitter->particles.capacity ? room : emitter->particles.capacity;
    for (int32_t i = 0; i < count; i++) {
        Particle particle = due_particle(emitter, first + i, emitter->time);
        if (!is_alive(&particle, emitter->time))
            continue;
        if (emitter->particles.count >= room) {
            drop(renderer, emitter, count - i);
            return;
        }
        emitter->particles.items[emitter->particles.count++] = particle;
    }
}

double dip_particle_radius(const Emitter *emitter, double size, double speed)
{
    const Appearance *appearance = &emitter->appearance;
    double width = rect_size(appearance->frame).width;
    dip_point largest = {appearance->largest_frame.width / width,
                         appearance->largest_frame.height / width};
    return 0.501 * (size * appearance->largest_scale * point_length(largest) +
                    speed * appearance->stretch_seconds);
}

/* Call it before and after the particles move. */
static void damage_particles(dip_renderer *renderer, const Emitter *emitter)
{
    Node *node = emitter->node;
    DamageSink *sink = renderer->damage;
    if (emitter->particles.count > FEW_PARTICLES)
        member_will_change(renderer, &node->member);
    if (!node_changes_in_part(renderer, node))
        return;
    member_will_grow(renderer->scene, &node->member);
    for (size_t i = 0; i < emitter->particles.count && damage_is_tracking(sink); i++) {
        const Particle *particle = &emitter->particles.items[i];
        dip_point at = particle_position(emitter, particle);
        Box box = box_grow(
            (Box){at.x, at.y, at.x, at.y},
            dip_particle_radius(emitter, particle->size, stretching_speed(emitter, particle)));
        dip_damage_node_part(renderer, node, dip_emitter_box_in_parent(emitter, box), node->margin);
    }
}

void dip_emitter_measure(Emitter *emitter)
{
    Box box = NO_BOX;
    double size = 0;
    double speed = 0;
    for (size_t i = 0; i < emitter->particles.count; i++) {
        dip_point at = particle_position(emitter, &emitter->particles.items[i]);
        box = box_union(box, (Box){at.x, at.y, at.x, at.y});
        size = max_real(size, emitter->particles.items[i].size);
        speed = max_real(speed, stretching_speed(emitter, &emitter->particles.items[i]));
    }
    emitter->bounds = box_grow(box, dip_particle_radius(emitter, size, speed));
    bool has_box = emitter->desc.attached && emitter->particles.count > 0;
    dip_node_set_box(emitter->node, has_box ? emitter->bounds : (Box){0});
}

void dip_emitter_advance(dip_renderer *renderer, Emitter *emitter, double seconds)
{
    seconds = emitter_clock(renderer->scene, emitter, seconds);
    size_t before = emitter->particles.count;
    bool has_moved = seconds > emitter->time && before > 0;
    if (has_moved)
        damage_particles(renderer, emitter);
    emitter->time = seconds;
    if (has_moved)
        remove_dead(emitter);
    if (emitter->desc.rate > 0)
        give_off_due(renderer, emitter);
    if (!has_moved && emitter->particles.count == before)
        return;
    damage_particles(renderer, emitter);
    dip_emitter_measure(emitter);
}
