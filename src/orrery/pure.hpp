// All that a pure game needs. It compiles much faster than orrery.hpp.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/pure/game.hpp>
#include <orrery/plugins/pure/pipeline.hpp>
