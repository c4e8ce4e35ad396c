// A screen that is a tree of elements. It lays the tree out afresh for each frame, and answers
// input from the latest layout, which is what the person saw.
#pragma once

#include <map>

#include <orrery/core/function_ref.hpp>
#include <orrery/game/scenes.hpp>
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui::detail {

class Tree final : public Screen {
 public:
  explicit Tree(std::function<Element(const Painting&)> describe)
      : describe_(std::move(describe)) {}

  void paint(Painting& painting) override;
  bool take(Interaction& now) override;
  void close(Situation& now) override;
  void give_keys(bool has_them) override { has_keys_ = has_them; }
  [[nodiscard]] std::optional<Rect> caret() const override;
  [[nodiscard]] std::optional<Rect> locate(std::string_view label) const override;

 private:
  /// A Placed, in the order of drawing.
  struct Entry {
    const Placed* placed;
    std::size_t parent;  ///< the root's is itself
  };

  Placed place(const Element& element, const Heritage& from, std::uint64_t id, const Pass& pass);
  void lay_out(Placed& root, const Pass& pass);
  void list_entries(const Placed& placed, std::size_t parent);
  void keep_focus();
  void paint_tooltip(const Heritage& heritage, const Pass& pass);

  [[nodiscard]] const Entry* find(std::uint64_t id) const;
  [[nodiscard]] const Entry* above(const Entry* entry) const;
  /// The topmost that the pointer can touch.
  [[nodiscard]] const Entry* under(Vec2 pointer) const;
  [[nodiscard]] std::vector<const Placed*> controls() const;
  [[nodiscard]] const Placed* neighbour(const Placed& from, Vec2 way) const;
  void hover(Vec2 pointer);
  void move_focus(std::uint64_t id, Interaction& now);
  void go_to(const Placed& control, Interaction& now);
  void reveal(const Placed& control) const;
  bool scroll(const Entry* from, Interaction& now, float by) const;
  bool scroll_plain_list(Interaction& now, FunctionRef<float(const Placed&)> by) const;
  bool take_pointer(Interaction& now);
  bool take_keys(Interaction& now);
  bool navigate(Interaction& now, Vec2 way);

  std::function<Element(const Painting&)> describe_;
  Theme theme_;
  Placed root_;
  std::vector<Entry> entries_;
  std::map<std::uint64_t, Memory> memories_;
  bool has_keys_ = false;
  bool by_keys_ = false;  ///< they moved last, and not the pointer
  std::optional<Vec2> pointer_;
  std::uint64_t hovered_ = 0;
  std::uint64_t focused_ = 0;
  std::optional<Vec2> focus_place_;
  std::uint64_t pressed_ = 0;
  Control pressed_with_;
  std::uint64_t explained_ = 0;  ///< whose tooltip is due
  float rested_ = 0;             ///< seconds on it
};

}  // namespace orrery::ui::detail
