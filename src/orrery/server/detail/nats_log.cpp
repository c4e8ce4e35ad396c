// A log as a JetStream stream. It is read by sequence number and has no consumer, so nothing is
// ever redelivered. A write whose answer was lost is looked up, so the de-duplication window plays
// no part. A long entry is several messages, of which only the last is on a subject that readers
// look for.
//
// Each message names the sequence number that its writer expects it to get, and counts only if it
// has got that. The broker's own header for this is not used: in nats-server 2.9, each write that
// it refuses can leave a replica silently stuck after a restart or a freeze.
#include <map>
#include <thread>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/log.hpp>
#include <orrery/server/detail/broker.hpp>
#include <orrery/server/detail/nats_trimmer.hpp>
#include <orrery/server/detail/stream_message.hpp>
#include <orrery/server/detail/words.hpp>
#include <orrery/server/signing.hpp>

namespace orrery::server {
namespace {

namespace jetstream_error {
constexpr std::string_view no_message = "10037";
constexpr std::string_view no_stream = "10059";

constexpr std::string_view not_clustered = "10074";
}  // namespace jetstream_error

std::string by_sequence(std::uint64_t sequence) {
  return fmt::format(R"({{"seq": {}}})", sequence);
}

class NatsLog final : public Log {
 public:
  NatsLog(std::shared_ptr<Broker> broker, const std::string& shard, LogName name)
      : broker_(std::move(broker)), reads_ahead_(name == LogName::tail) {
    const std::string& cluster = broker_->settings().cluster;
    const char* which = name == LogName::tail ? "tail" : "epochs";
    stream_ = fmt::format("orrery-{}-{}-{}", cluster, shard, which);
    prefix_ = fmt::format("orrery.{}.{}.{}", cluster, shard, which);
  }

  Result<> open(LogUse use) {
    ORRERY_TRY_ASSIGN(const Node info, ask("STREAM.INFO", "", {jetstream_error::no_stream}));
    if (node_at(info, {"error"}) == nullptr) return use == LogUse::read ? Result<>() : vet(info);
    if (use == LogUse::read)
      return Error{ErrorCode::not_found, fmt::format("there is no stream {}.", stream_)};
    const std::string settings = fmt::format(
        R"({{"name": "{}", "subjects": ["{}.>"], "storage": "file", "num_replicas": {}, )"
        R"("retention": "limits", "discard": "new"}})",
        stream_, prefix_, broker_->settings().replicas);
    ORRERY_TRY_ASSIGN(const Node made,
                      ask("STREAM.CREATE", settings, {jetstream_error::not_clustered}));
    if (node_at(made, {"error"}) == nullptr) return {};
    return Error{ErrorCode::unsupported, "the broker is no cluster. Give 1.", {"--replicas"}};
  }

  Result<std::optional<LogEntry>> next(std::uint64_t after) override {
    ahead_.erase(ahead_.begin(), ahead_.upper_bound(after));
    if (reads_ahead_ && !ahead_.contains(after + 1)) read_ahead(after + 1);
    for (;;) {
      const auto at_hand = ahead_.find(after + 1);
      const bool is_at_hand =
          at_hand != ahead_.end() && !at_hand->second.subject.ends_with(".part");
      ORRERY_TRY_ASSIGN(const auto message,
                        is_at_hand
                            ? Result<std::optional<StreamMessage>>(at_hand->second)
                            : get(fmt::format(R"({{"seq": {}, "next_by_subj": "{}.entry.*"}})",
                                              after + 1, prefix_)));
      if (!message) return std::nullopt;
      ORRERY_TRY_ASSIGN(auto entry, assemble(*message));
      if (entry) return entry;
      after = message->sequence;
    }
  }

  Result<std::optional<LogEntry>> last(EntryKind kind) override {
    const std::string which =
        fmt::format(R"({{"last_by_subj": "{}.entry.{}"}})", prefix_, name_of(kind));
    for (std::uint64_t tried = 0;;) {
      ORRERY_TRY_ASSIGN(auto message, get(which));
      const std::string subject = message ? message->subject : "";
      while (message && (!message->counts() || message->subject != subject)) {
        if (message->sequence == 1) return std::nullopt;
        ORRERY_TRY_ASSIGN(message, get(message->sequence - 1));
      }
      if (!message) return std::nullopt;
      if (std::exchange(tried, message->sequence) == message->sequence)
        return damaged("a part of an entry is missing");
      ORRERY_TRY_ASSIGN(auto entry, assemble(*message));
      if (entry) return entry;
    }
  }

  Result<std::uint64_t> end() override {
    // While there is no leader a follower answers, and so does a leader that has been deposed.
    for (const Clock::time_point began = Clock::now();;) {
      ORRERY_TRY_ASSIGN(const Node info, ask("STREAM.INFO", "", {}));
      const std::uint64_t last = whole_number_in(text_at(info, {"state", "last_seq"})).value_or(0);
      const bool is_led =
          node_at(info, {"cluster"}) == nullptr || node_at(info, {"cluster", "leader"}) != nullptr;
      if (is_led && (last >= known_end_ || Clock::now() - began > Broker::longest_doubt))
        return known_end_ = last;
      ORRERY_TRY(wait_after(began, is_led ? "its leader is behind" : "it has no leader"));
    }
  }

  Result<std::optional<std::uint64_t>> append(std::uint64_t end, EntryKind kind,
                                              std::string_view bytes) override {
    const std::size_t size = broker_->piece_size();
    for (std::uint64_t earlier_part = 0;; bytes.remove_prefix(size)) {
      const bool is_last = bytes.size() <= size;
      const std::string subject =
          is_last ? fmt::format("{}.entry.{}", prefix_, name_of(kind)) : prefix_ + ".part";
      ORRERY_TRY_ASSIGN(const auto stored,
                        store(end, subject, earlier_part, bytes.substr(0, size)));
      known_end_ = std::max(known_end_, stored.value_or(0));
      if (!stored || is_last) return stored;
      earlier_part = end = *stored;
    }
  }

  Result<> trim(std::uint64_t last_dropped) override {
    if (!trimmer_) trimmer_.emplace(broker_, stream_);
    trimmer_->drop_through(last_dropped);
    return {};
  }

 private:
  /// Somebody else may have made the stream, with settings under which the broker drops messages.
  [[nodiscard]] Result<> vet(const Node& info) const {
    for (const auto& [setting, needed] : {std::pair("storage", "file"),
                                          {"retention", "limits"},
                                          {"max_age", "0"},
                                          {"max_msgs", "-1"},
                                          {"max_bytes", "-1"},
                                          {"max_msgs_per_subject", "-1"}}) {
      const std::string found = text_at(info, {"config", setting});
      if (found == needed) continue;
      return Error{ErrorCode::unsupported,
                   fmt::format("the stream {} has {} {}, and could lose the world. Set that to {}.",
                               stream_, setting, found, needed)};
    }
    const std::string replicas = text_at(info, {"config", "num_replicas"});
    if (whole_number_in(replicas).value_or(0) < static_cast<unsigned>(broker_->settings().replicas))
      notify_once("The stream {} was made with fewer replicas: {}.", stream_, replicas);
    return {};
  }

  Result<> wait_after(Clock::time_point began, const std::string& problem) {
    const Clock::duration waited = Clock::now() - began;
    if (broker_->settings().gives_up(waited)) {
      return Error{ErrorCode::unavailable,
                   fmt::format("the stream {} is out of reach: {}.", stream_, problem)};
    }
    if (waited > std::chrono::seconds(2) && std::exchange(told_of_, began) != began)
      notify("Waiting for the stream {}: {}.", stream_, problem);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return {};
  }

  /// Empty, with the problem set, unless it is a success or one of those errors.
  static std::optional<Node> answer_in(Broker::Reply& reply,
                                       std::initializer_list<std::string_view> final_errors) {
    if (!reply.json) return std::nullopt;
    Result<Node> answer = parse_json(*reply.json);
    reply.problem = answer ? text_at(*answer, {"error", "description"}) : answer.error().message;
    if (!answer) return std::nullopt;
    if (node_at(*answer, {"error"}) == nullptr ||
        std::ranges::count(final_errors, text_at(*answer, {"error", "err_code"})) > 0) {
      return std::move(*answer);
    }
    return std::nullopt;
  }

  /// While a leader is being chosen, the errors mislead, so all others are tried again.
  Result<Node> ask(std::string_view what, std::string_view json,
                   std::initializer_list<std::string_view> final_errors) {
    for (const Clock::time_point began = Clock::now();;) {
      Broker::Reply reply = broker_->request(fmt::format("$JS.API.{}.{}", what, stream_), json);
      if (std::optional<Node> answer = answer_in(reply, final_errors)) return std::move(*answer);
      if (reply.is_final) return Error{ErrorCode::unavailable, reply.problem};
      ORRERY_TRY(wait_after(began, reply.problem));
    }
  }

  Result<std::optional<StreamMessage>> get(std::string_view which) {
    ORRERY_TRY_ASSIGN(const Node answer,
                      ask("STREAM.MSG.GET", which, {jetstream_error::no_message}));
    return message_in(answer);
  }

  Result<std::optional<StreamMessage>> get(std::uint64_t sequence) {
    if (const auto found = ahead_.find(sequence); found != ahead_.end()) return found->second;
    return get(by_sequence(sequence));
  }

  /// So that a reader keeps up although the broker is more than a tick away. What does not come is
  /// asked for singly.
  void read_ahead(std::uint64_t first) {
    constexpr std::uint64_t window = 48;
    std::vector<std::string> requests;
    for (std::uint64_t sequence = first; sequence <= known_end_ && sequence < first + window;
         ++sequence)
      requests.push_back(by_sequence(sequence));
    if (requests.size() < 2) return;
    for (const std::string& json :
         broker_->request_all("$JS.API.STREAM.MSG.GET." + stream_, requests)) {
      const Result<Node> answer = parse_json(json);
      const auto message = message_in(answer ? *answer : Node{});
      if (message && *message) ahead_[(*message)->sequence] = **message;
    }
  }

  /// Empty if it does not count, or a part has been trimmed meanwhile.
  Result<std::optional<LogEntry>> assemble(const StreamMessage& last) {
    if (!last.counts()) return std::nullopt;
    std::vector<StreamMessage> parts{last};
    while (parts.back().earlier_part != 0) {
      if (parts.back().earlier_part >= parts.back().sequence)
        return damaged("an entry's parts are in a loop");
      ORRERY_TRY_ASSIGN(auto part, get(parts.back().earlier_part));
      if (!part) return std::nullopt;
      parts.push_back(std::move(*part));
    }
    LogEntry entry{last.sequence};
    ORRERY_TRY_ASSIGN(entry.kind,
                      entry_kind_named(last.subject.substr(last.subject.rfind('.') + 1)));
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) entry.bytes += part->bytes;
    return entry;
  }

  /// Gives its sequence number, or nothing if another writer's message after `end` counts.
  Result<std::optional<std::uint64_t>> store(std::uint64_t end, const std::string& subject,
                                             std::uint64_t earlier_part, std::string_view bytes) {
    for (const Clock::time_point began = Clock::now();;) {
      Broker::Reply reply = broker_->request(
          subject, payload_of({0, subject, writer_, end + 1, earlier_part, std::string(bytes)}));
      const std::optional<Node> answer = answer_in(reply, {});
      std::optional<std::uint64_t> reached =
          whole_number_in(answer ? text_at(*answer, {"seq"}) : "");
      if (reached == end + 1) return reached;
      if (reached && *reached <= end) return std::nullopt;  // the broker has lost messages
      if (!reached) {
        ORRERY_TRY(wait_after(began, reply.problem));
        ORRERY_TRY_ASSIGN(reached, this->end());
      }
      // This try or an earlier one may be among them.
      while (end < *reached) {
        ORRERY_TRY_ASSIGN(const auto there, get(++end));
        if (there && !there->counts()) continue;
        const bool is_this = there && there->writer == writer_ && there->subject == subject &&
                             there->earlier_part == earlier_part && there->bytes == bytes;
        return is_this ? std::optional(end) : std::nullopt;
      }
    }
  }

  std::shared_ptr<Broker> broker_;
  bool reads_ahead_;
  std::uint64_t known_end_ = 0;
  std::map<std::uint64_t, StreamMessage> ahead_;
  std::string stream_;
  std::string prefix_;
  std::string writer_ = random_bytes(StreamMessage::writer_size);
  Clock::time_point told_of_;
  std::optional<NatsTrimmer> trimmer_;
};

}  // namespace

Result<std::unique_ptr<Log>> open_nats_log(std::shared_ptr<Broker> broker, const std::string& shard,
                                           LogName name, LogUse use) {
  auto log = std::make_unique<NatsLog>(std::move(broker), shard, name);
  ORRERY_TRY(log->open(use));
  return log;
}

}  // namespace orrery::server
