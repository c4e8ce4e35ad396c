// Messages of any length, each delivered once and in order, over packets that may be lost. What is
// fresh is repeated in the next two packets, so a loss seldom costs a round trip.
#pragma once

#include <deque>
#include <map>

#include <orrery/net/detail/packets.hpp>

namespace orrery::net::detail {

class Channel {
 public:
  /// Leaves room for the seal, and a relay's header.
  static constexpr std::size_t longest_packet = longest_datagram - 32;

  /// What is not urgent may wait a little for company.
  void send(std::string_view message, bool urgent);
  /// The next packet that is due. `clock` is for the other side's `their_clock`.
  std::optional<std::string> next_packet(RealTime now, std::uint64_t clock);
  /// A malformed one changes nothing. Only the newest says anything about time.
  Result<> take_packet(std::string_view packet, RealTime now, bool is_newest);
  /// Fails for one of more than `longest` bytes, before it has come.
  Result<std::optional<std::string>> receive(std::size_t longest);

  /// The bytes that the other side is not known to have.
  [[nodiscard]] std::size_t backlog() const { return unsent_.size() - cut_ + bytes_on_the_way_; }
  /// There and back, smoothed.
  [[nodiscard]] RealTime ping() const { return ping_.value_or(RealTime()); }
  /// How far a round trip is from that, on average.
  [[nodiscard]] RealTime jitter() const { return jitter_; }
  [[nodiscard]] std::uint64_t their_clock() const { return their_clock_; }
  [[nodiscard]] RealTime their_clock_came() const { return newest_came_; }

 private:
  struct Piece {
    std::string bytes;
    int sendings = 0;
    RealTime sent{};
    std::uint64_t round = 0;  ///< in which it was last sent
    bool arrived = false;
  };

  [[nodiscard]] bool is_due(const Piece& piece, RealTime now) const;
  [[nodiscard]] bool begins_round(RealTime now) const;
  void cut_pieces();
  [[nodiscard]] std::string header(RealTime now, std::uint64_t clock) const;
  void note_arrivals(std::uint64_t whole, std::string_view beyond);
  void note_round_trip(RealTime took);

  std::string unsent_;
  std::size_t cut_ = 0;  ///< how much of that has become pieces
  std::deque<Piece> pieces_;
  std::uint64_t first_piece_ = 0;
  std::size_t bytes_on_the_way_ = 0;
  std::uint64_t round_ = 0;  ///< of packets that go out together
  std::optional<RealTime> round_began_;
  bool in_round_ = false;
  bool urgent_ = false;
  RateLimit pace_{400, 32};

  std::map<std::uint64_t, std::string> early_;
  std::uint64_t expected_ = 0;
  std::string received_;
  std::size_t read_ = 0;  ///< how much of that has been given out
  bool owes_receipt_ = false;

  std::optional<std::uint16_t> their_stamp_;
  RealTime newest_came_{};
  std::uint64_t their_clock_ = 0;
  std::optional<RealTime> ping_;
  RealTime jitter_{};
};

}  // namespace orrery::net::detail
