#include <orrery/orrery.hpp>
#include <sap.frag.hpp>
using namespace orrery;

struct Tree {
  int rings = 0;
};

void grow(Actions actions, Resource<Tree> tree) { tree->rings += actions.held("grow") ? 1 : 0; }

void paint_sap(Painting& painting) {
  static const Shader sap(shaders::sap_frag);
  const auto rings = static_cast<float>(painting.current.resource<Tree>()->rings);
  painting.frame.sprite({.size = {100, 100}}, sap, {rings / 25});
}

ORRERY_GAME {
  return Game{{.title = "Tree", .demo = "demo.yaml"},
              stage("wood").systems(grow).controls({{"grow", {Key::space}}}).scenes(paint_sap)};
}
