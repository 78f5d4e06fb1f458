/* Delivers a host's events, and passes the clipboard's and text input's calls on to it. */
#include "core/base/check.h"
#include "core/base/strings.h"
#include "present/presenter.h"

bool dip_post_event(dip_renderer *renderer, dip_event event)
{
    Presenter *presenter = renderer->presenter;
    if (!dip_event_queue_push(renderer, &presenter->input.posted, event))
        return false;
    dip_signal_raise(&presenter->wake);
    /* A caller that runs the system's event loop itself needs an event there to pass on. */
    if (presenter->host && presenter->host->ops->interrupt)
        presenter->host->ops->interrupt(presenter->host);
    return true;
}

bool dip_next_event(dip_renderer *renderer, dip_event *event)
{
    Host *host = renderer->presenter->host;
    EventQueue *posted = &renderer->presenter->input.posted;
    /* A host may post events while it finds that it has none of its own. */
    return dip_event_queue_take(renderer, posted, event) ||
           (host && host->ops->poll_event && host->ops->poll_event(host, event)) ||
           dip_event_queue_take(renderer, posted, event);
}

void dip_finish_event(dip_renderer *renderer, dip_event *event)
{
    TextInput text = renderer->presenter->input.text;
    if ((event->type == DIP_EVENT_TEXT && text == TEXT_INPUT_OFF) ||
        (event->type == DIP_EVENT_COMPOSITION && text != TEXT_INPUT_ON))
        *event = (dip_event){.native = event->native};
    dip_locate_event(renderer, event);
    atomic_store(&renderer->presenter->has_news, true);
}

bool dip_poll_event(dip_renderer *renderer, dip_event *event)
{
    if (!dip_check_pointer(renderer, __func__, "event", event))
        return false;
    if (!dip_next_event(renderer, event)) {
        dip_follow_caret(renderer);
        return false;
    }
    dip_finish_event(renderer, event);
    return true;
}

dip_result dip_set_clipboard(dip_renderer *renderer, const char *text)
{
    if (!dip_check_pointer(renderer, __func__, "text", text))
        return dip_failure(renderer);
    char *copy = dip_copy_string(renderer, text);
    if (!copy)
        return dip_failure(renderer);
    dip_text_mend(copy);
    Host *host = dip_current_host(renderer);
    if (host && host->ops->set_clipboard) {
        dip_result result = host->ops->set_clipboard(host, copy);
        dip_free(renderer, copy);
        return result;
    }
    dip_free(renderer, renderer->presenter->input.clipboard);
    renderer->presenter->input.clipboard = copy;
    return DIP_OK;
}

dip_result dip_request_clipboard(dip_renderer *renderer)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    Host *host = dip_current_host(renderer);
    if (host && host->ops->request_clipboard)
        return host->ops->request_clipboard(host);
    const char *text = renderer->presenter->input.clipboard;
    dip_event answer = {.type = DIP_EVENT_CLIPBOARD, .string = text ? text : ""};
    return dip_post_event(renderer, answer) ? DIP_OK : dip_failure(renderer);
}

static int32_t nearest_point(double points)
{
    return (int32_t)round(clamp_real(points, -DIP_MAX_SIZE, DIP_MAX_SIZE));
}

/* The result is empty where there is no picture yet. */
static dip_rect caret_in_window(const dip_renderer *renderer, dip_box caret)
{
    Box box = {caret.x, caret.y, caret.x + caret.width, caret.y + caret.height};
    if (!dip_box_to_window(renderer, &box))
        return (dip_rect){0};
    return (dip_rect){nearest_point(box.left), nearest_point(box.top),
                      max_int(nearest_point(box.right - box.left), 1),
                      max_int(nearest_point(box.bottom - box.top), 1)};
}

void dip_follow_caret(dip_renderer *renderer)
{
    Host *host = renderer->presenter->host;
    RendererInput *input = &renderer->presenter->input;
    if (input->text == TEXT_INPUT_UNSET || !host || !host->ops->set_text_input)
        return;
    bool is_on = input->text == TEXT_INPUT_ON;
    dip_rect area = is_on ? caret_in_window(renderer, input->caret) : (dip_rect){0};
    if (input->host_is_told && memcmp(&area, &input->area, sizeof area) == 0)
        return;
    input->area = area;
    input->host_is_told = true;
    host->ops->set_text_input(host, is_on ? &area : NULL);
}

dip_result dip_set_text_input(dip_renderer *renderer, const dip_box *caret)
{
    if (!renderer || (caret && !dip_check_box(renderer, __func__, "the caret", *caret)))
        return dip_failure(renderer);
    RendererInput *input = &renderer->presenter->input;
    TextInput text = caret ? TEXT_INPUT_ON : TEXT_INPUT_OFF;
    input->host_is_told &= text == input->text;
    input->text = text;
    input->caret = caret ? *caret : (dip_box){0};
    dip_follow_caret(renderer);
    return DIP_OK;
}

void dip_input_free(dip_renderer *renderer)
{
    RendererInput *input = &renderer->presenter->input;
    dip_event_queue_free(renderer, &input->posted);
    dip_free(renderer, input->clipboard);
}
