if(NOT TARGET diptych-bench)
  return()
endif()

add_test(NAME bench/pictures COMMAND diptych-bench --quick-check)
add_test(NAME bench/crowded_pictures COMMAND diptych-bench --check --only W1,W2)
# Rounding in mip levels shows only under many layers.
add_test(NAME bench/pictures_shrunk COMMAND diptych-bench --check --only shrunk)
add_test(NAME bench/command_line COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:diptych-bench>
  -DHAS_GL=${tests_have_gl} -DHAS_BLEND2D=$<TARGET_PROPERTY:diptych-bench,HAS_BLEND2D>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/command_line.cmake)
add_test(NAME bench/chart COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_chart.py)
