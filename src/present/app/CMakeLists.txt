target_sources(diptych PRIVATE
  app.c
  pacer.c
  run.c
  totals.c)
if(NOT EMSCRIPTEN)
  target_sources(diptych PRIVATE desktop.c)
endif()
