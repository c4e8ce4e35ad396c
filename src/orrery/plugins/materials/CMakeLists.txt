orrery_module(materials_paint PAINT PUBLIC orrery::looks_paint
  PART GPU PART_SOURCES detail/paint_store.cpp)
orrery_shaders(orrery_materials_paint detail/magenta.frag)

# A game compiles its materials where the engine's sources are not, so it carries sprite.glsl.
set(ORRERY_SPRITE_GLSL "#include <orrery/gpu/sprite.glsl>")
while(ORRERY_SPRITE_GLSL MATCHES "#include <(orrery/[^>]+)>")
  set(path ${PROJECT_SOURCE_DIR}/src/${CMAKE_MATCH_1})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(REPLACE "${CMAKE_MATCH_0}" "${text}" ORRERY_SPRITE_GLSL "${ORRERY_SPRITE_GLSL}")
endwhile()
string(REGEX REPLACE " *//[^\n]*" "" ORRERY_SPRITE_GLSL "${ORRERY_SPRITE_GLSL}")
file(CONFIGURE OUTPUT sprite.glsl.text CONTENT [[R"glsl(@ORRERY_SPRITE_GLSL@)glsl"
]] @ONLY)
target_include_directories(orrery_materials_paint PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
