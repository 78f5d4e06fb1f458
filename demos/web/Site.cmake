# The gallery: a folder of static files, with a page for each demo and example. All of them are
# linked as one program, because a link is slow and a visitor then downloads it once.
set(site ${PROJECT_BINARY_DIR}/site)

foreach(file controls.js page.js style.css)
  configure_file(web/${file} ${site}/${file} COPYONLY)
endforeach()
foreach(picture canvas dashboard harbour passes pond showcase)
  configure_file(${PROJECT_SOURCE_DIR}/docs/images/${picture}.png ${site}/images/${picture}.png
    COPYONLY)
endforeach()
configure_file(assets/lily.png ${site}/images/lily.png COPYONLY)

file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS assets/*)
add_executable(diptych-site web/programs_web.c)
diptych_compile_options(diptych-site)
target_link_libraries(diptych-site PRIVATE diptych::diptych)
target_link_options(diptych-site PRIVATE
  --preload-file=${CMAKE_CURRENT_SOURCE_DIR}/assets@demos/assets)
target_compile_definitions(diptych-site PRIVATE "DEMO_ASSETS=\"demos/assets/\"")
set_target_properties(diptych-site PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS "${asset_files}")
set_source_files_properties(web/programs_web.c PROPERTIES
  COMPILE_DEFINITIONS "PROGRAMS=$<JOIN:$<TARGET_PROPERTY:SITE_PROGRAMS>,>")

# What a click does, for each page on which it does something.
set(hint_showcase "Click or touch the world or the minimap to walk there, and the dialogue to read on.")
set(hint_dashboard "Click or touch anywhere, or press Enter, to open and close the dialog.")
set(hint_bitmap "Click or touch to light a lantern. The windmill, on the left in a wide window, spins instead.")
set(hint_gpu "Click or touch a koi, and the small view follows it.")
set(hint_passes "Click or touch a koi, and the camera follows it.")
set(hint_canvas "Click, touch or press a gamepad's A to start a game. Steer with the mouse, a finger, the arrows or the stick.")
set(hint_dialogue "Click or touch the link in the text for an answer.")
set(hint_text-field "Click or touch the text to place the caret, and drag to select.")

# The settings that a page starts with. The address overrides them.
set(flags_demo "--resize=follow --render-scale=1")
set(flags_canvas "--resize=follow --resolution=native")
set(flags_dashboard "${flags_canvas}")
set(flags_showcase "")
set(flags_listed "--resolution=native")

# Adds a program to diptych-site, with its main() under another name, and writes its page.
# A page of the kind `listed` shows the program's one source file, and the index lists it.
function(add_site_program name kind)
  string(MAKE_C_IDENTIFIER ${name} identifier)
  set_property(TARGET diptych-site APPEND PROPERTY SITE_PROGRAMS "X(\"${name}\",${identifier}_main)")
  target_sources(diptych-site PRIVATE ${ARGN})
  foreach(file IN LISTS ARGN)
    file(STRINGS ${file} has_main REGEX "^int main\\(")
    if(has_main)
      set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS
        "-Dmain=${identifier}_main;-Wno-missing-prototypes")
    endif()
  endforeach()

  set(hint "${hint_${name}}")
  set(flags "${flags_${kind}}")
  if(DEFINED flags_${name})
    set(flags "${flags_${name}}")
  endif()
  set(listing "")
  if(kind STREQUAL listed)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(READ ${ARGN} text)
    string(REPLACE "&" "&amp;" text "${text}")
    string(REPLACE "<" "&lt;" text "${text}")
    string(FIND "${text}" " */" end)
    math(EXPR length "${end} - 3")
    string(SUBSTRING "${text}" 3 ${length} summary)
    string(REPLACE "\n * " " " summary "${summary}")
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${ARGN})
    set(listing "<aside><h2>${path}</h2><pre tabindex=\"0\"><code>${text}</code></pre></aside>")
    set(rows "${rows}    <li><a href=\"${name}.html\">${name}</a> <p>${summary}</p></li>\n" PARENT_SCOPE)
    if(NOT hint AND text MATCHES "DIP_EVENT_POINTER")
      set(hint "${summary}")
    endif()
  endif()
  if(NOT hint)
    set(hint "This one only plays: a click or a touch does nothing.")
  endif()
  configure_file(web/program.html.in ${site}/${name}.html @ONLY)
endfunction()

include(examples/CMakeLists.txt)
set(rows "")
foreach(name IN LISTS examples)
  add_site_program(${name} listed examples/${name}.c)
endforeach()
configure_file(web/index.html.in ${site}/index.html @ONLY)
