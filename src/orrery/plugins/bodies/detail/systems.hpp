// The Bodies' systems, in their order.
#pragma once

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/plugins/bodies/detail/roster.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail::bodies {

using Moving =
    Query<Position, Rotation, Velocity, Spin, Repose, Immersion, With<RigidBody>, Without<Dormant>>;

void push_bodies(Commands<PushBody> pushes, Events<Blow> blows,
                 Query<const RigidBody, const Position, const Rotation, Without<Dormant>> bodies,
                 Query<Velocity, Spin, With<RigidBody>> speeds);

Result<> step_bodies(Time time, Resource<const BodySettings> settings, Resource<const Pull> pull,
                     Resource<const Space> space, Resource<const SolidTiles> tiles,
                     Provided<Ground> ground, Provided<Air> air, Provided<Liquid> liquid,
                     Shapes shapes, SolidBoxes boxes, Moving moving, Lookup<const Position> places,
                     Lookup<const Velocity> speeds, Query<const Joint> joints,
                     Resource<const BodyMemory> memory, Cache<Roster> roster,
                     Notice<BodySlept> slept, Notice<BodyWoke> woke, Notice<BodyDipped> dipped,
                     Emit<Splash> splashes);

void report_bodies(Time time, Resource<const BodySettings> settings, Resource<BodyMemory> memory,
                   Cache<Roster> roster, Changes changes, Emit<ContactBegan> began,
                   Emit<ContactEnded> ended, Emit<Blow> blows, Notice<Parting> partings,
                   Notice<Meeting> meetings, Notice<Touching> touches, Notice<JointBroke> broke);

}  // namespace orrery::detail::bodies
