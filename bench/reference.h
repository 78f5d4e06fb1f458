/* The picture that every peer is held to. */
#ifndef DIP_BENCH_REFERENCE_H
#define DIP_BENCH_REFERENCE_H

#include "scene.h"

/* With `mipmaps`, shrunk sprites are sampled from smaller levels, as Diptych does and no peer can.
 * The caller destroys the picture. */
Picture reference_draw(const Scene *scene, bool mipmaps);

#endif
