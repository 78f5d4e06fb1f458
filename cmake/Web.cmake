# What a program that is built with Emscripten needs in order to link the library.

# Gives every such program the functions that a JavaScript file defines. Install.cmake installs it.
function(diptych_link_script file)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  target_link_options(diptych INTERFACE $<BUILD_INTERFACE:--js-library=${path}>)
  set_property(TARGET diptych APPEND PROPERTY INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${path}>)
  set_property(TARGET diptych APPEND PROPERTY DIPTYCH_SCRIPTS ${path})
endfunction()
