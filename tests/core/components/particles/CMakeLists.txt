diptych_test(particles BOTH LIBRARIES test-ledger)
diptych_test(in_groups BOTH)
diptych_test(motion BOTH)
