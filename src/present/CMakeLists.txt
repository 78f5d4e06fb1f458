target_sources(diptych PRIVATE
  backend.c
  cadence.c
  context_host.c
  convert.c
  host.c
  idle.c
  logical.c
  memory_host.c
  paint.c
  readback.c
  renderer.c
  transform.c)
add_subdirectory(app)
add_subdirectory(config)
add_subdirectory(relay)
add_subdirectory(sdl)
