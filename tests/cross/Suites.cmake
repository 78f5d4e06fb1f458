# Builds test suites for another platform as one program, which runs the one that it is told to.
# Their paths are from tests/, without ".c".
function(diptych_cross_suites target)
  cmake_parse_arguments(ARG "" "FONTS" "SUITES;HELPERS" ${ARGN})
  set(tests ${PROJECT_SOURCE_DIR}/tests)
  set(suites core/frame/test_pinned_frame core/glsl/test_pinned_shader property/test_crowds
    property/test_kernels_agree core/resource/test_image_formats pictures/test_scenes ${ARG_SUITES})
  include(${tests}/pictures/Sources.cmake)
  include(${tests}/property/Sources.cmake)
  set(helpers support/block_font support/fonts support/mosaic support/picture support/random support/rig
    support/svg_samples support/svg_text ${picture_helpers} ${world_helpers} ${ARG_HELPERS})
  add_executable(${target} ${tests}/cross/runner.c)
  set(names "")
  foreach(file ${suites} ${helpers})
    target_sources(${target} PRIVATE ${tests}/${file}.c)
    if(file MATCHES "/test_(.*)")
      string(APPEND names "X(${CMAKE_MATCH_1})")
      set_source_files_properties(${tests}/${file}.c PROPERTIES
        COMPILE_DEFINITIONS add_tests=add_${CMAKE_MATCH_1})
    endif()
  endforeach()
  diptych_compile_options(${target})
  target_include_directories(${target} PRIVATE ${tests}/cross ${tests} ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE "SUITES=${names}" TESTS_HAVE_GL=0
    TESTS_HAVE_IMAGES=$<BOOL:${DIPTYCH_IMAGES}> TESTS_HAVE_OUTLINES=$<BOOL:${DIPTYCH_TEXT}>
    TESTS_HAVE_MAPS=$<BOOL:${DIPTYCH_MAPS}> DEJAVU_FOLDER="${ARG_FONTS}"
    REFERENCE_FOLDER="" DRAWN_FOLDER=".")
  target_link_libraries(${target} PRIVATE diptych::internals)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()
