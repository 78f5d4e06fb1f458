# What `./dev web-test` drives. The native build has only the programs that give its references.
if(NOT (DIPTYCH_DEMOS AND DIPTYCH_IMAGES AND DIPTYCH_MAPS AND DIPTYCH_TEXT))
  return()
endif()

add_executable(web-probe probe.c)
diptych_compile_options(web-probe)
target_link_libraries(web-probe PRIVATE diptych::diptych)
set_target_properties(web-probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(NOT EMSCRIPTEN)
  target_compile_definitions(web-probe PRIVATE ROOT="${PROJECT_SOURCE_DIR}"
    DEJAVU_FOLDER="${DIPTYCH_DEJAVU_FOLDER}")
  add_custom_target(web-references DEPENDS web-probe diptych-first diptych-demo-bitmap
    diptych-demo-canvas diptych-demo-dashboard diptych-demo-gpu diptych-demo-passes
    diptych-demo-showcase diptych-example-water)
  return()
endif()

# The code is optimised as it is compiled. A higher level would have Binaryen go over it again,
# which takes most of a link's time; the gallery's program is tested with that.
set(quick_link -O1)

add_executable(web-input-probe input_probe.c)
diptych_compile_options(web-input-probe)
target_link_libraries(web-input-probe PRIVATE diptych::diptych)
target_link_options(web-input-probe PRIVATE ${quick_link})
set_target_properties(web-input-probe PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

include(${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)
# Every test loads a program afresh, so it gets no file that it does not read.
set(sans --preload-file=${DIPTYCH_DEJAVU_FOLDER}/DejaVuSans.ttf@/fonts/DejaVuSans.ttf)
set(serif --preload-file=${DIPTYCH_DEJAVU_FOLDER}/DejaVuSerif.ttf@/fonts/DejaVuSerif.ttf)
configure_file(page.html ${PROJECT_BINARY_DIR}/tests/page.html COPYONLY)
target_compile_definitions(web-probe PRIVATE ROOT="" DEJAVU_FOLDER="/fonts")
target_link_options(web-probe PRIVATE ${quick_link} ${sans}
  --preload-file=${PROJECT_SOURCE_DIR}/demos/assets/showcase@/demos/assets/showcase
  --preload-file=${CMAKE_CURRENT_SOURCE_DIR}/assets@/tests/web/assets)

# The native tests of what the browser build does its own way, in one program.
include(../cross/Suites.cmake)
diptych_cross_suites(web-suites FONTS /fonts
  SUITES core/assets/atlas/test_atlas_files core/assets/font/test_font_files core/assets/tiled/test_map_data
         core/assets/atlas/test_aseprite_tags core/assets/atlas/test_atlas_formats core/assets/tiled/test_map_faults
         core/assets/tiled/test_map_pictures core/assets/svg/test_svg_features
         core/assets/svg/test_svg_files core/assets/image/test_decode
  HELPERS core/assets/archive core/base/ledger support/scratch)
target_compile_definitions(web-suites PRIVATE FIXTURES="/fixtures/"
  TESTS_HAVE_CODECS=$<BOOL:${DIPTYCH_IMAGE_CODECS}>)
target_link_options(web-suites PRIVATE ${quick_link} ${sans} ${serif}
  --preload-file=${PROJECT_SOURCE_DIR}/tests/core/assets/image/fixtures@/fixtures)
