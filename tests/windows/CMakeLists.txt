# Uses the Windows build under Wine as its users would. The native build has only the programs that
# give the reference pictures.
if(NOT (TARGET diptych-demo-showcase AND TARGET diptych-view AND DIPTYCH_SDL AND DIPTYCH_GPU AND
        DIPTYCH_IMAGE_CODECS AND DIPTYCH_TEXT AND DIPTYCH_INI))
  return()
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(windows-sampler EXCLUDE_FROM_ALL sampler.c)
  diptych_compile_options(windows-sampler)
  target_link_libraries(windows-sampler PRIVATE diptych::diptych)
  add_custom_target(windows-references DEPENDS windows-sampler diptych-demo-showcase diptych-view)
  return()
endif()

# The showcase's own objects. Its dip_run() is the test's, and not the DLL's.
add_executable(held-showcase held_windows.c
  $<FILTER:$<TARGET_OBJECTS:diptych-demo-showcase>,EXCLUDE,utf8>)
diptych_compile_options(held-showcase)
target_link_libraries(held-showcase PRIVATE diptych::diptych)
add_dependencies(held-showcase diptych-demo-showcase)

if(BUILD_SHARED_LIBS AND DIPTYCH_UPSTREAM AND DIPTYCH_INSTALL)
  add_test(NAME windows/dll COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP}
    -DDLL=$<TARGET_FILE:diptych> -DSYMBOLS=${PROJECT_SOURCE_DIR}/tests/api/symbols.txt
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_dll.cmake)
  foreach(name Zip Window)
    string(TOLOWER windows/${name} test)
    add_test(NAME ${test} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py -v ${name})
    set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED wine ENVIRONMENT
      "${wine_environment};BUILD=${PROJECT_BINARY_DIR};FONTS=${DIPTYCH_DEJAVU_FOLDER}")
  endforeach()
  # It restarts Wine with a display, so it comes last.
  get_directory_property(others DIRECTORY ../cross TESTS)
  list(REMOVE_ITEM others cross/stop-wine)
  set_tests_properties(windows/window PROPERTIES DEPENDS "${others};windows/zip")
endif()
