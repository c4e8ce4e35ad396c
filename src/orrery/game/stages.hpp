// Going from one stage to another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/core/value.hpp>
#include <orrery/ecs/parameters.hpp>

namespace orrery {

namespace detail {
/// It lasts only from the system that asks to the end of that tick, so it is not state.
struct StageRequest {
  std::optional<std::string> name;
  std::vector<Value> carried;
};
}  // namespace detail

/// A system parameter.
class Stages {
 public:
  explicit Stages(detail::StageRequest& request) : request_(&request) {}

  /// The next tick is the first of that stage, in a fresh World; it may be this stage again. The
  /// carried values are resources there before its spawn section runs. Of several requests in one
  /// tick, the first counts.
  template <class... Carried>
  void enter(std::string name, const Carried&... carried) const {
    static_assert((detail::is_storable<Carried>() && ...));
    detail::forbid_in_parallel("entering a stage");
    if (!request_->name) *request_ = {std::move(name), {Value(ValueView::of(carried))...}};
  }

  class Source {
   public:
    explicit Source(Access& access) : request_(access) {}
    [[nodiscard]] Stages make(const SystemRun& run) const { return Stages(*request_.make(run)); }

   private:
    Service<detail::StageRequest>::Source request_;
  };

 private:
  detail::StageRequest* request_;
};

}  // namespace orrery
