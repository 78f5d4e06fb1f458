add_library(test-present-support STATIC props.c)
diptych_compile_options(test-present-support)
target_link_libraries(test-present-support PUBLIC test-support)

foreach(name bad_input cadence convert damage pixel_buffer steps)
  diptych_test(${name} LIBRARIES test-present-support)
endforeach()

add_library(test-screen STATIC screen.c)
diptych_compile_options(test-screen)
target_link_libraries(test-screen PUBLIC test-present-support)
if(tests_have_gl)
  target_link_libraries(test-screen PUBLIC test-gpu-support)
endif()

foreach(name callbacks dither filters fit following logical_size native on_demand paint pointer
             shrinking unseen views)
  diptych_test(${name} BOTH LIBRARIES test-screen)
endforeach()
diptych_test(two_threads THREADS LIBRARIES test-present-support)
diptych_test(switching GL LIBRARIES test-screen)
if(DIPTYCH_IMAGES)
  diptych_test(readback BOTH LIBRARIES test-screen)
endif()
