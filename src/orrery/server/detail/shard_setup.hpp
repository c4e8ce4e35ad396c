// What is settled before a shard starts.
#pragma once

#include <atomic>

#include <orrery/server/detail/broker.hpp>
#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

struct ShardSetup {
  const Catalog& catalog;
  ServerLimits limits;
  SigningKey key;
  detail::ShardPlace place;
  LogOpener open;
  std::shared_ptr<Broker> broker;  ///< null on one machine
  std::string account;             ///< see EpochHead
  bool accepts_changes = false;
};

}  // namespace orrery::server
