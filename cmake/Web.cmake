# What a build with Emscripten has in place of Dependencies.cmake. It can use only those of the
# system's packages that are all headers.

# Makes the imported target diptych::NAME from the system's folder NAME. The compiler sees that
# through a link, since the folder above it also holds the native C library's headers.
function(diptych_find_headers name header package)
  find_path(DIPTYCH_${name}_PARENT ${name}/${header} NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/include /usr/local/include /opt/homebrew/include)
  if(NOT DIPTYCH_${name}_PARENT)
    message(FATAL_ERROR "${name} was not found. On Debian and Ubuntu it is in ${package}, "
                        "and `./dev web` installs all that is missing.")
  endif()
  set(links ${PROJECT_BINARY_DIR}/system-headers)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${DIPTYCH_${name}_PARENT}/${name} ${links}/${name} SYMBOLIC)
  add_library(diptych::${name} INTERFACE IMPORTED)
  target_include_directories(diptych::${name} INTERFACE ${links} ${links}/${name})
endfunction()

diptych_find_headers(cglm cglm.h libcglm-dev)
if(DIPTYCH_IMAGES OR DIPTYCH_MAPS OR DIPTYCH_TEXT)
  diptych_find_headers(stb stb_image.h libstb-dev)
endif()

# Gives every program that links the library the functions that a JavaScript file defines.
function(diptych_link_script file)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  target_link_options(diptych INTERFACE --js-library=${path})
  set_property(TARGET diptych APPEND PROPERTY INTERFACE_LINK_DEPENDS ${path})
endfunction()
