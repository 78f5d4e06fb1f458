# Finds a library to link. The installed package has this file too, since a static Diptych's
# dependencies have to be found again on the user's machine.

# Makes the imported target diptych::NAME, unless the library is missing.
#   LIBRARY  the names that its file may have
#   TARGET   its usual CMake target. A project that has one already must not get a second copy.
function(diptych_import_library name)
  cmake_parse_arguments(ARG "" "TARGET" "LIBRARY" ${ARGN})
  if(TARGET diptych::${name})
    return()
  elseif(TARGET "${ARG_TARGET}")
    set(library ${ARG_TARGET})
  else()
    find_library(DIPTYCH_${name}_LIBRARY NAMES ${ARG_LIBRARY} NAMES_PER_DIR)
    set(library "${DIPTYCH_${name}_LIBRARY}")
  endif()
  if(library)
    add_library(diptych::${name} INTERFACE IMPORTED)
    set_target_properties(diptych::${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${library}")
  endif()
endfunction()
