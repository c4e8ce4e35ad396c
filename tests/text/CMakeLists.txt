orrery_test(text LIBRARIES orrery::text orrery::raster PkgConfig::orrery_stb)
target_compile_definitions(test-text-objects PRIVATE ORRERY_FONT_BROAD="${ORRERY_FONT_BROAD}")
