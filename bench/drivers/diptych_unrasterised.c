/* Diptych's driver of the CPU's share of a GL frame. The renderer paints into a context of the
 * benchmark's, through a loader whose clear and instanced draw do nothing, except in the frame that
 * is checked. Every other GL call, the uploads included, goes to the driver. */
#include "drivers/diptych.h"
#include "drivers/gl.h"
#include "support.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <diptych/gl.h>
#include <string.h>

typedef void APIENTRY Clear(GLbitfield mask);
typedef void APIENTRY Draw(GLenum mode, GLint first, GLsizei count, GLsizei instances);

/* This is global because a GL loader has no user pointer. */
static struct {
    bool rasterises;
    uint64_t draws_seen;
    Clear *clear;
    Draw *draw;
} driver;

static void APIENTRY maybe_clear(GLbitfield mask)
{
    if (driver.rasterises)
        driver.clear(mask);
}

static void APIENTRY maybe_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    driver.draws_seen++;
    if (driver.rasterises)
        driver.draw(mode, first, count, instances);
}

static void *load(const char *name)
{
    union {
        void *address;
        Clear *clear;
        Draw *draw;
    } function = {SDL_GL_GetProcAddress(name)};
    if (strcmp(name, "glClear") == 0)
        function.clear = maybe_clear;
    if (strcmp(name, "glDrawArraysInstanced") == 0)
        function.draw = maybe_draw;
    return function.address;
}

static void *open_unrasterised(const Stage *stage)
{
    gl_start();
    gl_name_renderer(stage->meter);
    gl_find("glClear", &driver.clear);
    gl_find("glDrawArraysInstanced", &driver.draw);
    dip_renderer_desc desc = {.config = stage->config};
    desc.config.filter = DIP_FILTER_NEAREST; /* As in diptych_open_with(). */
    Diptych *diptych = diptych_create(stage, desc, stage->screen->size);
    dip_renderer *renderer = diptych->renderer;
    dip_gl_destination destination = {.load = load, .size = {1, 1}};
    require(diptych,
            dip_gl_use_context(renderer, &destination) == DIP_OK &&
                dip_set_clear_color(renderer, to_color(stage->scene->background)) == DIP_OK);
    diptych_add_sprites(diptych, stage->scene);
    return diptych;
}

/* The spare context stays current, as all the workload's runners share it. */
static void draw_unrasterised(void *state, const Scene *scene)
{
    Diptych *diptych = state;
    uint64_t draws_before = diptych->meter->draw_calls;
    driver.rasterises = scene->is_checked;
    driver.draws_seen = 0;
    diptych_move_sprites(diptych, scene);
    diptych_paint(diptych, scene);
    if (driver.draws_seen < diptych->meter->draw_calls - draws_before)
        give_up(scene->workload->name, "Diptych drew with a GL call that load() does not wrap");
}

const Driver diptych_unrasterised = {.open = open_unrasterised,
                                     .draw = draw_unrasterised,
                                     .read = diptych_read,
                                     .close = diptych_close};
