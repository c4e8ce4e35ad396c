if(TARGET mechanisms)
  orrery_test(mechanisms GAMES LIBRARIES mechanisms-game PROGRAMS mechanisms)
endif()
