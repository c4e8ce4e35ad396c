orrery_module(raster PUBLIC orrery::frame PRIVATE PkgConfig::orrery_hwy)
