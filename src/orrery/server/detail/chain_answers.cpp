#include <orrery/server/detail/chain_answers.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/server/detail/evm.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {

Error from_the_node(std::string_view trouble) {
  // Without the URL, which may hold a secret.
  return {ErrorCode::unavailable, fmt::format("the chain's node {:.300}.", trouble)};
}

Result<Node> parse_answer(const std::string& text) {
  Result<Node> answer = parse_json(text);
  return answer ? std::move(answer) : from_the_node("does not speak JSON-RPC");
}

Result<Node> result_in(const Node& answer, std::string_view method) {
  if (node_at(answer, {"error"}) != nullptr) {
    return from_the_node(
        fmt::format("refuses {}: {}", method, json_string(text_at(answer, {"error", "message"}))));
  }
  if (const Node* result = node_at(answer, {"result"})) return *result;
  return from_the_node("does not speak JSON-RPC");
}

Result<Node> result_in_batch(const Node& answers, std::size_t id, std::string_view method) {
  const auto answer = std::ranges::find(answers.children, std::to_string(id),
                                        [](const Node& one) { return text_at(one, {"id"}); });
  return result_in(answer != answers.children.end() ? *answer : answers, method);
}

Result<std::string> bytes_in(const Node& result, std::string_view method) {
  if (auto bytes = result.text.starts_with("0x") ? from_hex(result.text.substr(2)) : std::nullopt)
    return std::move(*bytes);
  return from_the_node(fmt::format("answers {} with no bytes", method));
}

Result<std::uint64_t> quantity_in(const Node& result, std::string_view method) {
  const auto number =
      result.text.starts_with("0x") ? whole_number_in(result.text.substr(2), 16) : std::nullopt;
  if (number && *number >> 60 == 0) return *number;
  return from_the_node(fmt::format("answers {} with no number below 2^60", method));
}

}  // namespace orrery::server
