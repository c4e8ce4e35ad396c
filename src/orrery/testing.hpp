// What a game's tests and tools need beyond the game itself: play without a window, the checks,
// and saves and replays as files.
#pragma once

#include <orrery/app/play.hpp>
#include <orrery/check/checks.hpp>
#include <orrery/orrery.hpp>
#include <orrery/saves/slots.hpp>
