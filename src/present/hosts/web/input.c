/* Reads a DOM event's fields, and makes a dip_event of them. */
#include "present/hosts/web/input.h"

#include "core/base/geometry.h"
#include "core/base/memory.h"

#include <string.h>

typedef struct Word {
    char text[32];
} Word;

static Word read_word(Stage stage, const char *field)
{
    Word word;
    dip_stage_event_text(stage, field, word.text, sizeof word.text);
    return word;
}

static bool field_is(Stage stage, const char *field, const char *text)
{
    return strcmp(read_word(stage, field).text, text) == 0;
}

static int32_t read_whole(Stage stage, const char *field)
{
    return (int32_t)dip_stage_event_number(stage, field);
}

static uint32_t read_modifiers(Stage stage)
{
    return (read_whole(stage, "shiftKey") ? DIP_MODIFIER_SHIFT : 0U) |
           (read_whole(stage, "ctrlKey") ? DIP_MODIFIER_CONTROL : 0U) |
           (read_whole(stage, "altKey") ? DIP_MODIFIER_ALT : 0U) |
           (read_whole(stage, "metaKey") ? DIP_MODIFIER_SUPER : 0U);
}

/* The DOM's mask has the middle and the right button the other way round. */
static uint32_t read_buttons(Stage stage)
{
    uint32_t mask = (uint32_t)read_whole(stage, "buttons");
    return (mask & (DIP_BUTTON_LEFT | DIP_BUTTON_BACK | DIP_BUTTON_FORWARD)) |
           (mask & DIP_BUTTON_MIDDLE ? DIP_BUTTON_RIGHT : 0U) |
           (mask & DIP_BUTTON_RIGHT ? DIP_BUTTON_MIDDLE : 0U);
}

static dip_event translate_key(Stage stage, dip_event_type type)
{
    Word code = read_word(stage, "code");
    return (dip_event){
        .type = type,
        .modifiers = read_modifiers(stage),
        .key = dip_web_key(code.text, read_word(stage, "key").text, read_whole(stage, "character")),
        .scancode = dip_web_scancode(code.text),
        .repeat = read_whole(stage, "repeat") != 0};
}

static dip_event translate_text(Stage stage)
{
    dip_event event = {.type = DIP_EVENT_TEXT};
    dip_stage_event_text(stage, "key", event.text, sizeof event.text);
    return event;
}

static dip_event locate(Stage stage, dip_event_type type, dip_size points)
{
    /* On a canvas that has collapsed during a drag, a fraction is infinite. */
    double x = clamp_real(dip_stage_event_number(stage, "x"), -DIP_MAX_SIZE, DIP_MAX_SIZE);
    double y = clamp_real(dip_stage_event_number(stage, "y"), -DIP_MAX_SIZE, DIP_MAX_SIZE);
    return (dip_event){.type = type,
                       .modifiers = read_modifiers(stage),
                       .window_position = {x * points.width, y * points.height}};
}

static dip_event translate_wheel(Stage stage, dip_size points)
{
    static const double units_per_notch[] = {100, 3, 1}; /* Pixels, lines and pages. */
    double notch =
        units_per_notch[(size_t)read_whole(stage, "deltaMode") % COUNT_OF(units_per_notch)];
    dip_event event = locate(stage, DIP_EVENT_WHEEL, points);
    event.wheel = (dip_vec2){(float)(dip_stage_event_number(stage, "deltaX") / notch),
                             (float)(-dip_stage_event_number(stage, "deltaY") / notch)};
    return event;
}

/* A second button comes as a move that names it, so the type goes by the buttons alone.
 * page_input.js has made those agree with the presses and releases that came before. */
static dip_event translate_pointer(Stage stage, dip_size points)
{
    enum {
        BUTTON_COUNT = 5
    };
    dip_event event = locate(stage, DIP_EVENT_POINTER_MOVE, points);
    event.touch = field_is(stage, "pointerType", "touch");
    event.touch_id = event.touch ? read_whole(stage, "pointerId") : 0;
    int32_t changed = read_whole(stage, "button");
    uint32_t held = read_buttons(stage);
    if (changed < 0 || changed >= BUTTON_COUNT) {
        event.buttons = held;
        return event;
    }
    event.button = 1U << changed;
    event.type = held & event.button ? DIP_EVENT_POINTER_DOWN : DIP_EVENT_POINTER_UP;
    return event;
}

dip_event dip_web_translate_event(Stage stage, dip_size points)
{
    Word type = read_word(stage, "type");
    if (strcmp(type.text, "keydown") == 0)
        return translate_key(stage, DIP_EVENT_KEY_DOWN);
    if (strcmp(type.text, "keyup") == 0)
        return translate_key(stage, DIP_EVENT_KEY_UP);
    if (strcmp(type.text, "text") == 0)
        return translate_text(stage);
    if (strcmp(type.text, "wheel") == 0)
        return translate_wheel(stage, points);
    if (strcmp(type.text, "focus") == 0 || strcmp(type.text, "blur") == 0)
        return (dip_event){.type = DIP_EVENT_FOCUS, .focused = strcmp(type.text, "focus") == 0};
    return translate_pointer(stage, points);
}
