#include <orrery/plugins/dialog/detail/library.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/codec/yaml.hpp>

namespace orrery::detail::dialog {
namespace {

struct ScriptFile {
  std::string path;
  Node root;
  std::vector<Error> slips;
};

Result<ScriptFile> load_script_file(const std::filesystem::path& path) {
  ScriptFile file{path.string()};
  ORRERY_TRY_ASSIGN(const std::string text, read_file(path, most_yaml_bytes));
  ORRERY_TRY_ASSIGN(file.root, in_file(file.path, parse_yaml(text, &file.slips)));
  return file;
}

template <class Meaning, class Bound>
std::vector<std::string> bind_terms(const std::vector<Term<Meaning>>& terms, std::string_view noun,
                                    Access& access, std::vector<Bound>& bound) {
  std::vector<std::string> names;
  for (const auto& [name, meaning] : terms) {
    if (std::ranges::find(names, name.text) != names.end()) {
      access.service<Mistakes>().add(name.error(
          fmt::format(R"(the {} "{}" is defined twice. Rename or remove one.)", noun, name.text)));
    }
    names.push_back(name.text);
    bound.emplace_back(access, name, meaning);
  }
  return names;
}

}  // namespace

Library::Library(const Vocabulary& vocabulary, Access& access) {
  names = {bind_terms(vocabulary.conditions, "condition", access, conditions),
           bind_terms(vocabulary.changes, "change", access, changes),
           bind_terms(vocabulary.arguments, "argument", access, arguments)};
  auto& mistakes = access.service<Mistakes>();
  for (const std::filesystem::path& path : vocabulary.files) {
    const auto loaded = access.service<Assets>().load(path, load_script_file);
    if (!loaded) {
      mistakes.add(loaded.error());
      is_whole = false;
      continue;
    }
    const ScriptFile& file = **loaded;
    is_whole &= file.root.kind == Node::Kind::map;
    if (first_file.empty()) first_file = file.path;
    std::vector<Error> errors = read_scripts(file.root, file.path, names, scripts);
    errors.insert(errors.end(), file.slips.begin(), file.slips.end());
    for (Error& error : errors) {
      error.place.file = file.path;
      mistakes.add(std::move(error));
    }
  }
}

std::string Library::unknown_script(Name script) const {
  std::vector<std::string> known;
  known.reserve(scripts.size());
  for (const auto& [name, content] : scripts) known.push_back(name.text());
  std::ranges::sort(known);
  return unknown_name("script", likely_text(script, known), known);
}

}  // namespace orrery::detail::dialog
