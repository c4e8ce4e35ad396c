orrery_module(net HEAVY PUBLIC orrery::saves
  PART NET PART_SOURCES wire.cpp detail/secrets.cpp PART_LIBRARIES PkgConfig::orrery_net_libraries)
# The time goes into the game's ticks and the libraries.
orrery_optimise(orrery_net 1)
