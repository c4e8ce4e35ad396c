// Everything that a game needs. Link orrery::orrery.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/assets/tiled/picture.hpp>
#include <orrery/core/easing.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/ecs.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/game/commands.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/plugins/gravity/gravity.hpp>
#include <orrery/plugins/level/level.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/motion/motion.hpp>
#include <orrery/plugins/space/spatial.hpp>
#include <orrery/plugins/tiles/terrain.hpp>
#include <orrery/timeline/timeline.hpp>
