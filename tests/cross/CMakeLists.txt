# The tests of a cross build, which CTest runs through the toolchain's emulator.
if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

include(Suites.cmake)
diptych_cross_suites(cross-suites FONTS ${DIPTYCH_DEJAVU_FOLDER})
foreach(suite crowds kernels_agree pinned_frame)
  add_test(NAME cross/${suite} COMMAND cross-suites ${suite})
  set_tests_properties(cross/${suite} PROPERTIES
    PASS_REGULAR_EXPRESSION "passed: .*finished" FAIL_REGULAR_EXPRESSION "failed: ")
endforeach()
