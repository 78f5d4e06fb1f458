# What is installed for Windows beside all that Install.cmake installs.
install(FILES ${utf8_manifest} DESTINATION share/diptych)

if(TARGET diptych-sdl2)
  if(linkage STREQUAL "SHARED") # A static Diptych is installed with every library that was built.
    install(TARGETS diptych-sdl2 EXPORT diptych)
  endif()
  get_target_property(headers diptych-sdl2 DIPTYCH_HEADERS)
  install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/SDL2)
  target_include_directories(diptych-sdl2 INTERFACE
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/SDL2>)
endif()

# These come from the build machine's packages, and parts of them are compiled in.
set(names cglm mingw-w64 stb)
set(packages libcglm-dev mingw-w64-common libstb-dev)
foreach(name package IN ZIP_LISTS names packages)
  find_file(DIPTYCH_${name}_LICENCE ${package}/copyright PATHS /usr/share/doc NO_CMAKE_FIND_ROOT_PATH
    DOC "The licence of ${name}, to install")
  if(DIPTYCH_${name}_LICENCE)
    install(FILES ${DIPTYCH_${name}_LICENCE} DESTINATION share/diptych/licences RENAME ${name}.txt)
  else()
    message(STATUS "Not installed: the licence of ${name}. DIPTYCH_${name}_LICENCE names its file.")
  endif()
endforeach()
