if(NOT TARGET diptych-first)
  return()
endif()

add_library(test-demos-run STATIC run.c)
diptych_compile_options(test-demos-run)
target_link_libraries(test-demos-run PRIVATE PkgConfig::CHECK diptych::stb m)
target_compile_definitions(test-demos-run PUBLIC
  "PROGRAM_FOLDER=\"$<TARGET_FILE_DIR:diptych-first>\""
  "SCRATCH_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}\""
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(test-demos-run diptych-first diptych-demo-bitmap diptych-demo-gpu
  diptych-demo-passes diptych-demo-canvas)

diptych_test(headless LIBRARIES test-demos-run)
diptych_test(backends GL LIBRARIES test-demos-run)

if(TARGET diptych-demo-dashboard)
  add_dependencies(test-demos-run diptych-demo-dashboard)
  target_compile_definitions(test-demos-run PUBLIC HAS_DASHBOARD)
  diptych_test(dashboard BOTH LIBRARIES test-demos-run)
endif()

get_directory_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/demos/examples BUILDSYSTEM_TARGETS)
list(JOIN examples "\",\"" example_names)
diptych_test(examples BOTH LIBRARIES test-demos-run)
target_compile_definitions(test-demos-examples PRIVATE "EXAMPLES=\"${example_names}\"")
add_dependencies(test-demos-examples ${examples})

if(TARGET diptych-view)
  add_dependencies(test-demos-run diptych-view)
  target_compile_definitions(test-demos-run PUBLIC "CORPUS=\"${DIPTYCH_CORPUS}/\"")
  diptych_test(viewer BOTH LIBRARIES test-demos-run)
  diptych_test(corpus LIBRARIES test-demos-run)
  diptych_test(svg_corpus LIBRARIES test-demos-run)
endif()

if(TARGET diptych-demo-showcase)
  add_dependencies(test-demos-run diptych-demo-showcase)
  diptych_test(showcase BOTH LIBRARIES test-demos-run)
endif()

add_test(NAME demos/panel COMMAND diptych-panel)
