// The workbench's panels. Each fills the current ImGui window, and has a file of its own.
#pragma once

#include <orrery/workbench/detail/desk.hpp>

namespace orrery::workbench {

class TimelinePanel {
 public:
  void show(Desk& desk);

 private:
  void show_buttons(Desk& desk);
  void show_shuttle(Desk& desk);
  void show_track(Desk& desk);

  float shuttle_ = 0;
  float zoom_ = 1;
  std::pair<double, double> shown_;  ///< the ticks at the track's ends, which stay during a drag
};

class EntityList {
 public:
  void show(Desk& desk);

 private:
  std::array<char, 64> filter_{};
  // A filter reads every entity, so what it finds is kept for a while.
  std::vector<Entity> found_;
  double found_at_ = -1;
};

class Inspector {
 public:
  void show(Desk& desk);

 private:
  void show_whole(Desk& desk, Entity entity, ValueView value);
  void show_part(Desk& desk, const std::string& name, const FieldAddress& field, ValueView value);
  void show_parts(Desk& desk, const FieldAddress& field, ValueView value);
  void show_editor(Desk& desk, const FieldAddress& field, ValueView value);
  void show_menu(Desk& desk, const FieldAddress& field, ValueView value);

  bool editable_ = false;
  /// What is being dragged or typed. It becomes an edit when it is let go.
  FieldAddress drafted_;
  std::string draft_;
};

class RulesPanel {
 public:
  void show(Desk& desk);

 private:
  struct Asked {
    Entity entity;
    Tick tick = 0;
    std::pair<std::uint64_t, std::uint64_t> revision;

    friend bool operator==(const Asked&, const Asked&) = default;
  };

  Asked asked_;
  double asked_at_ = 0;
  RuleTrace trace_;
};

void show_plots(Desk& desk);
void show_schedule(Desk& desk);
void show_frame(Desk& desk);

/// What lies at a pixel of the window.
Pick pick_at(const Desk& desk, Vec2 pixel);
/// What the workbench draws into the game's picture. Closed, it draws only a reload's paths.
void paint_marks(const Desk& desk, Painting& painting, const std::vector<SketchMark>& sketches,
                 bool open);

}  // namespace orrery::workbench
