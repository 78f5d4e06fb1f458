/* Fuzzes sequences of calls. The oracle is that dirty equals full.
 *
 * One renderer repaints what changed, and another everything. The second is given only the calls
 * that succeeded on the first, so a refusal that changed anything shows as well. */
#include "fuzz/calls.h"
#include "fuzz/fuzz.h"
#include "property/world.h"

#include <string.h>

enum {
    /* Few values of the first byte ask for a world, which is slow and hides small faults. */
    FIRST_WORLD = 240,
    MOST_PAINTS = 24
};

typedef struct Side {
    Caller caller;
    World world; /* The world has no renderer if the input asked for none. */
} Side;

static void borrow_from_world(Caller *caller, const World *world)
{
    caller->ids[KIND_TEXTURE][OWN_IDS] = world->textures[0].id;
    caller->ids[KIND_MATERIAL][OWN_IDS] = world->materials[1].id;
    caller->ids[KIND_LAYER][OWN_IDS] = world->layers[1].id;
    caller->ids[KIND_ATLAS][OWN_IDS] = world->atlases[0].id;
    caller->ids[KIND_FONT][OWN_IDS] = world->fonts[0].id;
}

static void start(Side *side, const Side *other, Tape tape, bool full_redraw)
{
    static const dip_size windows[] = {{100, 70}, {131, 75}, {50, 60}};
    uint8_t setup = tape_byte(&tape);
    Style style = {.wild = true,
                   .size = windows[0],
                   .sprites = 8,
                   .shapes = 2,
                   .groups = 2,
                   .is_lit = setup % 2,
                   .moves = setup / 2 % 2,
                   .magnifies = true};
    dip_config config = {.backend = DIP_BACKEND_BITMAP,
                         .logical = style.size,
                         .window = windows[setup % 3],
                         .threads = 1,
                         .full_redraw = full_redraw};
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config = config});
    ASSERT_OK(renderer, dip_open_headless(renderer));
    *side = (Side){.caller = {.renderer = renderer, .tape = tape, .stranger = &other->caller}};
    if (setup >= FIRST_WORLD) {
        world_build(&side->world, renderer, tape_byte(&side->caller.tape), style);
        borrow_from_world(&side->caller, &side->world);
    } else {
        ASSERT_OK(renderer, dip_view_destroy(renderer, dip_default_view(renderer)));
    }
    caller_furnish(&side->caller);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
}

static void call_both(Caller *dirty, Caller *full)
{
    full->tape = dirty->tape;
    dip_result result = caller_call(dirty);
    if (result == DIP_OK) {
        ASSERT_OK(full->renderer, caller_call(full));
        return;
    }
    ck_assert_int_eq(result, dip_last_error(dirty->renderer)->code);
    assert_explained(dip_last_error(dirty->renderer));
    /* This refusal is meant to change something: it abandons the canvas that was left open. */
    if (strstr(dip_last_error(dirty->renderer)->message, "has no dip_canvas_end_group()"))
        ck_assert_int_eq(caller_call(full), result);
}

/* Neither a paint nor the world's drawing may start inside one of the canvas's groups. */
static void close_groups(dip_renderer *dirty, dip_renderer *full)
{
    while (dip_canvas_end_group(dirty) == DIP_OK)
        ASSERT_OK(full, dip_canvas_end_group(full));
}

static void edit_both(World *dirty, World *full, uint32_t seed)
{
    close_groups(dirty->renderer, full->renderer);
    dirty->random = full->random = (Random){seed};
    world_edit(dirty);
    world_edit(full);
}

static void paint_both(dip_renderer *dirty, dip_renderer *full)
{
    close_groups(dirty, full);
    assert_same_picture(rig_render(dirty), rig_render(full));
    assert_same_picture(picture_of_destination(dirty), picture_of_destination(full));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Side dirty;
    Side full = {0};
    start(&dirty, &full, (Tape){data, data + size}, false);
    start(&full, &dirty, (Tape){data, data + size}, true);
    Tape *tape = &dirty.caller.tape;
    for (int paints = 0; tape->next < tape->end && paints < MOST_PAINTS;) {
        uint8_t step = tape_byte(tape) % 16;
        if (step == 0) {
            paint_both(dirty.caller.renderer, full.caller.renderer);
            paints++;
        } else if (step < 8 && dirty.world.renderer) {
            edit_both(&dirty.world, &full.world, tape_bits(tape));
        } else {
            call_both(&dirty.caller, &full.caller);
        }
    }
    paint_both(dirty.caller.renderer, full.caller.renderer);
    dip_renderer_destroy(dirty.caller.renderer);
    dip_renderer_destroy(full.caller.renderer);
    return 0;
}
