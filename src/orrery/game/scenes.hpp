// What a stage shows: its scenes and its feeds. The View says which scenes are up, and in what
// order.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <orrery/game/interaction.hpp>
#include <orrery/game/landmarks.hpp>
#include <orrery/game/painting.hpp>
#include <orrery/game/preferences.hpp>
#include <orrery/timeline/cues.hpp>

namespace orrery {

/// What lies over the whole window and takes input. `ui::screen` makes one of a tree of elements.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  /// On the frame's overlay.
  virtual void paint(Painting& painting) = 0;
  /// Gives whether it has used the event, which then goes no further.
  virtual bool take(Interaction& /*interaction*/) { return false; }
  /// Its scene has been hidden.
  virtual void close(Situation& /*now*/) {}
  /// Whether keys and gamepads now come to it.
  virtual void give_keys(bool /*has_them*/) {}
  /// Where it last showed a text, in pixels: for a test that clicks it.
  [[nodiscard]] virtual std::optional<Rect> locate(std::string_view /*label*/) const {
    return std::nullopt;
  }
  /// While it wants text: where the caret is, in pixels.
  [[nodiscard]] virtual std::optional<Rect> caret() const { return std::nullopt; }
};

/// Which input reaches a scene, and which gets past it.
enum class Focus : std::uint8_t {
  none,  ///< only the pointer, as for a HUD
  keys,  ///< keys and gamepads too, while it is the topmost that wants them; the game gets the rest
  modal,  ///< all, and none gets past
};

struct SceneSettings {
  std::string name;
  bool shown = true;  ///< as the stage begins
  Focus focus = Focus::none;
  bool pauses = false;       ///< time stands still while it is shown
  bool bars_saving = false;  ///< for a title, whose save would replace a real one
};

/// Gives whether it has used the event.
using InputHandler = std::function<bool(Interaction&)>;

class Scenes;

/// A painter with what it needs loaded or checked first. The `scenes` section takes it as it does a
/// Painter.
using ScenesPart = std::function<Result<>(Scenes&)>;

/// What a stage's `scenes` section fills in, each time the stage comes to be shown.
class Scenes {
 public:
  /// For the engine.
  struct Scene {
    SceneSettings settings;
    std::vector<Painter> painters;
    std::shared_ptr<Screen> screen;
  };
  /// For the engine.
  struct CommandHandler {
    const Type* type;
    std::function<void(ValueView, Situation&)> handle;
  };
  /// For the engine.
  struct Contents {
    std::vector<std::string> effects;  ///< that the stage's rules define
    std::vector<std::string> plugins;
    std::map<std::string, std::filesystem::path> named_files;
    std::vector<Scene> scenes{{{"world"}}};
    std::vector<Feed> feeds;
    std::vector<Painter> each_frame;
    std::vector<std::function<void(Situation&)>> each_tick;
    Landmarks landmarks;
    std::vector<InputHandler> input_handlers;
    std::vector<CommandHandler> command_handlers;
    /// Each gets every cue, and picks those of its type.
    std::vector<std::function<void(const GivenCue&)>> cue_handlers;
    std::vector<std::function<void(const CueKey&)>> cancel_handlers;
  };

  /// For the engine.
  Scenes(Atlas& atlas, Assets& assets, const World& world, Shared& sharing, Contents& contents)
      : atlas_(&atlas),
        assets_(&assets),
        world_(&world),
        sharing_(&sharing),
        contents_(&contents) {}

  /// A painter of the scene "world". Painters run once for each feed, in the order they are added.
  /// One that aims the camera goes first.
  void add(Painter painter) { contents_->scenes[0].painters.push_back(std::move(painter)); }
  /// One that must first load or check something.
  Result<> add(const ScenesPart& part) { return part(*this); }
  /// A scene of its own, likewise drawn in each feed.
  void add(SceneSettings settings, Painter painter);
  /// A scene over all the feeds.
  void add(SceneSettings settings, std::shared_ptr<Screen> screen);
  /// With none added, a stage has one that fills the window.
  void feed(Feed feed) { contents_->feeds.push_back(std::move(feed)); }
  /// Runs once a frame, before any painter, and draws nothing.
  void each_frame(Painter function) { contents_->each_frame.push_back(std::move(function)); }

  /// Runs before each tick of live play, and not of a replay. What it gives is that tick's input,
  /// so this is how a camera may influence the simulation.
  void each_tick(std::function<void(Situation&)> function) {
    contents_->each_tick.push_back(std::move(function));
  }

  /// For a stage that draws things which are no entities.
  void landmarks(Landmarks list) { contents_->landmarks = std::move(list); }

  /// Gets what no screen has taken, before the stage's bindings do. The last added is asked first.
  void on_input(InputHandler handler) { contents_->input_handlers.push_back(std::move(handler)); }
  /// Calls `function(const T&, Situation&)` for each local command of that type.
  template <class T, class Function>
  void on_command(Function function) {
    static_assert(T::local, "A command for scenes has `static constexpr bool local = true;`.");
    contents_->command_handlers.push_back(
        {&type_of<T>(), [function](ValueView value, Situation& situation) mutable {
           function(*value.as<T>(), situation);
         }});
  }
  /// Whether that local command has a handler yet.
  template <class T>
  [[nodiscard]] bool takes() const {
    return std::ranges::count(contents_->command_handlers, &type_of<T>(), &CommandHandler::type) >
           0;
  }
  /// Calls `function(const T&)` or `function(const T&, const CueKey&)` for each cue of that type
  /// as it comes to be heard.
  template <class T, class Function>
  void on_cue(Function function) {
    contents_->cue_handlers.emplace_back([function](const GivenCue& cue) mutable {
      const T* value = cue.value.view().as<T>();
      if (value == nullptr) return;
      if constexpr (std::is_invocable_v<Function&, const T&>) {
        function(*value);
      } else {
        function(*value, cue.key);
      }
    });
  }
  /// For a cue that was heard, and that a rollback has shown did not happen.
  void on_cue_cancelled(std::function<void(const CueKey&)> function) {
    contents_->cancel_handlers.push_back(std::move(function));
  }

  // An entry of the settings screen. `apply` is called now with the stored value, and at each
  // change.
  void setting(SwitchSetting entry, std::function<void(bool)> apply) const;
  void setting(SliderSetting entry, std::function<void(float)> apply) const;
  void setting(ChoiceSetting entry, std::function<void(const std::string&)> apply) const;

  /// The one T of this run.
  template <class T>
  [[nodiscard]] T& shared() const {
    return sharing_->get<T>();
  }
  /// The names of the stage's effects, for telling of a mistyped one.
  [[nodiscard]] const std::vector<std::string>& effects() const { return contents_->effects; }
  /// Reports it if the stage lacks the plugin whose work `shower` shows.
  void expect_plugin(std::string_view plugin, std::string_view shower) const;
  /// A sound's or a picture's name: its file's stem. It fails if this stage has that for another
  /// file.
  [[nodiscard]] Result<std::string> name_for(std::string_view what,
                                             const std::filesystem::path& file) const;
  [[nodiscard]] Atlas& atlas() const { return *atlas_; }
  [[nodiscard]] Assets& assets() const { return *assets_; }
  /// For the game's options and what else stays the same throughout the stage. Do not keep it.
  [[nodiscard]] const World& world() const { return *world_; }

 private:
  Atlas* atlas_;
  Assets* assets_;
  const World* world_;
  Shared* sharing_;
  Contents* contents_;
};

}  // namespace orrery
