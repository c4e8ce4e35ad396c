orrery_module(audio HEAVY PUBLIC orrery::game PRIVATE orrery::frame PkgConfig::orrery_stb)
