target_sources(diptych PRIVATE
  band_draw.c
  band_trim.c
  bands.c
  bitmap.c
  compose.c
  dirty.c
  history.c
  kernels.c
  kernels_scalar.c
  pages.c
  refresh.c
  shading.c
  silhouettes.c
  tracker.c)

# Only its own file may use an instruction set: the rest has to run on any processor.
function(diptych_add_kernels name)
  target_sources(diptych PRIVATE kernels_${name}.c)
  set_source_files_properties(kernels_${name}.c TARGET_DIRECTORY diptych
    PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

if(EMSCRIPTEN)
  diptych_add_kernels(wasm -msimd128)
  target_compile_definitions(diptych PRIVATE DIP_HAS_WASM_KERNELS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  diptych_add_kernels(sse2)
  diptych_add_kernels(avx2 -mavx2)
  diptych_add_kernels(avx512 -mavx512bw)
  target_compile_definitions(diptych PRIVATE DIP_HAS_X86_KERNELS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  diptych_add_kernels(neon)
  target_compile_definitions(diptych PRIVATE DIP_HAS_NEON_KERNELS)
endif()
