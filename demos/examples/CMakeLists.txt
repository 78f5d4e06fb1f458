# One small program for each feature. The tests run each on both backends, and the manual must
# quote each. To add one, write NAME.c and add its name here.
set(examples
  backdrop
  blend-modes
  camera
  canvas-groups
  clips
  crt
  dialogue
  dissolve
  effects
  hierarchy
  lights
  masks
  opacity
  outline
  palette-swap
  text-field
  transitions
  water
)
if(DIPTYCH_MAPS)
  list(APPEND examples svg)
endif()
if(EMSCRIPTEN)
  return() # web/Site.cmake includes this file for the list, and gives each example a page.
endif()
foreach(name IN LISTS examples)
  diptych_demo(diptych-example-${name} ${name}.c)
endforeach()
