orrery_module(saves HEAVY PUBLIC orrery::game PRIVATE PkgConfig::orrery_zstd)

# The engine's part of a build's Identity: all that can change what a game computes.
set(folders core ecs contracts input rules assets game plugins)
list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/src/orrery/)
list(TRANSFORM folders APPEND /*.?pp)
file(GLOB_RECURSE simulation CONFIGURE_DEPENDS ${folders})
orrery_source_hash(orrery_saves orrery_engine_source_hash ${simulation})
