# What `cpack` makes of the installed engine: an archive, and a .deb that brings what games need.
set(needs g++ cmake ninja-build pkg-config "libboost1.81-dev | libboost-dev (>= 1.81)" libfmt-dev
  libhwy-dev libtbb-dev nlohmann-json3-dev libzstd-dev zlib1g-dev libyaml-dev libpugixml-dev
  libstb-dev libdraco-dev libfreetype-dev libharfbuzz-dev libicu-dev libsdl2-dev)
set(needs_GPU glslc)
set(needs_NET libenet-dev libsodium-dev)
set(needs_SERVER libsqlite3-dev libnats-dev libsecp256k1-dev)
set(needs_WORKBENCH libimgui-dev)
foreach(part IN LISTS ORRERY_PARTS)
  if(ORRERY_WITH_${part})
    list(APPEND needs ${needs_${part}})
  endif()
endforeach()
if(ORRERY_WITH_SERVER OR ORRERY_TOOLS)
  list(APPEND needs "libcurl4-openssl-dev | libcurl4-gnutls-dev")
endif()
if(ORRERY_TOOLS)
  # The map maker's, and those whose notices `orrery pack` copies.
  list(APPEND needs libtiff-dev fonts-inter fonts-dejavu-core fonts-droid-fallback libcli11-dev
    libvulkan-volk-dev libxxhash-dev)
endif()
list(JOIN needs ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME orrery-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Orrery contributors")
set(CPACK_PACKAGE_DESCRIPTION "Its libraries, headers and CMake package, and the orrery command.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, xplanet")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS 
  "node-typescript, nats-server, python3, clang-tools-22 | clang-tools-19 | clang-tools-18")
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
include(CPack)
