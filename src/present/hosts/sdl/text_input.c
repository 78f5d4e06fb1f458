/* A window's clipboard and text input. SDL has one of each for the whole process. */
#include "core/base/error.h"
#include "core/base/strings.h"
#include "present/hosts/sdl/window.h"

dip_result dip_sdl_set_clipboard(Host *host, const char *text)
{
    if (SDL_SetClipboardText(text) != 0)
        return dip_fail(host->renderer, DIP_ERROR_BACKEND, "dip_set_clipboard: %s", SDL_GetError());
    return DIP_OK;
}

/* SDL gives an empty string if it fails, or NULL if it has no memory even for that. */
dip_result dip_sdl_request_clipboard(Host *host)
{
    char *text = SDL_GetClipboardText();
    if (text)
        dip_text_mend(text);
    bool posted = dip_post_event(host->renderer, (dip_event){.type = DIP_EVENT_CLIPBOARD,
                                                             .string = text ? text : "",
                                                             .native = dip_sdl_blank_event()});
    SDL_free(text);
    return posted ? DIP_OK : dip_failure(host->renderer);
}

void dip_sdl_apply_text_input(WindowHost *self)
{
    if (self->text_input == TEXT_INPUT_ON) {
        SDL_SetTextInputRect(&self->text_area);
    } else if (self->text_input == TEXT_INPUT_OFF && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
        self->has_stopped_text = true;
    }
}

/* Another renderer's window has the last word if it has the focus. */
static void start_text_input(WindowHost *self)
{
    SDL_StartTextInput();
    self->has_stopped_text = false;
    WindowHost *focused = dip_sdl_host_of(SDL_GetKeyboardFocus());
    if (focused && focused != self)
        dip_sdl_apply_text_input(focused);
}

void dip_sdl_withdraw_text_input(WindowHost *self)
{
    if (self->has_stopped_text)
        start_text_input(self);
}

void dip_sdl_set_text_input(Host *host, const dip_rect *area)
{
    WindowHost *self = (WindowHost *)host;
    bool starts = area && self->text_input != TEXT_INPUT_ON;
    self->text_input = area ? TEXT_INPUT_ON : TEXT_INPUT_OFF;
    if (area)
        self->text_area = (SDL_Rect){area->x, area->y, area->width, area->height};
    /* Input is left to the window that has the focus, if that is another. */
    SDL_Window *focus = SDL_GetKeyboardFocus();
    if (!focus || focus == self->output.window)
        dip_sdl_apply_text_input(self);
    if (!starts)
        return;
    /* Otherwise SDL cuts a composition into pieces of 31 bytes. Whoever takes the longer events has
     * to free them, so a caller with a window of its own has to ask for them. */
    if (!self->callers_window)
        SDL_SetHintWithPriority("SDL_IME_SUPPORT_EXTENDED_TEXT", "1", SDL_HINT_DEFAULT);
    start_text_input(self);
}
