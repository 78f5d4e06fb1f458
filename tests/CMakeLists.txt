if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
elseif(CMAKE_CROSSCOMPILING)
  add_subdirectory(cross)
  if(WIN32)
    add_subdirectory(windows)
  endif()
  return()
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(CHECK QUIET IMPORTED_TARGET check)
endif()
if(NOT CHECK_FOUND)
  message(NOTICE "Skipping the tests: Check was not found (Debian: check and pkg-config)")
  return()
elseif(NOT DIPTYCH_DEJAVU_FOLDER)
  message(NOTICE "Skipping the tests: DejaVuSans.ttf was not found (Debian: fonts-dejavu-core). "
                 "DIPTYCH_DEJAVU_FOLDER names its folder.")
  return()
endif()

if(DIPTYCH_GPU AND DIPTYCH_SDL)
  set(tests_have_gl 1)
else()
  set(tests_have_gl 0)
endif()

# Tests may look inside the library, and share the helpers in support/.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
diptych_compile_options(test-support)
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC TESTS_HAVE_GL=${tests_have_gl}
  TESTS_HAVE_IMAGES=$<BOOL:${DIPTYCH_IMAGES}> TESTS_HAVE_OUTLINES=$<BOOL:${DIPTYCH_TEXT}>
  TESTS_HAVE_MAPS=$<BOOL:${DIPTYCH_MAPS}> DEJAVU_FOLDER="${DIPTYCH_DEJAVU_FOLDER}")
target_link_libraries(test-support PUBLIC diptych::internals PkgConfig::CHECK ${CMAKE_DL_LIBS})

# It runs before main(), so it also serves programs that know nothing of the tests.
add_library(test-pin-driver OBJECT support/startup/pin_driver.c)
diptych_compile_options(test-pin-driver)
target_link_libraries(test-pin-driver PUBLIC ${CMAKE_DL_LIBS})

file(GLOB mesa_drivers /usr/lib/*/dri/swrast_dri.so /usr/lib/*/libgallium-*.so)
list(POP_BACK mesa_drivers mesa_driver)

add_custom_target(thread-tests)

set(DIPTYCH_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
  "A folder of other people's files to test with; its tests are skipped if it is absent")

# Builds FOLDER/test_NAME.c, which defines add_tests(), as the test FOLDER/NAME.
#   GL         it needs a GL context, and runs twice: on OpenGL 3.3 core and on OpenGL ES 3.0
#   BOTH       it runs on both backends: as GL, but in a build without GL once, on the bitmap alone
#   ONE_API    with GL or BOTH: nothing in it depends on the API, so it runs on core alone
#   THREADS    the `threads` preset runs it too, under ThreadSanitizer
#   SOURCE     its source, for a second test of one that links other LIBRARIES
#   LIBRARIES  what else it links
# A test that exits with status 77 is reported as skipped.
function(diptych_test name)
  cmake_parse_arguments(ARG "GL;BOTH;ONE_API;THREADS" "SOURCE" "LIBRARIES" ${ARGN})
  if(ARG_GL AND NOT tests_have_gl)
    return()
  endif()
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "-" target "test-${folder}-${name}")
  if(NOT ARG_SOURCE)
    set(ARG_SOURCE test_${name}.c)
  endif()
  add_executable(${target} ${ARG_SOURCE})
  diptych_compile_options(${target})
  target_link_libraries(${target} PRIVATE test-support test-pin-driver ${ARG_LIBRARIES})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  set(labels "")
  if(ARG_THREADS)
    set(labels threads)
    add_dependencies(thread-tests ${target})
  endif()
  if(NOT (tests_have_gl AND (ARG_GL OR ARG_BOTH)))
    add_test(NAME ${folder}/${name} COMMAND ${target})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "${labels}")
    return()
  endif()
  # Mesa gives a later version than the one asked for, unless it is held to the oldest supported.
  set(oldest MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330
             MESA_GLES_VERSION_OVERRIDE=3.0)
  if(mesa_driver)
    set(pin DIPTYCH_TEST_PIN=${mesa_driver})
  endif()
  foreach(api core es)
    add_test(NAME ${folder}/${name}/${api} COMMAND ${target})
    set_tests_properties(${folder}/${name}/${api} PROPERTIES
      SKIP_RETURN_CODE 77 LABELS "gl;${labels}" ENVIRONMENT "DIPTYCH_GL_API=${api};${oldest};${pin}")
    if(ARG_ONE_API)
      return()
    endif()
  endforeach()
  set_property(TEST ${folder}/${name}/es APPEND PROPERTY ENVIRONMENT DIPTYCH_TEST_RERUN=1)
  # One after the other, they find each other's shaders in Mesa's cache.
  set_property(TEST ${folder}/${name}/es PROPERTY DEPENDS ${folder}/${name}/core)
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM lists ${CMAKE_CURRENT_LIST_FILE})
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
