// Figures: named sets of clips, and which clip goes with which state. They come from code or from
// Aseprite sheets. The Animation plugin and the Looks painter read the same definition.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>

#include <orrery/plugins/animation/clip.hpp>

namespace orrery {

class Assets;
namespace aseprite {
struct Sheet;
}

/// The clips of one sort of character or thing. A state plays the clip of its name.
class AnimatedFigure {
 public:
  /// From when on a state shows another clip.
  struct Stage {
    SourceName state;
    std::chrono::milliseconds after;
    SourceName clip;
  };

  explicit AnimatedFigure(SourceName name) : name_(std::move(name)) {}

  // Defining.

  /// Adds the clip, unless it is there.
  AnimationClip& clip(const SourceName& name);
  /// Its clips with no directions are drawn facing that way, and mirrored for the other.
  AnimatedFigure& faces(Compass way);
  /// The state of one who moves faster than that. Unless this is called, it is "walk" from 0.1 m/s.
  AnimatedFigure& moves(SourceName state, float faster_than);
  /// The clip for one who has been in a state for that long.
  AnimatedFigure& after(SourceName state, std::chrono::milliseconds time, SourceName clip);

  // Reading.

  [[nodiscard]] const SourceName& name() const { return name_; }
  /// Null if there is none.
  [[nodiscard]] const AnimationClip* find(Name clip) const;
  /// `unknown clip "wlak". Did you mean "walk"? ...`
  [[nodiscard]] std::string unknown(Name clip) const;
  /// At rest that is "idle", or the first clip if there is no such.
  [[nodiscard]] Name state_at(float speed) const;
  /// In order of time.
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

 private:
  friend class Figures;
  struct Movement {
    SourceName state;
    float faster_than = 0;
  };

  [[nodiscard]] std::vector<std::string> clip_names() const;
  void finish(Mistakes& mistakes);

  SourceName name_;
  std::deque<AnimationClip> clips_;
  std::vector<Movement> movements_;
  std::vector<Stage> stages_;
  std::optional<Compass> facing_;
  Name at_rest_;
};

struct SheetOptions {
  float pixels_per_metre = 16;
  /// The slice whose pivot lies on the Position. Empty for the first that has a pivot.
  std::string pivot_slice;
  bool directions = true;  ///< whether tags such as "walk_ne" and "WalkUp" are one clip's sides
  bool smooth = false;     ///< bilinear, in place of square pixels
};

class Figures {
 public:
  using Definition = std::function<void(Figures&)>;
  struct LoadedSheet {
    std::string figure;
    std::shared_ptr<const aseprite::Sheet> sheet;
    bool smooth = false;
  };

  /// Runs the definition. It fails with all of its mistakes.
  static Result<std::shared_ptr<const Figures>> define(const Definition& definition,
                                                       Assets& assets);

  AnimatedFigure& add(const SourceName& name);
  /// With a clip for each tag of an Aseprite sheet, named in lower case. The simulation-only build
  /// lacks this.
  AnimatedFigure& load(const SourceName& name, const std::filesystem::path& file,
                       const SheetOptions& options = {});

  /// Null if there is none.
  [[nodiscard]] const AnimatedFigure* find(Name figure) const;
  /// `unknown figure "fxo". Did you mean "fox"? ...`
  [[nodiscard]] std::string unknown(Name figure) const;
  /// Fails unless some figure has the clip.
  [[nodiscard]] Result<> check_clip(Name clip) const;
  [[nodiscard]] const std::vector<LoadedSheet>& sheets() const { return sheets_; }

 private:
  explicit Figures(Assets& assets) : assets_(&assets) {}

  Assets* assets_;
  std::deque<AnimatedFigure> figures_;
  std::vector<LoadedSheet> sheets_;
  std::vector<Name> unread_;  ///< whose sheets failed, so that nothing more is told of them
  Mistakes mistakes_;
};

}  // namespace orrery
