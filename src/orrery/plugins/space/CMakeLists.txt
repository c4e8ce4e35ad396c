orrery_module(space PUBLIC orrery::contracts orrery::rules PRIVATE PkgConfig::orrery_hwy)
