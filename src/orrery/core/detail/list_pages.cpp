#include <orrery/core/detail/list_pages.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <numeric>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery::detail {
namespace {

std::size_t page_length(const ListElement& element) { return std::size_t{1} << element.page_bits; }

bool is_overaligned(const ListElement& element) {
  return element.alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__;
}

ListNode* new_node(const ListElement& element, std::size_t capacity, unsigned height) {
  const std::size_t offset = (sizeof(ListNode) + element.alignment - 1) & ~(element.alignment - 1);
  const std::size_t bytes = offset + capacity * (height == 0 ? element.size : sizeof(ListNode*));
  void* memory = is_overaligned(element)
                     ? ::operator new(bytes, std::align_val_t{element.alignment})
                     : ::operator new(bytes);
  return new (memory) ListNode{.owners = 1,
                               .element = &element,
                               .count = 0,
                               .capacity = static_cast<std::uint16_t>(capacity),
                               .height = static_cast<std::uint16_t>(height),
                               .offset = static_cast<std::uint32_t>(offset)};
}

/// A count of one cannot rise behind the owner's back, since only an owner can make a copy.
bool is_shared(const ListNode* node) { return node->owners.load(std::memory_order_acquire) != 1; }

ListNode* retain_node(ListNode* node) {
  if (node != nullptr) node->owners.fetch_add(1, std::memory_order_relaxed);
  return node;
}

void release_node(ListNode* node);

void shorten_node(ListNode* node, std::size_t count) {
  const ListElement& element = *node->element;
  if (node->height != 0) {
    std::for_each(node->children() + count, node->children() + node->count, release_node);
  } else if (element.destroy != nullptr) {
    element.destroy(node->items() + count * element.size, node->count - count);
  }
  node->count = static_cast<std::uint16_t>(count);
}

void release_node(ListNode* node) {
  if (node == nullptr) return;
  if (is_shared(node) && node->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  shorten_node(node, 0);
  if (is_overaligned(*node->element)) {
    ::operator delete(node, std::align_val_t{node->element->alignment});
  } else {
    ::operator delete(node);
  }
}

void copy_elements(const ListElement& element, std::byte* to, const std::byte* from,
                   std::size_t count) {
  if (element.copy != nullptr) {
    element.copy(to, from, count);
  } else {
    std::memcpy(to, from, count * element.size);
  }
}

/// Leaves in `node` one that has no other owner, the first `count` items, and that much room.
void own_node(ListNode*& node, std::size_t count, std::size_t capacity) {
  const bool shared = is_shared(node);
  if (!shared && node->capacity >= capacity) {
    if (count != node->count) shorten_node(node, count);
    return;
  }
  const ListElement& element = *node->element;
  ListNode* own = new_node(element, capacity, node->height);
  if (node->height != 0) {
    std::transform(node->children(), node->children() + count, own->children(), retain_node);
  } else if (!shared && element.move != nullptr) {
    element.move(own->items(), node->items(), count);
  } else {
    copy_elements(element, own->items(), node->items(), count);
  }
  own->count = static_cast<std::uint16_t>(count);
  release_node(std::exchange(node, own));
}

void own_node(ListNode*& node) { own_node(node, node->count, node->capacity); }

std::size_t pages_under(unsigned height) {
  return std::size_t{1} << (ListNode::branch_bits * height);
}

/// Gives a full page to a tree that holds `number` of them.
void push_page(ListNode*& tree, ListNode* page, std::size_t number) {
  if (number != 0 && number == pages_under(tree->height)) {
    ListNode* above = new_node(*page->element, ListNode::branch_width, tree->height + 1U);
    above->children()[above->count++] = tree;
    tree = above;
  }
  ListNode** place = &tree;
  for (unsigned height = number == 0 ? 0 : tree->height; height != 0; --height) {
    if (*place == nullptr) *place = new_node(*page->element, ListNode::branch_width, height);
    own_node(*place);
    ListNode& branch = **place;
    const std::size_t way = branch.way_to(number);
    if (way == branch.count) branch.children()[branch.count++] = nullptr;
    place = branch.children() + way;
  }
  *place = page;
}

void keep_pages(ListNode*& tree, std::size_t count) {
  if (count == 0) {
    release_node(std::exchange(tree, nullptr));
    return;
  }
  while (tree->height != 0 && count <= pages_under(tree->height - 1U)) {
    release_node(std::exchange(tree, retain_node(tree->children()[0])));
  }
  for (ListNode** place = &tree; (*place)->height != 0;) {
    const std::size_t way = (*place)->way_to(count - 1);
    own_node(*place, way + 1, ListNode::branch_width);
    place = (*place)->children() + way;
  }
}

std::vector<const std::byte*> addresses_in(const ListPages& list) {
  std::vector<const std::byte*> addresses;
  addresses.reserve(list.size());
  while (addresses.size() < list.size()) {
    const auto [first, count] = list.stretch(addresses.size());
    const std::size_t stride = list.roots().last->element->size;
    for (std::size_t i = 0; i < count; ++i) addresses.push_back(first + i * stride);
  }
  return addresses;
}

/// Standard libraries differ in what they make of a comparison that is no strict order, as with a
/// NaN. This merge sort asks the same questions everywhere.
template <class Item, class Less>
void merge_sort(std::vector<Item>& items, const Less& less) {
  const std::size_t size = items.size();
  std::vector<Item> merged(size);
  for (std::size_t width = 1; width < size; width *= 2) {
    for (std::size_t start = 0; start < size; start += 2 * width) {
      const std::size_t middle = std::min(start + width, size);
      const std::size_t end = std::min(middle + width, size);
      for (std::size_t to = start, left = start, right = middle; to < end; ++to) {
        const bool take_right = left == middle || (right < end && less(items[right], items[left]));
        merged[to] = items[take_right ? right++ : left++];
      }
    }
    items.swap(merged);
  }
}

}  // namespace

ListPages::ListPages(const ListPages& other) noexcept
    : roots_{retain_node(other.roots_.tree), retain_node(other.roots_.last), other.size()} {}

ListPages::~ListPages() {
  release_node(roots_.tree);
  release_node(roots_.last);
}

std::pair<const std::byte*, std::size_t> ListPages::stretch(std::size_t index) const {
  const ListElement& element = *roots_.last->element;
  ListNode* page = roots_.page_of(index, element.page_bits);
  const std::size_t place = index & (page_length(element) - 1);
  return {page->items() + place * element.size, page->count - place};
}

std::size_t ListPages::make_room(const ListElement& element, std::size_t wanted) {
  ListNode*& last = roots_.last;
  const std::size_t length = page_length(element);
  const std::size_t used = size() & (length - 1);
  const std::size_t granted = std::min(wanted, length - used);
  // A short list grows by doubling, so that thousands of them stay small.
  const std::size_t capacity = size() >= length ? length : std::bit_ceil(used + granted);
  if (used != 0) {
    own_node(last, used, capacity);
  } else {
    if (last != nullptr) push_page(roots_.tree, last, (size() >> element.page_bits) - 1);
    last = new_node(element, capacity, 0);
  }
  return granted;
}

std::byte* ListPages::extend(const ListElement& element) {
  ListNode*& last = roots_.last;
  if (last == nullptr || last->count == last->capacity || is_shared(last)) make_room(element, 1);
  ++roots_.size;
  return last->items() + last->count++ * element.size;
}

void ListPages::add(const ListElement& element, const std::byte* first, std::size_t count) {
  while (count != 0) {
    const std::size_t some = make_room(element, count);
    ListNode& last = *roots_.last;
    copy_elements(element, last.items() + last.count * element.size, first, some);
    last.count = static_cast<std::uint16_t>(last.count + some);
    roots_.size += some;
    first += some * element.size;
    count -= some;
  }
}

void ListPages::add(const ListPages& other, std::size_t first, std::size_t end) {
  while (first < end) {
    const auto [elements, count] = other.stretch(first);
    add(*other.roots_.last->element, elements, std::min(count, end - first));
    first += count;
  }
}

void ListPages::truncate(std::size_t size) {
  if (size >= roots_.size) return;
  if (size == 0) {
    *this = {};
    return;
  }
  const unsigned bits = roots_.last->element->page_bits;
  const std::size_t full_pages = (size - 1) >> bits;
  if (full_pages != (roots_.size - 1) >> bits) {
    release_node(std::exchange(roots_.last, retain_node(roots_.page_of(size - 1, bits))));
    keep_pages(roots_.tree, full_pages);
  }
  const std::size_t rest = size - (full_pages << bits);
  if (rest != roots_.last->count) own_node(roots_.last, rest, std::bit_ceil(rest));
  roots_.size = size;
}

std::byte* ListPages::unshare(std::size_t index) {
  const ListElement& element = *roots_.last->element;
  const std::size_t page = index >> element.page_bits;
  ListNode** place = page == (size() - 1) >> element.page_bits ? &roots_.last : &roots_.tree;
  for (own_node(*place); (*place)->height != 0; own_node(*place)) {
    place = (*place)->children() + (*place)->way_to(page);
  }
  return (*place)->items() + (index & (page_length(element) - 1)) * element.size;
}

ListPages ListPages::slice(std::size_t first, std::size_t end) const {
  if (first > end || end > size()) {
    stop("List::slice was asked for {} up to {} in a list of {}. Keep first <= end <= size().",
         first, end, size());
  }
  ListPages part;
  if (first == 0) {
    part = *this;
    part.truncate(end);
  } else {
    part.add(*this, first, end);
  }
  return part;
}

ListPages ListPages::filter(Test keep) const {
  const std::vector<const std::byte*> all = addresses_in(*this);
  std::size_t index = 0;
  while (index < all.size() && keep(all[index])) ++index;
  ListPages kept = slice(0, index);
  while (++index < all.size()) {
    if (keep(all[index])) kept.add(*roots_.last->element, all[index], 1);
  }
  return kept;
}

ListPages ListPages::reversed() const {
  const std::vector<const std::byte*> all = addresses_in(*this);
  ListPages result;
  for (std::size_t i = all.size(); i-- != 0;) result.add(*roots_.last->element, all[i], 1);
  return result;
}

ListPages ListPages::sorted(Relation less) const {
  std::vector<const std::byte*> all = addresses_in(*this);
  merge_sort(all, less);
  ListPages result;
  for (const std::byte* element : all) result.add(*roots_.last->element, element, 1);
  return result;
}

ListPages ListPages::unique(Relation equal, Relation less) const {
  const std::vector<const std::byte*> all = addresses_in(*this);
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  // A NaN repeats nothing, and would upset the order.
  std::erase_if(order, [&](std::size_t index) { return !equal(all[index], all[index]); });
  merge_sort(order, [&](std::size_t a, std::size_t b) { return less(all[a], all[b]); });

  std::vector<bool> repeats(all.size());
  std::vector<const std::byte*> tied;  // the distinct elements of one rank
  for (const std::size_t index : order) {
    if (!tied.empty() && less(tied.back(), all[index])) tied.clear();
    repeats[index] =
        std::ranges::any_of(tied, [&](const std::byte* seen) { return equal(seen, all[index]); });
    if (!repeats[index]) tied.push_back(all[index]);
  }
  std::size_t next = 0;
  return filter([&](const std::byte*) { return !repeats[next++]; });
}

void stop_outside_list(const char* function, std::size_t index, std::size_t size) {
  stop("List::{} was asked for index {} in a list of {}. Check size() first.", function,
       static_cast<std::ptrdiff_t>(index), size);
}

}  // namespace orrery::detail
