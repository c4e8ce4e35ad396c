orrery_module(timeline
  PUBLIC orrery::contracts orrery::input
  PRIVATE orrery::codec
  HEAVY_SOURCES script.cpp)
