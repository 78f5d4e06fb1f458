diptych_test(composing BOTH)
diptych_test(effects BOTH)
diptych_test(group_costs BOTH)
diptych_test(hierarchy BOTH)
