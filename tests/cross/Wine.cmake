# The Wine that the tests of a build for Windows share.

# Wine's files are kept in the build folder, and it is told not to fetch Mono and Gecko. Its
# services are started once, apart from any test, whose output they would otherwise hold open.
get_directory_property(programs TESTS)
add_test(NAME cross/start-wine COMMAND sh -c
  "mkdir -p \"$WINEPREFIX\" && { wineserver -p60; wineboot; } >wine.log 2>&1")
add_test(NAME cross/stop-wine COMMAND sh -c "wineserver -k; wineserver -w")
set_tests_properties(cross/start-wine PROPERTIES FIXTURES_SETUP wine)
set_tests_properties(cross/stop-wine PROPERTIES FIXTURES_CLEANUP wine)
set_tests_properties(${programs} PROPERTIES FIXTURES_REQUIRED wine)
set(wine WINEPREFIX=${PROJECT_BINARY_DIR}/wine WINEDEBUG=-all DISPLAY= LC_ALL=C.UTF-8
  WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=)
set_tests_properties(${programs} cross/start-wine cross/stop-wine PROPERTIES ENVIRONMENT "${wine}")
set(wine_environment "${wine}" PARENT_SCOPE) # For tests/windows.
