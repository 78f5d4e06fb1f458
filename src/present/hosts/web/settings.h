/* Module.settings, through which a page reads and changes the settings of a running program.
 * page_settings.js has the page's side. */
#ifndef DIP_PRESENT_HOSTS_WEB_SETTINGS_H
#define DIP_PRESENT_HOSTS_WEB_SETTINGS_H

#include "present/config/keys.h"

#include <diptych/renderer.h>

typedef struct PageSettings {
    dip_renderer *renderer;
    dip_logger logger; /* The program's own. */
    bool has_error;    /* An error has been logged in this turn. */

    bool is_published; /* The next three fields are what the page was last told. */
    dip_config config;
    dip_backend backend;
    uint32_t states; /* A bit each for `paused` and `fullscreen`. */

    bool has_request; /* A change was made for the page, which awaits the answer. */
    const Key *key;   /* The key of that change, or NULL for one of the states. */
    Phrase value;
} PageSettings;

/* From opening to closing, each error in the renderer's log goes to the page as well. */
void dip_page_settings_open(PageSettings *settings, dip_renderer *renderer);
void dip_page_settings_close(PageSettings *settings);

/* Before a turn, makes the page's oldest change, if it asks for any. One change for each turn keeps
 * a refusal apart from the changes around it. */
void dip_page_settings_take(PageSettings *settings);
/* Whether the turn's paint could not follow that change, and took it back. */
bool dip_page_settings_refused(const PageSettings *settings);
/* After a turn, tells the page what has changed, and answers its request. */
void dip_page_settings_publish(PageSettings *settings);

/* ---- page_settings.js ---- */

/* Copies the oldest request that has no answer yet. Returns false if there is none. */
bool dip_page_next_request(char *key, char *value, size_t capacity);
/* Answers that request. `refusal` is the cause, or NULL if the change was made. */
void dip_page_answer(const char *refusal);
/* Gives a setting's value. dip_page_announce() then passes on those that differ from before. */
void dip_page_note(const char *key, const char *value);
void dip_page_announce(void);
/* Passes an error's message to Module.onError. */
void dip_page_error(const char *message);
/* Refuses every request from now on. */
void dip_page_refuse_requests(void);

#endif
