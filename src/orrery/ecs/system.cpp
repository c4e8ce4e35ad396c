#include <orrery/ecs/system.hpp>

namespace orrery::detail {

SystemDefinition::SystemDefinition(std::string called, const Pattern* hooked)
    : name(std::move(called)), pattern(hooked) {}
SystemDefinition::SystemDefinition(const SystemDefinition&) = default;
SystemDefinition::SystemDefinition(SystemDefinition&&) noexcept = default;
SystemDefinition& SystemDefinition::operator=(const SystemDefinition&) = default;
SystemDefinition& SystemDefinition::operator=(SystemDefinition&&) noexcept = default;
SystemDefinition::~SystemDefinition() = default;

}  // namespace orrery::detail
