orrery_module(codec
  PUBLIC orrery::core
  PRIVATE nlohmann_json::nlohmann_json
  HEAVY_SOURCES protobuf_read.cpp protobuf_schema.cpp protobuf_write.cpp
    settings.cpp yaml.cpp detail/yaml_advice.cpp detail/yaml_events.cpp
    detail/yaml_survey.cpp detail/yaml_text.cpp
  HEAVY_LIBRARIES PkgConfig::orrery_yaml Iconv::Iconv)
target_compile_options(orrery_codec PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(binary.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>) # to vectorise
