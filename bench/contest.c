/* Checks and times the contestants on one workload. */
#include "contest.h"

#include "contestants.h"
#include "reference.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* Not the first, so that a trail from the one before shows. */
    CHECKED_FRAME = 1,
    /* A turn ends at either limit, which keeps the turns of one round close together in time. */
    TURN_FRAMES = 9,
    TURN_MS = 30,
    /* A contest that may stop early does so once it has passed both. */
    ENOUGH_ROUNDS = 5,
    ENOUGH_MS = 10000,
    /* Buffers may still grow in these. */
    SETTLING_ROUNDS = 2,
    MAX_DEFAULT_THREADS = 8
};

/* Fills the screen before a checked frame. No art has this colour. */
#define UNPAINTED 0xffff00ffU

typedef struct Player {
    Scene *scene;
    void *state;
    Meter meter;
    uint64_t frame_count;
    Meter settled_meter; /* These two as they were when the frames became steady. */
    uint64_t settled_frame_count;
    double *turns_ms; /* One a round. */
    Score score;
} Player;

typedef struct Contest {
    Scene scene;
    Workload smaller_workload;
    Scene smaller_scene; /* Only if the workload has a `growth`. */
    Picture screen;
    size_t rounds;
    bool may_stop_early;
    Player players[MAX_PLAYERS];
    size_t player_count;
} Contest;

/* What dip_config::threads comes to when it is left zero. */
static int32_t default_threads(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < MAX_DEFAULT_THREADS ? (int32_t)cores : MAX_DEFAULT_THREADS;
}

static void add_player(Contest *contest, const Contestant *contestant, dip_config config)
{
    if (contest->player_count == MAX_PLAYERS)
        give_up(contest->scene.workload->name, "it has more contestants than MAX_PLAYERS");
    config.full_redraw =
        contestant->role == ROLE_FULL_REDRAW || contest->scene.workload->full_redraw;
    Player *player = &contest->players[contest->player_count++];
    *player = (Player){
        .scene = contestant->role == ROLE_SMALLER ? &contest->smaller_scene : &contest->scene,
        .turns_ms = allocate(contest->rounds, sizeof(double)),
        .score = {.contestant = contestant,
                  .threads = config.threads ? config.threads : default_threads(),
                  .has_default_threads = config.threads == 0},
    };
    player->state = contestant->painter->open(
        &(Stage){player->scene, &contest->screen, config, &player->meter});
    if (strcmp(player->meter.gl_renderer, contest->players[0].meter.gl_renderer) != 0)
        give_up(contestant->name, "it is not on the same GL driver as Diptych");
}

static void add_players(Contest *contest, dip_config config)
{
    bool on_gpu = contest->scene.workload->on_gpu;
    config.backend = on_gpu ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP;
    dip_config one_thread = config;
    one_thread.threads = 1;
    for (size_t i = 0; i < contestant_count; i++) {
        const Contestant *contestant = &contestants[i];
        if (contestant->kind != contest->scene.workload->kind)
            continue;
        if (contestant->role != ROLE_PEER && !on_gpu)
            add_player(contest, contestant, config);
        add_player(contest, contestant, one_thread);
    }
}

/* Returns the time of the drawing alone. */
static double draw_frame(Player *player, int32_t frame_number)
{
    scene_seek(player->scene, frame_number);
    player->scene->is_checked = frame_number == CHECKED_FRAME;
    player->frame_count++;
    double start_ms = now_ms();
    player->score.contestant->painter->draw(player->state, player->scene);
    return now_ms() - start_ms;
}

static bool check_player(Contest *contest, Player *player, const Picture *reference)
{
    const Contestant *contestant = player->score.contestant;
    draw_frame(player, CHECKED_FRAME - 1);
    picture_fill(&contest->screen, UNPAINTED);
    draw_frame(player, CHECKED_FRAME);
    if (contestant->painter->read)
        contestant->painter->read(player->state, &contest->screen);

    Difference found = picture_difference(&contest->screen, reference);
    Difference allowed = contestant->tolerance;
    bool blank = picture_is_blank(&contest->screen);
    bool matches = !blank && found.mean <= allowed.mean && found.worst <= allowed.worst;
    const char *fault = blank ? "BLANK" : "MISMATCH";
    fprintf(stderr, "  %-11s %d thread%s  mean error %.2f (limit %g), worst %d (limit %d): %s\n",
            contestant->name, player->score.threads, player->score.threads == 1 ? " " : "s",
            found.mean, allowed.mean, found.worst, allowed.worst, matches ? "ok" : fault);
    return matches;
}

/* Checks all who draw this scene. */
static bool check_players(Contest *contest, Scene *scene)
{
    scene_seek(scene, CHECKED_FRAME);
    bool all_match = true;
    bool shrinks = workload_minifies(scene->workload);
    for (int mipmaps = 0; mipmaps <= (int)shrinks; mipmaps++) {
        Picture reference = reference_draw(scene, mipmaps);
        for (Player *player = contest->players; player < contest->players + contest->player_count;
             player++) {
            bool has_levels = shrinks && player->score.contestant->role != ROLE_PEER;
            if (player->scene == scene && has_levels == mipmaps)
                all_match &= check_player(contest, player, &reference);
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

/* It sorts the values. */
static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The first frame is not timed: it takes the caches back from the player before. */
static double play_turn(Player *player, int32_t frame_number)
{
    draw_frame(player, frame_number);
    double frames_ms[TURN_FRAMES];
    double total_ms = 0;
    size_t count = 0;
    for (; count < TURN_FRAMES && total_ms < TURN_MS; count++) {
        frames_ms[count] = draw_frame(player, ++frame_number);
        total_ms += frames_ms[count];
    }
    return median(frames_ms, count);
}

static void play_round(Contest *contest, size_t round)
{
    int32_t first_frame = CHECKED_FRAME + 1 + (int32_t)round * (TURN_FRAMES + 1);
    for (size_t i = 0; i < contest->player_count; i++) {
        Player *player = &contest->players[i];
        if (round <= SETTLING_ROUNDS) {
            player->settled_meter = player->meter;
            player->settled_frame_count = player->frame_count;
        }
        player->turns_ms[round] = play_turn(player, first_frame);
    }
}

static Score final_score(Player *player, size_t rounds)
{
    const Meter *before = &player->settled_meter;
    const Meter *after = &player->meter;
    double frames = (double)(player->frame_count - player->settled_frame_count);
    Score score = player->score;
    score.median_ms = median(player->turns_ms, rounds);
    score.allocations = (double)(after->allocations - before->allocations) / frames;
    score.draw_calls = (double)(after->draw_calls - before->draw_calls) / frames;
    score.bytes = (double)after->bytes;
    return score;
}

static void time_players(Contest *contest, Outcome *outcome)
{
    fprintf(stderr, "  timing ");
    double start_ms = now_ms();
    size_t played = 0;
    while (played < contest->rounds) {
        play_round(contest, played++);
        fputc('.', stderr);
        if (contest->may_stop_early && played >= ENOUGH_ROUNDS && now_ms() - start_ms > ENOUGH_MS)
            break;
    }
    fputc('\n', stderr);

    Score scores[MAX_PLAYERS];
    for (size_t i = 0; i < contest->player_count; i++)
        scores[i] = final_score(&contest->players[i], played);
    memcpy(outcome->gl_renderer, contest->players[0].meter.gl_renderer, GL_RENDERER_BYTES);
    outcome_fill(outcome, scores, contest->player_count);
}

Outcome contest_run(const Workload *workload, const Options *options)
{
    Workload drawn = options->quick ? workload_capped(workload, QUICK_SPRITES) : *workload;
    Contest contest = {
        .scene = scene_create(&drawn),
        .screen = picture_create(workload->screen),
        .rounds = (size_t)options->rounds,
        .may_stop_early = !options->has_rounds,
    };
    if (workload->growth) {
        contest.smaller_workload = workload_smaller(&drawn);
        contest.smaller_scene = scene_create(&contest.smaller_workload);
    }
    add_players(&contest, options->config);

    Outcome outcome = {.workload = workload,
                       .pictures_match = check_players(&contest, &contest.scene)};
    if (workload->growth)
        outcome.pictures_match &= check_players(&contest, &contest.smaller_scene);
    if (outcome.pictures_match && !options->check_only)
        time_players(&contest, &outcome);

    for (size_t i = 0; i < contest.player_count; i++) {
        contest.players[i].score.contestant->painter->close(contest.players[i].state);
        free(contest.players[i].turns_ms);
    }
    picture_destroy(&contest.screen);
    scene_destroy(&contest.smaller_scene);
    scene_destroy(&contest.scene);
    return outcome;
}
