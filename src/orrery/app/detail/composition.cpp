#include <orrery/app/detail/composition.hpp>

#include <algorithm>

#include <orrery/codec/json.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery {
namespace {

/// The scene that a command shows or hides, if it does.
const std::string* scene_named_by(ValueView command) {
  if (const auto* show = command.as<ShowScene>()) return &show->scene;
  if (const auto* hide = command.as<HideScene>()) return &hide->scene;
  if (const auto* toggle = command.as<ToggleScene>()) return &toggle->scene;
  return nullptr;
}

template <class T>
void add_view_command(Scenes::Contents& contents, void (*change)(View&, const std::string&)) {
  contents.command_handlers.push_back({&type_of<T>(), [change](ValueView value, Situation& now) {
                                         change(now.view, value.as<T>()->scene);
                                       }});
}

template <class Range, class Projection>
Result<> check_distinct(const Range& all, Projection name, std::string_view what) {
  for (const auto& one : all) {
    if (std::ranges::count(all, name(one), name) == 1) continue;
    return Error{ErrorCode::fault,
                 fmt::format("two {} are named \"{}\". Rename one.", what, name(one))};
  }
  return {};
}

/// Of a split screen, only that player's part is left, and it fills the window.
void give_feeds_to(int player, std::vector<Feed>& feeds) {
  const auto is_placed = [](const Feed& feed) { return feed.area.size().x > 0; };
  const auto is_others = [&](const Feed& feed) { return is_placed(feed) && feed.player != player; };
  const auto own = std::ranges::find_if(
      feeds, [&](const Feed& feed) { return is_placed(feed) && feed.player == player; });
  if (own != feeds.end() && std::ranges::any_of(feeds, is_others)) {
    own->area = Feed().area;
    std::rotate(feeds.begin(), own, own + 1);
    for (Feed& feed : feeds) feed.area = is_others(feed) ? Rect() : feed.area;
  }
  for (Feed& feed : feeds) feed.player = player;
}

}  // namespace

Result<> Composition::begin(const Stage& stage, const World& world,
                            std::shared_ptr<Scenes::Contents> contents, std::optional<int> seat) {
  if (contents->feeds.empty()) contents->feeds.emplace_back();
  const Result<> wired = stage.players.wire(contents->feeds);
  seat_ = seat;
  if (seat) give_feeds_to(*seat, contents->feeds);
  add_view_command<ShowScene>(*contents, [](View& view, const auto& name) { view.show(name); });
  add_view_command<HideScene>(*contents, [](View& view, const auto& name) { view.hide(name); });
  add_view_command<ToggleScene>(*contents, [](View& view, const auto& name) {
    view.shows(name) ? view.hide(name) : view.show(name);
  });
  shown_.clear();
  placements_.clear();
  dragged_in_.reset();
  world_ = &world;
  contents_ = std::move(contents);
  view_ = {contents_->feeds};

  const Result<> checked = [&]() -> Result<> {
    ORRERY_TRY(wired);
    ORRERY_TRY(check_distinct(
        contents_->scenes, [](const Scenes::Scene& scene) { return scene.settings.name; },
        "scenes"));
    ORRERY_TRY(
        check_distinct(contents_->feeds, [](const Feed& feed) { return feed.name; }, "feeds"));
    for (const Binding& binding : stage.controls.all) {
      if (binding.command.local()) ORRERY_TRY(decode(binding.command));
    }
    return {};
  }();
  if (!checked) {
    return Error{ErrorCode::fault,
                 fmt::format("in the stage \"{}\": {}", stage.name, checked.error().message)};
  }
  reconcile();
  return {};
}

const Scenes::Scene* Composition::find(std::string_view name) const {
  for (const Scenes::Scene& scene : contents_->scenes) {
    if (scene.settings.name == name) return &scene;
  }
  return nullptr;
}

// A View may come from a save of a build with other scenes and feeds.
void Composition::reconcile() {
  const std::vector<Feed>& defined = contents_->feeds;
  if (!defined.empty() && !std::ranges::equal(view_.feeds, defined, {}, &Feed::name, &Feed::name)) {
    std::vector<Feed> feeds = defined;
    for (Feed& feed : feeds) {
      if (const Feed* kept = view_.feed(feed.name)) feed = *kept;
    }
    view_.feeds = std::move(feeds);
    placements_.clear();
    dragged_in_.reset();
  }
  std::erase_if(view_.shown, [&](const std::string& name) { return find(name) == nullptr; });
  for (const Scenes::Scene& scene : contents_->scenes) {
    const std::string& name = scene.settings.name;
    if (view_.shows(name) || std::ranges::count(view_.hidden, name) > 0) continue;
    scene.settings.shown ? view_.show(name) : view_.hide(name);
  }
  const bool was_modal = modal() != nullptr;
  std::swap(shown_, shown_before_);
  shown_.clear();
  for (const std::string& name : view_.shown) {
    if (std::ranges::count(shown_, find(name)) == 0) shown_.push_back(find(name));
  }
  for (const Scenes::Scene* scene : shown_before_) {
    if (!scene->screen || std::ranges::count(shown_, scene) > 0) continue;
    Situation now = situation(false, std::nullopt);
    scene->screen->close(now);
  }
  if (!was_modal && modal() != nullptr) interrupt_handlers();
  const Scenes::Scene* with_keys = focused();
  for (const Scenes::Scene* scene : shown_) {
    if (scene->screen) scene->screen->give_keys(scene == with_keys);
  }
}

void Composition::adopt(View view) {
  view_ = std::move(view);
  reconcile();
}

bool Composition::closes_modal(const EncodedCommand& command) const {
  if (modal() == nullptr || !command.local()) return false;
  const Result<Value> value = decode(command);
  const std::string* scene = value ? scene_named_by(value->view()) : nullptr;
  return scene != nullptr && *scene == modal()->settings.name;
}

const Scenes::Scene* Composition::modal() const {
  for (auto scene = shown_.rbegin(); scene != shown_.rend(); ++scene) {
    if ((*scene)->settings.focus == Focus::modal) return *scene;
  }
  return nullptr;
}

const Scenes::Scene* Composition::focused() const {
  for (auto scene = shown_.rbegin(); scene != shown_.rend(); ++scene) {
    const Focus focus = (*scene)->settings.focus;
    // A screen whose text field has been clicked has the keys, whatever it asked for.
    if (focus != Focus::none || ((*scene)->screen && (*scene)->screen->caret())) return *scene;
  }
  return nullptr;
}

bool Composition::pauses() const {
  return std::ranges::any_of(shown_, [](const auto* scene) { return scene->settings.pauses; });
}

bool Composition::bars_saving() const {
  return std::ranges::any_of(shown_, [](const auto* scene) { return scene->settings.bars_saving; });
}

std::optional<Rect> Composition::caret() const {
  const Scenes::Scene* scene = focused();
  return scene != nullptr && scene->screen ? scene->screen->caret() : std::nullopt;
}

std::optional<Rect> Composition::locate(std::string_view label) const {
  for (auto scene = shown_.rbegin(); scene != shown_.rend(); ++scene) {
    if (!(*scene)->screen) continue;
    if (const std::optional<Rect> area = (*scene)->screen->locate(label)) return area;
  }
  return std::nullopt;
}

void Composition::begin_frame(Int2 window) {
  reconcile();
  window_ = window;
  placements_.clear();
}

bool Composition::place(const Feed& feed, const Rect& area) {
  const auto index = static_cast<std::size_t>(&feed - view_.feeds.data());
  placements_.push_back({index, area, feed.camera});
  return std::ranges::count(placements_, index, &Placement::feed) == 1;
}

void Composition::note_camera(const Feed& feed, const Camera& camera) {
  for (Placement& placement : placements_) {
    if (&view_.feeds[placement.feed] == &feed) placement.camera = camera;
  }
}

Composition::Placement Composition::under(Vec2 where) const {
  const Vec2 pixel = where * to_vec2(window_);
  for (auto placement = placements_.rbegin(); placement != placements_.rend(); ++placement) {
    const bool dragging = dragged_in_ && dragged_in_->area == placement->area;
    if (dragged_in_ ? dragging : placement->area.contains(pixel)) return *placement;
  }
  if (!placements_.empty()) return placements_.front();
  return {0, {{}, to_vec2(window_)}, view_.feeds.empty() ? Camera() : view_.feeds[0].camera};
}

Vec2 Composition::to_world(Vec2 where) const {
  const Placement placement = under(where);
  const Int2 size{static_cast<int>(placement.area.size().x),
                  static_cast<int>(placement.area.size().y)};
  if (size.x == 0 || size.y == 0) return placement.camera.to_world({0.5F, 0.5F}, {1, 1});
  return ground_at(*shared_, placement.camera, where * to_vec2(window_) - placement.area.min, size)
      .xy();
}

Result<Value> Composition::decode(const EncodedCommand& command) const {
  const std::string_view name = std::string_view(command.type).substr(local_prefix.size());
  for (const Scenes::CommandHandler& handler : contents_->command_handlers) {
    if (handler.type->name != name) continue;
    Value value(*handler.type);
    ORRERY_TRY(read_json(command.json, value.ref()));
    const std::string* scene = scene_named_by(value.view());
    if (scene == nullptr || find(*scene) != nullptr) return value;
    std::vector<std::string> names;
    names.reserve(contents_->scenes.size());
    for (const Scenes::Scene& known : contents_->scenes) names.push_back(known.settings.name);
    return Error{ErrorCode::not_found, unknown_name("scene", *scene, names)};
  }
  return Error{
      ErrorCode::not_found,
      fmt::format("no scene takes the local command {}. The `scenes` section needs what takes it, "
                  "such as `selection()`, `take_camera_commands` or your own `scenes.on_command`.",
                  name)};
}

bool Composition::can_obey(const EncodedCommand& command) const {
  return command.local() && decode(command);
}

void Composition::hear(const GivenCue& cue) {
  const Type& type = cue.value.type();
  if (std::ranges::count(contents_->command_handlers, &type, &Scenes::CommandHandler::type) > 0)
    given_.push_back({std::string(local_prefix) + type.name, to_json(cue.value.view())});
}

Result<> Composition::obey(const EncodedCommand& command) {
  ORRERY_TRY_ASSIGN(const Value value, decode(command));
  const std::shared_ptr<Scenes::Contents> kept = contents_;  // a handler may load a save
  for (const Scenes::CommandHandler& handler : kept->command_handlers) {
    if (handler.type != &value.type() || kept != contents_) continue;
    reconcile();
    Situation now = situation(false, command.player);
    handler.handle(value.view(), now);
  }
  reconcile();
  return {};
}

}  // namespace orrery
