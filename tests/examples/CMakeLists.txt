# NAME_test.cpp runs the built example NAME.
if(ORRERY_EXAMPLES)
  file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
  list(TRANSFORM examples REPLACE "_test\\.cpp$" "")
  orrery_test(examples LIBRARIES orrery::frame PROGRAMS ${examples} guard mechanisms platformer)
endif()
