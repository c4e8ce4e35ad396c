#include <orrery/codec/detail/yaml_events.hpp>

#include <yaml.h>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/detail/yaml_advice.hpp>

namespace orrery::detail {
namespace {

std::string text_of(const yaml_char_t* text) {
  return text == nullptr ? std::string() : reinterpret_cast<const char*>(text);
}

/// Nothing for the events that only frame a document.
std::optional<YamlEvent> content_of(const yaml_event_t& raw) {
  using Kind = YamlEvent::Kind;
  const auto& data = raw.data;
  switch (raw.type) {
    case YAML_SCALAR_EVENT:
      return YamlEvent{
          .kind = Kind::scalar,
          .text = {reinterpret_cast<const char*>(data.scalar.value), data.scalar.length},
          .anchor = text_of(data.scalar.anchor),
          .tag = text_of(data.scalar.tag),
          .plain = data.scalar.style == YAML_PLAIN_SCALAR_STYLE};
    case YAML_ALIAS_EVENT:
      return YamlEvent{.kind = Kind::alias, .anchor = text_of(data.alias.anchor)};
    case YAML_SEQUENCE_START_EVENT:
      return YamlEvent{.kind = Kind::list,
                       .anchor = text_of(data.sequence_start.anchor),
                       .tag = text_of(data.sequence_start.tag),
                       .brackets = data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE};
    case YAML_MAPPING_START_EVENT:
      return YamlEvent{.kind = Kind::map,
                       .anchor = text_of(data.mapping_start.anchor),
                       .tag = text_of(data.mapping_start.tag),
                       .brackets = data.mapping_start.style == YAML_FLOW_MAPPING_STYLE};
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return YamlEvent{.kind = Kind::close};
    case YAML_STREAM_END_EVENT:
    case YAML_NO_EVENT: return YamlEvent{.kind = Kind::end};
    default: return std::nullopt;
  }
}

}  // namespace

struct YamlEvents::Parser : yaml_parser_t {};

YamlEvents::YamlEvents(std::string_view text) : parser_(std::make_unique<Parser>()), text_(text) {
  if (yaml_parser_initialize(parser_.get()) == 0) stop("out of memory");
  yaml_parser_set_encoding(parser_.get(), YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(parser_.get(), reinterpret_cast<const yaml_char_t*>(text.data()),
                               text.size());
}

YamlEvents::~YamlEvents() { yaml_parser_delete(parser_.get()); }

Result<YamlEvent> YamlEvents::next() {
  std::optional<YamlEvent> event;
  yaml_event_t raw;
  while (!event) {
    if (yaml_parser_parse(parser_.get(), &raw) == 0) return failure();
    event = content_of(raw);
    if (event) {
      event->start = offset_of(raw.start_mark.index);
      event->end = offset_of(raw.end_mark.index);
      event->line = static_cast<int>(raw.start_mark.line) + 1;
      event->column = static_cast<int>(raw.start_mark.column) + 1;
    }
    yaml_event_delete(&raw);
  }
  // A plain scalar may have swallowed a mistyped line, which shows only at the next token.
  sound_until_ = event->plain ? event->start : event->end;
  return std::move(*event);
}

std::size_t YamlEvents::offset_of(std::size_t character) {
  const auto mid_character = [&] {
    return offset_ < text_.size() && (text_[offset_] & 0xc0) == 0x80;
  };
  for (; character_ < character && offset_ < text_.size(); ++character_) {
    for (++offset_; mid_character();) ++offset_;
  }
  for (; character_ > character; --character_) {
    for (--offset_; offset_ > 0 && mid_character();) --offset_;
  }
  return offset_;
}

Error YamlEvents::failure() {
  if (parser_->error == YAML_MEMORY_ERROR) stop("out of memory");
  if (parser_->error == YAML_READER_ERROR) {
    return advise_on_character(text_, parser_->problem_offset, parser_->problem);
  }
  return advise_on_syntax(text_, {.problem = parser_->problem,
                                  .context = parser_->context != nullptr ? parser_->context : "",
                                  .sound_until = sound_until_,
                                  .context_at = offset_of(parser_->context_mark.index),
                                  .at = offset_of(parser_->problem_mark.index)});
}

bool follows_comma_between_digits(std::string_view text, const YamlEvent& event) {
  return event.plain && !event.text.empty() && event.start >= 2 && is_digit(text[event.start]) &&
         text[event.start - 1] == ',' && is_digit(text[event.start - 2]);
}

}  // namespace orrery::detail
