target_sources(diptych PRIVATE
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
  tracker.c)

# Only this file may use AVX2: the rest has to run on any processor.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_sources(diptych PRIVATE kernels_avx2.c)
  set_source_files_properties(kernels_avx2.c TARGET_DIRECTORY diptych
    PROPERTIES COMPILE_OPTIONS -mavx2)
  target_compile_definitions(diptych PRIVATE DIP_HAS_AVX2_KERNELS)
endif()
