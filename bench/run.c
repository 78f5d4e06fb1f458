/* Checks and times the peers on one workload. */
#include "run.h"

#include "peers.h"
#include "reference.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* The checked frame is not the first, so that a trail from the frame before would show. */
    CHECKED_FRAME = 1,
    /* A turn ends at either limit, which keeps the turns of one round close together in time. */
    TURN_FRAMES = 9,
    TURN_MS = 30,
    /* A run that may stop early does so once it has passed both of these. */
    ENOUGH_ROUNDS = 5,
    ENOUGH_MS = 10000,
    /* Buffers may still grow in this many first rounds. */
    SETTLING_ROUNDS = 2,
    MAX_DEFAULT_THREADS = 8
};

/* Fills the screen before a checked frame. No art has this colour. */
#define UNPAINTED 0xffff00ffU

typedef struct Runner {
    Scene *scene;
    void *state;
    Meter meter;
    uint64_t frame_count;
    Meter settled_meter; /* This and the next are as they were when the frames became steady. */
    uint64_t settled_frame_count;
    double *turns_ms; /* The time of each round's turn. */
    Score score;
} Runner;

typedef struct Run {
    Scene scene;
    Workload smaller_workload;
    Scene smaller_scene; /* Only if the workload has a `growth`. */
    Picture screen;
    size_t rounds;
    bool may_stop_early;
    Runner runners[MAX_RUNNERS];
    size_t runner_count;
} Run;

/* What dip_config::threads comes to when it is left zero. */
static int32_t default_threads(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < MAX_DEFAULT_THREADS ? (int32_t)cores : MAX_DEFAULT_THREADS;
}

static void add_runner(Run *run, const Peer *peer, dip_config config, int32_t threads)
{
    if (run->runner_count == MAX_RUNNERS)
        give_up(run->scene.workload->name, "it has more runners than MAX_RUNNERS");
    config.full_redraw = peer->role == ROLE_FULL_REDRAW || run->scene.workload->full_redraw;
    Runner *runner = &run->runners[run->runner_count++];
    *runner = (Runner){
        .scene = peer->role == ROLE_SMALLER ? &run->smaller_scene : &run->scene,
        .turns_ms = allocate(run->rounds, sizeof(double)),
        .score = {.peer = peer, .threads = threads, .has_default_threads = config.threads == 0},
    };
    runner->state =
        peer->driver->open(&(Stage){runner->scene, &run->screen, config, &runner->meter, threads});
    if (peer->role != ROLE_GPU &&
        strcmp(runner->meter.gl_renderer, run->runners[0].meter.gl_renderer) != 0)
        give_up(peer->name, "it is not on the same GL driver as Diptych");
}

static void add_runners(Run *run, dip_config config)
{
    for (size_t i = 0; i < peer_count; i++) {
        const Peer *peer = &peers[i];
        if (peer->kind != run->scene.workload->kind)
            continue;
        bool on_gpu = run->scene.workload->on_gpu || peer->role == ROLE_GPU;
        config.backend = on_gpu ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP;
        dip_config one_thread = config;
        one_thread.threads = 1;
        bool has_workers = peer->driver->has_workers;
        bool is_diptych = peer->role != ROLE_PEER;
        if (has_workers || is_diptych)
            add_runner(run, peer, config, default_threads());
        if (!is_diptych || !on_gpu)
            add_runner(run, peer, one_thread, 1);
        if (has_workers)
            add_runner(run, peer, one_thread, 0);
    }
}

/* Returns the time of the drawing alone. */
static double draw_frame(Runner *runner, int32_t frame_number, bool screen_is_stale)
{
    scene_seek(runner->scene, frame_number);
    runner->scene->is_checked = frame_number == CHECKED_FRAME;
    runner->scene->screen_is_stale = screen_is_stale;
    runner->frame_count++;
    double start_ms = now_ms();
    runner->score.peer->driver->draw(runner->state, runner->scene);
    return now_ms() - start_ms;
}

static bool check_runner(Run *run, Runner *runner, const Picture *reference)
{
    const Peer *peer = runner->score.peer;
    picture_fill(&run->screen, UNPAINTED);
    draw_frame(runner, CHECKED_FRAME - 1, true);
    if (!peer->driver->keeps_screen || runner->meter.gl_renderer[0])
        picture_fill(&run->screen, UNPAINTED);
    draw_frame(runner, CHECKED_FRAME, false);
    if (peer->driver->read)
        peer->driver->read(runner->state, &run->screen);

    Difference found = picture_difference(&run->screen, reference);
    Difference allowed = peer->tolerance;
    bool blank = picture_is_blank(&run->screen);
    bool matches = !blank && found.mean <= allowed.mean && found.worst <= allowed.worst;
    const char *fault = blank ? "BLANK" : "MISMATCH";
    fprintf(stderr, "  %-11s %d thread%s  mean error %.3f (limit %g), worst %d (limit %d): %s\n",
            peer->name, runner->score.threads, runner->score.threads == 1 ? " " : "s", found.mean,
            allowed.mean, found.worst, allowed.worst, matches ? "ok" : fault);
    return matches;
}

/* Checks the picture of every runner that draws this scene. */
static bool check_runners(Run *run, Scene *scene)
{
    scene_seek(scene, CHECKED_FRAME);
    bool all_match = true;
    bool shrinks = workload_minifies(scene->workload);
    for (int mipmaps = 0; mipmaps <= (int)shrinks; mipmaps++) {
        Picture reference = reference_draw(scene, mipmaps);
        for (Runner *runner = run->runners; runner < run->runners + run->runner_count; runner++) {
            bool has_levels = shrinks && runner->score.peer->role != ROLE_PEER;
            if (runner->scene == scene && has_levels == mipmaps)
                all_match &= check_runner(run, runner, &reference);
        }
        picture_destroy(&reference);
    }
    return all_match;
}

static int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* Sorts the values, and returns their median. */
static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The first frame is not timed: it takes the caches and the screen back from the previous runner.
 */
static double run_turn(Runner *runner, int32_t frame_number)
{
    draw_frame(runner, frame_number, true);
    double frames_ms[TURN_FRAMES];
    double total_ms = 0;
    size_t count = 0;
    for (; count < TURN_FRAMES && total_ms < TURN_MS; count++) {
        frames_ms[count] = draw_frame(runner, ++frame_number, false);
        total_ms += frames_ms[count];
    }
    return median(frames_ms, count);
}

static void play_round(Run *run, size_t round)
{
    int32_t first_frame = CHECKED_FRAME + 1 + (int32_t)round * (TURN_FRAMES + 1);
    for (size_t i = 0; i < run->runner_count; i++) {
        Runner *runner = &run->runners[i];
        if (round <= SETTLING_ROUNDS) {
            runner->settled_meter = runner->meter;
            runner->settled_frame_count = runner->frame_count;
        }
        runner->turns_ms[round] = run_turn(runner, first_frame);
    }
}

static Score final_score(Runner *runner, size_t rounds)
{
    const Meter *before = &runner->settled_meter;
    const Meter *after = &runner->meter;
    double frames = (double)(runner->frame_count - runner->settled_frame_count);
    Score score = runner->score;
    score.median_ms = median(runner->turns_ms, rounds);
    score.allocations = (double)(after->allocations - before->allocations) / frames;
    score.draw_calls = (double)(after->draw_calls - before->draw_calls) / frames;
    score.bytes = (double)after->bytes;
    return score;
}

static void time_runners(Run *run, Outcome *outcome)
{
    fprintf(stderr, "  timing ");
    double start_ms = now_ms();
    size_t played = 0;
    while (played < run->rounds) {
        play_round(run, played++);
        fputc('.', stderr);
        if (run->may_stop_early && played >= ENOUGH_ROUNDS && now_ms() - start_ms > ENOUGH_MS)
            break;
    }
    fputc('\n', stderr);

    Score scores[MAX_RUNNERS];
    for (size_t i = 0; i < run->runner_count; i++)
        scores[i] = final_score(&run->runners[i], played);
    memcpy(outcome->gl_renderer, run->runners[run->runner_count - 1].meter.gl_renderer,
           GL_RENDERER_BYTES);
    outcome_fill(outcome, scores, run->runner_count);
}

Outcome run_workload(const Workload *workload, const Options *options)
{
    Workload drawn = options->quick ? workload_capped(workload, QUICK_SPRITES) : *workload;
    Run run = {
        .scene = scene_create(&drawn),
        .screen = picture_create(drawn.screen),
        .rounds = (size_t)options->rounds,
        .may_stop_early = !options->has_rounds,
    };
    if (workload->growth) {
        run.smaller_workload = workload_smaller(&drawn);
        run.smaller_scene = scene_create(&run.smaller_workload);
    }
    add_runners(&run, options->config);

    Outcome outcome = {.workload = workload, .pictures_match = check_runners(&run, &run.scene)};
    if (workload->growth)
        outcome.pictures_match &= check_runners(&run, &run.smaller_scene);
    if (outcome.pictures_match && !options->check_only)
        time_runners(&run, &outcome);

    for (size_t i = 0; i < run.runner_count; i++) {
        run.runners[i].score.peer->driver->close(run.runners[i].state);
        free(run.runners[i].turns_ms);
    }
    picture_destroy(&run.screen);
    scene_destroy(&run.smaller_scene);
    scene_destroy(&run.scene);
    return outcome;
}
