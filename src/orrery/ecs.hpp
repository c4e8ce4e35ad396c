// The entity-component system alone, with no window or graphics. Link orrery::ecs.
#pragma once

#include <orrery/core/jobs.hpp>
#include <orrery/core/list.hpp>
#include <orrery/ecs/events.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/ecs/schedule.hpp>
#include <orrery/ecs/spawner.hpp>
#include <orrery/ecs/system_over.hpp>
#include <orrery/ecs/world.hpp>
