#include <orrery/server/detail/responses.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/server/detail/queries.hpp>

namespace orrery::server {
namespace {

HttpResponse response_with(const CommandReceipt& receipt, bool repeated, const Protobuf* protobuf) {
  const int status = repeated ? 409 : receipt.refusal ? 422 : 200;
  if (protobuf != nullptr) {
    std::string body;
    protobuf->append_field(body, 1, ValueView::of(receipt.tick));
    protobuf->append_field(body, 2, ValueView::of(receipt.sequence));
    protobuf->append_field(body, 3, ValueView::of(receipt.time));
    protobuf->append_field(body, 4, ValueView::of(receipt.refusal));
    Protobuf::append_bytes(body, 5, receipt.protobuf);
    if (repeated) protobuf->append_field(body, 6, ValueView::of(true));
    return {status, std::move(body), std::string(protobuf_type)};
  }
  const std::string fields =
      fmt::format(R"("tick": {}, "sequence": {}, "time": {}, "refusal": {}, "answer": {{{}}})",
                  receipt.tick, receipt.sequence, to_json(ValueView::of(receipt.time)),
                  to_json(ValueView::of(receipt.refusal)), receipt.json);
  if (!repeated) return {status, "{" + fields + "}\n"};
  return HttpResponse::refusal(status, "repeated", "this command has been applied already.",
                               R"(, "repeated": true, )" + fields);
}

double seconds_in(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

HttpResponse refusal_for(const Error& error) {
  if (error.code == ErrorCode::unsupported) {
    HttpResponse response = HttpResponse::refusal(401, "unauthenticated", error.message);
    response.more_headers = "WWW-Authenticate: Orrery\r\n";
    return response;
  }
  return HttpResponse::refusal(400, "malformed", error.text());
}

HttpResponse too_fast(std::string_view who, std::uint32_t limit, std::string_view what) {
  return HttpResponse::refusal(429, "too_fast",
                               fmt::format("{} may send {} {} a second.", who, limit, what));
}

HttpResponse too_busy(std::string_view with) {
  return HttpResponse::refusal(503, "busy", fmt::format("too many {} are waiting.", with));
}

HttpResponse response_to(const Verdict& verdict, const CommandReceipt* original,
                         const Protobuf* protobuf) {
  const auto conflict = [&](std::string_view code, std::string_view message) {
    return HttpResponse::refusal(409, code, message,
                                 fmt::format(R"(, "next_sequence": {})", verdict.next_sequence));
  };
  switch (verdict.kind) {
    case Verdict::Kind::done: return response_with(verdict.receipt, false, protobuf);
    case Verdict::Kind::repeated:
      if (original == nullptr)
        return conflict("repeated", "a command with this sequence number was applied long ago.");
      if (original->command == verdict.receipt.command)
        return response_with(*original, true, protobuf);
      [[fallthrough]];
    case Verdict::Kind::taken:
      return conflict("sequence_taken", "another command has this sequence number.");
    case Verdict::Kind::early:
      return conflict("sequence_early", "the commands before this one have not come.");
    case Verdict::Kind::too_many_new:
      return HttpResponse::refusal(429, "too_fast", "this address brings too many new players.");
    case Verdict::Kind::full:
      return HttpResponse::refusal(403, "full", "this shard takes no more players.");
    case Verdict::Kind::busy: break;
  }
  return too_busy("commands");
}

void ReceiptTimes::add(Clock::duration time) {
  for (std::size_t i = 0; i < bounds.size(); ++i)
    within_[i] += seconds_in(time) <= bounds[i] ? 1 : 0;
  ++count_;
  seconds_ += seconds_in(time);
}

std::string ReceiptTimes::metrics() const {
  std::string text =
      "# HELP orrery_receipt_seconds From a command's arrival to its receipt.\n"
      "# TYPE orrery_receipt_seconds histogram\n";
  for (std::size_t i = 0; i < bounds.size(); ++i)
    text += fmt::format("orrery_receipt_seconds_bucket{{le=\"{}\"}} {}\n", bounds[i], within_[i]);
  return text + fmt::format(
                    "orrery_receipt_seconds_bucket{{le=\"+Inf\"}} {0}\n"
                    "orrery_receipt_seconds_sum {1}\norrery_receipt_seconds_count {0}\n",
                    count_, seconds_);
}

std::string metric(std::string_view name, std::string_view meaning, double value) {
  return fmt::format("# HELP orrery_{0} {1}\n# TYPE orrery_{0} {2}\norrery_{0} {3}\n", name,
                     meaning, name.ends_with("_total") ? "counter" : "gauge", value);
}

std::string metrics_of(const Desk& desk) {
  const ShardFigures& figures = desk.figures;
  std::uint64_t unconfirmed = 0;
  for (const auto& [peer, box] : desk.ledger.outboxes()) unconfirmed += box.pieces.size();
  std::string text;
  const auto add = [&](std::string_view name, std::string_view meaning, auto value) {
    text += metric(name, meaning, static_cast<double>(value));
  };
  add("owner", "Whether this process owns a shard.", desk.owns_shard);
  add("tick", "The durable tick.", desk.durable.tick);
  add("epochs", "Epochs that are sealed.", figures.epochs);
  add("anchored_epochs", "Epochs that are on the chain.", figures.anchored_epochs);
  add("players", "Accounts.", figures.players);
  add("entities", "Entities.", figures.entities);
  add("last_event", "The id of the latest event.", desk.ledger.last_event());
  add("waiting_commands", "Commands that wait for a tick.", figures.waiting_commands);
  add("unconfirmed_letters", "Pieces of letters that no peer has confirmed.", unconfirmed);
  add("ticks_total", "Ticks computed.", figures.ticks);
  add("tick_seconds_total", "Time in them.", seconds_in(figures.in_ticks));
  add("writes_total", "Writes of ticks to the log.", figures.writes);
  add("write_seconds_total", "Time in them.", seconds_in(figures.in_writes));
  add("takeovers_total", "Times that this process became an owner.", figures.takeovers);
  return text;
}

}  // namespace orrery::server
