orrery_module(raster HEAVY PUBLIC orrery::frame PRIVATE PkgConfig::orrery_hwy)
