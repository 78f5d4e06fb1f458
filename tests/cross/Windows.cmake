# What only a build for Windows is tested for, and the Wine that its tests share.
if(DIPTYCH_IMAGES)
  add_executable(cross-first ${PROJECT_SOURCE_DIR}/demos/first.c)
  target_link_libraries(cross-first PRIVATE diptych::diptych)
  add_test(NAME cross/first COMMAND cross-first --headless --frames 3 --stats
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(cross/first PROPERTIES PASS_REGULAR_EXPRESSION "\"paints\": ?3,")
endif()

# Wine's files are kept in the build folder, and it is told not to fetch Mono and Gecko. Its
# services are started once, apart from any test, whose output they would otherwise hold open.
get_directory_property(programs TESTS)
add_test(NAME cross/start-wine COMMAND sh -c
  "mkdir -p \"$WINEPREFIX\" && { wineserver -p60; wineboot; } >wine.log 2>&1")
add_test(NAME cross/stop-wine COMMAND wineserver -k)
set_tests_properties(cross/start-wine PROPERTIES FIXTURES_SETUP wine)
set_tests_properties(cross/stop-wine PROPERTIES FIXTURES_CLEANUP wine)
set_tests_properties(${programs} PROPERTIES FIXTURES_REQUIRED wine)
set(wine WINEPREFIX=${PROJECT_BINARY_DIR}/wine WINEDEBUG=-all DISPLAY= LC_ALL=C.UTF-8
  WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=)
set_tests_properties(${programs} cross/start-wine cross/stop-wine PROPERTIES ENVIRONMENT "${wine}")

if(BUILD_SHARED_LIBS)
  add_test(NAME cross/dll COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP}
    -DDLL=$<TARGET_FILE:diptych> -DSYMBOLS=${PROJECT_SOURCE_DIR}/tests/api/symbols.txt
    -P ${CMAKE_CURRENT_LIST_DIR}/check_dll.cmake)
endif()
