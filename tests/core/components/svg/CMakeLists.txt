if(DIPTYCH_MAPS)
  diptych_test(svg_pictures BOTH LIBRARIES test-ledger)
endif()
