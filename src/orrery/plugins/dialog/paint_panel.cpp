#include <orrery/plugins/dialog/paint.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/text/strings.hpp>

namespace orrery {
namespace {

class DialogPanel {
 public:
  DialogPanel(const Painting& painting, const Conversation& conversation)
      : painting_(painting),
        talk_(conversation),
        shown_(conversation.shown),
        theme_(painting.shared<ui::Theme>()) {
    for (const DialogExchange::Argument& one : shown_.arguments) {
      arguments_.push_back(one.number ? TextArgument(one.name, *one.number)
                                      : TextArgument(one.name, one.text));
    }
  }

  [[nodiscard]] ui::Element whole() const {
    const ui::Element speaker = shown_.speaker.empty()
                                    ? ui::Element()
                                    : words(shown_.speaker).bold().tone(ui::Tone::accent);
    const ui::Element line =
        shown_.text.empty() ? ui::Element()
                            : ui::list({words(shown_.text).text_size(theme_.text_size * 1.15F)});
    const ui::Element portrait = shown_.portrait
                                     ? ui::column({ui::picture(shown_.portrait).size({120, 120})})
                                     : ui::Element();
    const EncodedCommand end = command(EndTalk{}, talk_.player);
    const ui::Element leave = shown_.forced ? ui::Element()
                                            : ui::button("Leave", end)
                                                  .tone(ui::Tone::quiet)
                                                  .text_size(theme_.text_size * 0.8F)
                                                  .padding({10, 2});
    const ui::Element heading = ui::row({speaker, ui::space(), leave});
    const ui::Element body = ui::column({ui::column({heading, line}).gap(2), answers(), onward()});
    // In a pause, clicks would pile up and all count at once.
    const ui::Element panel = ui::panel({ui::row({portrait, body.grow()})
                                             .align(ui::Align::stretch)
                                             .gap(theme_.padding)
                                             .key(fmt::format("line {}", shown_.since))})
                                  .enabled(!painting_.pace.paused);
    return shown_.forced ? panel : panel.on_cancel(end);
  }

 private:
  [[nodiscard]] ui::Element words(const std::string& source) const {
    return ui::text(painting_.shared<Strings>()(source, arguments_)).verbatim();
  }

  [[nodiscard]] ui::Element answers() const {
    ui::Elements buttons;
    for (const DialogExchange::Answer& answer : shown_.answers) {
      const ui::Element number =
          ui::text(std::to_string(buttons.size() + 1))
              .bold()
              .tone(ui::Tone::accent)
              .width(theme_.text_size * (shown_.answers.size() > 9 ? 1.6F : 1));
      buttons.push_back(ui::button(ui::row({number, words(answer.text).grow()}).grow(),
                                   {command(GiveAnswer{answer.name}, talk_.player)})
                            .padding({12, 4})
                            .enabled(answer.enabled)
                            .focused()
                            .key(answer.name));
    }
    return buttons.empty() ? ui::Element() : ui::list({ui::column(std::move(buttons)).gap(3)});
  }

  [[nodiscard]] ui::Element onward() const {
    if (shown_.wants_answer()) return {};
    const EncodedCommand next = command(NextLine{}, talk_.player);
    return ui::column({ui::button("Continue", next).focused()})
        .align(ui::Align::end)
        .justify(ui::Align::end)
        .grow();
  }

  const Painting& painting_;
  const Conversation& talk_;
  const DialogExchange& shown_;
  const ui::Theme& theme_;
  std::vector<TextArgument> arguments_;
};

}  // namespace

ui::Element dialog_panel(const Painting& painting, const Conversation& conversation) {
  return DialogPanel(painting, conversation).whole();
}

}  // namespace orrery
