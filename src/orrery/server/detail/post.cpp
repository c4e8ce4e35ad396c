#include <orrery/server/detail/post.hpp>

#include <orrery/core/log.hpp>

namespace orrery::server {
namespace {

constexpr std::chrono::milliseconds resent_after{500};
constexpr std::size_t window_bytes = 4 << 20;
constexpr std::size_t most_letters_waiting = 16'384;

}  // namespace

struct Post::Packet {
  std::uint8_t format = 1;
  std::string from;
  std::string line;
  /// With pieces, how far the sender knows the line to have come. Without, an acknowledgement.
  std::uint64_t acknowledged = 0;
  std::vector<LetterPiece> pieces;
};

Post::Post(const ShardSetup& setup, Desk& desk, std::string world,
           std::unique_ptr<Broker::Inbox> inbox)
    : setup_(setup),
      desk_(desk),
      world_(std::move(world)),
      inbox_(std::move(inbox)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::string Post::subject_of(const Broker& broker, const std::string& shard) {
  return fmt::format("orrery.{}.{}.post", broker.settings().cluster, shard);
}

void Post::take(const Packet& packet) {
  const std::lock_guard lock(desk_.mutex);
  if (packet.pieces.empty()) {
    if (packet.line == world_) desk_.ledger.acknowledge(packet.from, packet.acknowledged);
    return;
  }
  const Receiving fresh{packet.from, desk_.ledger.received(packet.line)};
  Receiving& line = lines_.try_emplace(packet.line, fresh).first->second;
  // Only a world that was here before this one can have acknowledged more.
  if (packet.acknowledged > line.taken) line = {packet.from, packet.acknowledged};
  if (packet.pieces.front().number <= line.taken) line.acknowledged.reset();
  std::deque<ShardLetter>& waiting = desk_.letters[packet.line];
  for (const LetterPiece& piece : packet.pieces) {
    if (piece.number != line.taken + 1 || waiting.size() >= most_letters_waiting) continue;
    ++line.taken;
    line.unfinished += piece.bytes;
    if (!piece.more)
      waiting.push_back(
          {packet.line, packet.from, piece.number, std::exchange(line.unfinished, {})});
  }
}

std::vector<std::pair<std::string, Post::Packet>> Post::due(Clock::time_point now) {
  const std::string& own = setup_.place.shard;
  std::vector<std::pair<std::string, Packet>> packets;
  for (auto& [name, line] : lines_) {
    const std::uint64_t durable = desk_.ledger.received(name);
    if (std::exchange(line.acknowledged, durable) != durable)
      packets.emplace_back(line.from, Packet{1, own, name, durable});
  }
  for (const auto& [name, box] : desk_.ledger.outboxes()) {
    Sending& peer = peers_[name];
    const std::uint64_t acknowledged = box.last - box.pieces.size();
    if (acknowledged != peer.acknowledged || box.pieces.empty()) {
      peer = {std::max(peer.sent, acknowledged), acknowledged, now};
    } else if (now - peer.moved > resent_after) {
      peer = {acknowledged, acknowledged, now};
    }
    std::size_t in_flight = 0;
    std::size_t in_packet = setup_.broker->piece_size();
    for (const LetterPiece& piece : box.pieces) {
      in_flight += piece.bytes.size();
      if (piece.number > peer.sent) {
        if (in_packet + piece.bytes.size() > setup_.broker->piece_size()) {
          packets.emplace_back(name, Packet{1, own, world_, acknowledged});
          in_packet = 0;
        }
        in_packet += piece.bytes.size() + 16;
        packets.back().second.pieces.push_back(piece);
        peer.sent = piece.number;
      }
      if (in_flight >= window_bytes && !piece.more) break;
    }
  }
  return packets;
}

void Post::run(const std::stop_token& stop) {
  using std::chrono::milliseconds;
  while (!stop.stop_requested()) {
    if (const std::optional<std::string> bytes = inbox_->next(milliseconds(5))) {
      Packet packet;
      if (decode_value(*bytes, ValueRef::of(packet)) && packet.format == 1) {
        take(packet);
      } else {
        notify_once("Another shard sends what this build cannot read.");
      }
    }
    std::unique_lock lock(desk_.mutex);
    const auto packets = due(Clock::now());
    lock.unlock();
    for (const auto& [shard, packet] : packets)
      setup_.broker->publish(subject_of(*setup_.broker, shard),
                             encode_value(ValueView::of(packet)));
  }
}

}  // namespace orrery::server
