if(NOT TARGET diptych-bench)
  return()
endif()

add_test(NAME bench/pictures COMMAND diptych-bench --check)
add_test(NAME bench/command_line COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:diptych-bench>
  -P ${CMAKE_CURRENT_SOURCE_DIR}/command_line.cmake)
