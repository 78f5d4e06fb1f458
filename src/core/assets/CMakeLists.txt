target_sources(diptych PRIVATE
  document/document.c
  document/page.c
  document/reading.c
  font/any_font.c
  font/bmfont.c
  font/bmfont_forms.c
  font/font_file.c
  io/file.c
  io/path.c
  tiled/casters.c
  tiled/map.c)
add_subdirectory(image)
if(DIPTYCH_MAPS)
  target_sources(diptych PRIVATE
    atlas/aseprite.c atlas/aseprite_names.c atlas/aseprite_titles.c atlas/frames.c atlas/libgdx.c
    atlas/load.c atlas/numbered.c atlas/polygon.c atlas/starling.c atlas/texture_packer.c
    svg/color_matrices.c svg/colors.c svg/elements.c svg/figures.c svg/filters.c svg/images.c
    svg/load.c svg/markers.c svg/masks.c svg/paints.c svg/shapes.c svg/sheets.c svg/structure.c
    svg/style.c svg/text.c svg/values.c
    tiled/data.c tiled/faults.c tiled/layers.c tiled/load.c tiled/objects.c tiled/properties.c
    tiled/tiles.c tiled/tilesets.c)
  target_sources(diptych PRIVATE io/unpack.c)
  target_link_libraries(diptych PRIVATE diptych::zlib diptych::zstd)
  if(EMSCRIPTEN)
    target_sources(diptych PRIVATE document/document_web.c)
    diptych_link_script(document/document_web.js)
  else()
    target_sources(diptych PRIVATE document/document_json.c document/document_xml.c)
    target_link_libraries(diptych PRIVATE diptych::expat diptych::cjson)
  endif()
else()
  target_sources(diptych PRIVATE document/documents_off.c)
endif()
