orrery_module(motion PUBLIC orrery::space orrery::game PRIVATE PkgConfig::orrery_hwy)
