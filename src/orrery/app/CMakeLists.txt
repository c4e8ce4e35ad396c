orrery_module(app HEAVY
  PUBLIC orrery::check orrery::frame orrery::ui
  PRIVATE orrery::audio orrery::gpu orrery::raster SDL2::SDL2 $<BUILD_INTERFACE:CLI11::CLI11>)
find_package(CLI11 REQUIRED CONFIG)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(orrery_app PRIVATE $<$<CONFIG:Release>:-O1>)
