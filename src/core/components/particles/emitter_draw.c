/* Writes an emitter's particles, each as a stamp about its centre. */
#include "core/components/particles/emitter.h"

#include "core/record/smooth_edges.h"
#include "core/record/write_job.h"

enum {
    PARTICLES_A_TASK = 1024,
    PARTICLE_COST = 200 /* In blended pixels. */
};

typedef struct Spray {
    DrawContext context;
    const Emitter *emitter;
} Spray;

/* `progress` runs from 0 to 1 over the particle's life. */
static float scale_at(const Appearance *appearance, float progress)
{
    float along = progress * (float)(appearance->scale_count - 1);
    int32_t before = (int32_t)along;
    int32_t after = min_int(before + 1, appearance->scale_count - 1);
    const float *scales = appearance->scales;
    return scales[before] + (scales[after] - scales[before]) * (along - (float)before);
}

/* Stretches a particle's matrix by its speed, and turns it along its motion. The stretch follows
 * the particle's own rotation, so it lies along the motion whichever way the image points. */
static Matrix face_motion(const Emitter *emitter, const Particle *particle, Matrix matrix,
                          dip_size frame)
{
    dip_point velocity = particle_velocity(emitter, particle);
    double speed = point_length(velocity);
    double length = fabs(matrix.xx) * frame.width + fabs(matrix.xy) * frame.height;
    if (speed == 0 || length == 0)
        return matrix;
    dip_point along = point_scale(velocity, 1 / speed);
    double stretch = 1 + speed * emitter->appearance.stretch_seconds / length;
    return matrix_multiply((Matrix){along.x * stretch, -along.y, along.y * stretch, along.x},
                           matrix);
}

static const AtlasFrame *flipbook_frame(const Appearance *appearance, float age, float progress)
{
    const Timeline *timeline = &appearance->animation->timeline;
    double last_moment = (double)(timeline->starts[timeline->step_count] - 1) / MICROSECONDS;
    double seconds = appearance->animation_spans_life ? progress * last_moment : age;
    return &appearance->atlas
                ->frames[dip_timeline_at(*timeline, &(dip_playback){.speed = 1}, seconds).frame];
}

static void write_particles(Writer *writer, const void *data, size_t first, size_t end)
{
    const DrawContext *context = &((const Spray *)data)->context;
    const Emitter *emitter = ((const Spray *)data)->emitter;
    const LayerView *layer_view = context->layer_view;
    const Node *node = emitter->node;
    const Appearance *appearance = &emitter->appearance;
    dip_size frame = rect_size(appearance->frame);
    Pixel tint = draw_state_tint(&context->state, layer_view);
    Rect clip = rect_intersect(context->clip, writer->wanted);
    clip = rect_intersect(
        clip, layer_view_reach(layer_view, member_bounds(&node->member), ANTIALIASING_MARGIN));
    bool leaves_parent = !emitter->desc.attached && member_has_parent(&node->member);
    if (leaves_parent && matrix_determinant(emitter->parent.matrix) == 0)
        return;
    Matrix to_parent = matrix_invert(emitter->parent.matrix);

    for (size_t i = first; i < end && !rect_is_empty(clip) && !writer->failed; i++) {
        const Particle *particle = &emitter->particles.items[i];
        float age = (float)(emitter->time - particle->birth);
        float progress = age < particle->life ? age / particle->life : 1;
        const AtlasFrame *page =
            appearance->animation ? flipbook_frame(appearance, age, progress) : NULL;
        Rect shown = page ? page->rect : appearance->frame;
        if (rect_is_empty(shown))
            continue;
        float scale = particle->size * scale_at(appearance, progress) / (float)frame.width;
        Matrix matrix = matrix_scale_and_turn(
            (dip_vec2){scale, scale},
            short_direction(particle->rotation_degrees + particle->spin * age));
        if (appearance->faces_motion)
            matrix = face_motion(emitter, particle, matrix, rect_size(shown));
        dip_point position = particle_position(emitter, particle);
        if (emitter->desc.attached) {
            matrix = matrix_multiply(node->matrix, matrix);
            position = node_point_on_layer(node, position);
        } else if (leaves_parent) {
            matrix = matrix_multiply(to_parent, matrix);
            position = placement_undo(emitter->parent, position);
        }
        Box about_centre = box_about_pivot(rect_size(shown).width, rect_size(shown).height,
                                           (dip_vec2){0.5F, 0.5F});
        Stamp stamp = place_stamp(layer_view, matrix, position, about_centre, MOTION_TRACKED);
        stamp.frame = shown;
        stamp.trim = page ? page->trim : appearance->trim;
        stamp.tint = appearance->colors[(int32_t)(progress * 2 * (LIFE_COLORS - 1) + 1) / 2];
        if (tint != PIXEL_WHITE)
            stamp.tint = tint_pixel(stamp.tint, tint);
        writer_add_image(writer, layer_view, clip, &stamp);
    }
}

void dip_emitters_draw(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Node *node = batch->entries[i]->data;
        const Emitter *emitter = node->content;
        /* A sleeping emitter's particles are out of date, but the last frame may have shown them.
         */
        if (emitter->is_asleep && batch->writer->purpose != PURPOSE_MEASURE)
            continue;
        Spray spray = {node_draw_context(batch, i, node), emitter};
        spray.context.batch_state.texture = emitter->appearance.texture;
        WriteJob job;
        write_job_start(&job, batch->writer, &spray.context.batch_state, write_particles, &spray,
                        PARTICLE_COST);
        for (size_t first = 0, left = emitter->particles.count; left > 0;) {
            size_t count = left < PARTICLES_A_TASK ? left : PARTICLES_A_TASK;
            dip_write_job_add(&job, (WriteTask){first, first + count, count, 0});
            first += count;
            left -= count;
        }
        dip_write_job_flush(&job);
    }
}
