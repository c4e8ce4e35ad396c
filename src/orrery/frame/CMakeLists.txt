orrery_module(frame HEAVY PUBLIC orrery::core PRIVATE PkgConfig::orrery_stb ZLIB::ZLIB)
