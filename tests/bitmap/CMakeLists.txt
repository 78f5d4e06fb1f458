foreach(name damage dirty repaint)
  diptych_test(${name} LIBRARIES test-present-support)
endforeach()
