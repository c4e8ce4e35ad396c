// What a chain's node answers over JSON-RPC. `method` is what was asked, for the errors.
#pragma once

#include <orrery/codec/node.hpp>

namespace orrery::server {

Error from_the_node(std::string_view trouble);

Result<Node> parse_answer(const std::string& text);
Result<Node> result_in(const Node& answer, std::string_view method);
/// A batch's answers come in any order, or one refusal stands for all.
Result<Node> result_in_batch(const Node& answers, std::size_t id, std::string_view method);

Result<std::string> bytes_in(const Node& result, std::string_view method);
/// Below 2^60, which leaves room for the margins on gas and its price.
Result<std::uint64_t> quantity_in(const Node& result, std::string_view method);

}  // namespace orrery::server
