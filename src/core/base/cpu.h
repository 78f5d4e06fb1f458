/* Finds which instruction set the kernels may use on the processor that the program runs on. */
#ifndef DIP_CORE_BASE_CPU_H
#define DIP_CORE_BASE_CPU_H

#include <diptych/config.h>

/* Returns the instruction set that `wanted` names, or for auto the best one. Returns DIP_SIMD_AUTO
 * if this build or this processor lacks it. */
dip_simd dip_resolve_simd(dip_simd wanted);

#endif
