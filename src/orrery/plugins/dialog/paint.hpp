// The ready window of the Dialog plugin. It reads the World's Conversations, and gives commands.
#pragma once

#include <orrery/plugins/dialog/conversation.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {

/// For a stage's `scenes` section. It adds the scene "dialog", which is shown while the player of
/// some feed is in a conversation, at the foot of that feed.
void dialog_window(Scenes& scenes);

/// The portrait, the line and the answers, translated, for a screen of the game's own.
ui::Element dialog_panel(const Painting& painting, const Conversation& conversation);

}  // namespace orrery
