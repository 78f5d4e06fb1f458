/* The little of GL that the benchmark calls itself. */
#ifndef DIP_BENCH_DRIVERS_GL_H
#define DIP_BENCH_DRIVERS_GL_H

#include "meter.h"

/* Starts SDL's video and GL for the rest of the run, with or without a display, so that every
 * peer is on one driver. It leaves a spare context current, whose window is one pixel. */
void gl_start(void);

/* These act on the current context. */
void gl_finish(void);
void gl_name_renderer(Meter *meter);

/* Writes a GL function's address to the function pointer at `pointer`. */
void gl_find(const char *name, void *pointer);

#endif
