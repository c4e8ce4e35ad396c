if(TARGET circlebomb)
  orrery_test(circlebomb LIBRARIES circlebomb-game PROGRAMS circlebomb)
endif()
