/* The steps of dip_run(), the ready-made program. Each platform has its own loop that puts them
 * together, because a desktop's loop sleeps and a browser's is called back. */
#ifndef DIP_PRESENT_APP_APP_H
#define DIP_PRESENT_APP_APP_H

#include "present/hosts/host.h"

#include <diptych/app.h>

enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

typedef struct App {
    const dip_app_desc *desc;
    const char *name;  /* The program's name, without its folder. */
    dip_config config; /* The settings to start with. */
    dip_renderer *renderer;
    bool lacks_display; /* The program is headless without having asked to be. */
    int64_t paints;
    int status;
} App;

/* Each platform defines this. It runs a program whose settings have been read, and returns its exit
 * status. */
int dip_app_main(App *app);

/* Prints a failure that no renderer has logged, and returns `status`. */
int dip_app_complain(const App *app, const char *message, int status);
int dip_app_flush_output(const App *app);

/* Creates a renderer with the program's allocator, logger and settings, and with its callbacks if
 * `runs_program`. */
dip_renderer *dip_app_create_renderer(const App *app, bool runs_program);
/* Opens a window, or does without and changes the app's settings to match. */
dip_result dip_app_open_host(App *app, dip_renderer *renderer);

/* Runs one turn of the loop, and returns whether another is wanted. It never waits, so anything
 * that calls back once a refresh can drive it. */
bool dip_app_turn(App *app);

/* After the last turn, saves the screenshot, prints the totals and runs `cleanup`. Returns the exit
 * status. */
int dip_app_finish(App *app);

#endif
