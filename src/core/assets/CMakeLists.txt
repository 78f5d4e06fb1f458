target_sources(diptych PRIVATE
  bmfont.c bmfont_forms.c document.c file.c font_file.c map.c page.c path.c reading.c)
add_subdirectory(image)
if(DIPTYCH_MAPS)
  target_sources(diptych PRIVATE
    atlas/aseprite.c atlas/aseprite_names.c atlas/frames.c atlas/libgdx.c atlas/load.c
    atlas/numbered.c atlas/polygon.c atlas/starling.c atlas/texture_packer.c
    tiled_data.c tiled_faults.c tiled_layers.c tiled_map.c tiled_objects.c tiled_properties.c
    tiled_tiles.c tiled_tilesets.c)
  if(EMSCRIPTEN)
    target_sources(diptych PRIVATE document_web.c unpack_web.c)
    target_link_libraries(diptych PRIVATE $<BUILD_INTERFACE:diptych::stb>)
    diptych_link_script(document_web.js)
  else()
    target_sources(diptych PRIVATE document_json.c document_xml.c unpack.c)
    target_link_libraries(diptych PRIVATE diptych::expat diptych::cjson diptych::zlib diptych::zstd)
  endif()
else()
  target_sources(diptych PRIVATE documents_off.c)
endif()
