# The demos load PNG files, so they are left out of a build that cannot.
if(NOT DIPTYCH_IMAGES)
  return()
endif()

function(diptych_demo target)
  add_executable(${target} ${ARGN})
  diptych_compile_options(${target})
  target_link_libraries(${target} PRIVATE diptych::diptych)
  target_compile_definitions(${target} PRIVATE "DEMO_ASSETS=\"${CMAKE_CURRENT_SOURCE_DIR}/assets/\"")
endfunction()

diptych_demo(diptych-first first.c)
diptych_demo(diptych-panel panel.c)
diptych_demo(diptych-demo-bitmap bitmap.c demo.c)
diptych_demo(diptych-demo-gpu gpu.c demo.c)
diptych_demo(diptych-demo-passes passes.c demo.c)
diptych_demo(diptych-demo-canvas canvas.c demo.c)
if(DIPTYCH_MAPS)
  diptych_demo(diptych-view view/export.c view/main.c view/subject.c demo.c)
  diptych_demo(diptych-demo-showcase showcase/ambience.c showcase/dialogue.c showcase/fires.c
    showcase/game.c showcase/ground.c showcase/hero.c showcase/hud.c showcase/main.c
    showcase/stage.c demo.c)
endif()
