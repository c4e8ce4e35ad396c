#include <orrery/plugins/dialog/conversation.hpp>

#include <algorithm>

namespace orrery {

bool DialogExchange::wants_answer() const { return std::ranges::any_of(answers, &Answer::enabled); }

const Conversation* Conversations::of_player(int player) const {
  const auto found = std::ranges::find(all, player, &Conversation::player);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace orrery
