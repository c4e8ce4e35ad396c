#include <orrery/game/kinds.hpp>

#include <orrery/game/detail/kind_table.hpp>

namespace orrery {

void KindNeeds::add_default(const Type& has, ValueView value) const { table_->supply(has, value); }

void KindNeeds::add_requirement(const Type& has, const Type& needs) const {
  table_->require(has, needs);
}

void KindNeeds::add_naming(const Type& has, detail::KindsNamed list) const {
  table_->add_naming(has, std::move(list));
}
void KindNeeds::add_section(const SourceName& name, const Type& type,
                            detail::SectionCheck check) const {
  table_->add_section(name, type, std::move(check));
}

KindBuilder KindBuilder::add(Noun noun, const SourceName& first,
                             std::initializer_list<std::string> more) const {
  table_->describe(*recipe_, noun, first);
  for (const std::string& text : more) {
    SourceName next(text, first.place);
    next.code = first.code;
    table_->describe(*recipe_, noun, next);
  }
  return *this;
}

KindBuilder KindBuilder::need(const SourceName& first,
                              std::initializer_list<std::string> more) const {
  table_->need(*recipe_, first.text, first);
  for (const std::string& field : more) table_->need(*recipe_, field, first);
  return *this;
}

KindBuilder Kinds::define(const SourceName& name, const Type& row, detail::KindParts parts) {
  return {*table_, table_->add(name, row, std::move(parts))};
}

}  // namespace orrery
