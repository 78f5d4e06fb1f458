diptych_test(keys)
diptych_test(load)
if(DIPTYCH_INI)
  diptych_test(file)
else()
  diptych_test(file_off)
endif()

# Turkish has both a decimal comma and an I whose lower case is not i.
find_program(DIPTYCH_LOCALEDEF localedef)
if(DIPTYCH_LOCALEDEF)
  diptych_test(locale)
  add_test(NAME present/config/make-locale
    COMMAND ${DIPTYCH_LOCALEDEF} -i tr_TR -f ISO-8859-9 ${CMAKE_CURRENT_BINARY_DIR}/tr_TR)
  set_tests_properties(present/config/make-locale PROPERTIES FIXTURES_SETUP turkish)
  set_tests_properties(present/config/locale PROPERTIES FIXTURES_REQUIRED turkish
    ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
