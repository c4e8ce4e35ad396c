#include <orrery/codec/migrations.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::vector<std::string> member_names(const Type& type) {
  std::vector<std::string> names;
  names.reserve(type.fields.size() + type.enumerators.size());
  for (const Field& field : type.fields) names.push_back(field.name);
  for (const Enumerator& enumerator : type.enumerators) names.push_back(enumerator.name);
  return names;
}

}  // namespace

Migrations& Migrations::add(Rename rename) {
  renames_.push_back(std::move(rename));
  return *this;
}

Migrations& Migrations::add(Upgrade upgrade) {
  const auto later = std::ranges::upper_bound(upgrades_, upgrade.version, {}, &Upgrade::version);
  upgrades_.insert(later, std::move(upgrade));
  return *this;
}

std::uint32_t Migrations::version() const {
  return upgrades_.empty() ? 0 : upgrades_.back().version;
}

std::string Migrations::present_name(Renamed what, std::string name, const Type* owner) const {
  // The engine's wrappers, such as "events of Shot", end with the name of the game's type.
  const std::size_t start = what == Renamed::type ? name.rfind(' ') + 1 : 0;
  // A chain of renames has each link once, so this also ends on a loop.
  for (std::size_t link = 0; link < renames_.size(); ++link) {
    const auto found = std::ranges::find_if(renames_, [&](const Rename& rename) {
      return rename.what == what && rename.former == std::string_view(name).substr(start) &&
             (what != Renamed::member || rename.type == owner);
    });
    if (found == renames_.end()) break;
    name.replace(start, std::string::npos, found->present);
  }
  return name;
}

std::vector<const Type*> Migrations::shapes_of(const Type& type, bool later) const {
  std::vector<const Type*> shapes{&type};
  for (std::size_t next = 0; next < shapes.size(); ++next) {
    for (const Upgrade& upgrade : upgrades_) {
      const Type* other = later ? upgrade.to : upgrade.from;
      if ((later ? upgrade.from : upgrade.to) == shapes[next] &&
          std::ranges::count(shapes, other) == 0) {
        shapes.push_back(other);
      }
    }
  }
  return shapes;
}

std::string Migrations::member_in(const Type& type, std::string name) const {
  const auto is_member = [&] {
    return std::ranges::count(type.fields, name, &Field::name) != 0 ||
           std::ranges::count(type.enumerators, name, &Enumerator::name) != 0;
  };
  for (std::size_t link = 0; link < renames_.size() && !is_member(); ++link) {
    const std::vector<const Type*> owners = shapes_of(type, true);
    const auto found = std::ranges::find_if(renames_, [&](const Rename& rename) {
      return rename.what == Renamed::member && rename.former == name &&
             std::ranges::count(owners, rename.type) != 0;
    });
    if (found == renames_.end()) break;
    name = found->present;
  }
  return name;
}

std::string Migrations::first_name(Renamed what, std::string name, const Type* owner) const {
  for (std::size_t link = 0; link < renames_.size(); ++link) {
    const auto found = std::ranges::find_if(renames_, [&](const Rename& rename) {
      return rename.what == what && rename.present == name &&
             (what != Renamed::member || rename.type == owner);
    });
    if (found != renames_.end()) name = found->former;
  }
  return name;
}

Result<> Migrations::check() const {
  const auto mistake = [](const std::string& cause) {
    return Error{ErrorCode::fault, "in the game's migrations: " + cause};
  };
  if (!upgrades_.empty() && upgrades_.front().version == 0) {
    return mistake("an upgrade has version 0, which no file is older than. Count from 1.");
  }
  for (const Rename& rename : renames_) {
    const std::string present = present_name(rename.what, rename.former, rename.type);
    if (rename.former == present || present_name(rename.what, present, rename.type) != present) {
      return mistake(fmt::format("\"{}\" is renamed to itself.", rename.former));
    }
    if (present_name(rename.what, rename.present, rename.type) != present) {
      return mistake(fmt::format("\"{}\" is renamed in two ways.", rename.former));
    }
    if (rename.what != Renamed::member) continue;
    const std::vector<std::string> names = member_names(*rename.type);
    const auto has_it = [&](const Type* shape) {
      return std::ranges::count(member_names(*shape), present) != 0;
    };
    if (std::ranges::none_of(shapes_of(*rename.type, false), has_it)) {
      return mistake(unknown_name("member of " + rename.type->name, present, names));
    }
    if (std::ranges::count(names, rename.former) != 0) {
      return mistake(
          fmt::format("{} still has \"{}\", which is renamed. To use a name again, write "
                      "an upgrade instead.",
                      rename.type->name, rename.former));
    }
  }
  return {};
}

}  // namespace orrery
