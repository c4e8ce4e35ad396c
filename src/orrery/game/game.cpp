#include <orrery/game/game.hpp>

namespace orrery {

Stage::Stage(std::string called) : name(std::move(called)) {}
Stage::Stage(const Stage&) = default;
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(const Stage&) = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

Game::Game(const GameSettings* given) : settings(*given) {}
Game::Game(const Game&) = default;
Game::Game(Game&&) noexcept = default;
Game& Game::operator=(const Game&) = default;
Game& Game::operator=(Game&&) noexcept = default;
Game::~Game() = default;

void Game::add_stage(Stage stage) { stages.push_back(std::move(stage)); }

}  // namespace orrery
