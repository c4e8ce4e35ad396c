#include <orrery/server/detail/front.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/server/detail/credentials.hpp>
#include <orrery/server/detail/sdk.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

constexpr std::size_t most_reads_waiting = 512;
constexpr std::size_t most_unsent = 256 << 20;
constexpr std::chrono::seconds stalled_after{2};

/// A page from anywhere can reach the loopback interface under a name of its own.
bool names_loopback(std::string_view host) {
  host = host.substr(0, host.find(':'));
  return host == "localhost" || (host.starts_with("127.") &&
                                 host.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

Result<std::unique_ptr<Front>> Front::open(const Catalog& catalog, FrontSettings settings,
                                           Desk& desk) {
  // A signature is the only credential, so any page may call. With none, no other page may.
  ORRERY_TRY_ASSIGN(
      Connections connections,
      Connections::listen(settings.address, settings.limits,
                          settings.takes_unsigned ? "" : "Access-Control-Allow-Origin: *\r\n"));
  settings.files["/schema"] = {200, schema_json(catalog)};
  settings.files["/schema.proto"] = {200, proto_file(catalog), "text/plain; charset=utf-8"};
  return std::make_unique<Front>(catalog, std::move(settings), desk, std::move(connections));
}

Front::Front(const Catalog& catalog, FrontSettings settings, Desk& desk, Connections connections)
    : catalog_(catalog),
      settings_(std::move(settings)),
      desk_(desk),
      connections_(std::move(connections)),
      streams_(connections_, catalog.protobuf),
      requests_(settings_.limits.address_requests),

      reads_(settings_.limits.reader_queries),
      queries_(catalog),
      reading_([this](const std::vector<Asked>& all) -> Result<> {
        for (const auto& [connection, read] : all) {
          HttpResponse response = queries_.answer(read);
          const std::lock_guard lock(answers_mutex_);
          answers_.emplace_back(connection, std::move(response));
          connections_.wake();
        }
        return {};
      }) {
  const auto refuse = [this](Ticket ticket, HttpResponse refusal) {
    const std::lock_guard lock(answers_mutex_);
    refusals_.emplace_back(ticket, std::move(refusal));
    connections_.wake();
  };
  for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 1U, 4U); ++i)
    doormen_.emplace_back(catalog, settings_.limits, settings_.takes_unsigned, desk, refuse);
  desk.wake = [this] { connections_.wake(); };
  thread_ = std::thread([this] { run(); });
}

Front::~Front() {
  ending_ = true;
  connections_.wake();
  thread_.join();
}

HttpResponse Front::health() const {
  const auto now = std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
  const std::lock_guard lock(desk_.mutex);
  return {state_ == "serving" ? 200 : 503,
          fmt::format(R"({{"state": "{}", "game": {}, "shard": {}, "world": "{}", "key": "{}", )"
                      R"("tick": {}, "tick_rate": {}, "epochs": {}, "time": {}, "unsigned": {}, )"
                      R"("servers": {}}})"
                      "\n",
                      state_, json_string(catalog_.game.settings.title), json_string(desk_.shard),
                      world_, settings_.shard_key.hex, desk_.durable.tick,
                      catalog_.game.settings.tick_rate, desk_.figures.epochs,
                      now.time_since_epoch().count(), settings_.takes_unsigned,
                      to_json(ValueView::of(settings_.servers)))};
}

HttpResponse Front::metrics() const {
  std::string text =
      metric("connections", "Open connections.", static_cast<double>(connections_.size())) +
      metric("event_streams", "Open event streams.", static_cast<double>(streams_.size())) +
      times_.metrics() +
      "# HELP orrery_responses_total Responses, by status.\n# TYPE orrery_responses_total "
      "counter\n";
  for (const auto& [status, count] : connections_.responses())
    text += fmt::format("orrery_responses_total{{status=\"{}\"}} {}\n", status, count);
  const std::lock_guard lock(desk_.mutex);
  return {200, metrics_of(desk_) + text, "text/plain; version=0.0.4"};
}

Front::Answer Front::unless_serving(const HttpRequest& request) const {
  if (state_ != "serving") {
    return HttpResponse::refusal(503, state_,
                                 state_ == "stalled" ? "the shard's log is out of reach."
                                                     : "this server is not serving a shard now.");
  }
  const std::string_view wanted = request.header("orrery-world");
  if (wanted.empty() || wanted == world_) return std::nullopt;
  return HttpResponse::refusal(421, "other_world", "this server has another world. See /health.");
}

Front::Answer Front::take_command(ConnectionId id, std::uint32_t address, HttpRequest& request) {
  if (Answer refusal = unless_serving(request)) return refusal;
  const Owed owed{id, Clock::now(), wants_protobuf(request)};
  const std::size_t door = std::hash<std::string_view>()(request.header("orrery-player"));
  if (!doormen_[door % doormen_.size()].add(
          {++last_ticket_, std::move(request), address, owed.since, term_, world_})) {
    return too_busy("commands");
  }
  owed_[last_ticket_] = owed;
  return std::nullopt;
}

Front::Answer Front::take_read(ConnectionId id, std::uint32_t address, HttpRequest& request) {
  if (Answer refusal = unless_serving(request)) return refusal;
  const auto now = std::chrono::floor<WallTime::duration>(std::chrono::system_clock::now());
  Result<PlayerKey> reader = Credentials{world_, settings_.takes_unsigned}.reader_of(request, now);
  if (!reader) return refusal_for(reader.error());
  if (!*reader && request.path == "/account")
    return refusal_for({ErrorCode::unsupported, "only its player may read an account."});
  if (!reads_.allow(fmt::format("{} {}", address, reader->hex), Clock::now()))
    return too_fast("a reader", settings_.limits.reader_queries, "queries");

  if (request.path == "/events") {
    if (const Result<> known = check_parameters(request, {"after"}); !known)
      return refusal_for(known.error());
    std::string_view after = request.header("last-event-id");
    if (after.empty()) after = request.parameters["after"];
    if (!after.empty() && !whole_number_in(after))
      return refusal_for({ErrorCode::malformed, "`after` is the id of an event."});
    if (request.method == "HEAD") return HttpResponse{200, "", "text/event-stream"};
    streams_.add(id, std::move(*reader), whole_number_in(after), wants_protobuf(request));
    return std::nullopt;
  }
  if (reading_.unfinished() >= most_reads_waiting || connections_.all_unsent() > most_unsent)
    return too_busy("queries");
  const std::lock_guard lock(desk_.mutex);
  reading_.add({id,
                {std::move(request), std::move(*reader), desk_.durable, desk_.ledger.last_event(),
                 desk_.term}});
  return std::nullopt;
}

Front::Answer Front::route(ConnectionId id, std::uint32_t address, HttpRequest& request) {
  if (!requests_.allow(address, Clock::now()))
    return too_fast("an address", settings_.limits.address_requests, "requests");
  if (settings_.takes_unsigned && !names_loopback(request.header("host")))
    return HttpResponse::refusal(403, "forbidden", "an unsigned server is only for localhost.");
  if (request.method == "OPTIONS") {
    return HttpResponse{204, "", "text/plain",
                        "Access-Control-Allow-Headers: *\r\nAccess-Control-Max-Age: 7200\r\n"};
  }
  const std::string& path = request.path;
  const bool is_command = path.starts_with(commands_path);
  if (is_command ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    const std::string_view method = is_command ? "POST" : "GET";
    HttpResponse response =
        HttpResponse::refusal(405, "wrong_method", fmt::format("this path takes {}.", method));
    response.more_headers =
        fmt::format("Allow: {}, OPTIONS\r\n", is_command ? "POST" : "GET, HEAD");
    return response;
  }
  if (is_command) return take_command(id, address, request);
  if (path == "/entities" || path == "/resources" || path == "/account" || path == "/events")
    return take_read(id, address, request);
  if (path == "/health") return health();
  if (path == "/metrics") return metrics();
  const auto file = settings_.files.find(path);
  if (file == settings_.files.end()) {
    return HttpResponse::refusal(404, "not_found",
                                 "the paths are /commands/TYPE, /events, /entities, /resources, "
                                 "/account, /schema, /schema.proto, /health and /metrics.");
  }
  if (connections_.all_unsent() <= most_unsent) return file->second;
  return too_busy("responses");
}

void Front::give_up_on(bool all) {
  const Clock::time_point overdue = Clock::now() - settings_.limits.request_time;
  for (; !owed_.empty() && (all || owed_.begin()->second.since < overdue);
       owed_.erase(owed_.begin())) {
    connections_.respond(
        owed_.begin()->second.connection,
        HttpResponse::refusal(503, "unknown_outcome",
                              "the command may or may not be applied. Send it again: with the same "
                              "sequence number, it cannot be applied twice."));
  }
}

void Front::visit_desk() {
  const Clock::time_point now = Clock::now();
  std::unique_lock lock(desk_.mutex);
  const std::vector<Verdict> verdicts = std::exchange(desk_.verdicts, {});
  const bool is_new_term = std::exchange(term_, desk_.term) != desk_.term;
  if (is_new_term) world_ = desk_.world;
  state_ = desk_.is_ending                          ? "ending"
           : !desk_.owns_shard                      ? "standby"
           : now - desk_.durable_at > stalled_after ? "stalled"
                                                    : "serving";
  lock.unlock();

  for (const Verdict& verdict : verdicts) {
    const auto owed = owed_.extract(verdict.ticket);
    if (!owed) continue;
    const bool is_repeated = verdict.kind == Verdict::Kind::repeated;
    if (is_repeated) lock.lock();
    const HttpResponse response = response_to(
        verdict,
        is_repeated ? desk_.ledger.receipt(verdict.receipt.key, verdict.receipt.sequence) : nullptr,
        owed.mapped().as_protobuf ? &catalog_.protobuf : nullptr);
    if (is_repeated) lock.unlock();
    connections_.respond(owed.mapped().connection, response);
    if (verdict.kind == Verdict::Kind::done) times_.add(now - owed.mapped().since);
  }
  give_up_on(is_new_term);
  if (is_new_term || state_ == "stalled") streams_.end_all();

  std::unique_lock answers_lock(answers_mutex_);
  const auto answers = std::exchange(answers_, {});
  const auto refusals = std::exchange(refusals_, {});
  answers_lock.unlock();
  for (const auto& [ticket, refusal] : refusals) {
    if (const auto owed = owed_.extract(ticket))
      connections_.respond(owed.mapped().connection, refusal);
  }
  for (const auto& [connection, response] : answers) connections_.respond(connection, response);
}

void Front::run() {
  using std::chrono::milliseconds;
  const auto handle = [&](ConnectionId id, std::uint32_t address, HttpRequest request) {
    if (const Answer answer = route(id, address, request)) connections_.respond(id, *answer);
  };
  for (Clock::time_point fed; !ending_;) {
    connections_.poll(milliseconds(50), handle);
    visit_desk();
    const std::uint64_t writes = [&] {
      const std::lock_guard lock(desk_.mutex);
      return desk_.figures.writes;
    }();
    const Clock::time_point now = Clock::now();
    if (std::exchange(writes_, writes) == writes && now - fed < milliseconds(50)) continue;
    streams_.feed(desk_, fed = now);
  }
  visit_desk();
  give_up_on(true);
  streams_.end_all();
  const Clock::time_point latest = Clock::now() + milliseconds(500);
  do connections_.poll(milliseconds(10), handle);
  while (connections_.all_unsent() > 0 && Clock::now() < latest);
}

}  // namespace orrery::server
