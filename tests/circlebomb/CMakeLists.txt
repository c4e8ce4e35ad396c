if(TARGET circlebomb)
  orrery_test(circlebomb GAMES LIBRARIES circlebomb-game PROGRAMS circlebomb)
endif()
