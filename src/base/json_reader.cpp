#include "base/json_reader.hpp"

#include <utility>
#include <vector>

#include "base/error.hpp"

namespace countercheck {
namespace {

// Its public functions are those that Json::sax_parse calls.
class JsonBuilder {
 public:
  explicit JsonBuilder(const JsonFilter& filter) : filter_(filter) {}
  Json take() { return std::move(root_); }

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (skipped_levels_ > 0) return true;
    skips_value_ = filter_.enters && !filter_.enters(open_.size(), name);
    open_.back().key = std::move(name);
    return true;
  }

  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                          const Json::exception& error) {
    const std::string_view reason = error.what();
    throw Error(std::string(reason.substr(reason.find("] ") + 2)));
  }

 private:
  struct Open {
    Json value;
    std::string key{};
  };

  bool add(Json value) {
    if (skipped_levels_ > 0 || std::exchange(skips_value_, false)) return true;
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().value.is_array()) {
      open_.back().value.push_back(std::move(value));
    } else {
      append_new_key(open_.back().value, open_.back().key, std::move(value));
    }
    return true;
  }

  bool open(Json::value_t kind) {
    constexpr std::size_t deepest = 64;  // Copying a value recurses.
    if (skipped_levels_ > 0 || std::exchange(skips_value_, false)) {
      ++skipped_levels_;
    } else if (open_.size() < deepest) {
      open_.push_back({Json(kind)});
    } else {
      throw Error("it is nested too deeply");
    }
    return true;
  }

  bool close() {
    if (skipped_levels_ > 0) {
      --skipped_levels_;
      return true;
    }
    Json value = std::move(open_.back().value);
    open_.pop_back();
    const bool is_dropped =
        value.is_object() && filter_.keeps && !filter_.keeps(open_.size(), value);
    return is_dropped || add(std::move(value));
  }

  const JsonFilter& filter_;
  std::vector<Open> open_;
  Json root_;
  std::size_t skipped_levels_ = 0;
  bool skips_value_ = false;
};

}  // namespace

Json read_json(std::string_view text) {
  const JsonFilter none;
  JsonBuilder builder(none);
  Json::sax_parse(text, &builder);
  return builder.take();
}

Json read_json(std::istream& stream, const JsonFilter& filter) {
  JsonBuilder builder(filter);
  Json::sax_parse(stream, &builder);
  return builder.take();
}

}  // namespace countercheck
