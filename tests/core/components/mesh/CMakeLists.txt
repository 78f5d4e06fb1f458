diptych_test(meshes BOTH)
diptych_test(big_meshes BOTH LIBRARIES test-ledger)
