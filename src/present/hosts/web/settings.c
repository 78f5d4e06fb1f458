/* Makes the changes that a page asks for, and tells it the settings as text. */
#include "present/hosts/web/settings.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/hosts/web/address.h"
#include "present/hosts/web/canvas_host.h"
#include "present/presenter.h"

#include <diptych/host.h>

#include <string.h>

/* These are not in dip_config, but are switches to a page. */
static const struct {
    const char *name;
    bool (*get)(const dip_renderer *renderer);
    dip_result (*set)(dip_renderer *renderer, bool is_on);
} STATES[] = {{"paused", dip_is_paused, dip_set_paused},
              {"fullscreen", dip_is_fullscreen, dip_set_fullscreen}};

/* What fails for want of a WebGL context is no news to the page, since the context comes back. */
static void write_log(dip_log_level level, const char *message, void *user)
{
    PageSettings *settings = user;
    dip_renderer *renderer = settings->renderer;
    dip_logger ours = renderer->logger;
    renderer->logger = settings->logger;
    dip_log(renderer, level, "%s", message);
    renderer->logger = ours;
    if (level == DIP_LOG_ERROR && !dip_web_context_is_lost(renderer)) {
        settings->has_error = true;
        dip_page_error(message);
    }
}

void dip_page_settings_open(PageSettings *settings, dip_renderer *renderer)
{
    *settings = (PageSettings){.renderer = renderer, .logger = renderer->logger};
    renderer->logger = (dip_logger){.write = write_log, .user = settings};
}

void dip_page_settings_close(PageSettings *settings)
{
    settings->renderer->logger = settings->logger;
}

/* Returns a bit for each of STATES that is on. */
static uint32_t read_states(const dip_renderer *renderer)
{
    uint32_t states = 0;
    for (size_t i = 0; i < COUNT_OF(STATES); i++)
        states |= (uint32_t)STATES[i].get(renderer) << i;
    return states;
}

/* The value is read as that of a switch in dip_config, so that it takes the same words. */
static dip_result set_state(dip_renderer *renderer, size_t index, const char *value,
                            dip_error *error)
{
    Draft draft = {0};
    const Key *any_switch = dip_key_find(dip_text("stats"));
    if (dip_key_apply(any_switch, STATES[index].name, value, &draft, error) != DIP_OK)
        return error->code;
    dip_result result = STATES[index].set(renderer, draft.config.stats);
    *error = *dip_last_error(renderer);
    return result;
}

static dip_result change(PageSettings *settings, const char *name, const char *value,
                         dip_error *error)
{
    dip_renderer *renderer = settings->renderer;
    settings->key = NULL;
    for (size_t i = 0; i < COUNT_OF(STATES); i++)
        if (dip_text_is(dip_text(name), STATES[i].name))
            return set_state(renderer, i, value, error);
    const Key *key = dip_key_find(dip_text(name));
    if (!dip_is_page_key(key))
        return dip_error_set(error, DIP_ERROR_ARGUMENT, "a page has no setting \"%.80s\"", name);
    dip_config config = *dip_get_config(renderer);
    if (dip_config_set(&config, name, value, error) != DIP_OK)
        return error->code;
    if (dip_set_config(renderer, &config) != DIP_OK) {
        *error = *dip_last_error(renderer);
        return error->code;
    }
    settings->key = key;
    settings->value = dip_key_value(key, dip_get_config(renderer));
    return DIP_OK;
}

void dip_page_settings_take(PageSettings *settings)
{
    char name[LONGEST_PAGE_WORD];
    char value[LONGEST_PAGE_WORD];
    while (!settings->has_request && dip_page_next_request(name, value, LONGEST_PAGE_WORD)) {
        dip_error error;
        settings->has_request = change(settings, name, value, &error) == DIP_OK;
        if (!settings->has_request)
            dip_page_answer(error.message);
    }
    settings->has_error = false;
}

bool dip_page_settings_refused(const PageSettings *settings)
{
    const dip_config *config = dip_get_config(settings->renderer);
    return settings->has_request && settings->key && settings->has_error &&
           strcmp(dip_key_value(settings->key, config).text, settings->value.text) != 0;
}

static void announce(PageSettings *settings)
{
    const dip_renderer *renderer = settings->renderer;
    settings->is_published = true;
    memcpy(&settings->config, dip_get_config(renderer), sizeof settings->config);
    settings->backend = dip_last_paint(renderer)->backend;
    settings->states = read_states(renderer);

    /* A page shows the backend that is running, which `auto` would not tell it. */
    dip_config shown = settings->config;
    shown.backend = settings->backend;
    for (size_t i = 0; dip_key_at(i); i++)
        if (dip_is_page_key(dip_key_at(i)))
            dip_page_note(dip_key_at(i)->name, dip_key_value(dip_key_at(i), &shown).text);
    for (size_t i = 0; i < COUNT_OF(STATES); i++)
        dip_page_note(STATES[i].name, STATES[i].get(renderer) ? "on" : "off");
    dip_page_announce();
}

void dip_page_settings_publish(PageSettings *settings)
{
    const dip_renderer *renderer = settings->renderer;
    /* NOLINTNEXTLINE(*-memory-comparison,cert-*): padding costs only a needless note. */
    bool is_same = memcmp(&settings->config, dip_get_config(renderer), sizeof(dip_config)) == 0 &&
                   settings->backend == dip_last_paint(renderer)->backend &&
                   settings->states == read_states(renderer);
    if (!settings->is_published || !is_same)
        announce(settings);
    if (settings->has_request) {
        bool refused = dip_page_settings_refused(settings);
        dip_page_answer(refused ? dip_last_error(renderer)->message : NULL);
    }
    settings->has_request = false;
}
