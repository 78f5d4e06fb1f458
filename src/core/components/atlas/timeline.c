/* Finds the step of an animation that shows at a time. */
#include "core/components/atlas/timeline.h"

#include "core/base/geometry.h"

#define LATEST_MICROSECOND 4e18

/* A time within the first pass, with the steps in the order that they play. */
typedef struct Cursor {
    int64_t time;
    bool going_back;
    bool ended;
} Cursor;

static int64_t start_of(const Timeline *timeline, int32_t step)
{
    const int64_t *starts = timeline->starts;
    int32_t count = timeline->step_count;
    return timeline->reversed ? starts[count] - starts[count - step] : starts[step];
}

static Cursor loop(const Timeline *timeline, int64_t time)
{
    int64_t length = start_of(timeline, timeline->step_count);
    bool ended = timeline->passes > 0 && time / length >= timeline->passes;
    return (Cursor){.time = ended ? length - 1 : time % length, .ended = ended};
}

/* Each pass after the first leaves out the step that the previous pass ended on. */
static Cursor ping_pong(const Timeline *timeline, int64_t time)
{
    int64_t length = start_of(timeline, timeline->step_count);
    if (time < length)
        return (Cursor){.time = time};
    int64_t back = start_of(timeline, timeline->step_count - 1);
    int64_t forth = length - start_of(timeline, 1);
    int64_t rounds = (time - length) / (back + forth);
    time = (time - length) % (back + forth);
    if (timeline->passes > 0 && 2 * rounds + 1 + (time >= back) >= timeline->passes)
        return (Cursor){.time = timeline->passes % 2 ? length - 1 : 0, .ended = true};
    if (time < back)
        return (Cursor){.time = back - 1 - time, .going_back = true};
    return (Cursor){.time = length - forth + time - back};
}

static int32_t step_at(const Timeline *timeline, int64_t time)
{
    int32_t low = 0;
    for (int32_t high = timeline->step_count; high - low > 1;) {
        int32_t middle = low + (high - low) / 2;
        *(start_of(timeline, middle) <= time ? &low : &high) = middle;
    }
    return low;
}

Moment dip_timeline_at(Timeline timeline, const dip_playback *playback, double seconds)
{
    timeline.reversed ^= playback->reversed;
    if (playback->mode != DIP_PLAY_DEFAULT) {
        timeline.mode = playback->mode;
        timeline.passes = 0;
    }
    if (timeline.mode == DIP_PLAY_ONCE)
        timeline.passes = 1;

    seconds = playback->start_seconds + seconds * playback->speed;
    int64_t time = (int64_t)clamp_real(seconds * MICROSECONDS + 0.5, 0, LATEST_MICROSECOND);
    Cursor cursor = timeline.mode == DIP_PLAY_PING_PONG && timeline.step_count > 1
                        ? ping_pong(&timeline, time)
                        : loop(&timeline, time);
    int32_t step = step_at(&timeline, cursor.time);
    int64_t left = cursor.going_back ? cursor.time + 1 - start_of(&timeline, step)
                                     : start_of(&timeline, step + 1) - cursor.time;
    return (Moment){timeline.steps[timeline.reversed ? timeline.step_count - 1 - step : step].frame,
                    cursor.ended ? (double)INFINITY
                                 : (double)left / MICROSECONDS / playback->speed};
}
