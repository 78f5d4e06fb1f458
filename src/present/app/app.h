/* The ready-made program's steps. A platform's loop puts them together. */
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
    const char *name;  /* The program's, without its folder. */
    dip_config config; /* As it is to start. */
    dip_renderer *renderer;
    bool lacks_display; /* It is headless without having been asked. */
    int64_t paints;
    int status;
} App;

/* The platform's: runs a program whose settings have been read, and returns its exit status. */
int dip_app_main(App *app);

/* For failures that no renderer has logged. Returns `status`. */
int dip_app_complain(const App *app, const char *message, int status);
int dip_app_flush_output(const App *app);

/* With the program's allocator, logger and settings, and its callbacks if `runs_program`. */
dip_renderer *dip_app_create_renderer(const App *app, bool runs_program);
/* Opens a window, or does without and changes the app's settings to match. */
dip_result dip_app_open_host(App *app, dip_renderer *renderer);

/* One turn of the loop, which returns whether another is wanted. It never waits, so anything that
 * calls back once a refresh can drive it. */
bool dip_app_turn(App *app);

/* After the last turn: the screenshot, the totals and `cleanup`. Returns the exit status. */
int dip_app_finish(App *app);

#endif
