/* A small scene to make bad calls on, and the check that each was refused cleanly. */
#ifndef DIP_TESTS_CORE_BASE_SUBJECT_H
#define DIP_TESTS_CORE_BASE_SUBJECT_H

#include "support/mosaic.h"

/* What a failed call must leave alone: the picture, and the properties that it may not show. */
typedef struct Snapshot {
    Mosaic picture;
    double numbers[24];
} Snapshot;

typedef struct Subject {
    dip_renderer *renderer;
    dip_texture texture; /* The texture is 3x2. */
    dip_material material;
    dip_layer layer;
    dip_view view;
    dip_sprite sprite;
    int32_t errors_logged;
    Snapshot snapshot;
} Subject;

/* Fails unless the call gave this code, logged one error that names the function and holds
 * `words`, and changed nothing. */
#define ASSERT_REFUSED(subject, call, code, words) subject_check(subject, #call, call, code, words)
/* Works as ASSERT_REFUSED does, for a function that returns an id. */
#define ASSERT_NOT_CREATED(subject, call, code, words)                                             \
    subject_check(subject, #call, creation_result((subject)->renderer, (call).id), code, words)

/* The subject must stay where it is until its renderer is destroyed. */
dip_renderer *subject_open(Subject *subject);

void subject_check(Subject *subject, const char *call, dip_result result, dip_result code,
                   const char *words);

static inline dip_result creation_result(const dip_renderer *renderer, uint64_t id)
{
    return id ? DIP_OK : dip_last_error(renderer)->code;
}

#endif
