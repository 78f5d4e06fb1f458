target_sources(diptych PRIVATE
  address.c
  canvas_host.c
  input.c
  keyboard.c
  loop.c
  standard_gamepads.c
  settings.c
  webgl.c)
# For its pass over the dirty pixels.
set_source_files_properties(canvas_host.c TARGET_DIRECTORY diptych
  PROPERTIES COMPILE_OPTIONS -msimd128)
diptych_link_script(page.js)
diptych_link_script(page_settings.js)
diptych_link_script(page_input.js)
diptych_link_script(page_gamepads.js)
diptych_link_script(page_text.js)
# A program keeps its state in main()'s locals, and later Emscriptens give it a stack of only 64 KiB.
target_link_options(diptych INTERFACE
  -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sTOTAL_STACK=5MB)
