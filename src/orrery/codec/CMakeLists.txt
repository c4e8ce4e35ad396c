orrery_module(codec
  PUBLIC orrery::core
  PRIVATE nlohmann_json::nlohmann_json
  HEAVY_SOURCES yaml.cpp
  HEAVY_LIBRARIES yaml-cpp)
target_compile_options(orrery_codec PRIVATE $<$<CONFIG:Release>:-O2>)
