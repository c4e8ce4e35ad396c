#include <orrery/net/detail/channel.hpp>

#include <vector>

#include <orrery/codec/detail/binary.hpp>

// A packet: a stamp in milliseconds and the other side's, moved on by the time that it was held
// (two bytes each, 0 for none); the clock; how many pieces have come whole; a bit for each piece
// after those; and then pieces, each as the step from the number before and its bytes.

namespace orrery::net::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longest_piece = 1024;
constexpr std::size_t most_pieces_on_the_way = 512;
constexpr int sendings_in_a_row = 3;
/// Beyond this it is a transfer, which repeats would only slow.
constexpr std::size_t most_bytes_repeated = 8 << 10;
constexpr RealTime urgent_gap = 4ms;
constexpr RealTime usual_gap = 30ms;
constexpr RealTime longest_gap = 100ms;

std::uint16_t stamp_of(RealTime time) { return static_cast<std::uint16_t>(time / 1ms); }

}  // namespace

void Channel::send(std::string_view message, bool urgent) {
  Encoder framed;
  framed.text(message);
  unsent_ += framed.bytes();
  urgent_ |= urgent;
}

bool Channel::is_due(const Piece& piece, RealTime now) const {
  if (piece.arrived) return false;
  if (piece.sendings == 0) return true;
  if (piece.sendings < sendings_in_a_row && backlog() <= most_bytes_repeated) return true;
  return now - piece.sent >= (ping_ ? *ping_ + 2 * jitter_ + usual_gap + 10ms : 300ms);
}

bool Channel::begins_round(RealTime now) const {
  const RealTime gap = round_began_ ? now - *round_began_ : longest_gap;
  if (gap >= longest_gap) return true;
  if (gap < (urgent_ || backlog() > most_bytes_repeated ? urgent_gap : usual_gap)) return false;
  return (owes_receipt_ && gap >= usual_gap) ||
         (cut_ < unsent_.size() && pieces_.size() < most_pieces_on_the_way) ||
         std::ranges::any_of(pieces_, [&](const Piece& piece) { return is_due(piece, now); });
}

void Channel::cut_pieces() {
  while (cut_ < unsent_.size() && pieces_.size() < most_pieces_on_the_way) {
    const std::size_t size = pieces_.emplace_back(unsent_.substr(cut_, longest_piece)).bytes.size();
    cut_ += size;
    bytes_on_the_way_ += size;
  }
  if (cut_ > unsent_.size() / 2) unsent_.erase(0, std::exchange(cut_, 0));
}

std::string Channel::header(RealTime now, std::uint64_t clock) const {
  Encoder out;
  out.raw(fixed_bytes(stamp_of(now), 2));
  out.raw(fixed_bytes(their_stamp_ ? *their_stamp_ + stamp_of(now - newest_came_) : 0, 2));
  out.number(clock);
  out.number(expected_);
  std::string beyond;
  for (const auto& [number, bytes] : early_) {
    const std::uint64_t bit = number - expected_;
    beyond.resize(bit / 8 + 1);
    beyond.back() = static_cast<char>(beyond.back() | 1 << bit % 8);
  }
  out.text(beyond);
  return std::move(out).bytes();
}

std::optional<std::string> Channel::next_packet(RealTime now, std::uint64_t clock) {
  const bool goes_on = std::exchange(in_round_, false);
  if (!(goes_on || begins_round(now)) || !pace_.allows(now)) return std::nullopt;
  if (!goes_on) {
    cut_pieces();
    ++round_;
    round_began_ = now;
    urgent_ = false;
  }
  owes_receipt_ = false;
  Encoder out;
  out.raw(header(now, clock));
  constexpr std::size_t longest_piece_header = 12;
  std::uint64_t last = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    Piece& piece = pieces_[i];
    if (piece.round == round_ || !is_due(piece, now)) continue;
    if (out.bytes().size() + longest_piece_header + piece.bytes.size() > longest_packet) {
      in_round_ = true;
      break;
    }
    out.number(first_piece_ + i - last);
    out.text(piece.bytes);
    last = first_piece_ + i;
    ++piece.sendings;
    piece.sent = now;
    piece.round = round_;
  }
  return std::move(out).bytes();
}

void Channel::note_arrivals(std::uint64_t whole, std::string_view beyond) {
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::uint64_t number = first_piece_ + i;
    const std::uint64_t bit = number - whole;
    if (number >= whole && bit / 8 >= beyond.size()) break;
    const bool arrived = number < whole || (beyond[bit / 8] >> bit % 8 & 1) != 0;
    if (arrived && !std::exchange(pieces_[i].arrived, true))
      bytes_on_the_way_ -= pieces_[i].bytes.size();
  }
  for (; first_piece_ < whole; ++first_piece_) pieces_.pop_front();
}

void Channel::note_round_trip(RealTime took) {
  if (took > 10s) return;  // or a millisecond below zero, by rounding
  if (!ping_) ping_ = took;
  jitter_ += (std::chrono::abs(took - *ping_) - jitter_) / 16;
  *ping_ += (took - *ping_) / 16;
}

Result<> Channel::take_packet(std::string_view packet, RealTime now, bool is_newest) {
  Allowance allowance(0);
  Decoder in(packet, allowance);
  ORRERY_TRY_ASSIGN(const std::string_view stamps, in.raw(4));
  ORRERY_TRY_ASSIGN(const std::uint64_t clock, in.number());
  ORRERY_TRY_ASSIGN(const std::uint64_t whole, in.number());
  ORRERY_TRY_ASSIGN(const std::string_view beyond, in.text());
  if (whole > first_piece_ + pieces_.size()) return damaged("it has pieces that were never sent");
  std::vector<std::pair<std::uint64_t, std::string_view>> pieces;
  for (std::uint64_t number = 0; !in.rest().empty();) {
    ORRERY_TRY_ASSIGN(const std::uint64_t step, in.number());
    ORRERY_TRY_ASSIGN(const std::string_view bytes, in.text());
    if (step >= expected_ + most_pieces_on_the_way - number || bytes.size() > longest_piece)
      return damaged("a piece is too long or too early");
    pieces.emplace_back(number += step, bytes);
  }

  if (is_newest) {
    const auto echo = static_cast<std::uint16_t>(fixed_number(stamps.substr(2)));
    if (echo != 0) note_round_trip(static_cast<std::uint16_t>(stamp_of(now) - echo) * 1ms);
    their_stamp_ = static_cast<std::uint16_t>(fixed_number(stamps.substr(0, 2)));
    their_clock_ = clock;
    newest_came_ = now;
  }
  note_arrivals(whole, beyond);
  for (const auto& [number, bytes] : pieces) {
    owes_receipt_ = true;
    if (number >= expected_) early_.try_emplace(number, bytes);
  }
  for (; !early_.empty() && early_.begin()->first == expected_; ++expected_)
    received_ += early_.extract(early_.begin()).mapped();
  return {};
}

Result<std::optional<std::string>> Channel::receive(std::size_t longest) {
  constexpr std::size_t longest_number = 10;
  const std::string_view unread = std::string_view(received_).substr(read_);
  if (unread.empty()) return std::nullopt;
  Allowance allowance(0);
  Decoder in(unread, allowance);
  const Result<std::uint64_t> size = in.number();
  if (!size && unread.size() < longest_number) return std::nullopt;
  if (!size || *size > longest) {
    return Error{ErrorCode::too_large, fmt::format("a message is over {} bytes long.", longest)};
  }
  if (in.rest().size() < *size) return std::nullopt;
  std::string message(in.rest().substr(0, *size));
  read_ = received_.size() - in.rest().size() + *size;
  if (read_ > received_.size() / 2) received_.erase(0, std::exchange(read_, 0));
  return message;
}

}  // namespace orrery::net::detail
