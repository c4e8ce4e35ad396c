if(ORRERY_EXAMPLES)
  orrery_test(app LIBRARIES orrery::orrery PROGRAMS minimal collision platformer)
endif()
