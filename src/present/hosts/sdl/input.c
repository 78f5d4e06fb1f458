/* Translates SDL's keys, text, buttons, wheels and fingers. */
#include "present/hosts/sdl/input.h"

#include "core/base/memory.h"
#include "core/base/strings.h"

#include <string.h>

static const struct {
    SDL_Keycode native;
    int32_t key;
} named_keys[] = {
    {SDLK_LEFT, DIP_KEY_LEFT},
    {SDLK_RIGHT, DIP_KEY_RIGHT},
    {SDLK_UP, DIP_KEY_UP},
    {SDLK_DOWN, DIP_KEY_DOWN},
    {SDLK_HOME, DIP_KEY_HOME},
    {SDLK_END, DIP_KEY_END},
    {SDLK_PAGEUP, DIP_KEY_PAGE_UP},
    {SDLK_PAGEDOWN, DIP_KEY_PAGE_DOWN},
    {SDLK_INSERT, DIP_KEY_INSERT},
    {SDLK_LSHIFT, DIP_KEY_SHIFT},
    {SDLK_RSHIFT, DIP_KEY_SHIFT},
    {SDLK_LCTRL, DIP_KEY_CONTROL},
    {SDLK_RCTRL, DIP_KEY_CONTROL},
    {SDLK_LALT, DIP_KEY_ALT},
    {SDLK_RALT, DIP_KEY_ALT},
    {SDLK_LGUI, DIP_KEY_SUPER},
    {SDLK_RGUI, DIP_KEY_SUPER},
    {SDLK_KP_ENTER, DIP_KEY_ENTER},
    {SDLK_KP_0, '0'},
    {SDLK_KP_PERIOD, '.'},
    {SDLK_KP_COMMA, ','},
    {SDLK_KP_PLUS, '+'},
    {SDLK_KP_MINUS, '-'},
    {SDLK_KP_MULTIPLY, '*'},
    {SDLK_KP_DIVIDE, '/'},
    {SDLK_KP_EQUALS, '='},
};

static int32_t portable_key(SDL_Keycode code)
{
    if (!(code & SDLK_SCANCODE_MASK))
        return code;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return DIP_KEY_F(1) + (code - SDLK_F1);
    if (code >= SDLK_F13 && code <= SDLK_F24)
        return DIP_KEY_F(13) + (code - SDLK_F13);
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9)
        return '1' + (code - SDLK_KP_1);
    for (size_t index = 0; index < COUNT_OF(named_keys); index++) {
        if (named_keys[index].native == code)
            return named_keys[index].key;
    }
    return DIP_KEY_UNKNOWN;
}

static uint32_t portable_modifiers(uint16_t native)
{
    return (native & KMOD_SHIFT ? DIP_MODIFIER_SHIFT : 0U) |
           (native & KMOD_CTRL ? DIP_MODIFIER_CONTROL : 0U) |
           (native & KMOD_ALT ? DIP_MODIFIER_ALT : 0U) |
           (native & KMOD_GUI ? DIP_MODIFIER_SUPER : 0U);
}

InputState dip_sdl_latest_input(void)
{
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    return (InputState){.modifiers = portable_modifiers((Uint16)SDL_GetModState()),
                        .mouse = {x, y}};
}

static dip_event translate_key(InputState *state, const SDL_KeyboardEvent *native)
{
    state->modifiers = portable_modifiers(native->keysym.mod);
    /* SDL's scancodes are the USB keyboard page, up to its last key; past that they are its own. */
    SDL_Scancode scancode = native->keysym.scancode;
    return (dip_event){.type = native->type == SDL_KEYDOWN ? DIP_EVENT_KEY_DOWN : DIP_EVENT_KEY_UP,
                       .modifiers = state->modifiers,
                       .key = portable_key(native->keysym.sym),
                       .scancode = scancode <= SDL_SCANCODE_RGUI ? (int32_t)scancode : 0,
                       .repeat = native->repeat != 0};
}

static dip_event translate_text(const SDL_TextInputEvent *native)
{
    dip_event event = {.type = DIP_EVENT_TEXT};
    SDL_utf8strlcpy(event.text, native->text, sizeof event.text);
    return event;
}

/* SDL counts the caret in characters, and gives -1 if the input method has none. */
static dip_event translate_composition(const char *text, int32_t start)
{
    const uint8_t *first = (const uint8_t *)text;
    const uint8_t *end = first + strlen(text);
    const uint8_t *caret = start < 0 ? end : first;
    for (; start > 0 && caret < end; start--)
        dip_text_decode(&caret, end);
    return (dip_event){
        .type = DIP_EVENT_COMPOSITION, .string = text, .caret = (int32_t)(caret - first)};
}

/* The five buttons of dip_button have the same bits in SDL's masks. */
static dip_event translate_motion(InputState *state, const SDL_MouseMotionEvent *native)
{
    state->mouse = (dip_point){native->x, native->y};
    uint32_t stale = state->released_early & ~state->held;
    return (dip_event){.type = DIP_EVENT_POINTER_MOVE,
                       .modifiers = state->modifiers,
                       .window_position = state->mouse,
                       .buttons = native->state & ~stale & (2 * DIP_BUTTON_FORWARD - 1)};
}

static dip_event translate_button(InputState *state, const SDL_MouseButtonEvent *native)
{
    if (!button_bit(native))
        return (dip_event){0};
    state->mouse = (dip_point){native->x, native->y};
    bool down = native->type == SDL_MOUSEBUTTONDOWN;
    return (dip_event){.type = down ? DIP_EVENT_POINTER_DOWN : DIP_EVENT_POINTER_UP,
                       .modifiers = state->modifiers,
                       .window_position = state->mouse,
                       .button = button_bit(native)};
}

/* "Natural" scrolling is the user's choice, so a flipped direction is left flipped. */
static dip_event translate_wheel(const InputState *state, const SDL_MouseWheelEvent *native)
{
    return (dip_event){.type = DIP_EVENT_WHEEL,
                       .modifiers = state->modifiers,
                       .window_position = state->mouse,
                       .wheel = {native->preciseX, native->preciseY}};
}

static dip_event translate_finger(const InputState *state, const SDL_TouchFingerEvent *native,
                                  dip_size points)
{
    dip_event event = {
        .modifiers = state->modifiers,
        .window_position = {(double)native->x * points.width, (double)native->y * points.height},
        .touch = true,
        .touch_id = native->fingerId};
    if (native->type == SDL_FINGERMOTION) {
        event.type = DIP_EVENT_POINTER_MOVE;
        event.buttons = DIP_BUTTON_LEFT;
    } else {
        event.type = native->type == SDL_FINGERDOWN ? DIP_EVENT_POINTER_DOWN : DIP_EVENT_POINTER_UP;
        event.button = DIP_BUTTON_LEFT;
    }
    return event;
}

/* Rules out a finger that SDL made up from the mouse, and one on a trackpad, which moves the
 * mouse. */
static bool is_on_screen(const SDL_TouchFingerEvent *finger)
{
    SDL_TouchDeviceType device = SDL_GetTouchDeviceType(finger->touchId);
    return finger->touchId != SDL_MOUSE_TOUCHID && device != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
           device != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

/* SDL repeats the first finger as mouse events, which it marks with SDL_TOUCH_MOUSEID. */
dip_event dip_sdl_translate_input(InputState *state, const SDL_Event *native, dip_size points)
{
    const dip_event other = {0};
    switch (native->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(state, &native->key);
    case SDL_TEXTINPUT:
        return translate_text(&native->text);
    case SDL_TEXTEDITING:
        return translate_composition(native->edit.text, native->edit.start);
#if HAS_LONG_COMPOSITIONS
    case SDL_TEXTEDITING_EXT:
        return translate_composition(native->editExt.text ? native->editExt.text : "",
                                     native->editExt.start);
#endif
    case SDL_WINDOWEVENT:
        return native->window.event == SDL_WINDOWEVENT_LEAVE
                   ? (dip_event){.type = DIP_EVENT_POINTER_LEAVE}
                   : other;
    case SDL_MOUSEMOTION:
        return native->motion.which == SDL_TOUCH_MOUSEID ? other
                                                         : translate_motion(state, &native->motion);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(state, &native->button);
    case SDL_MOUSEWHEEL:
        return translate_wheel(state, &native->wheel);
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return is_on_screen(&native->tfinger) ? translate_finger(state, &native->tfinger, points)
                                              : other;
    default:
        return other;
    }
}
