// A Play's part in an online match: it gives the match the local player's input, and shows what
// the match does.
#pragma once

#include <orrery/input/device.hpp>
#include <orrery/net/detail/smoothing.hpp>
#include <orrery/net/match.hpp>

namespace orrery {

class Play;
struct Painting;
struct Playback;
class Frame;

class Online final : public net::Participant {
 public:
  using MatchMaker = FunctionRef<Result<std::unique_ptr<net::Match>>(net::Participant&)>;

  /// Both the play and its game must outlive it.
  static Result<std::unique_ptr<Online>> start(Play& play, MatchMaker make);

  /// Gives whether it has used the event.
  bool take(const DeviceEvent& event);
  Result<> pass(std::chrono::nanoseconds elapsed);
  Result<const Frame*> paint(Int2 size, Playback pace);
  /// Empty while this peer only watches.
  [[nodiscard]] std::optional<int> player() const { return status_.player; }
  [[nodiscard]] const net::MatchStatus& status() const { return status_; }
  [[nodiscard]] net::Match& match() const { return *match_; }
  /// The telemetry's lines.
  void report(const Painting& painting) const;
  /// One line on the whole match.
  [[nodiscard]] std::string summary() const;

 private:
  explicit Online(Play& play) : play_(&play) {}

  Input input_for(Tick tick) override;
  [[nodiscard]] bool insists() const override;
  void hear_news(const std::string& news) override;
  void play(const GivenCue& cue) override;
  void cancel(const CueKey& key) override;
  Result<> before_step() override;
  void confirm(const net::ConfirmedTick& tick) override;
  void refuse(const EncodedCommand& command, const Error& why) override;
  void correct(const net::Correction& correction) override { smoothing_.note(correction); }

  void follow_status();
  void add_scripted(Input& input, Tick tick, int player) const;
  [[nodiscard]] std::string state_of_play() const;

  Play* play_;
  std::unique_ptr<net::Match> match_;
  net::MatchStatus status_;
  net::MatchStatus second_ago_;  ///< for rates
  net::MatchStatus second_before_;
  net::Smoothing smoothing_;
  std::optional<int> watched_;  ///< whose side a spectator has chosen
  Tick entered_ = 0;
  World picture_;
  std::string notice_;
};

/// The controls of one who plays alone at this machine, as that player. The keys of the others are
/// theirs too, where they have no use of their own for them.
Bindings bindings_for_seat(const Bindings& shared, int player);

}  // namespace orrery
