// Builds a Node from the JSON parser's events.
#pragma once

#include <orrery/codec/node.hpp>

namespace orrery::detail {

class NodeBuilder {
 public:
  void key(Node name) { key_ = std::move(name); }
  void add(Node node) { attach(named(std::move(node))); }
  Result<> open(Node node) {
    if (open_.size() >= Node::deepest) return too_deep(node);
    open_.push_back(named(std::move(node)));
    return {};
  }
  /// Gives the finished list or map.
  const Node& close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    return attach(std::move(node));
  }
  Node finish() { return std::move(root_); }

  static Error too_deep(const Node& node) {
    return node.error(fmt::format("lists and maps nest deeper than {} here.", Node::deepest),
                      ErrorCode::too_large);
  }

 private:
  Node named(Node node) {
    node.key.clear();
    node.value_line = node.value_column = 0;
    if (!key_) return node;
    node.key = std::move(key_->text);
    if (node.kind != Node::Kind::null) {
      node.value_line = node.line;
      node.value_column = node.column;
    }
    node.line = key_->line;
    node.column = key_->column;
    key_.reset();
    return node;
  }
  const Node& attach(Node node) {
    if (open_.empty()) return root_ = std::move(node);
    return open_.back().children.emplace_back(std::move(node));
  }

  Node root_;
  std::vector<Node> open_;
  std::optional<Node> key_;
};

}  // namespace orrery::detail
