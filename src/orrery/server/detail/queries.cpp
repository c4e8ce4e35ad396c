#include <orrery/server/detail/queries.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/core/log.hpp>
#include <orrery/server/detail/filter.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {

bool wants_protobuf(const HttpRequest& request) {
  return request.header("accept").find(protobuf_type) != std::string_view::npos;
}

Result<> check_parameters(const HttpRequest& request, std::vector<std::string> known) {
  for (const auto& [name, value] : request.parameters) {
    if (std::ranges::count(known, name) == 0)
      return Error{ErrorCode::malformed, unknown_name("parameter", name, known)};
  }
  return {};
}

struct Queries::Search {
  std::vector<const Type*> with;
  bool is_exact = false;
  Filter filter;
  std::uint64_t limit = 100;
  Entity after;
};

/// An OrreryPage, in either encoding.
class Queries::PageWriter {
 public:
  PageWriter(const Protobuf& protobuf, const ReadRequest& read)
      : protobuf_(wants_protobuf(read.request) ? &protobuf : nullptr) {
    if (protobuf_ == nullptr) {
      body_ = fmt::format(R"({{"tick": {}, "event": {})", read.state.tick, read.last_event);
      return;
    }
    protobuf_->append_field(body_, 1, ValueView::of(read.state.tick));
    protobuf_->append_field(body_, 2, ValueView::of(read.last_event));
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool is_full() const { return entities_.size() >= 1 << 20; }

  void add(Entity entity, const std::vector<ValueView>& components) {
    if (protobuf_ == nullptr) {
      entities_ +=
          fmt::format(R"({}{{"entity": {}, "components": {}}})", count_ > 0 ? ",\n  " : "\n  ",
                      to_json(ValueView::of(entity)), choice(components));
    } else {
      std::string found;
      protobuf_->append_field(found, 1, ValueView::of(entity));
      Protobuf::append_bytes(found, 2, choice(components));
      Protobuf::append_bytes(entities_, 3, found);
    }
    ++count_;
  }

  HttpResponse with_entities(std::optional<Entity> last) {
    const std::string next = last ? fmt::format("{}.{}", last->index, last->generation) : "";
    if (protobuf_ == nullptr) {
      return {200, fmt::format("{}, \"next\": {}, \"entities\": [{}]}}\n", body_,
                               last ? json_string(next) : "null", entities_)};
    }
    if (last) Protobuf::append_bytes(entities_, 4, next);
    return {200, body_ + entities_, std::string(protobuf_type)};
  }

  HttpResponse with_resources(const std::vector<ValueView>& resources) {
    if (protobuf_ == nullptr)
      return {200, fmt::format("{}, \"resources\": {}}}\n", body_, choice(resources))};
    Protobuf::append_bytes(body_, 5, choice(resources));
    return {200, body_, std::string(protobuf_type)};
  }

 private:
  [[nodiscard]] std::string choice(const std::vector<ValueView>& values) const {
    std::string text;
    for (const ValueView value : values) {
      if (protobuf_ != nullptr) {
        protobuf_->append_choice(text, value);
      } else {
        text += fmt::format("{}{}: ", text.empty() ? "" : ", ", json_string(value.type().name));
        append_json(text, value);
      }
    }
    return protobuf_ != nullptr ? text : "{" + text + "}";
  }

  const Protobuf* protobuf_;
  std::string body_;
  std::string entities_;
  std::size_t count_ = 0;
};

bool Queries::is_shown(const PlayerKey& reader, Entity entity, const Type& type) const {
  const TypesByName& offered = entity ? catalog_.components : catalog_.resources;
  const auto found = offered.find(type.name);
  const auto sees = catalog_.game.settings.server.sees;
  return found != offered.end() && found->second == &type &&
         (sees == nullptr || sees(world_, reader, entity, type));
}

Result<Queries::Search> Queries::search_in(const HttpRequest& request) const {
  constexpr std::uint64_t longest_page = 1000;
  ORRERY_TRY(check_parameters(request, {"with", "exactly", "where", "limit", "after"}));
  const auto given = [&](std::string_view name) -> std::optional<std::string_view> {
    const auto found = request.parameters.find(name);
    if (found == request.parameters.end()) return std::nullopt;
    return found->second;
  };
  Search search{.is_exact = given("exactly").has_value()};
  if (search.is_exact && given("with"))
    return Error{ErrorCode::malformed, "give `with` or `exactly`, not both."};
  for (const std::string& name :
       split(given("exactly").value_or(given("with").value_or("")), ',')) {
    ORRERY_TRY_ASSIGN(const Type* type, component_called(name, catalog_.components));
    if (std::ranges::count(search.with, type) == 0) search.with.push_back(type);
  }
  ORRERY_TRY_ASSIGN(search.filter, Filter::parse(given("where").value_or(""), catalog_.components));
  search.limit = whole_number_in(given("limit").value_or("100")).value_or(0);
  if (search.limit < 1 || search.limit > longest_page)
    return Error{ErrorCode::malformed, "`limit` is from 1 to 1000."};
  const std::vector<std::string> after = split(given("after").value_or("0.0"), '.');
  if (after.size() != 2 ||
      !read_value({Node::Kind::scalar, after[0]}, ValueRef::of(search.after.index)) ||
      !read_value({Node::Kind::scalar, after[1]}, ValueRef::of(search.after.generation))) {
    return Error{ErrorCode::malformed, "`after` is the `next` of the page before."};
  }
  return search;
}

std::vector<Entity> Queries::candidates(const Search& search) const {
  std::vector<Entity> found;
  for (const detail::Table* table : world_.storage().tables()) {
    const auto has = [&](const Type* type) {
      return std::ranges::count(table->signature, type) > 0;
    };
    if (!std::ranges::all_of(search.with, has)) continue;
    for (std::uint32_t row = 0; row < table->size(); ++row) {
      const auto entity = table->entities.read<Entity>(row);
      if (entity > search.after) found.push_back(entity);
    }
  }
  return found;
}

Result<HttpResponse> Queries::entities(const ReadRequest& read) const {
  ORRERY_TRY_ASSIGN(const Search search, search_in(read.request));
  // A heap, since a page seldom needs them all in order.
  std::vector<Entity> heap = candidates(search);
  std::ranges::make_heap(heap, std::greater());
  PageWriter page(catalog_.protobuf, read);
  Entity last;
  for (; !heap.empty(); heap.pop_back()) {
    std::ranges::pop_heap(heap, std::greater());
    const Entity entity = heap.back();
    bool has_left = false;
    for (Entity above = entity; above; above = world_.parent(above))
      has_left = has_left || world_.has<detail::LeavingFor>(above);
    if (has_left) continue;
    std::vector<ValueView> shown = world_.components_of(entity);
    std::erase_if(shown, [&](ValueView one) { return !is_shown(read.reader, entity, one.type()); });
    const auto component = [&](const Type& type) -> std::optional<ValueView> {
      const auto found = std::ranges::find(shown, &type, [](ValueView one) { return &one.type(); });
      return found != shown.end() ? std::optional(*found) : std::nullopt;
    };
    if (shown.empty() || (search.is_exact && shown.size() != search.with.size()) ||
        !std::ranges::all_of(search.with,
                             [&](const Type* type) { return component(*type).has_value(); }) ||
        !search.filter.passes(component)) {
      continue;
    }
    if (page.count() == search.limit || page.is_full()) return page.with_entities(last);
    page.add(entity, shown);
    last = entity;
  }
  return page.with_entities(std::nullopt);
}

Result<HttpResponse> Queries::resources(const ReadRequest& read) const {
  ORRERY_TRY(check_parameters(read.request, {}));
  std::vector<ValueView> shown = world_.resources();
  std::erase_if(shown, [&](ValueView one) { return !is_shown(read.reader, {}, one.type()); });
  return PageWriter(catalog_.protobuf, read).with_resources(shown);
}

HttpResponse Queries::answer(const ReadRequest& read) {
  const std::pair wanted(read.term, read.state.tick);
  if (restored_.first != read.term) accounts_ = {};
  if (std::exchange(restored_, wanted) != wanted) world_.restore(read.state.world);
  if (read.request.path == "/account") {
    accounts_.follow(world_);
    return {200,
            fmt::format("{{\"key\": \"{}\", \"player\": {}, \"sequence\": {}}}\n", read.reader.hex,
                        to_json(ValueView::of(accounts_.player_of(read.reader))),
                        accounts_.sequence_of(read.reader, world_))};
  }
  try {
    Result<HttpResponse> response =
        read.request.path == "/entities" ? entities(read) : resources(read);
    return response ? std::move(*response)
                    : HttpResponse::refusal(400, "malformed", response.error().message);
  } catch (const std::exception& thrown) {
    notify_once("The game's `sees` threw: {}", thrown.what());
    return HttpResponse::refusal(500, "fault", "the game failed on this query.");
  }
}

}  // namespace orrery::server
