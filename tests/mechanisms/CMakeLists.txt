if(TARGET mechanisms)
  orrery_test(mechanisms LIBRARIES mechanisms-game PROGRAMS mechanisms)
endif()
