orrery_module(net HEAVY PUBLIC orrery::saves
  PART NET PART_SOURCES wire.cpp detail/secrets.cpp PART_LIBRARIES PkgConfig::orrery_net_libraries)
# The time goes into the game's ticks and the libraries.
target_compile_options(orrery_net PRIVATE $<$<CONFIG:Release>:-O1>)
