/* A trial plays a program once with no fault, and then again under some fault. A call that lacks
 * memory must say so, and succeed when it is made again. Every frame must equal the first run's,
 * and nothing may leak. */
#ifndef DIP_TESTS_FAULTS_TRIAL_H
#define DIP_TESTS_FAULTS_TRIAL_H

#include "core/base/ledger.h"
#include "support/rig.h"

enum {
    TRIAL_FRAMES = 26
};

typedef enum Shortage {
    SHORTAGE_NONE,
    /* Run n refuses the nth request of the whole program. */
    SHORTAGE_ONCE,
    /* Run n refuses the nth request of every call, which reaches them all in far fewer runs. */
    SHORTAGE_IN_EVERY_CALL,
    /* As SHORTAGE_IN_EVERY_CALL, but all later requests are refused too until the call returns. */
    SHORTAGE_LASTING
} Shortage;

typedef struct Trial {
    dip_renderer *renderer;
    Ledger ledger;

    Shortage shortage;
    void (*meddle)(struct Trial *trial);
    const struct Trial *first; /* The run with no fault, or NULL in that run. */
    size_t run, failures;
    bool is_retrying;
    dip_error error; /* The error of dip_renderer_create(). */
    Picture frames[TRIAL_FRAMES];
    size_t frame_count;
} Trial;

typedef void TrialProgram(Trial *trial);
/* Creates a renderer and gives it a host, plays the program on it, and destroys it. */
typedef void TrialPlayer(Trial *trial, TrialProgram *program);

/* Makes a call, and once more if it fails. `succeeds` is its result as a truth value. */
#define PERSIST(trial, succeeds)                                                                   \
    for (trial_begin_call(trial); !trial_end_call(trial, succeeds, #succeeds);) {                  \
    }
#define PERSIST_OK(trial, call) PERSIST(trial, (call) == DIP_OK)

void trial_begin_call(Trial *trial);
bool trial_end_call(Trial *trial, bool succeeded, const char *call);

/* Refuses each of the program's requests for memory in turn, or in a quick run every third. */
void trial_sweep(TrialPlayer *play, TrialProgram *program, Shortage shortage);
/* Calls `meddle` before each frame. */
void trial_meddle(TrialPlayer *play, TrialProgram *program, void (*meddle)(Trial *trial));

/* Gives the trial a new renderer, with no host. */
void trial_create_renderer(Trial *trial, dip_backend backend);

/* The time of the next frame. */
double trial_seconds(const Trial *trial);
/* Paints a frame, and compares the destination with the same frame of the first run. */
void trial_paint(Trial *trial);
/* Paints a frame with a setting changed. A paint that fails may take it back, so it is set
 * again. */
void trial_paint_with(Trial *trial, const char *key, const char *value);
/* Paints with a new window size. On two threads that applies a paint later, so this paints
 * twice. */
void trial_resize(Trial *trial, const char *size);

/* Plays the program on an engine's thread, while the trial's renderer serves as its window. Then it
 * destroys both. */
void trial_play_threaded(Trial *trial, TrialProgram *program);

#endif
