// A feed: a camera, and the part of the window that shows what it sees.
#pragma once

#include <string>

#include <orrery/frame/camera.hpp>

namespace orrery {

struct Feed {
  std::string name = "main";
  /// In fractions of the window, from its top left. With none, only the UI shows the feed.
  Rect area{{0, 0}, {1, 1}};
  int player = 0;  ///< who acts through it
  Camera camera;
  /// False until a painter has aimed the camera in this stage. Until then it shows the Space.
  bool aimed = false;
};

}  // namespace orrery
