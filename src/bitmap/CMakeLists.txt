target_sources(diptych PRIVATE
  area_table.c
  band_draw.c
  band_trim.c
  bands.c
  bitmap.c
  compose.c
  history.c
  kernels/kernels.c
  kernels/kernels_scalar.c
  kernels/shading.c
  occlusion_masks.c
  pages.c)

# Only its own file may use an instruction set: the rest has to run on any processor.
function(diptych_add_kernels name)
  target_sources(diptych PRIVATE kernels/kernels_${name}.c)
  set_source_files_properties(kernels/kernels_${name}.c TARGET_DIRECTORY diptych
    PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR is the build machine's on macOS. A universal
# binary is neither, and gets the scalar kernels alone.
include(CheckSymbolExists)
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  check_symbol_exists(__x86_64__ stddef.h DIPTYCH_FOR_X86_64)
  if(NOT DIPTYCH_FOR_X86_64)
    check_symbol_exists(__aarch64__ stddef.h DIPTYCH_FOR_ARM64)
  endif()
endif()

# On Windows gcc spills wide vectors as if the stack were aligned for them, which it is not. The
# assembler can make those moves unaligned ones, from binutils 2.38.
set(unaligned "")
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(unaligned -Wa,-muse-unaligned-vector-move)
endif()

if(EMSCRIPTEN)
  diptych_add_kernels(wasm -msimd128)
  target_compile_definitions(diptych PRIVATE DIP_HAS_WASM_KERNELS)
elseif(DIPTYCH_FOR_X86_64)
  diptych_add_kernels(sse2)
  diptych_add_kernels(avx2 -mavx2 ${unaligned})
  diptych_add_kernels(avx512 -mavx512bw ${unaligned})
  target_compile_definitions(diptych PRIVATE DIP_HAS_X86_KERNELS)
elseif(DIPTYCH_FOR_ARM64)
  diptych_add_kernels(neon)
  target_compile_definitions(diptych PRIVATE DIP_HAS_NEON_KERNELS)
endif()
