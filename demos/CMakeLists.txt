# The demos load PNG files, so they are left out of a build that cannot.
if(NOT DIPTYCH_IMAGES)
  return()
endif()

# It is installed, so it has no assets, and no path into the checkout.
if(DIPTYCH_VIEWER AND DIPTYCH_MAPS AND NOT EMSCRIPTEN)
  add_executable(diptych-view view/export.c view/main.c view/subject.c demo.c)
  diptych_compile_options(diptych-view)
  target_link_libraries(diptych-view PRIVATE diptych::diptych)
  target_compile_definitions(diptych-view PRIVATE "DEMO_ASSETS=\"\"")
endif()

if(NOT DIPTYCH_DEMOS)
  return()
elseif(EMSCRIPTEN)
  include(web/Site.cmake)
  set(assets demos/assets/)
else()
  set(assets ${CMAKE_CURRENT_SOURCE_DIR}/assets/)
endif()

function(diptych_demo target)
  add_executable(${target} ${ARGN})
  diptych_compile_options(${target})
  target_link_libraries(${target} PRIVATE diptych::diptych)
  target_compile_definitions(${target} PRIVATE "DEMO_ASSETS=\"${assets}\"")
  if(EMSCRIPTEN)
    diptych_demo_page(${target})
  endif()
endfunction()

diptych_demo(diptych-first first.c)
diptych_demo(diptych-demo-bitmap bitmap.c demo.c)
diptych_demo(diptych-demo-gpu gpu.c demo.c)
diptych_demo(diptych-demo-passes passes.c demo.c)
diptych_demo(diptych-demo-canvas canvas.c demo.c)
if(NOT EMSCRIPTEN)
  diptych_demo(diptych-panel panel.c)
  add_subdirectory(embedding)
  add_subdirectory(examples)
endif()
if(DIPTYCH_MAPS)
  diptych_demo(diptych-demo-dashboard dashboard/battery.c dashboard/chart.c dashboard/dialog.c
    dashboard/main.c dashboard/sessions.c dashboard/widgets.c demo.c)
  diptych_demo(diptych-demo-showcase showcase/ambience.c showcase/dialogue.c showcase/fires.c
    showcase/game.c showcase/ground.c showcase/hero.c showcase/hud.c showcase/main.c
    showcase/stage.c demo.c)
endif()
