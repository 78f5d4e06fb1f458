# The gallery: a folder of static files, with a page for each demo.
set(site ${PROJECT_BINARY_DIR}/site)

foreach(file index.html page.js style.css)
  configure_file(web/${file} ${site}/${file} COPYONLY)
endforeach()
foreach(picture canvas dashboard harbour passes pond showcase)
  configure_file(${PROJECT_SOURCE_DIR}/docs/images/${picture}.png ${site}/images/${picture}.png
    COPYONLY)
endforeach()
configure_file(assets/lily.png ${site}/images/lily.png COPYONLY)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS assets/*)
add_custom_target(diptych-site)

function(diptych_demo_page target)
  string(REGEX REPLACE "^diptych-(demo-)?" "" name ${target})
  configure_file(web/demo.html.in ${site}/${name}.html @ONLY)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${site} LINK_DEPENDS "${asset_files}")
  target_link_options(${target} PRIVATE
    --preload-file=${CMAKE_CURRENT_SOURCE_DIR}/assets@demos/assets)
  add_dependencies(diptych-site ${target})
endfunction()
