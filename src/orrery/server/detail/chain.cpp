#include <orrery/server/detail/chain.hpp>

#include <curl/curl.h>

#include <thread>

#include <orrery/server/detail/chain_answers.hpp>
#include <orrery/server/detail/limits.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

// A call is the words world, first, n, then n hashes, then anything. The list's length is in the
// slot keccak(caller, world), and its hashes follow. The stack's top is on the right.
constexpr std::string_view contract_code =
    "33600052600035602052"    // 00  memory = caller, world
    "60406000208054"          // 0a  base, length
    "8060203514601d57"        // 11  go on if first == length
    "600080fd"                // 19  revert
    "5b8082600080a2"          // 1d  log with the topics base and first
    "80604035018255"          // 24  the length grows by n
    "016000"                  // 2b  base + first, i = 0
    "5b6040358114604957"      // 2e  until i == n
    "6001018060200260400135"  // 37  i += 1; the ith hash
    "82820155602e56"          // 42  goes to base + first + i
    "5b00";                   // 49  stop

/// The CREATE2 proxy that nearly every chain has, and Anvil too.
constexpr std::string_view deployer = "4e59b44847b379578588920ca78fbf26c0b4956c";
constexpr std::chrono::seconds longest_wait_for_a_block{60};

/// Copies the code that follows these 11 bytes into memory, and returns it.
std::string creation_code() {
  return *from_hex(
      fmt::format("60{:02x}80600b6000396000f3{}", contract_code.size() / 2, contract_code));
}

std::string quoted_hex(std::string_view bytes) { return fmt::format("\"0x{}\"", to_hex(bytes)); }

std::string rpc_request(std::size_t id, std::string_view method, std::string_view parameters) {
  return fmt::format(R"({{"jsonrpc": "2.0", "id": {}, "method": "{}", "params": [{}]}})", id,
                     method, parameters);
}

/// The length of the list is at place 0.
std::string slot_parameters(std::string_view account, std::string_view world, std::uint64_t place) {
  Digest slot = keccak(fmt::format("{}{}{}", std::string(12, '\0'), account, world));
  for (auto byte = slot.rbegin(); byte != slot.rend(); ++byte) {
    place += *byte;
    *byte = static_cast<std::uint8_t>(place);
    place >>= 8;
  }
  return fmt::format(R"({}, {}, "latest")", quoted_hex(Chain::contract_address()),
                     quoted_hex(bytes_of(slot)));
}

}  // namespace

Chain::Chain(std::string url, std::stop_token stop) : url_(std::move(url)), stop_(std::move(stop)) {
  [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  curl_.reset(curl_easy_init());
}

void Chain::Closer::operator()(void* handle) const { curl_easy_cleanup(handle); }

std::string Chain::contract_address() {
  const std::string made =
      "\xff" + *from_hex(deployer) + evm_word(0) + std::string(bytes_of(keccak(creation_code())));
  return std::string(bytes_of(keccak(made)).substr(12));
}

Result<Node> Chain::post(const std::string& request) {
  std::string response;
  const curl_write_callback keep = [](char* bytes, std::size_t, std::size_t size, void* whole) {
    constexpr std::size_t longest = 4 << 20;
    return static_cast<std::string*>(whole)->append(bytes, size).size() > longest ? 0 : size;
  };
  const curl_xferinfo_callback is_stopped = [](void* stop, curl_off_t, curl_off_t, curl_off_t,
                                               curl_off_t) {
    return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0;
  };
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_URL, url_.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.1");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopped);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop_);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 20L);
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK)
    return from_the_node(fmt::format("is out of reach: {}", curl_easy_strerror(code)));
  return parse_answer(response);
}

Result<Node> Chain::call(std::string_view method, std::string_view parameters) {
  ORRERY_TRY_ASSIGN(const Node answer, post(rpc_request(0, method, parameters)));
  return result_in(answer, method);
}

Result<std::string> Chain::call_for_bytes(std::string_view method, std::string_view parameters) {
  ORRERY_TRY_ASSIGN(const Node result, call(method, parameters));
  return bytes_in(result, method);
}

Result<std::uint64_t> Chain::call_for_number(std::string_view method, std::string_view parameters) {
  ORRERY_TRY_ASSIGN(const Node result, call(method, parameters));
  return quantity_in(result, method);
}

Result<std::uint64_t> Chain::count(std::string_view account, std::string_view world) {
  return call_for_number("eth_getStorageAt", slot_parameters(account, world, 0));
}

Result<std::size_t> Chain::agreeing(std::string_view account, std::string_view world,
                                    std::uint64_t first, std::span<const Digest> hashes) {
  constexpr std::size_t a_batch = 50;
  constexpr std::string_view method = "eth_getStorageAt";
  for (std::size_t from = 0; from < hashes.size(); from += a_batch) {
    const std::size_t end = std::min(from + a_batch, hashes.size());
    std::string batch;
    for (std::size_t i = from; i < end; ++i)
      batch += (i == from ? "[" : ",") +
               rpc_request(i, method, slot_parameters(account, world, first + i + 1));
    ORRERY_TRY_ASSIGN(const Node answers, post(batch + "]"));
    for (std::size_t i = from; i < end; ++i) {
      ORRERY_TRY_ASSIGN(const Node word, result_in_batch(answers, i, method));
      if (word.text != "0x" + to_hex(bytes_of(hashes[i]))) return i;
    }
  }
  return hashes.size();
}

Result<bool> Chain::has_code(std::string_view address) {
  ORRERY_TRY_ASSIGN(const std::string code,
                    call_for_bytes("eth_getCode", quoted_hex(address) + R"(, "latest")"));
  return !code.empty();
}

// It takes the first nonce that no block has, so it replaces a transaction that is stuck.
Result<> Chain::transact(const EvmAccount& account, std::string to, std::string data) {
  const std::string from = quoted_hex(account.address());
  EvmTransaction transaction{.to = std::move(to), .data = std::move(data)};
  ORRERY_TRY_ASSIGN(transaction.chain, call_for_number("eth_chainId", ""));
  ORRERY_TRY_ASSIGN(transaction.nonce,
                    call_for_number("eth_getTransactionCount", from + R"(, "latest")"));
  ORRERY_TRY_ASSIGN(const std::uint64_t price, call_for_number("eth_gasPrice", ""));
  ORRERY_TRY_ASSIGN(
      const std::uint64_t gas,
      call_for_number("eth_estimateGas",
                      fmt::format(R"({{"from": {}, "to": {}, "data": {}}})", from,
                                  quoted_hex(transaction.to), quoted_hex(transaction.data))));
  transaction.gas = gas + gas / 5;
  transaction.gas_price = std::clamp(stuck_price_ + stuck_price_ / 8 + 1, price, 4 * price);
  stuck_price_ = transaction.gas_price;
  ORRERY_TRY_ASSIGN(const std::string sent, call_for_bytes("eth_sendRawTransaction",
                                                           quoted_hex(account.sign(transaction))));
  const Clock::time_point began = Clock::now();
  while (!stop_.stop_requested() && Clock::now() - began < longest_wait_for_a_block) {
    ORRERY_TRY_ASSIGN(const Node receipt, call("eth_getTransactionReceipt", quoted_hex(sent)));
    if (receipt.kind != Node::Kind::null) {
      stuck_price_ = 0;
      return text_at(receipt, {"status"}) == "0x1" ? Result<>()
                                                   : from_the_node("has reverted a transaction");
    }
    std::this_thread::sleep_for(
        std::min<Clock::duration>(Clock::now() - began, std::chrono::seconds(1)));
  }
  return from_the_node("has put a transaction in no block");
}

Result<> Chain::add(const EvmAccount& account, std::string_view world, std::uint64_t first,
                    std::span<const Digest> hashes, std::string_view attached) {
  ORRERY_TRY_ASSIGN(const bool is_there, has_code(contract_address()));
  if (!is_there) {
    ORRERY_TRY_ASSIGN(const bool can_deploy, has_code(*from_hex(deployer)));
    if (!can_deploy)
      return from_the_node(fmt::format("has no CREATE2 proxy at 0x{}. Deploy that", deployer));
    ORRERY_TRY(transact(account, *from_hex(deployer), evm_word(0) + creation_code()));
  }
  std::string data = std::string(world) + evm_word(first) + evm_word(hashes.size());
  for (const Digest& one : hashes) data += bytes_of(one);
  return transact(account, contract_address(), data.append(attached));
}

}  // namespace orrery::server
