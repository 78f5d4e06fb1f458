/* Programs for a trial. Between them they make every kind of content, and every call that takes
 * memory. Each needs a renderer that has a host. */
#ifndef DIP_TESTS_FAULTS_TOUR_H
#define DIP_TESTS_FAULTS_TOUR_H

#include "faults/trial.h"

/* Makes content in code, and runs scripts and settings. */
void tour_scene(Trial *trial);

/* Nests and composes groups, with clips, masks, effects and backdrops. */
void tour_groups(Trial *trial);

/* Lights a scene, and runs tweens and transitions on a layer that repeats. */
void tour_lights(Trial *trial);

/* Loads content, and takes a screenshot. It needs the files that tour_write_files() writes in a
 * scratch folder. */
void tour_files(Trial *trial);
void tour_write_files(void);

#endif
