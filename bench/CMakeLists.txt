find_path(DIPTYCH_pixman_INCLUDE pixman.h PATH_SUFFIXES pixman-1)
find_library(DIPTYCH_pixman_LIBRARY pixman-1)
if(NOT DIPTYCH_pixman_INCLUDE OR NOT DIPTYCH_pixman_LIBRARY)
  message(STATUS "Skipping diptych-bench: pixman was not found (Debian: libpixman-1-dev)")
  return()
endif()
if(NOT DIPTYCH_SDL)
  message(STATUS "Skipping diptych-bench: it needs SDL2, and DIPTYCH_SDL is off")
  return()
endif()

add_executable(diptych-bench
  art.c contest.c contestants.c main.c map.c options.c picture.c reference.c report.c scene.c support.c
  workloads.c
  contestants/diptych.c contestants/pixman.c contestants/sdl.c)
diptych_compile_options(diptych-bench)
target_include_directories(diptych-bench PRIVATE .)
target_include_directories(diptych-bench SYSTEM PRIVATE ${DIPTYCH_pixman_INCLUDE})
target_link_libraries(diptych-bench PRIVATE diptych diptych::sdl2 ${DIPTYCH_pixman_LIBRARY})
