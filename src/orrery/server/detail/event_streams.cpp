#include <orrery/server/detail/event_streams.hpp>

#include <orrery/server/detail/queries.hpp>

namespace orrery::server {
namespace {

constexpr std::size_t most_unsent_events = 32 << 10;
/// So that a client can tell a quiet world from a frozen server.
constexpr std::chrono::seconds longest_silence{1};

}  // namespace

void EventStreams::add(ConnectionId id, PlayerKey reader, std::optional<std::uint64_t> after,
                       bool as_protobuf) {
  connections_.begin_stream(
      id, {200, "", std::string(as_protobuf ? protobuf_type : "text/event-stream"),
           "X-Accel-Buffering: no\r\n"});
  streams_.push_back({id, std::move(reader), after, as_protobuf});
}

void EventStreams::append(std::string& out, const Stream& stream, Tick tick, const ToldEvent* event,
                          bool is_gap) const {
  const std::uint64_t id = *stream.after;
  if (stream.as_protobuf) {
    std::string message;
    protobuf_.append_field(message, 1, ValueView::of(id));
    protobuf_.append_field(message, 2, ValueView::of(tick));
    if (event != nullptr) Protobuf::append_bytes(message, 3, event->protobuf);
    if (is_gap) protobuf_.append_field(message, 4, ValueView::of(true));
    Protobuf::append_varint(out, message.size());
    out += message;
  } else if (event != nullptr) {
    out += fmt::format("id: {0}\ndata: {{\"id\": {0}, \"tick\": {1}, \"event\": {{{2}}}}}\n\n", id,
                       tick, event->json);
  } else if (is_gap) {
    out +=
        fmt::format("id: {0}\ndata: {{\"id\": {0}, \"tick\": {1}, \"gap\": true}}\n\n", id, tick);
  } else {
    out += fmt::format("id: {}\n\n", id);
  }
}

std::string EventStreams::news_for(Stream& stream, const Desk& desk, Clock::time_point now) const {
  const Ledger& ledger = desk.ledger;
  std::string out;
  if (!stream.after) stream.after = ledger.last_event();
  std::uint64_t& after = *stream.after;
  if (after > ledger.last_event() || after + 1 < ledger.first_event()) {
    after = after > ledger.last_event() ? ledger.last_event() : ledger.first_event() - 1;
    append(out, stream, desk.durable.tick, nullptr, true);
  }
  while (after < ledger.last_event() && out.size() < most_unsent_events) {
    const ToldEvent& event = ledger.event(++after);
    if (!event.to || (stream.reader && event.to == stream.reader))
      append(out, stream, event.tick, &event);
  }
  if (out.empty() && now - stream.told > longest_silence)
    append(out, stream, desk.durable.tick, nullptr);
  if (!out.empty()) stream.told = now;
  return out;
}

void EventStreams::feed(Desk& desk, Clock::time_point now) {
  std::erase_if(streams_, [&](const Stream& stream) { return !connections_.unsent(stream.id); });
  for (Stream& stream : streams_) {
    // Until the socket is full, or there is no more.
    for (bool more = true; more && connections_.unsent(stream.id) == 0;) {
      std::unique_lock lock(desk.mutex);
      const std::string news = news_for(stream, desk, now);
      lock.unlock();
      if (!news.empty()) connections_.send(stream.id, news);
      more = news.size() >= most_unsent_events;
    }
  }
}

void EventStreams::end_all() {
  for (const Stream& stream : std::exchange(streams_, {})) connections_.finish(stream.id);
}

}  // namespace orrery::server
