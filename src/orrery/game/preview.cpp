#include <orrery/game/preview.hpp>

#include <orrery/core/trace.hpp>

namespace orrery {

Result<> Preview::try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see) {
  const Zone zone("preview");
  if (copy_ && loads_ == game_->loads()) {
    ORRERY_TRY(copy_->restore(game_->state()));
  } else {
    ORRERY_TRY_ASSIGN(copy_, game_->copy());
    loads_ = game_->loads();
  }
  for (Tick i = 0; i < ticks; ++i) {
    ORRERY_TRY(copy_->step(input));
    if (copy_->entered() != game_->entered()) break;
    see(copy_->world());
    input = input.held_on();
  }
  return {};
}

}  // namespace orrery
