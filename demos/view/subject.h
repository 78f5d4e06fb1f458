/* What the viewer shows: a map, an atlas, an SVG or an image, as a scene. */
#ifndef VIEW_SUBJECT_H
#define VIEW_SUBJECT_H

#include <diptych/diptych.h>

typedef struct Subject {
    dip_box bounds;
    dip_color background;
    bool is_scalable; /* It has no pixels of its own. */
} Subject;

/* On failure the log has the cause. */
bool subject_load(dip_renderer *renderer, const char *path, bool as_exported, Subject *subject);

#endif
