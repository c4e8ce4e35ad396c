orrery_module(frame PUBLIC orrery::core PRIVATE PkgConfig::orrery_stb)
