/* The picture that every contestant is held to. */
#ifndef DIP_BENCH_REFERENCE_H
#define DIP_BENCH_REFERENCE_H

#include "scene.h"

/* The caller destroys the picture. */
Picture reference_draw(const Scene *scene);

#endif
