orrery_module(net HEAVY PUBLIC orrery::saves PRIVATE PkgConfig::orrery_net_libraries)
# The time goes into the game's ticks and the libraries.
target_compile_options(orrery_net PRIVATE $<$<CONFIG:Release>:-O1>)
