# The tests of a cross build, which CTest runs through the toolchain's emulator.
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

set(more_suites "")
set(more_helpers "")
if(WIN32)
  set(more_suites core/assets/io/test_disk_windows core/base/test_threads present/test_pixel_buffer
    property/test_threads_agree)
  set(more_helpers present/props)
endif()

include(Suites.cmake)
diptych_cross_suites(cross-suites FONTS ${DIPTYCH_DEJAVU_FOLDER}
  SUITES ${more_suites} HELPERS ${more_helpers})
list(TRANSFORM more_suites REPLACE ".*/test_" "")
foreach(suite crowds kernels_agree pinned_frame pinned_shader scenes ${more_suites})
  add_test(NAME cross/${suite} COMMAND cross-suites ${suite})
  set_tests_properties(cross/${suite} PROPERTIES
    PASS_REGULAR_EXPRESSION "passed: .*finished" FAIL_REGULAR_EXPRESSION "failed: ")
endforeach()

if(WIN32)
  # Windows looks for SDL2.dll beside the program.
  set_target_properties(cross-suites PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  include(Wine.cmake)
endif()
