diptych_test(shadows BOTH)
diptych_test(shapes BOTH LIBRARIES test-ledger)
