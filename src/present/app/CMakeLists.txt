target_sources(diptych PRIVATE
  app.c
  desktop.c
  headless.c
  pacer.c
  run.c
  totals.c)
