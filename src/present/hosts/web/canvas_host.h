/* What the browser's loop asks of the canvas host. Each returns false if the renderer has another
 * kind of host. */
#ifndef DIP_PRESENT_HOSTS_WEB_CANVAS_HOST_H
#define DIP_PRESENT_HOSTS_WEB_CANVAS_HOST_H

#include <diptych/base.h>

/* Whether an event has come, or the canvas no longer shows what was last presented. */
bool dip_web_needs_turn(const dip_renderer *renderer);
/* Whether the tab has been hidden since this was last asked. */
bool dip_web_was_hidden(const dip_renderer *renderer);
bool dip_web_context_is_lost(const dip_renderer *renderer);

#endif
