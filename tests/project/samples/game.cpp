#include <orrery/orrery.hpp>
using namespace orrery;

struct Tree {
  int rings = 0;
};

void grow(Actions actions, Resource<Tree> tree) { tree->rings += actions.held("grow") ? 1 : 0; }

ORRERY_GAME {
  return Game{{.title = "Tree", .demo = "demo.yaml"},
              stage("wood").systems(grow).controls({{"grow", {Key::space}}})};
}
