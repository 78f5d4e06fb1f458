add_subdirectory(app)
add_subdirectory(config)
add_subdirectory(sdl)
