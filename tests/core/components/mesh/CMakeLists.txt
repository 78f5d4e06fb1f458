diptych_test(meshes BOTH)
