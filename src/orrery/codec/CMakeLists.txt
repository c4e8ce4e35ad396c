orrery_module(codec
  PUBLIC orrery::core
  PRIVATE nlohmann_json::nlohmann_json
  HEAVY_SOURCES detail/protobuf_read.cpp detail/protobuf_schema.cpp detail/protobuf_write.cpp
    detail/settings.cpp yaml.cpp detail/yaml_advice.cpp detail/yaml_events.cpp
    detail/yaml_survey.cpp detail/yaml_text.cpp
  HEAVY_LIBRARIES PkgConfig::orrery_yaml Iconv::Iconv)
orrery_optimise(orrery_codec 2)
set_source_files_properties(detail/binary.cpp PROPERTIES COMPILE_OPTIONS $<${orrery_release_by_gcc}:-O3>) # to vectorise
