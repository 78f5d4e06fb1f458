/* Particle emitters. A particle stores only the values that it was born with, and its position,
 * size and colour are computed from its age. So the picture does not depend on the frame rate, and
 * an emitter can jump to any later time in one step. */
#ifndef DIP_CORE_COMPONENTS_PARTICLES_EMITTER_H
#define DIP_CORE_COMPONENTS_PARTICLES_EMITTER_H

#include "core/components/atlas/atlas.h"
#include "core/components/node/node.h"
#include "core/vector/path.h"

#include <diptych/particles.h>

enum {
    LIFE_COLORS = 256
};

typedef struct Particle {
    double birth;
    dip_point start; /* In the node's units if the emitter is attached, else on the layer. */
    dip_vec2 velocity;
    float life, size, rotation_degrees, spin;
} Particle;

/* The parts of the descriptor that affect living particles. Its bytes are compared, so it must have
 * no padding. */
typedef struct Appearance {
    Texture *texture;
    Atlas *atlas; /* These two are NULL unless there is a flipbook. The emitter holds the atlas. */
    const Animation *animation;
    Rect frame; /* For a flipbook, its first. */
    Trim trim;
    dip_size largest_frame;
    dip_vec2 gravity;
    float drag, stretch_seconds;
    uint32_t faces_motion, animation_spans_life;
    Pixel colors[LIFE_COLORS];
    float scales[DIP_MAX_PARTICLE_KEYS];
    float largest_scale;
    int32_t scale_count;
} Appearance;

typedef struct Emitter {
    Node *node;
    struct Emitter *next, **link; /* Links in the list of awake emitters, or NULL. */
    dip_emitter_desc desc;        /* Defaults are filled in. Its pointers are not used. */
    Appearance appearance;
    /* The map from the coordinates that the node lies in to the layer. Its matrix is zero if it
     * cannot be undone. */
    Placement parent;
    struct Emitter *next_moving; /* A link in the list of those that one edit moves. */

    /* The particles, oldest first. There is always room for what the rate emits, up to the
     * capacity. */
    ARRAY(Particle) particles;
    double clock_lag; /* How far the emitter's own clock, which all its times are on, is behind its
                         layer's. */
    double time;      /* The time at which the particles are shown. */
    Box bounds;       /* The bounds of all particles, in the space that they start in. */

    /* Where the emitter was on its layer in its last frame, and how fast it got there. */
    dip_point place, velocity;
    double place_time;

    /* Particles emitted by the rate are numbered, and number n is born at epoch + (n - at_epoch) /
     * rate. */
    double epoch, at_epoch, next_number;
    uint64_t burst_count;
    uint64_t dropped;

    /* An emitter that no view shows is asleep: see emitter_sleep.c. Its `bounds` then hold every
     * place that its particles can reach. */
    bool is_asleep;
} Emitter;

/* The times that these functions take are the scene's. This one advances the emitter, and reports
 * the damage. */
void dip_emitter_advance(dip_renderer *renderer, Emitter *emitter, double seconds);
/* dip_emitter_count_at() returns how many particles the emitter would have at that time.
 * dip_emitter_most_at() returns an upper bound on that, in constant time. */
size_t dip_emitter_count_at(const Scene *scene, const Emitter *emitter, double seconds);
size_t dip_emitter_most_at(const Scene *scene, const Emitter *emitter, double seconds);
/* Emits a burst of particles at the emitter's own time. There must be room for them. */
void dip_emitter_give_off(Emitter *emitter, int32_t count);
/* Recomputes the emitter's bounds. The caller reports the damage. */
void dip_emitter_measure(Emitter *emitter);
/* Returns how far from its centre a particle of this size and speed can reach. */
double dip_particle_radius(const Emitter *emitter, double size, double speed);

/* These add the emitter to the list of those that are awake, and remove it. Either may be repeated.
 */
void dip_emitter_list(dip_renderer *renderer, Emitter *emitter);
void dip_emitter_unlist(Emitter *emitter);
/* Wakes the emitter if it is asleep, and advances it. */
void dip_emitter_wake(dip_renderer *renderer, Emitter *emitter, double seconds);

/* The hooks of emitters and of groups, for all the emitters that move with the node. */
void dip_emitters_will_move(dip_renderer *renderer, Node *node);
void dip_emitters_have_moved(dip_renderer *renderer, Node *node);
/* Takes a box from the space that the particles start in to that which the node lies in. */
Box dip_emitter_box_in_parent(const Emitter *emitter, Box box);

/* The other hooks of the emitters' NodeKind. */
double dip_emitters_animate(double seconds, void *user);
double dip_emitters_animate_shown(const Plan *plan, bool may_sleep, void *user);
void dip_emitters_draw(dip_batch *base, void *user);

static inline double longest_life(const dip_emitter_desc *desc)
{
    return max_real(desc->life_seconds.from, desc->life_seconds.to);
}

static inline double birth_time(const Emitter *emitter, double number)
{
    return emitter->epoch + (number - emitter->at_epoch) / emitter->desc.rate;
}

static inline bool passes_on_velocity(const Emitter *emitter)
{
    return emitter->desc.inherited_velocity != 0 && !emitter->desc.attached;
}

/* Returns the time of the last scene frame, or a recent one if the program has slept since. */
static inline double last_frame_time(const dip_renderer *renderer)
{
    return max_real(renderer->nodes->emitter_time, renderer->scene->time - LONGEST_FRAME_SECONDS);
}

/* Returns what the emitter's own clock reads. It never runs backwards. */
static inline double emitter_clock(const Scene *scene, const Emitter *emitter, double scene_time)
{
    return max_real(layer_time(member_layer(scene, &emitter->node->member), scene_time) -
                        emitter->clock_lag,
                    emitter->time);
}

/* The solution of v' = gravity - drag * v, at one age. */
typedef struct Flight {
    double kept;  /* The share of the first velocity that is left. */
    double coast; /* How far a first velocity of one has carried, and how fast a gravity of one has
                     made. */
    double fall;  /* How far a gravity of one has carried. */
} Flight;

/* Under a slight drag the exact form would lose its digits, and its series takes over. */
static inline Flight flight_at(double drag, double age)
{
    double x = drag * age;
    if (x < 1e-3)
        return (Flight){1 - x, age * (1 - x / 2), age * age / 2 * (1 - x / 3)};
    double kept = decay(x);
    double coast = (1 - kept) / drag;
    return (Flight){kept, coast, (age - coast) / drag};
}

static ALWAYS_INLINE dip_point particle_position(const Emitter *emitter, const Particle *particle)
{
    double age = emitter->time - particle->birth;
    dip_vec2 gravity = emitter->appearance.gravity;
    if (emitter->appearance.drag == 0)
        return (dip_point){particle->start.x + (particle->velocity.x + gravity.x * age / 2) * age,
                           particle->start.y + (particle->velocity.y + gravity.y * age / 2) * age};
    Flight flight = flight_at(emitter->appearance.drag, age);
    return (dip_point){
        particle->start.x + particle->velocity.x * flight.coast + gravity.x * flight.fall,
        particle->start.y + particle->velocity.y * flight.coast + gravity.y * flight.fall};
}

static inline dip_point particle_velocity(const Emitter *emitter, const Particle *particle)
{
    Flight flight = flight_at(emitter->appearance.drag, emitter->time - particle->birth);
    dip_vec2 gravity = emitter->appearance.gravity;
    return (dip_point){particle->velocity.x * flight.kept + gravity.x * flight.coast,
                       particle->velocity.y * flight.kept + gravity.y * flight.coast};
}

/* Returns zero if the speed makes no difference to the particle's size. */
static inline double stretching_speed(const Emitter *emitter, const Particle *particle)
{
    return emitter->appearance.stretch_seconds > 0
               ? point_length(particle_velocity(emitter, particle))
               : 0;
}

#endif
