// From a file's bytes to the text that the YAML parser is given.
#pragma once

#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// As UTF-8 with no byte-order mark, with "\n" for every line end, and with spaces for the tabs
/// that indent nothing. Every character keeps its line and column.
Result<std::string> yaml_text(std::string_view bytes);

/// An error at a byte of such a text.
Error error_at(std::string_view text, std::size_t offset, std::string message,
               ErrorCode code = ErrorCode::malformed);

}  // namespace orrery::detail
