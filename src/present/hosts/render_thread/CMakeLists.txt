target_sources(diptych PRIVATE
  engine_backbuffer.c
  engine_host.c
  render_thread.c
  window_side.c)
