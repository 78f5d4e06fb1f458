/* Checks and times the contestants on one workload. */
#include "contest.h"

#include "contestants.h"
#include "reference.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* Not the first, so that a trail from the one before shows. */
    CHECKED_FRAME = 1,
    /* A turn ends at either limit, which keeps the turns of one round close together in time. */
    TURN_FRAMES = 9,
    TURN_MS = 30,
    MAX_DEFAULT_THREADS = 8
};

/* Fills the screen before a checked frame. No art has this colour. */
#define UNPAINTED 0xffff00ffU

typedef struct Player {
    const Contestant *contestant;
    int32_t threads;
    void *state;
    double *turns_ms; /* One a round. */
} Player;

typedef struct Contest {
    Scene scene;
    Picture screen;
    size_t rounds;
    Player players[MAX_TIMINGS];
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
    if (contest->player_count == MAX_TIMINGS)
        give_up(contest->scene.workload->name, "it has more contestants than MAX_TIMINGS");
    Stage stage = {&contest->scene, &contest->screen, config};
    contest->players[contest->player_count++] = (Player){
        .contestant = contestant,
        .threads = config.threads ? config.threads : default_threads(),
        .state = contestant->painter->open(&stage),
        .turns_ms = allocate(contest->rounds, sizeof(double)),
    };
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
        if (!contestant->peer && !on_gpu)
            add_player(contest, contestant, config);
        add_player(contest, contestant, one_thread);
    }
}

/* Returns the time of the drawing alone. */
static double draw_frame(Contest *contest, const Player *player, int32_t frame_number)
{
    scene_seek(&contest->scene, frame_number);
    double start_ms = now_ms();
    player->contestant->painter->draw(player->state, &contest->scene);
    return now_ms() - start_ms;
}

static bool check_player(Contest *contest, const Player *player, const Picture *reference)
{
    const Contestant *contestant = player->contestant;
    draw_frame(contest, player, CHECKED_FRAME - 1);
    picture_fill(&contest->screen, UNPAINTED);
    draw_frame(contest, player, CHECKED_FRAME);
    if (contestant->painter->read)
        contestant->painter->read(player->state, &contest->screen);

    Difference found = picture_difference(&contest->screen, reference);
    Difference allowed = contestant->tolerance;
    bool blank = picture_is_blank(&contest->screen);
    bool matches = !blank && found.mean <= allowed.mean && found.worst <= allowed.worst;
    const char *fault = blank ? "BLANK" : "MISMATCH";
    fprintf(stderr, "  %-8s %d thread%s  mean error %.2f (limit %g), worst %d (limit %d): %s\n",
            contestant->peer ? contestant->peer : "Diptych", player->threads,
            player->threads == 1 ? " " : "s", found.mean, allowed.mean, found.worst, allowed.worst,
            matches ? "ok" : fault);
    return matches;
}

static bool check_players(Contest *contest)
{
    scene_seek(&contest->scene, CHECKED_FRAME);
    Picture reference = reference_draw(&contest->scene);
    bool all_match = true;
    for (size_t i = 0; i < contest->player_count; i++)
        all_match &= check_player(contest, &contest->players[i], &reference);
    picture_destroy(&reference);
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

/* The first frame is not counted: it takes the caches back from the player before. */
static double play_turn(Contest *contest, const Player *player, int32_t frame_number)
{
    draw_frame(contest, player, frame_number);
    double frames_ms[TURN_FRAMES];
    double total_ms = 0;
    size_t count = 0;
    for (; count < TURN_FRAMES && total_ms < TURN_MS; count++) {
        frames_ms[count] = draw_frame(contest, player, ++frame_number);
        total_ms += frames_ms[count];
    }
    return median(frames_ms, count);
}

static void time_players(Contest *contest, Outcome *outcome)
{
    fprintf(stderr, "  timing ");
    for (size_t round = 0; round < contest->rounds; round++) {
        int32_t first_frame = CHECKED_FRAME + 1 + (int32_t)round * (TURN_FRAMES + 1);
        for (size_t i = 0; i < contest->player_count; i++) {
            Player *player = &contest->players[i];
            player->turns_ms[round] = play_turn(contest, player, first_frame);
        }
        fputc('.', stderr);
    }
    fputc('\n', stderr);

    for (size_t i = 0; i < contest->player_count; i++) {
        const Player *player = &contest->players[i];
        outcome->timings[outcome->timing_count++] = (Timing){
            .peer = player->contestant->peer,
            .threads = player->threads,
            .median_ms = median(player->turns_ms, contest->rounds),
        };
    }
}

Outcome contest_run(const Workload *workload, const Options *options)
{
    fprintf(stderr, "%s: %s\n", workload->name, workload->summary);
    Contest contest = {
        .scene = scene_create(workload),
        .screen = picture_create(workload->screen),
        .rounds = (size_t)options->rounds,
    };
    add_players(&contest, options->config);

    Outcome outcome = {.workload = workload, .pictures_match = check_players(&contest)};
    if (outcome.pictures_match && !options->check_only)
        time_players(&contest, &outcome);

    for (size_t i = 0; i < contest.player_count; i++) {
        contest.players[i].contestant->painter->close(contest.players[i].state);
        free(contest.players[i].turns_ms);
    }
    picture_destroy(&contest.screen);
    scene_destroy(&contest.scene);
    return outcome;
}
