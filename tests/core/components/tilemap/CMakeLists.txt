diptych_test(grids BOTH)
diptych_test(tilemaps BOTH LIBRARIES test-ledger)
diptych_test(overviews BOTH LIBRARIES test-ledger)
