target_sources(diptych PRIVATE
  engine_backbuffer.c
  engine_host.c
  relay.c
  window_side.c)
