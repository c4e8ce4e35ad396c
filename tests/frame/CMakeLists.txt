orrery_test(frame LIBRARIES orrery::frame PkgConfig::orrery_stb)
