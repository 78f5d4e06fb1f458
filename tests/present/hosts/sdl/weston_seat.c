/* A Weston module that gives the headless backend a seat, with no devices. That backend has none of
 * its own, and SDL before 2.30 cannot start without one.
 *
 * Weston's headers come in a package named after its version, so they are not used. */
#include <stdlib.h>

/* This is far larger than any version's struct weston_seat. */
enum {
    SEAT_BYTES = 65536
};

void weston_seat_init(void *seat, void *compositor, const char *name);
int wet_module_init(void *compositor, const int *argc, char **argv);

int wet_module_init(void *compositor, const int *argc, char **argv)
{
    (void)argc;
    (void)argv;
    void *seat = calloc(1, SEAT_BYTES);
    if (!seat)
        return -1;
    weston_seat_init(seat, compositor, "test");
    return 0;
}
