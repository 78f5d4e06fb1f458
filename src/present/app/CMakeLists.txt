target_sources(diptych PRIVATE
  headless.c
  pacer.c
  run.c
  totals.c)
