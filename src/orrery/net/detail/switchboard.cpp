#include <orrery/net/detail/switchboard.hpp>

#include <limits>

namespace orrery::net::detail {
namespace {

using namespace std::chrono_literals;

constexpr char knock_kind = 'K';
constexpr char answer_kind = 'A';
constexpr char data_kind = 'D';

constexpr std::size_t public_key_bytes = 32;
/// The version, the guest's public key, and in an answer the host's and the link's id. A knock is
/// filled up to that, so that a host never sends more than it got to an address that may be forged.
constexpr std::size_t greeting_bytes = 1 + 2 * public_key_bytes + 2;
constexpr std::size_t data_header_bytes = 1 + 2 + 4;
constexpr std::size_t ip_and_udp_bytes = 28;

constexpr std::size_t most_links = 48;
constexpr std::size_t most_knockers = 65536;
constexpr int most_datagrams_at_once = 4096;

constexpr RealTime longest_unheard = 10s;

}  // namespace

std::string Switchboard::seal_greeting(char kind, std::string plain) const {
  plain.resize(greeting_bytes);
  const std::string nonce = random_bytes(nonce_bytes);
  return kind + nonce + seal(key_, nonce, {&kind, 1}, plain);
}

std::optional<std::string> Switchboard::unseal_greeting(std::string_view bytes) const {
  if (bytes.size() != 1 + nonce_bytes + greeting_bytes + seal_bytes) return std::nullopt;
  return unseal(key_, bytes.substr(1, nonce_bytes), bytes.substr(0, 1),
                bytes.substr(1 + nonce_bytes));
}

std::optional<Link> Switchboard::link_with(const KeyPair& own, std::string_view other) const {
  const std::optional<Secret> shared = own.share_with(other);
  if (!shared) return std::nullopt;
  Link link;
  link.sending_key = derive(key_, {bytes_of(*shared), own.open, other});
  link.receiving_key = derive(key_, {bytes_of(*shared), other, own.open});
  return link;
}

void Switchboard::post(Address to, std::string bytes, RealTime now) {
  traffic_.sent += bytes.size() + ip_and_udp_bytes;
  wire_->send({to, std::move(bytes)}, now);
}

void Switchboard::knock(RealTime now) {
  if (!knocking_.allows(now)) return;
  if (own_.open.empty()) own_ = KeyPair::make();
  post(*host_, seal_greeting(knock_kind, static_cast<char>(protocol_version) + own_.open), now);
}

bool Switchboard::make_room() {
  if (links_.size() < most_links) return true;
  const auto unheard =
      std::ranges::find_if(links_, [](const auto& entry) { return !entry.second.heard; });
  if (unheard == links_.end()) return false;
  links_.erase(unheard);
  return true;
}

bool Switchboard::take_knock(const Datagram& datagram, RealTime now) {
  const std::optional<std::string> plain = unseal_greeting(datagram.bytes);
  if (!plain) return false;
  const std::string knocker = plain->substr(1, public_key_bytes);
  std::string answer = static_cast<char>(protocol_version) + knocker;
  if (knockers_.contains(knocker)) {
    const auto known = std::ranges::find_if(links_, [&](const auto& entry) {
      return entry.second.knocker == knocker && !entry.second.heard;
    });
    if (known == links_.end() || !answers_.allows(now)) return false;
    post(datagram.peer, known->second.answer, now);
    return true;
  }
  if (static_cast<std::uint8_t>(plain->front()) != protocol_version) {
    if (answers_.allows(now)) post(datagram.peer, seal_greeting(answer_kind, answer), now);
    return true;
  }
  const KeyPair own = KeyPair::make();
  std::optional<Link> link = link_with(own, knocker);
  if (!link || knockers_.size() >= most_knockers || !make_room()) return false;
  knockers_.insert(knocker);
  while (links_.contains(++last_id_)) {
  }
  link->knocker = knocker;
  link->answer = seal_greeting(answer_kind, answer + own.open + fixed_bytes(last_id_, 2));
  post(datagram.peer, link->answer, now);
  links_.emplace(last_id_, std::move(*link));
  return true;
}

bool Switchboard::take_answer(std::string_view bytes) {
  const std::optional<std::string> opened = answered_ ? std::nullopt : unseal_greeting(bytes);
  if (!opened) return false;
  const std::string_view plain = *opened;
  if (plain.substr(1, public_key_bytes) != own_.open) return false;
  if (static_cast<std::uint8_t>(plain.front()) != protocol_version) {
    other_version_ = static_cast<std::uint8_t>(plain.front());
    return true;
  }
  std::optional<Link> link = link_with(own_, plain.substr(1 + public_key_bytes, public_key_bytes));
  if (!link) return false;
  link->address = *host_;
  link->heard = answered_ = true;
  links_.emplace(fixed_number(plain.substr(1 + 2 * public_key_bytes)), std::move(*link));
  return true;
}

bool Switchboard::take_data(const Datagram& datagram, RealTime now) {
  const std::string_view bytes = datagram.bytes;
  if (bytes.size() < data_header_bytes) return false;
  const auto found = links_.find(static_cast<LinkId>(fixed_number(bytes.substr(1, 2))));
  if (found == links_.end()) return false;
  Link& link = found->second;
  const std::string_view nonce = bytes.substr(3, 4);
  const auto number = static_cast<std::uint32_t>(fixed_number(nonce));
  const bool is_newest = number > link.newest;
  if (!is_newest && (link.newest - number >= link.seen.size() || link.seen[link.newest - number]))
    return false;
  const std::optional<std::string> packet =
      unseal(link.receiving_key, nonce, bytes.substr(0, data_header_bytes),
             bytes.substr(data_header_bytes));
  if (!packet || !link.intake.allows(now) || !link.channel.take_packet(*packet, now, is_newest))
    return false;
  if (is_newest) {
    link.seen <<= number - std::exchange(link.newest, number);
    if (!host_) link.address = datagram.peer;  // a guest's router may give it another
  }
  link.seen.set(link.newest - number);
  link.heard = true;
  link.silence = {};
  return true;
}

bool Switchboard::take(const Datagram& datagram, RealTime now) {
  const char kind = datagram.bytes.empty() ? '\0' : datagram.bytes.front();
  if (kind == data_kind) return take_data(datagram, now);
  if (host_) return kind == answer_kind && take_answer(datagram.bytes);
  return kind == knock_kind && take_knock(datagram, now);
}

void Switchboard::receive(RealTime now, RealTime waited) {
  for (auto& [id, link] : links_) link.silence += waited;
  for (int count = 0; count < most_datagrams_at_once; ++count) {
    const std::optional<Datagram> datagram = wire_->receive(now);
    if (!datagram) break;
    if (take(*datagram, now)) {
      traffic_.received += datagram->bytes.size() + ip_and_udp_bytes;
    } else {
      ++traffic_.ignored;
    }
  }
  std::erase_if(links_, [&](const auto& entry) {
    const Link& link = entry.second;
    return link.closes_at ? now >= *link.closes_at : !link.heard && link.silence > longest_unheard;
  });
}

void Switchboard::send(RealTime now, std::uint64_t clock) {
  if (host_ && !answered_) knock(now);
  for (auto& [id, link] : links_) {
    if (link.closes_at && link.channel.backlog() == 0)
      link.closes_at =
          std::min(*link.closes_at, now + std::min<RealTime>(link.channel.ping(), 500ms) + 100ms);
    // A link that has used up its nonces falls silent.
    while (link.heard && link.sent < std::numeric_limits<std::uint32_t>::max()) {
      const std::optional<std::string> packet = link.channel.next_packet(now, clock);
      if (!packet) break;
      const std::string nonce = fixed_bytes(++link.sent, 4);
      const std::string header = data_kind + fixed_bytes(id, 2) + nonce;
      post(link.address, header + seal(link.sending_key, nonce, header, *packet), now);
    }
  }
}

void Switchboard::close(LinkId id, RealTime now) {
  const auto found = links_.find(id);
  if (found == links_.end() || found->second.closes_at) return;
  const Channel& channel = found->second.channel;
  // With time for what is left to send, at a quarter of the full rate.
  found->second.closes_at = now + 500ms + std::min<RealTime>(4 * channel.ping(), 1500ms) +
                            10ms * (channel.backlog() >> 10);
}

}  // namespace orrery::net::detail
