# Finds the system's packages. Nothing is vendored.

# Makes the imported target diptych::NAME from a header and, if LIBRARY is given, a library.
function(diptych_find name header)
  cmake_parse_arguments(ARG "" "LIBRARY;PACKAGE" "SUFFIXES" ${ARGN})
  find_path(DIPTYCH_${name}_INCLUDE ${header} PATH_SUFFIXES ${ARG_SUFFIXES})
  if(ARG_LIBRARY)
    find_library(DIPTYCH_${name}_LIBRARY ${ARG_LIBRARY})
  endif()
  if(NOT DIPTYCH_${name}_INCLUDE OR (ARG_LIBRARY AND NOT DIPTYCH_${name}_LIBRARY))
    message(FATAL_ERROR "${name} was not found. On Debian and Ubuntu it is in ${ARG_PACKAGE}, "
                        "and `./dev build` installs all that is missing.")
  endif()
  add_library(diptych::${name} INTERFACE IMPORTED)
  target_include_directories(diptych::${name} INTERFACE ${DIPTYCH_${name}_INCLUDE})
  target_link_libraries(diptych::${name} INTERFACE ${DIPTYCH_${name}_LIBRARY})
endfunction()

find_package(Threads REQUIRED)
diptych_find(cglm cglm/cglm.h PACKAGE libcglm-dev)
if(DIPTYCH_IMAGES)
  diptych_find(stb stb_image.h SUFFIXES stb PACKAGE libstb-dev)
endif()
if(DIPTYCH_INI)
  diptych_find(inih ini.h LIBRARY inih PACKAGE libinih-dev)
endif()
if(DIPTYCH_SDL)
  diptych_find(sdl2 SDL.h SUFFIXES SDL2 LIBRARY SDL2 PACKAGE libsdl2-dev)
endif()
