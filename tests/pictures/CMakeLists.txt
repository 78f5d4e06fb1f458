include(Sources.cmake)
list(TRANSFORM picture_helpers APPEND .c)
list(TRANSFORM picture_helpers PREPEND ../)
diptych_test(scenes BOTH)
target_sources(test-pictures-scenes PRIVATE ${picture_helpers})
target_compile_definitions(test-pictures-scenes PRIVATE
  REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/references"
  DRAWN_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
