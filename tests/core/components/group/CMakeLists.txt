diptych_test(composing BOTH)
diptych_test(effects BOTH)
diptych_test(group_costs BOTH LIBRARIES test-ledger)
diptych_test(hierarchy BOTH)
