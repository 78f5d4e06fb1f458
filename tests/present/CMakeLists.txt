add_library(test-present-support STATIC props.c)
diptych_compile_options(test-present-support)
target_link_libraries(test-present-support PUBLIC test-support)

foreach(name bad_input cadence convert pixel_buffer steps)
  diptych_test(${name} LIBRARIES test-present-support)
endforeach()

if(NOT (DIPTYCH_GPU AND DIPTYCH_SDL))
  return()
endif()

add_library(test-screen STATIC screen.c)
diptych_compile_options(test-screen)
target_link_libraries(test-screen PUBLIC test-present-support test-gpu-support)

foreach(name callbacks filters fit logical_size paint pointer switching views)
  diptych_test(${name} GL LIBRARIES test-screen)
endforeach()
if(DIPTYCH_IMAGES)
  diptych_test(readback GL LIBRARIES test-screen)
endif()
