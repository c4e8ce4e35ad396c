# The Dialog plugin's tests are here too, which saves a program.
orrery_test(text LIBRARIES orrery::text_paint orrery::dialog orrery::check orrery::raster
                           PkgConfig::orrery_stb)
target_compile_definitions(test-text-objects PRIVATE ORRERY_FONT_BROAD="${ORRERY_FONT_BROAD}")
