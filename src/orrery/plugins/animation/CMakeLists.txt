orrery_module(animation PUBLIC orrery::game PRIVATE orrery::motion
  HEAVY_SOURCES sheets.cpp HEAVY_LIBRARIES orrery::assets)
