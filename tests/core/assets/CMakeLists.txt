if(NOT DIPTYCH_MAPS)
  diptych_test(maps_off)
endif()

if(NOT DIPTYCH_TEXT)
  diptych_test(outlines_off)
endif()

if(NOT DIPTYCH_IMAGES)
  diptych_test(images_off)
  return()
endif()

set(DIPTYCH_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
  "A folder of other people's files to test with; its tests are skipped if it is absent")
add_compile_definitions(
  FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/" PNGSUITE="${DIPTYCH_CORPUS}/pngsuite/")

diptych_test(decode)
diptych_test(encode)
diptych_test(pngsuite)

if(DIPTYCH_MAPS)
  add_library(test-archive STATIC archive.c)
  diptych_compile_options(test-archive)
  target_link_libraries(test-archive PUBLIC test-ledger test-mosaic)
  diptych_test(atlas_files LIBRARIES test-archive)
  diptych_test(font_files LIBRARIES test-archive)
  diptych_test(map_data LIBRARIES test-archive)
  diptych_test(map_errors LIBRARIES test-archive)
  diptych_test(map_pictures LIBRARIES test-archive)
  # They cap their address space, of which a sanitizer reserves terabytes.
  if(DIPTYCH_INI AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
    diptych_test(oversized)
    diptych_test(oversized_calls)
  endif()
endif()
