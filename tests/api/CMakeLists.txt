# What a release promised: the lists of its API, and two programs that were written against it.
# The programs are never edited to suit the library.
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_test(NAME api/lists COMMAND ${PROJECT_SOURCE_DIR}/tools/check-api)
endif()

function(diptych_client name)
  add_executable(client-${name} ${name}.c)
  diptych_compile_options(client-${name})
  target_link_libraries(client-${name} PRIVATE diptych::diptych test-pin-driver ${ARGN})
  set_target_properties(client-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME api/${name} COMMAND client-${name}
    ${CMAKE_CURRENT_SOURCE_DIR}/assets ${DIPTYCH_DEJAVU_FOLDER}/DejaVuSans.ttf)
endfunction()

if(DIPTYCH_IMAGES AND DIPTYCH_TEXT AND DIPTYCH_INI)
  diptych_client(kiosk)
endif()
if(DIPTYCH_IMAGES AND DIPTYCH_TEXT AND DIPTYCH_MAPS AND tests_have_gl)
  diptych_client(scroller diptych::sdl2)
  set_tests_properties(api/scroller PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=offscreen)
endif()
