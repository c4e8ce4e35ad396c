#include <orrery/game/plugin.hpp>

#include <algorithm>

#include <orrery/game/detail/kind_table.hpp>

namespace orrery {

void Setup::add(PlacedSystem system) { plugins_->systems_.push_back({std::move(system), owner_}); }

void Setup::add_helper(PlacedSystem system) {
  plugins_->systems_.push_back({std::move(system), 0});
}

void Setup::on_entry(System system) { plugins_->entry_systems_.push_back(std::move(system)); }

World& Setup::world() const { return *plugins_->world_; }

Mistakes& Setup::mistakes() const { return *plugins_->mistakes_; }

KindNeeds Setup::kinds() const { return plugins_->kinds_->for_plugins(); }

Providers& Setup::providers() const { return plugins_->providers_; }

void Setup::report_second_provider(std::string_view contract) const {
  mistakes().add(
      {ErrorCode::fault,
       fmt::format("two plugins provide {}: {}, and one before it. Add only one of them.", contract,
                   plugins_->installed_.back().name)});
}

const void* Setup::take_section(detail::Slot slot) const {
  const auto sections = plugins_->sections_;
  const auto found = std::ranges::find(sections, slot, &detail::PluginSection::slot);
  if (found == sections.end()) return nullptr;
  plugins_->taken_[static_cast<std::size_t>(found - sections.begin())] = true;
  return found->content.get();
}

Plugins::~Plugins() {
  systems_.clear();
  while (!installed_.empty()) installed_.pop_back();  // each before those that it depends on
}

void Plugins::close() {
  closed_ = true;
  for (std::size_t i = 0; i < sections_.size(); ++i) {
    if (taken_[i]) continue;
    mistakes_->add({ErrorCode::fault,
                    fmt::format("no plugin reads the section {}. Add the plugin that it is for.",
                                sections_[i].name)});
  }
}

void Plugins::install(std::unique_ptr<Plugin> plugin, detail::Slot slot, const std::string& name) {
  if (closed_) {
    mistakes_->add(
        {ErrorCode::fault,
         fmt::format("the plugin {} is added in the wrong section. Add it in `plugins`.", name)});
  }
  if (std::ranges::find(installed_, slot, &Installed::slot) != installed_.end()) {
    mistakes_->add(
        {ErrorCode::fault, fmt::format("the plugin {} is added twice. Add it once, and pass on the "
                                       "reference that `add` returns.",
                                       name)});
  }
  mistakes_->allow(Noun::plugin, name);
  Setup setup(*this, slot);
  installed_.emplace_back(Installed{std::move(plugin), slot, name}).plugin->install(setup);
}

void Plugins::run_in(const std::string& set) {
  for (Owned& one : systems_) one.placed.system = one.placed.system.in_set(set);
}

void Plugins::schedule(const std::vector<PlacedSystem>& own, Schedule& schedule) const {
  std::vector<Owned> waiting = systems_;
  for (Owned& one : waiting) one.closing = one.placed.last;
  for (const PlacedSystem& placed : own) waiting.push_back({placed, 0});

  std::vector<Owned> order;
  for (Owned& next : waiting) {
    const std::optional<PlacedSystem::Anchor> anchor = next.placed.anchor;
    if (!anchor) {
      const auto rank = [](const Owned& one) {
        return std::tuple(one.placed.phase, one.placed.last, one.closing);
      };
      const auto at = std::ranges::upper_bound(order, rank(next), {}, rank);
      order.insert(at, std::move(next));
      continue;
    }
    // An init system goes among the plugin's init systems, and any other among its others.
    const bool init = next.placed.phase == Phase::init;
    const auto is_alike = [&](const Owned& one) {
      return (one.placed.phase == Phase::init) == init;
    };
    const auto first = std::ranges::find_if(
        order, [&](const Owned& one) { return is_alike(one) && one.owner == anchor->plugin; });
    if (first == order.end()) {
      mistakes_->add(
          {ErrorCode::fault,
           fmt::format("a system is placed {} {}, which has no {}systems by then. Add that "
                       "plugin first, in the stage's `plugins` section.",
                       anchor->before ? "before" : "after", anchor->plugin_name,
                       init ? "init " : "")});
      order.push_back(std::move(next));
      continue;
    }
    auto at = first;
    if (!anchor->before) {
      at = std::find_if(order.rbegin(), order.rend(), [&](const Owned& one) {
             const auto& other = one.placed.anchor;
             return is_alike(one) &&
                    (one.owner == anchor->plugin || (other && other->plugin == anchor->plugin));
           }).base();
    }
    const Owned& neighbour = anchor->before ? *at : *std::prev(at);
    next.placed.phase = neighbour.placed.phase;
    next.placed.last = neighbour.placed.last;
    next.closing = neighbour.closing;
    order.insert(at, std::move(next));
  }
  for (const Owned& one : order) schedule.add(one.placed.system, one.placed.phase);
}

}  // namespace orrery
