// From the pointer's events to hover, clicks and drags.
#include <algorithm>

#include <orrery/frame/frame.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/selection/detail/paint_chosen.hpp>
#include <orrery/plugins/selection/detail/paint_rings.hpp>
#include <orrery/plugins/selection/paint.hpp>

namespace orrery {
namespace {

using detail::UnitMark;

class Selector {
 public:
  explicit Selector(const Selecting& how) : how_(how) {}

  void begin_frame(const Painting& painting) {
    std::erase_if(seen_, [](const Seen& seen) { return !seen.fresh; });
    for (Seen& seen : seen_) seen.fresh = false;
    for (PlayerSelection& chosen : painting.view.selections) {
      detail::extend(chosen, painting.current);
      chosen.hovered = {};  // until its feed is painted
    }
  }

  void paint(Painting& painting) {
    const Picture picture{painting.feed.name, painting.frame.size()};
    Seen& seen = seen_in(picture);
    seen.fresh = true;
    detail::mark_units(painting, how_.staging, seen.marks);
    if (how_.hidden)
      std::erase_if(seen.marks,
                    [&](const UnitMark& one) { return how_.hidden(painting, one.entity); });
    const bool pointed_at = pointer_ && pointer_->picture == picture;
    if (pointed_at) hover(painting.view);

    const Players& players = Players::of(painting.current);
    for (const PlayerSelection& chosen : painting.view.selections) {
      const bool points = pointed_at && pointer_->player == chosen.player;
      if (points || painting.feed.player == chosen.player ||
          &players.feed_of(chosen.player, painting.view) == &painting.feed) {
        paint_players_own(painting, seen.marks, chosen, points ? marquee() : std::nullopt);
      }
    }
  }

  bool take(Interaction& now) {
    if (now.as<FocusLost>() != nullptr) {
      drag_.reset();
      pointer_.reset();
    }
    if (now.as<PointerMoved>() == nullptr && !now.is(how_.button)) return false;
    pointer_.reset();
    if (drag_ || (!now.covered && Players::of(now.world).at_mouse(now.feed) == now.player)) {
      pointer_ = {{now.feed.name, now.feed_size()}, now.in_feed(), now.player};
    }
    if (pointer_ && now.pressed(how_.button)) drag_ = Drag{pointer_->pixel};
    if (pointer_ && drag_) {
      const float click_slack = greater(4, static_cast<float>(now.window.y) / 150);
      drag_->is_marquee |= length(pointer_->pixel - drag_->from) > click_slack;
      if (now.released(how_.button)) finish(now, *pointer_, *drag_);
    }
    if (now.released(how_.button)) drag_.reset();
    hover(now.view);
    return drag_ && now.pressed(how_.button);
  }

 private:
  /// The UI may show a feed again, at another size.
  struct Picture {
    std::string feed;
    Int2 size;

    friend bool operator==(const Picture&, const Picture&) = default;
  };
  struct Seen {
    Picture picture;
    std::vector<UnitMark> marks;
    bool fresh = false;  ///< painted in the latest frame
  };
  struct Pointer {
    Picture picture;
    Vec2 pixel;
    int player = 0;
  };
  struct Drag {
    Vec2 from;
    bool is_marquee = false;
  };

  Seen& seen_in(const Picture& picture) {
    const auto found = std::ranges::find(seen_, picture, &Seen::picture);
    return found != seen_.end() ? *found : seen_.emplace_back(Seen{picture});
  }

  [[nodiscard]] std::optional<Rect> marquee() const {
    if (!pointer_ || !drag_ || !drag_->is_marquee) return std::nullopt;
    return Rect{greater(lesser(drag_->from, pointer_->pixel), {}),
                lesser(greater(drag_->from, pointer_->pixel), to_vec2(pointer_->picture.size))};
  }

  void hover(View& view) {
    for (PlayerSelection& chosen : view.selections) chosen.hovered = {};
    if (!pointer_) return;
    PlayerSelection& chosen = detail::selection_of(pointer_->player, view);
    if (marquee() || !Rect{{}, to_vec2(pointer_->picture.size)}.contains(pointer_->pixel)) return;
    chosen.hovered = detail::unit_at(seen_in(pointer_->picture).marks, pointer_->pixel,
                                     [](Entity) { return true; });
  }

  void finish(const Interaction& now, const Pointer& pointer, const Drag& drag) {
    const std::vector<UnitMark>& marks = seen_in(pointer.picture).marks;
    PlayerSelection& chosen = detail::selection_of(pointer.player, now.view);
    if (!now.shift) chosen.entities.clear();
    std::vector<Entity> picked;
    if (const std::optional<Rect> area = marquee()) {
      for (const UnitMark& mark : marks) {
        if (mark.touches(*area)) picked.push_back(mark.entity);
      }
    } else {
      const Entity clicked = detail::unit_at(marks, drag.from, [&](Entity entity) {
        return detail::may_select(pointer.player, now.world, entity);
      });
      if (std::erase(chosen.entities, clicked) == 0) picked.push_back(clicked);
    }
    detail::extend(chosen, now.world, picked);
  }

  static void paint_players_own(const Painting& painting, std::span<const UnitMark> marks,
                                const PlayerSelection& chosen, const std::optional<Rect>& area) {
    const Color color = Players::of(painting.current).color_of(chosen.player);
    const Color pale = mix(color, colors::white, 0.6F);
    for (const UnitMark& mark : marks) {
      const bool selected = std::ranges::binary_search(chosen.entities, mark.entity);
      const bool pointed = area ? mark.touches(*area) : mark.entity == chosen.hovered;
      if (!selected && !pointed) continue;
      if (selected || detail::may_select(chosen.player, painting.current, mark.entity)) {
        detail::paint_ring(painting, mark, pointed ? pale : color, selected);
      } else if (!area) {
        detail::paint_ring(painting, mark, owners_color(painting.current, mark.entity), false);
      }
    }
    if (area) detail::paint_marquee(painting.frame, *area, color);
  }

  static Color owners_color(const World& world, Entity entity) {
    const Players& players = Players::of(world);
    for (int player = 0; players.has(player); ++player) {
      if (players.owns(player, world, entity)) return players.color_of(player);
    }
    return rgb(0xe9e2c4);
  }

  Selecting how_;
  std::vector<Seen> seen_;
  std::optional<Pointer> pointer_;  ///< empty while it is over a screen, or nobody's
  std::optional<Drag> drag_;
};

}  // namespace

std::function<void(Scenes&)> selection(Selecting how) {
  return [how](Scenes& scenes) {
    const auto selector = std::make_shared<Selector>(how);
    scenes.each_frame([selector](Painting& painting) { selector->begin_frame(painting); });
    scenes.add([selector](Painting& painting) { selector->paint(painting); });
    scenes.on_input([selector](Interaction& now) { return selector->take(now); });
    detail::take_selection_commands(scenes);
  };
}

}  // namespace orrery
