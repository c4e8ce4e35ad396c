// Population: the sections of a level that become resources.
#include <cmath>

#include <orrery/contracts/space.hpp>
#include <orrery/level_files/detail/population.hpp>
#include <orrery/level_files/detail/values.hpp>

namespace orrery::detail {
namespace {

bool is_usable(const Space& space) {
  const Vec2 corner = space.origin + space.size;
  return space.size.x >= 0 && space.size.y >= 0 && std::isfinite(corner.x) &&
         std::isfinite(corner.y);
}

}  // namespace

void Population::read_sections() {
  if (document_->sections == nullptr) return;
  const std::vector<KindTable::Section>& known = spawning_.kinds().sections();
  std::vector<std::string> keys;
  keys.reserve(known.size() + 3);
  for (const KindTable::Section& section : known) keys.push_back(section.name);
  keys.emplace_back(KindTable::entities_key);
  keys.emplace_back(KindTable::anchors_key);
  keys.emplace_back(KindTable::units_key);

  std::vector<Error> errors;
  const std::vector<const Node*> given =
      match_keys(*document_->sections, keys, "section", &errors).value();
  if (document_->map) errors.clear();  // a map's properties serve other readers too
  if (!errors.empty() && given[known.size()] == nullptr) {
    entities_found_ = in_file(document_->file, Result<>(errors.front()));
  }
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (given[i] == nullptr) continue;
    Section section{given[i], known[i].type};
    const auto find = [&](const Node& name) {
      const Result<Entity> found = link(name);
      if (found) section.links.push_back(*found);
      return found;
    };
    // What would be built from a checked section has no mistakes of its own to tell.
    const auto refuse = [&] {
      if (known[i].check && !document_->map)
        entities_found_ = in_file(document_->file, Result<>(errors.back()));
    };
    Value trial(*section.type);
    if (!LevelValues{find, document_->map.has_value(), &errors}.read(*section.node, trial.ref())) {
      refuse();
      continue;
    }
    if (const auto* space = trial.view().as<Space>(); space != nullptr && !is_usable(*space)) {
      errors.push_back(section.node->error("a space must be finite, with a size of 0 or more."));
      continue;
    }
    if (known[i].check) {
      const std::vector<Error> found = known[i].check(trial.view(), *section.node);
      errors.insert(errors.end(), found.begin(), found.end());
      if (!found.empty()) {
        refuse();
        continue;
      }
    }
    sections_.push_back(std::move(section));
  }
  for (Error& error : errors) report(nullptr, std::move(error));
}

/// The sections are read again, over the resources as they then are, which keep what is left out.
void Population::set_resources() {
  spawning_.changes().push([owner = document_->root, sections = std::move(sections_),
                            from_tiled = document_->map.has_value(),
                            bounds = document_->bounds](Storage& storage) {
    if (const auto* space = storage.resources.find<Space>();
        from_tiled && space != nullptr && space->size == Vec2{}) {
      storage.resources.column(type_of<Space>()).write<Space>(0) = {bounds.size(), space->edges,
                                                                    bounds.min};
    }
    for (const Section& section : sections) {
      auto next = section.links.begin();
      const auto same_link = [&](const Node& /*name*/) -> Result<Entity> { return *next++; };
      std::byte* resource = storage.resources.filled_column(*section.type).write_bytes(0);
      LevelValues{same_link, from_tiled, nullptr, true}
          .read(*section.node, {*section.type, resource})
          .value();
    }
  });
}

}  // namespace orrery::detail
