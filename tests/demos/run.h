/* Runs a demo program headless, as a script would, and collects what it leaves. */
#ifndef DIP_TESTS_DEMOS_RUN_H
#define DIP_TESTS_DEMOS_RUN_H

#include <stdint.h>

static const char *const DEMOS[] = {"diptych-demo-bitmap", "diptych-demo-gpu",
                                    "diptych-demo-passes", "diptych-demo-canvas",
#ifdef HAS_DASHBOARD
                                    "diptych-demo-dashboard"
#endif
};
#define DEMO_COUNT (int)(sizeof DEMOS / sizeof *DEMOS)

typedef struct Run {
    int status;
    char output[4096]; /* Standard output and standard error together. */
    int width, height;
    uint8_t *pixels; /* The screenshot as R, G, B, A; NULL if there is none. */
} Run;

/* `flags` have spaces between them. `--headless`, `--stats` and `--screenshot` are added. */
Run run_in(const char *folder, const char *program, const char *flags);

/* Runs from a folder that has no assets. Fails the test unless it gets a rich picture. */
Run run_demo(const char *program, const char *flags);

/* Runs diptych-view from the current folder, and takes the picture that `--out` saves. */
Run run_viewer(const char *backend, const char *arguments);

/* Returns a run that has only a picture, from a PNG file. */
Run run_of_picture(const char *path);

void run_free(Run *run);

/* One of the totals that `--stats` printed. */
double run_total(const Run *run, const char *name);

int run_color_count(const Run *run);

/* The largest difference in any of the four channels of any pixel. */
int run_difference(const Run *first, const Run *second);

#endif
