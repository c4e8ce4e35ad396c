// A bridge over a relief: its deck, its parapets and its piers.
#pragma once

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/survey.hpp>

namespace orrery::detail {

void paint_span(Frame& frame, const Survey& survey, const SurveyedDeck& deck, Color color);

}  // namespace orrery::detail
