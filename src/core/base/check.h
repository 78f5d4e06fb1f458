/* Public functions check their arguments with these, so that errors are worded alike. A check that
 * fails reports what is wrong, naming the public function (`caller`) and the argument (`name`), and
 * returns false. */
#ifndef DIP_CORE_BASE_CHECK_H
#define DIP_CORE_BASE_CHECK_H

#include "core/base/error.h"

#include <float.h>
#include <math.h>

/* The latest time in seconds, some 300 centuries. A double still resolves a millisecond there. */
#define LATEST_TIME 1e12

/* This also returns false, with nothing to report to, when the renderer is NULL. */
static inline bool dip_check_pointer(dip_renderer *renderer, const char *caller, const char *name,
                                     const void *pointer)
{
    if (renderer && pointer)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is NULL", caller, name);
    return false;
}

bool dip_refuse_reserved(dip_renderer *renderer, const char *caller, const char *name);

static inline bool are_zero(const uint64_t *words, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= words[i];
    return bits == 0;
}

/* A struct with stray bits in DIP_RESERVED would change its meaning when a field is added. */
#define RESERVED_IS_ZERO(desc) are_zero((desc)->reserved, sizeof(desc)->reserved / sizeof(uint64_t))
#define RESERVED_ADVICE "has bits set in `reserved`: start from {0}, or use a newer Diptych"

/* Checks a pointer to any struct that the caller fills in. */
#define CHECK_DESC(renderer, caller, name, desc)                                                   \
    (dip_check_pointer(renderer, caller, name, desc) &&                                            \
     (RESERVED_IS_ZERO(desc) || dip_refuse_reserved(renderer, caller, name)))

void dip_refuse_phase(dip_renderer *renderer, const char *caller);

/* Checks that the scene frame has got no further than `latest`. A NULL renderer fails. */
static inline bool dip_check_phase(dip_renderer *renderer, const char *caller, Phase latest)
{
    if (renderer && renderer->phase <= latest)
        return true;
    dip_refuse_phase(renderer, caller);
    return false;
}

/* Checks that the scene may be changed now, and notes that it was edited. */
static inline bool dip_check_editable(dip_renderer *renderer, const char *caller)
{
    if (!dip_check_phase(renderer, caller, PHASE_RECORDING))
        return false;
    renderer->edited = true;
    return true;
}

/* Checks that no scene frame is in progress, for changes such as destroying. */
static inline bool dip_check_open(dip_renderer *renderer, const char *caller)
{
    return dip_check_phase(renderer, caller, PHASE_OPEN) && dip_check_editable(renderer, caller);
}

void dip_refuse_number(dip_renderer *renderer, const char *caller, const char *name, double value,
                       double limit);

/* Checks for a finite number of magnitude at most `limit`. */
static inline bool dip_check_number(dip_renderer *renderer, const char *caller, const char *name,
                                    double value, double limit)
{
    if (fabs(value) <= limit)
        return true;
    dip_refuse_number(renderer, caller, name, value, limit);
    return false;
}

static inline bool dip_check_finite(dip_renderer *renderer, const char *caller, const char *name,
                                    double value)
{
    return dip_check_number(renderer, caller, name, value, DBL_MAX);
}

static inline bool dip_check_pair(dip_renderer *renderer, const char *caller, const char *name,
                                  double x, double y, double limit)
{
    return dip_check_number(renderer, caller, name, x, limit) &&
           dip_check_number(renderer, caller, name, y, limit);
}

static inline bool dip_check_position(dip_renderer *renderer, const char *caller, const char *name,
                                      dip_point point)
{
    return dip_check_pair(renderer, caller, name, point.x, point.y, DIP_MAX_COORDINATE);
}

static inline bool dip_check_vec4(dip_renderer *renderer, const char *caller, const char *name,
                                  dip_vec4 value)
{
    return dip_check_finite(renderer, caller, name, value.x) &&
           dip_check_finite(renderer, caller, name, value.y) &&
           dip_check_finite(renderer, caller, name, value.z) &&
           dip_check_finite(renderer, caller, name, value.w);
}

static inline bool dip_check_factors(dip_renderer *renderer, const char *caller, const char *name,
                                     dip_vec2 factors)
{
    return dip_check_pair(renderer, caller, name, factors.x, factors.y, DIP_MAX_FACTOR);
}

static inline bool dip_check_box(dip_renderer *renderer, const char *caller, const char *name,
                                 dip_box box)
{
    return dip_check_pair(renderer, caller, name, box.x, box.y, DIP_MAX_COORDINATE) &&
           dip_check_pair(renderer, caller, name, box.width, box.height, 2 * DIP_MAX_COORDINATE);
}

bool dip_check_range(dip_renderer *renderer, const char *caller, const char *name, double value,
                     double lowest, double highest);
/* Like dip_check_range(), but the top is a stated limit, so passing it is DIP_ERROR_LIMIT. */
bool dip_check_limit(dip_renderer *renderer, const char *caller, const char *name, double value,
                     double lowest, double limit);

/* Checks that `count` is at most `limit`. `name` is a plural, such as "frames". */
bool dip_check_count(dip_renderer *renderer, const char *caller, const char *name, uint64_t count,
                     size_t limit);

/* Checks for one of an enumeration's values from 0 to `last`, or a set of the bits in `last`. */
bool dip_check_enum(dip_renderer *renderer, const char *caller, const char *name, int64_t value,
                    int64_t last);

/* Checks that each side is from `smallest` to DIP_MAX_SIZE. */
bool dip_check_size(dip_renderer *renderer, const char *caller, const char *name, dip_size size,
                    int32_t smallest);

/* Checks that no side is negative, and that sums of the rectangle's edges cannot overflow. */
bool dip_check_rect(dip_renderer *renderer, const char *caller, const char *name, dip_rect rect);

#endif
