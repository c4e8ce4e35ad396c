// Answers what clients ask about a durable state. It has a World of its own, so it can run on any
// one thread while the ticks go on.
#pragma once

#include <orrery/server/detail/executor.hpp>
#include <orrery/server/detail/http.hpp>

namespace orrery::server {

inline constexpr std::string_view protobuf_type = "application/x-protobuf";

bool wants_protobuf(const HttpRequest& request);
/// Fails for one that is not among those.
Result<> check_parameters(const HttpRequest& request, std::vector<std::string> known);

struct ReadRequest {
  HttpRequest request;  ///< for /entities, /resources or /account
  PlayerKey reader;
  GameState state;
  std::uint64_t last_event = 0;
  std::uint64_t term = 0;  ///< see Desk
};

class Queries {
 public:
  explicit Queries(const Catalog& catalog) : catalog_(catalog) {}

  HttpResponse answer(const ReadRequest& read);

 private:
  struct Search;
  class PageWriter;

  [[nodiscard]] bool is_shown(const PlayerKey& reader, Entity entity, const Type& type) const;
  [[nodiscard]] Result<Search> search_in(const HttpRequest& request) const;
  [[nodiscard]] std::vector<Entity> candidates(const Search& search) const;
  [[nodiscard]] Result<HttpResponse> entities(const ReadRequest& read) const;
  [[nodiscard]] Result<HttpResponse> resources(const ReadRequest& read) const;

  const Catalog& catalog_;
  World world_;
  AccountIndex accounts_;
  std::pair<std::uint64_t, Tick> restored_;  ///< the term and the tick
};

}  // namespace orrery::server
