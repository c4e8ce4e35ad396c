// The name of a function from its address, for messages.
#pragma once

#include <cstdint>
#include <string>

namespace orrery::detail {

/// Without namespaces and parameters. Empty unless the program is ELF and has its symbol table, so
/// nothing that is stored or compared may depend on it.
std::string function_name(std::uintptr_t address);
/// For when code has been unloaded, and other code may come to have its addresses.
void forget_function_names();

}  // namespace orrery::detail
