target_sources(diptych PRIVATE
  base/check.c
  base/clock.c
  base/error.c
  base/geometry.c
  base/memory.c)
add_subdirectory(assets)
