#include <orrery/rules/detail/plan_runner.hpp>

namespace orrery::detail::rules {

PlanRunner::PlanRunner(const Book::Definition<PlanText>& plan, Access& access, Book& book)
    : name_(&plan.name) {
  add(plan.text, {}, access, book);
  std::ranges::sort(by_name_);
  for (Part& part : parts_) post_lookouts(part);
}

void PlanRunner::post_lookouts(Part& at) {
  for (std::size_t depth = 0; depth < at.path.size(); ++depth) {
    const Part& part = parts_[at.path[depth]];
    if (part.text->kind == PlanText::Kind::loop || part.timeout != 0 || !part.until.is_empty()) {
      at.lookouts.push_back({at.path[depth], static_cast<std::uint16_t>(depth), false});
    }
    if (part.text->kind != PlanText::Kind::choice || depth + 1 == at.path.size()) continue;
    for (Index earlier = part.children[0]; earlier != at.path[depth + 1];
         earlier = parts_[earlier].next) {
      at.lookouts.push_back({earlier, static_cast<std::uint16_t>(depth + 1), true});
    }
  }
}

PlanRunner::Index PlanRunner::add(const PlanText& text, std::vector<Index> path, Access& access,
                                  Book& book) {
  const auto index = static_cast<Index>(parts_.size());
  path.push_back(index);
  Binder binder = binder_for(access, book, text.name,
                             fmt::format(R"("{}" in the plan "{}")", text.name.text, name_->text));
  if (text.name.text.empty()) binder.mistake("has an empty name. Give it one.");
  // Two that only go by their first parts are told of by those.
  if (std::ranges::any_of(parts_, [&](const Part& one) {
        return one.name == text.name.name && (text.is_named || one.text->is_named);
      })) {
    binder.mistake("is defined twice. Rename one: a save knows each part by its name.");
  }
  if (text.resuming && text.kind != PlanText::Kind::sequence) {
    binder.mistake("is no sequence, so it has nothing to resume. Remove .resuming().");
  }
  if (!text.on_timeout.parts.empty() && !text.timeout) {
    binder.mistake("has steps for a timeout, but no timeout. Add .timeout(...).");
  }
  const auto ticks_in = [&](const std::optional<TimeSpan>& span) {
    return span ? book.ticks_in(*span, text.name, binder.owner) : 0;
  };
  parts_.push_back({.text = &text,
                    .name = text.name.name,
                    .path = path,
                    .timeout = ticks_in(text.timeout),
                    .cooldown = ticks_in(text.cooldown),
                    .when = {text.when, binder},
                    .until = {text.until, binder},
                    .then = {text.then, binder},
                    .on_timeout = {text.on_timeout, binder},
                    .finally = {text.finally, binder}});
  by_name_.emplace_back(text.name.name, index);
  for (const PlanText& inner : text.parts) {
    const Index child = add(inner, path, access, book);
    if (!parts_[index].children.empty()) parts_[parts_[index].children.back()].next = child;
    parts_[index].children.push_back(child);
  }
  return index;
}

inline PlanRunner::Index PlanRunner::find(Name part) const {
  constexpr std::size_t few = 12;
  if (by_name_.size() <= few) {  // with no branch to guess
    Index index = none;
    for (const auto& [name, own] : by_name_) index = name == part ? own : index;
    return index;
  }
  const auto found = std::ranges::lower_bound(by_name_, part, {}, &std::pair<Name, Index>::first);
  return found != by_name_.end() && found->first == part ? found->second : none;
}

/// One entity's turn.
class PlanRunner::Walk {
  using Kind = PlanText::Kind;
  using Mark = PlanMark::Kind;
  using Verdict = RuleTrace::Verdict;

 public:
  [[gnu::always_inline]] Walk(const PlanRunner& plan, Case& now)
      : plan_(plan),
        parts_(plan.parts_),
        now_(now),
        state_(now.component<PlanState>(now.self)),
        tick_(now.time.tick),
        traced_(now.book.traces(now.self)),
        doing_(state_->doing ? plan.find(state_->doing) : none) {
    // A save from another build may be at a part that is no more.
    if (state_->doing && doing_ == none) start_afresh();
  }

  [[gnu::always_inline]] void advance() {
    if (doing_ == none || go_on()) {
      if (const Index leaf = pick(0); leaf != none) enter(0, leaf);
    }
    for (const PlanHold& hold : state_->holds) {
      const EffectKind* effect = now_.book.effects.kind(hold.effect);
      if (effect == nullptr || !now_.run.storage.alive(hold.on)) continue;
      now_.book.effects.change(now_.run, hold.on, *effect,
                               {EffectVerb::hold, 1, hold.strength, hold.by});
    }
  }

  void interrupt(const char* why) {
    if (doing_ == none) return;
    leave_from(0, why);
    move_to(none, false);
  }

 private:
  [[gnu::noinline]] void start_afresh() { edit() = {state_->plan}; }

  /// True if the whole plan has ended.
  [[gnu::always_inline]] bool go_on() {
    for (const auto& [index, depth, interrupts] : parts_[doing_].lookouts) {
      if (interrupts) {
        const Index leaf = pick(index);
        if (leaf == none) continue;
        leave_from(depth, "it was interrupted");
        enter(depth, leaf);
        return false;
      }
      if (state_->waiting && index == doing_) break;
      const Part& part = parts_[index];
      if (const char* why = ending_of(part)) {
        leave_from(depth + 1U, "what it is part of ended");
        if (why == timed_out) take_steps(part.on_timeout);
        leave(part, why);
        return go_past(index);
      }
    }
    if (state_->waiting) {
      if (const Index leaf = pick(doing_); leaf != none) enter(begun(), leaf);
    } else if (traced_) {
      note_going_on(parts_[doing_]);
    }
    return false;
  }

  /// How many parts of the path have begun.
  [[nodiscard]] std::size_t begun() const {
    return parts_[doing_].path.size() - (state_->waiting ? 1 : 0);
  }

  /// Null while it goes on.
  [[gnu::always_inline]] const char* ending_of(const Part& part) {
    if (!part.until.is_empty() && part.until.holds(now_)) return "its `until` holds";
    if (part.timeout != 0) {
      const PlanMark* mark = mark_of(part, Mark::timeout);
      if (mark == nullptr) set_mark(part, Mark::timeout, tick_ + part.timeout);  // a new build's
      return mark != nullptr && mark->until <= tick_ ? timed_out : nullptr;
    }
    if (part.text->kind != Kind::loop || !part.until.is_empty()) return nullptr;
    if (part.when.is_empty()) return "it lasts one tick";
    return part.when.holds(now_) ? nullptr : "its `when` no longer holds";
  }

  /// From a part that has ended to the next. True if there is none.
  [[gnu::noinline]] bool go_past(Index ended) {
    const std::vector<Index>& path = parts_[ended].path;
    for (std::size_t depth = path.size() - 1; depth > 0; --depth) {
      const Part& parent = parts_[path[depth - 1]];
      const Index next = parts_[path[depth]].next;
      if (parent.text->kind == Kind::sequence && next != none) {
        const Index leaf = pick(next);
        leaf != none ? enter(depth, leaf) : move_to(next, true);
        return false;
      }
      leave(parent, "it is done");
    }
    move_to(none, false);
    return true;
  }

  /// The loop with which a part would begin now, if it can.
  [[gnu::always_inline]] [[nodiscard]] Index pick(Index index) const {
    const Part& part = parts_[index];
    const PlanMark* cooling = part.cooldown != 0 ? mark_of(part, Mark::cooldown) : nullptr;
    if (cooling != nullptr && cooling->until <= tick_) cooling = nullptr;
    if (cooling == nullptr && part.when.holds(now_)) return pick_within(index);
    if (traced_) note_held_back(part, cooling);
    return none;
  }

  [[gnu::noinline]] void note_held_back(const Part& part, const PlanMark* cooling) const {
    note(Verdict::held_back, part,
         cooling != nullptr ? fmt::format("cools down until tick {}", cooling->until)
                            : fmt::format("needs {}", part.when.blame(now_)));
  }

  [[gnu::noinline]] void note_going_on(const Part& part) const {
    note(Verdict::goes_on, part,
         part.until.is_empty() ? "" : fmt::format("until {}", part.until.blame(now_)));
  }

  [[gnu::noinline]] [[nodiscard]] Index pick_within(Index index) const {
    const Part& part = parts_[index];
    if (part.text->kind == Kind::loop) return index;
    if (part.text->kind == Kind::sequence) {
      for (const Index child : part.children) {
        if (part.text->resuming && mark_of(parts_[child], Mark::resume) != nullptr)
          return pick(child);
      }
      return pick(part.children[0]);
    }
    for (const Index child : part.children) {
      if (const Index leaf = pick(child); leaf != none) return leaf;
    }
    return none;
  }

  [[gnu::noinline]] void enter(std::size_t depth, Index leaf) {
    move_to(leaf, false);
    for (const Index index : std::span(parts_[leaf].path).subspan(depth)) {
      const Part& part = parts_[index];
      drop_mark(part, Mark::resume);
      if (part.timeout != 0) set_mark(part, Mark::timeout, tick_ + part.timeout);
      std::vector<PlanHold> holds;
      now_.holds = &holds;
      take_steps(part.then);
      now_.holds = nullptr;
      for (PlanHold& hold : holds) {
        hold.part = part.name;
        edit().holds.push_back(hold);
      }
      if (traced_ && (index == leaf || !steps_.empty())) note(Verdict::began, part, "");
    }
  }

  /// Breaks off the parts from that depth down, the innermost first.
  [[gnu::noinline]] void leave_from(std::size_t first, const char* why) {
    const std::vector<Index>& path = parts_[doing_].path;
    const std::size_t count = begun();
    for (std::size_t depth = path.size(); depth-- > first;) {
      const Part& part = parts_[path[depth]];
      if (depth < count) leave(part, why);
      if (depth > first && parts_[path[depth - 1]].text->resuming) set_mark(part, Mark::resume, 0);
    }
  }

  [[gnu::noinline]] void leave(const Part& part, const char* why) {
    drop_mark(part, Mark::timeout);
    if (!state_->holds.empty()) {
      std::erase_if(edit().holds, [&](const PlanHold& hold) { return hold.part == part.name; });
    }
    if (part.cooldown != 0) set_mark(part, Mark::cooldown, tick_ + part.cooldown);
    take_steps(part.finally);
    if (traced_ && (part.text->kind == Kind::loop || why == timed_out || !steps_.empty())) {
      note(Verdict::ended, part, why);
    }
  }

  [[gnu::noinline]] void take_steps(const Act& act) {
    if (!traced_) return static_cast<void>(act.apply(now_));
    const std::string done = apply_traced(act, now_);
    steps_ += steps_.empty() || done.empty() ? done : fmt::format("; {}", done);
  }

  void move_to(Index index, bool waiting) {
    PlanState& state = edit();
    doing_ = index;
    state.doing = index != none ? parts_[index].name : Name();
    state.waiting = waiting;
    state.since = tick_;
    state.marks.erase_if(
        [&](const PlanMark& mark) { return mark.kind == Mark::cooldown && mark.until <= tick_; });
  }

  [[nodiscard]] const PlanMark* mark_of(const Part& part, Mark kind) const {
    for (const PlanMark& mark : state_->marks) {
      if (mark.part == part.name && mark.kind == kind) return &mark;
    }
    return nullptr;
  }
  void drop_mark(const Part& part, Mark kind) {
    if (mark_of(part, kind) == nullptr) return;
    edit().marks.erase_if(
        [&](const PlanMark& mark) { return mark.part == part.name && mark.kind == kind; });
  }
  [[gnu::noinline]] void set_mark(const Part& part, Mark kind, Tick until) {
    drop_mark(part, kind);
    edit().marks.push_back({part.name, kind, until});
  }

  PlanState& edit() {
    auto& state = now_.table->column<PlanState>()->write<PlanState>(now_.row);
    state_ = &state;
    return state;
  }

  /// With the steps that were taken since the last note.
  [[gnu::noinline]] void note(Verdict verdict, const Part& part, std::string detail) const {
    if (!detail.empty() && !steps_.empty()) detail += "; ";
    detail += std::exchange(steps_, {});
    now_.book.note(now_.run, {verdict, fmt::format("plan \"{}\"", plan_.name_->text),
                              part.text->name.text, "", std::move(detail)});
  }

  static constexpr const char* timed_out = "it timed out";

  const PlanRunner& plan_;
  const std::vector<Part>& parts_;
  Case& now_;
  const PlanState* state_;
  Tick tick_;
  bool traced_;
  Index doing_;
  mutable std::string steps_;
};

void PlanRunner::mark_restless(const Case& now, Name doing, const RowSet& rows,
                               std::span<bool> marks) const {
  const auto mark = [&](const RowSet& set) {
    for (const std::uint16_t place : std::span(set.places).first(set.count)) marks[place] = true;
  };
  const auto mark_possible = [&](const Test& test) {
    RowSet possible = rows;
    test.sift(now, possible);
    mark(possible);
  };
  const Index index = find(doing);
  if (index == none) return mark(rows);
  const PlanState* states = &rows.table->readable<PlanState>()->read<PlanState>(rows.first);
  for (const Lookout& lookout : parts_[index].lookouts) {
    const Part& part = parts_[lookout.part];
    if (lookout.interrupts) {
      mark_possible(part.when);
      continue;
    }
    if (part.until.is_empty() && part.timeout == 0) return mark(rows);
    if (!part.until.is_empty()) mark_possible(part.until);
    if (part.timeout == 0) continue;
    for (const std::uint16_t place : std::span(rows.places).first(rows.count)) {
      bool in_time = false;
      for (const PlanMark& one : states[place].marks) {
        in_time |= one.part == part.name && one.kind == PlanMark::Kind::timeout &&
                   one.until > now.time.tick;
      }
      marks[place] |= !in_time;
    }
  }
}

void PlanRunner::advance(Case& now) const { Walk(*this, now).advance(); }
void PlanRunner::interrupt(Case& now, const char* why) const { Walk(*this, now).interrupt(why); }

}  // namespace orrery::detail::rules
