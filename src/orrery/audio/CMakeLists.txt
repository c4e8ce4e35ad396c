orrery_module(audio HEAVY PUBLIC orrery::game PRIVATE orrery::frame
  PART AUDIO PART_SOURCES detail/vorbis.cpp PART_LIBRARIES PkgConfig::orrery_stb)
