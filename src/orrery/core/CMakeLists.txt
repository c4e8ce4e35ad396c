orrery_module(core
  PUBLIC fmt::fmt Boost::headers
  PRIVATE TBB::tbb Threads::Threads PkgConfig::orrery_hwy)
target_compile_features(orrery_core PUBLIC cxx_std_20)
target_include_directories(orrery_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds once where other processors round twice, so games inherit the ban.
target_compile_options(orrery_core PUBLIC -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(detail/hash_avx2_simd.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
