// Neon signs, whose tubes light one after another and break one by one. To draw them, see
// paint.hpp.
#pragma once

#include <string>
#include <vector>

#include <orrery/contracts/time.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/type_of.hpp>
#include <orrery/core/vector.hpp>
#include <orrery/game/plugin.hpp>

namespace orrery {

/// A knob. The sign is centred on the entity's Position, and faces +Z.
struct Neon {
  /// In dots.
  [[nodiscard]] Int2 size() const;

  std::string text;  ///< each letter is a tube, and a newline starts a line
  /// In place of a text: rows of dots. Those of one letter are a tube, and tubes light in the order
  /// of their letters. A space or a full stop is none.
  std::vector<std::string> layout;
  std::vector<Color> colors{rgb(0xff4890)};  ///< tubes take them in turn
  float dot = 1.0F / 16;                     ///< metres
  bool on = true;
  bool reversed = false;  ///< as it is seen from behind
  float pause = 0.25F;    ///< seconds from one tube to the next
};

struct NeonBreak {
  int tube = 0;
  Tick at = 0;
};

/// A sign's running state, which the plugin adds. Empty `broken` to mend it.
struct NeonTubes {
  bool on = false;
  Tick since = 0;
  std::vector<NeonBreak> broken;
};

/// For the engine. A letter's box or a layout's dot, in dots from the top left as it is shown.
struct NeonPiece {
  int tube = 0;
  Int2 corner;
  Int2 size;
  std::string letter;  ///< empty in a layout
};

/// For the engine.
std::vector<NeonPiece> pieces_of(const Neon& sign);

/// From 0 to 1. It flickers as it comes on, and sputters as it goes out.
float tube_light(const Neon& sign, const NeonTubes& tubes, int tube, Time time);

/// A moment. A Blow breaks the nearest whole tube if it is within two dots of it, and a blast all
/// that it reaches, from the nearest.
struct TubeBroke {
  Entity entity;
  int tube = 0;
};

class NeonSigns : public Plugin {
 public:
  void install(Setup& setup) override;
};

extern template const Type& type_of<Neon>();

}  // namespace orrery
