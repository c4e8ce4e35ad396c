orrery_module(space PUBLIC orrery::contracts PRIVATE PkgConfig::orrery_hwy)
