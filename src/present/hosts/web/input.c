/* Reads a DOM event's fields, and makes a dip_event of them. */
#include "present/hosts/web/input.h"

#include "core/base/geometry.h"
#include "core/base/memory.h"

#include <string.h>

typedef struct Word {
    char text[32];
} Word;

static Word read_word(Container container, const char *field)
{
    Word word;
    dip_container_event_text(container, field, word.text, sizeof word.text);
    return word;
}

static bool field_is(Container container, const char *field, const char *text)
{
    return strcmp(read_word(container, field).text, text) == 0;
}

static int32_t read_whole(Container container, const char *field)
{
    return (int32_t)dip_container_event_number(container, field);
}

static uint32_t read_modifiers(Container container)
{
    return (read_whole(container, "shiftKey") ? DIP_MODIFIER_SHIFT : 0U) |
           (read_whole(container, "ctrlKey") ? DIP_MODIFIER_CONTROL : 0U) |
           (read_whole(container, "altKey") ? DIP_MODIFIER_ALT : 0U) |
           (read_whole(container, "metaKey") ? DIP_MODIFIER_SUPER : 0U);
}

/* The DOM's mask has the middle and the right button the other way round. */
static uint32_t read_buttons(Container container)
{
    uint32_t mask = (uint32_t)read_whole(container, "buttons");
    return (mask & (DIP_BUTTON_LEFT | DIP_BUTTON_BACK | DIP_BUTTON_FORWARD)) |
           (mask & DIP_BUTTON_MIDDLE ? DIP_BUTTON_RIGHT : 0U) |
           (mask & DIP_BUTTON_RIGHT ? DIP_BUTTON_MIDDLE : 0U);
}

static dip_event translate_key(Container container, dip_event_type type)
{
    Word code = read_word(container, "code");
    return (dip_event){.type = type,
                       .modifiers = read_modifiers(container),
                       .key = dip_web_key(code.text, read_word(container, "key").text,
                                          read_whole(container, "character")),
                       .scancode = dip_web_scancode(code.text),
                       .repeat = read_whole(container, "repeat") != 0};
}

static dip_event translate_text(Container container)
{
    dip_event event = {.type = DIP_EVENT_TEXT};
    dip_container_event_text(container, "key", event.text, sizeof event.text);
    return event;
}

static dip_event locate(Container container, dip_event_type type, dip_size points)
{
    /* On a canvas that has collapsed during a drag, a fraction is infinite. */
    double x = clamp_real(dip_container_event_number(container, "x"), -DIP_MAX_SIZE, DIP_MAX_SIZE);
    double y = clamp_real(dip_container_event_number(container, "y"), -DIP_MAX_SIZE, DIP_MAX_SIZE);
    return (dip_event){.type = type,
                       .modifiers = read_modifiers(container),
                       .window_position = {x * points.width, y * points.height}};
}

static dip_event translate_wheel(Container container, dip_size points)
{
    static const double units_per_notch[] = {100, 3, 1}; /* Pixels, lines and pages. */
    double notch =
        units_per_notch[(size_t)read_whole(container, "deltaMode") % COUNT_OF(units_per_notch)];
    dip_event event = locate(container, DIP_EVENT_WHEEL, points);
    event.wheel = (dip_vec2){(float)(dip_container_event_number(container, "deltaX") / notch),
                             (float)(-dip_container_event_number(container, "deltaY") / notch)};
    return event;
}

/* A second button comes as a move that names it, so the type goes by the buttons alone.
 * page_input.js has made those agree with the presses and releases that came before. */
static dip_event translate_pointer(Container container, dip_size points)
{
    enum {
        BUTTON_COUNT = 5
    };
    dip_event event = locate(container, DIP_EVENT_POINTER_MOVE, points);
    event.touch = field_is(container, "pointerType", "touch");
    event.touch_id = event.touch ? read_whole(container, "pointerId") : 0;
    int32_t changed = read_whole(container, "button");
    uint32_t held = read_buttons(container);
    if (changed < 0 || changed >= BUTTON_COUNT) {
        event.buttons = held;
        return event;
    }
    event.button = 1U << changed;
    event.type = held & event.button ? DIP_EVENT_POINTER_DOWN : DIP_EVENT_POINTER_UP;
    return event;
}

dip_event dip_web_translate_event(Container container, dip_size points)
{
    Word type = read_word(container, "type");
    if (strcmp(type.text, "keydown") == 0)
        return translate_key(container, DIP_EVENT_KEY_DOWN);
    if (strcmp(type.text, "keyup") == 0)
        return translate_key(container, DIP_EVENT_KEY_UP);
    if (strcmp(type.text, "text") == 0)
        return translate_text(container);
    if (strcmp(type.text, "composition") == 0)
        return (dip_event){.type = DIP_EVENT_COMPOSITION, .caret = read_whole(container, "caret")};
    if (strcmp(type.text, "clipboard") == 0)
        return (dip_event){.type = DIP_EVENT_CLIPBOARD};
    if (strcmp(type.text, "pointerout") == 0)
        return (dip_event){.type = DIP_EVENT_POINTER_LEAVE};
    if (strcmp(type.text, "wheel") == 0)
        return translate_wheel(container, points);
    if (strcmp(type.text, "focusin") == 0 || strcmp(type.text, "focusout") == 0)
        return (dip_event){.type = DIP_EVENT_FOCUS, .focused = strcmp(type.text, "focusin") == 0};
    return translate_pointer(container, points);
}
