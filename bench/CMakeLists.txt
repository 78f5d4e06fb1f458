find_path(DIPTYCH_pixman_INCLUDE pixman.h PATH_SUFFIXES pixman-1)
find_library(DIPTYCH_pixman_LIBRARY pixman-1)
find_path(DIPTYCH_cairo_INCLUDE cairo-ft.h PATH_SUFFIXES cairo)
find_library(DIPTYCH_cairo_LIBRARY cairo)
foreach(needed DIPTYCH_SDL DIPTYCH_TEXT DIPTYCH_pixman_INCLUDE DIPTYCH_pixman_LIBRARY
               DIPTYCH_cairo_INCLUDE DIPTYCH_cairo_LIBRARY DIPTYCH_DEJAVU_FOLDER)
  if(NOT ${needed})
    message(NOTICE "Skipping diptych-bench: it needs ${needed} "
                   "(Debian: libpixman-1-dev, libcairo2-dev and fonts-dejavu-core)")
    return()
  endif()
endforeach()

add_executable(diptych-bench
  art.c gui.c main.c map.c meter.c options.c outcome.c page.c peers.c picture.c
  reference.c reference_parts.c reference_shapes.c report.c run.c scene.c shaders.c shapes.c
  support.c workloads.c
  drivers/cairo.c drivers/diptych.c drivers/diptych_drawables.c
  drivers/diptych_groups.c drivers/diptych_images.c
  drivers/diptych_labels.c drivers/diptych_lights.c drivers/diptych_shaders.c
  drivers/diptych_svg.c drivers/diptych_unrasterised.c
  drivers/gl.c drivers/pixman.c drivers/sdl.c drivers/sdl_renderers.c
  drivers/sdl_rle.c)
if(TARGET diptych-demo-showcase)
  set(game ambience.c dialogue.c fires.c game.c ground.c hero.c hud.c stage.c)
  list(TRANSFORM game PREPEND ${PROJECT_SOURCE_DIR}/demos/showcase/)
  target_sources(diptych-bench PRIVATE
    drivers/diptych_showcase.c drivers/showcase_game.c ${game})
endif()

# Blend2D is an optional peer. Its package states no version, and its older releases name their
# functions differently.
find_package(blend2d CONFIG QUIET)
set(has_blend2d OFF)
if(TARGET blend2d::blend2d)
  # The C API needs no C++ standard, and CMake cannot meet one in a folder that has only C.
  set_property(TARGET blend2d::blend2d PROPERTY INTERFACE_COMPILE_FEATURES "")
  include(CheckSymbolExists)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_LIBRARIES blend2d::blend2d)
  check_symbol_exists(bl_context_init_as blend2d/blend2d.h DIPTYCH_BLEND2D_IS_RECENT)
  cmake_pop_check_state()
  if(DIPTYCH_BLEND2D_IS_RECENT)
    set(has_blend2d ON)
  endif()
endif()
if(has_blend2d)
  target_sources(diptych-bench PRIVATE
    drivers/blend2d.c drivers/blend2d_images.c drivers/blend2d_vectors.c)
  target_link_libraries(diptych-bench PRIVATE blend2d::blend2d)
else()
  message(STATUS "diptych-bench has no Blend2D peer: CMAKE_PREFIX_PATH leads to no recent build")
endif()
set_target_properties(diptych-bench PROPERTIES HAS_BLEND2D ${has_blend2d}) # The tests read this.

# librsvg is optional too. Its rsvg_handle_render_document() came in 2.46.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(DIPTYCH_librsvg QUIET IMPORTED_TARGET librsvg-2.0>=2.46)
endif()
if(TARGET PkgConfig::DIPTYCH_librsvg)
  target_sources(diptych-bench PRIVATE drivers/librsvg.c)
  target_link_libraries(diptych-bench PRIVATE PkgConfig::DIPTYCH_librsvg)
else()
  message(STATUS "diptych-bench has no librsvg peer (Debian: librsvg2-dev)")
endif()

diptych_compile_options(diptych-bench)
target_compile_definitions(diptych-bench PRIVATE
  BENCH_HAS_GL=$<BOOL:${DIPTYCH_GPU}> BENCH_HAS_SHOWCASE=$<TARGET_EXISTS:diptych-demo-showcase>
  BENCH_HAS_SVG=$<BOOL:${DIPTYCH_MAPS}> BENCH_HAS_BLEND2D=$<BOOL:${has_blend2d}>
  BENCH_HAS_LIBRSVG=$<TARGET_EXISTS:PkgConfig::DIPTYCH_librsvg>
  DEJAVU_FOLDER="${DIPTYCH_DEJAVU_FOLDER}" "DEMO_ASSETS=\"${PROJECT_SOURCE_DIR}/demos/assets/\"")
target_include_directories(diptych-bench PRIVATE .)
target_include_directories(diptych-bench SYSTEM PRIVATE
  ${DIPTYCH_pixman_INCLUDE} ${DIPTYCH_cairo_INCLUDE})
target_link_libraries(diptych-bench PRIVATE diptych diptych::sdl2 diptych::freetype
  diptych::harfbuzz ${DIPTYCH_pixman_LIBRARY} ${DIPTYCH_cairo_LIBRARY})
