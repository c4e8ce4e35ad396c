if(ORRERY_EXAMPLES)
  orrery_test(window LIBRARIES platformer-game)
endif()
