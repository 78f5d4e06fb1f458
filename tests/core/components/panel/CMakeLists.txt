diptych_test(panels BOTH)
