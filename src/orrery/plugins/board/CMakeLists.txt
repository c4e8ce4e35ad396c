orrery_module(board PUBLIC orrery::motion PRIVATE orrery::tiles
  HEAVY_SOURCES board_files.cpp HEAVY_LIBRARIES orrery::level_files)
orrery_module(board_paint PAINT PUBLIC orrery::board orrery::frame orrery::cameras_paint)
