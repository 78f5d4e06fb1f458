/* The runs of a trial, and what is checked in each. */
#include "faults/trial.h"

#include "present/hosts/render_thread/render_thread.h"

#include <string.h>

void trial_begin_call(Trial *trial)
{
    trial->is_retrying = false;
    if (trial->shortage == SHORTAGE_IN_EVERY_CALL || trial->shortage == SHORTAGE_LASTING)
        ledger_ration(&trial->ledger, trial->run,
                      trial->shortage == SHORTAGE_LASTING ? SIZE_MAX / 2 : 1);
}

bool trial_end_call(Trial *trial, bool succeeded, const char *call)
{
    if (succeeded && trial->shortage == SHORTAGE_ONCE)
        return true;
    size_t refusals = ledger_ration(&trial->ledger, 0, 0);
    if (succeeded)
        return true;
    const dip_error *error = trial->renderer ? dip_last_error(trial->renderer) : &trial->error;
    if (trial->is_retrying || ++trial->failures > refusals || error->code != DIP_ERROR_MEMORY ||
        !strstr(error->message, "memory"))
        ck_abort_msg("run %zu, before frame %zu, %s try: %s: error %d, \"%s\"", trial->run,
                     trial->frame_count, trial->is_retrying ? "second" : "first", call, error->code,
                     error->message);
    trial->is_retrying = true;
    return false;
}

static void play_once(Trial *trial, TrialPlayer *play, TrialProgram *program)
{
    play(trial, program);
    ck_assert_msg(trial->ledger.blocks == 0, "run %zu leaked %zu bytes", trial->run,
                  trial->ledger.bytes);
}

static void free_frames(Trial *first)
{
    for (size_t i = 0; i < first->frame_count; i++)
        picture_free(&first->frames[i]);
}

void trial_sweep(TrialPlayer *play, TrialProgram *program, Shortage shortage)
{
    Trial first = {0};
    play_once(&first, play, program);
    size_t failures = 0;
    size_t second_tries = 0;
    const size_t stride = (size_t)test_thinning();
    for (size_t run = 0, refusals = 1; refusals > 0; run += stride) {
        Trial trial = {.shortage = shortage, .first = &first, .run = run};
        if (shortage == SHORTAGE_ONCE)
            ledger_ration(&trial.ledger, run, 1);
        play_once(&trial, play, program);
        refusals = trial.ledger.refusals;
        failures += trial.failures;
        second_tries += trial.ledger.second_tries;
    }
    /* A refusal fails a call, or empties the cache for a second try. The rest are only for speed.
     */
    ck_assert_uint_gt(failures, 0);
    ck_assert_uint_gt((failures + second_tries) * stride, first.ledger.requests / 2);
    free_frames(&first);
}

void trial_meddle(TrialPlayer *play, TrialProgram *program, void (*meddle)(Trial *trial))
{
    Trial first = {0};
    play_once(&first, play, program);
    play_once(&(Trial){.meddle = meddle, .first = &first}, play, program);
    free_frames(&first);
}

static void ignore(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

void trial_create_renderer(Trial *trial, dip_backend backend)
{
    dip_renderer_desc desc = {
        .config = {.logical = {96, 64}, .window = {120, 90}, .threads = 1},
        .allocator = ledger_allocator(&trial->ledger),
        .logger.write = ignore,
    };
    /* The environment names the GL API to test. */
    ck_assert_int_eq(dip_config_load(&desc.config, NULL, NULL), DIP_OK);
    desc.config.backend = backend;
    trial->renderer = NULL;
    PERSIST(trial, (trial->renderer = dip_renderer_create(&desc, &trial->error)));
}

static void check_frame(Trial *trial)
{
    size_t frame = trial->frame_count++;
    Picture picture = picture_create(dip_last_paint(trial->renderer)->destination);
    size_t capacity = (size_t)picture.size.width * (size_t)picture.size.height * sizeof(Pixel);
    PERSIST_OK(trial, dip_read_pixels(trial->renderer, 0, picture.pixels, capacity));
    if (!trial->first) {
        ck_assert(frame < TRIAL_FRAMES && !picture_is_blank(&picture));
        trial->frames[frame] = picture;
        return;
    }
    const Picture *expected = &trial->first->frames[frame];
    if (!size_equal(picture.size, expected->size) ||
        memcmp(picture.pixels, expected->pixels, capacity) != 0)
        ck_abort_msg("run %zu, frame %zu: %zu pixels differ", trial->run, frame,
                     picture_difference(&picture, expected).pixels);
    picture_free(&picture);
}

double trial_seconds(const Trial *trial)
{
    return 0.125 * (double)(trial->frame_count + 1);
}

static void paint(Trial *trial, const char *key, const char *value)
{
    dip_renderer *renderer = trial->renderer;
    if (trial->meddle)
        trial->meddle(trial);
    PERSIST(trial, (!key || dip_configure(renderer, key, value) == DIP_OK) &&
                       dip_paint(renderer, trial_seconds(trial)) == DIP_OK);
}

void trial_paint(Trial *trial)
{
    trial_paint_with(trial, NULL, NULL);
}

void trial_paint_with(Trial *trial, const char *key, const char *value)
{
    paint(trial, key, value);
    check_frame(trial);
}

void trial_resize(Trial *trial, const char *size)
{
    paint(trial, "window", size);
    trial_paint(trial);
}

typedef struct Engine {
    Trial *trial;
    TrialProgram *program;
    dip_backend backend;
    RenderThread render_thread;
} Engine;

static void run_engine(void *argument)
{
    Engine *engine = argument;
    Trial *trial = engine->trial;
    trial_create_renderer(trial, engine->backend);
    PERSIST_OK(trial, dip_render_thread_attach(trial->renderer, &engine->render_thread, true));
    engine->program(trial);
    dip_renderer_destroy(trial->renderer);
    dip_render_thread_close(&engine->render_thread);
}

void trial_play_threaded(Trial *trial, TrialProgram *program)
{
    dip_renderer *window = trial->renderer;
    Engine engine = {
        .trial = trial, .program = program, .backend = dip_get_config(window)->backend};
    dip_render_thread_init(&engine.render_thread, window);
    Thread thread;
    ck_assert(dip_thread_start(&thread, run_engine, &engine));
    dip_render_thread_serve(&engine.render_thread);
    dip_thread_join(&thread);
    dip_render_thread_free(&engine.render_thread);
    dip_renderer_destroy(window);
}
