diptych_test(particles BOTH LIBRARIES test-ledger)
