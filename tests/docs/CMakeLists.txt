# Some of the snippets use SDL, and one is a test.
if(NOT DIPTYCH_SDL)
  return()
endif()

set(folders $<TARGET_PROPERTY:test-support,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:diptych::sdl2,INTERFACE_INCLUDE_DIRECTORIES>)
add_test(NAME docs/manual
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py ${CMAKE_C_COMPILER}
          "-I$<JOIN:${folders},;-I>"
  COMMAND_EXPAND_LISTS)
