diptych_test(shapes BOTH LIBRARIES test-ledger)
