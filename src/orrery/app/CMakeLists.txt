orrery_module(app HEAVY
  PUBLIC orrery::check orrery::frame orrery::net orrery::ui
  PRIVATE orrery::audio orrery::cameras_paint orrery::gpu orrery::raster SDL2::SDL2
  PART AUDIO PART_SOURCES detail/sdl/audio.cpp)
# Only its headers, so that the package does not ask for it.
find_package(CLI11 REQUIRED CONFIG)
target_include_directories(orrery_app SYSTEM PRIVATE
  $<TARGET_PROPERTY:CLI11::CLI11,INTERFACE_INCLUDE_DIRECTORIES>)
# Nothing here is hot, and CLI11 is slow to optimise.
orrery_optimise(orrery_app 1)
