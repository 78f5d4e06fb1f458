/* Finds which instruction set the kernels may use on the processor that the program runs on. */
#ifndef DIP_CORE_BASE_CPU_H
#define DIP_CORE_BASE_CPU_H

#include <diptych/config.h>

/* The preprocessor decides which kernels there are, and not the build system, because a universal
 * macOS build compiles every file once for each processor. */
#if defined(__x86_64__) && __SIZEOF_POINTER__ == 8
#define DIP_HAS_X86_KERNELS
#elif defined(__aarch64__) && __SIZEOF_POINTER__ == 8
#define DIP_HAS_NEON_KERNELS
#elif defined(__EMSCRIPTEN__)
#define DIP_HAS_WASM_KERNELS
#endif

/* Returns the instruction set that `wanted` names, or for auto the best one. Returns DIP_SIMD_AUTO
 * if this build or this processor lacks it. */
dip_simd dip_resolve_simd(dip_simd wanted);

#endif
