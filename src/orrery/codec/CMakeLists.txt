orrery_module(codec
  PUBLIC orrery::core
  PRIVATE nlohmann_json::nlohmann_json
  HEAVY_SOURCES yaml.cpp
  HEAVY_LIBRARIES yaml-cpp)
target_compile_options(orrery_codec PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(binary.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>) # to vectorise
