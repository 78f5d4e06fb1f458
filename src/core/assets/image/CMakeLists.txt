target_sources(diptych PRIVATE import.c)
if(NOT DIPTYCH_IMAGES)
  target_sources(diptych PRIVATE images_off.c)
  return()
endif()

target_sources(diptych PRIVATE bmp.c bmp_runs.c box_filter.c codec_call.c exif.c formats.c gif.c
  image.c jpeg_segments.c rows.c stb_decode.c stb_encode.c stb_hooks.c)
target_link_libraries(diptych PRIVATE $<BUILD_INTERFACE:diptych::stb>)
set_property(SOURCE stb_decode.c TARGET_DIRECTORY diptych APPEND PROPERTY
  COMPILE_DEFINITIONS DIPTYCH_IMAGE_CODECS=$<BOOL:${DIPTYCH_IMAGE_CODECS}>)
if(DIPTYCH_IMAGE_CODECS)
  target_sources(diptych PRIVATE jpeg.c png.c profile.c webp.c)
  target_link_libraries(diptych PRIVATE
    diptych::png diptych::jpeg diptych::webpdemux diptych::webp diptych::lcms2)
else()
  target_sources(diptych PRIVATE codecs_off.c)
endif()
