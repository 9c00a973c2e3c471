// countercheck for C++17: a header-only layer over countercheck.h, which says what each call does.
//
// A call that fails throws countercheck::Exception. Findings are no failure: they are in a Report.
// Owning classes can be moved. A Diagnostic and each string_view live as long as their Report, so a
// temporary Report gives strings in their place, and no Diagnostic.
#ifndef COUNTERCHECK_COUNTERCHECK_HPP
#define COUNTERCHECK_COUNTERCHECK_HPP

#include <countercheck/countercheck.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The inline namespace keeps these names from those inside the static library.
namespace countercheck {
inline namespace api {

class Exception : public std::runtime_error {
 public:
  Exception(countercheck_status status, const char* message)
      : std::runtime_error(message), status_(status) {}
  countercheck_status status() const { return status_; }

 private:
  countercheck_status status_;
};

namespace detail {

inline void require(countercheck_status status) {
  if (status != COUNTERCHECK_OK) throw Exception(status, countercheck_last_error());
}

template <typename Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

// Calls a function whose last two parameters are its result and its error.
template <typename Handle, typename Function, typename... Arguments>
Owner<Handle> make(void (*free)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  countercheck_error* error = nullptr;
  const countercheck_status status = function(arguments..., &handle, &error);
  const Owner<countercheck_error> owned(error, countercheck_error_free);
  if (error != nullptr) throw Exception(status, countercheck_error_message(error));
  require(status);
  return {handle, free};
}

// The items of an accessor that gives null after the last.
template <typename Item, typename Accessor, typename... Arguments>
std::vector<Item> all(Accessor accessor, Arguments... arguments) {
  std::vector<Item> items;
  while (const auto* item = accessor(arguments..., items.size())) items.emplace_back(item);
  return items;
}

inline std::vector<const char*> list_of(const std::vector<std::string>& texts) {
  std::vector<const char*> list(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) list[i] = texts[i].c_str();
  return list;
}

}  // namespace detail

class Diagnostic {
 public:
  explicit Diagnostic(const countercheck_diagnostic* handle) : handle_(handle) {}
  const countercheck_diagnostic* handle() const { return handle_; }

  std::string_view rule() const { return countercheck_diagnostic_rule(handle_); }
  countercheck_severity severity() const { return countercheck_diagnostic_severity(handle_); }
  std::string_view message() const { return countercheck_diagnostic_message(handle_); }
  std::string_view help() const { return countercheck_diagnostic_help(handle_); }
  std::string_view counter() const { return countercheck_diagnostic_counter(handle_); }
  std::string_view file() const { return countercheck_diagnostic_file(handle_); }
  const countercheck_place& place() const { return *countercheck_diagnostic_place(handle_); }
  std::vector<std::string_view> notes() const {
    return detail::all<std::string_view>(countercheck_diagnostic_note, handle_);
  }
  std::vector<std::string_view> architectures() const {
    return detail::all<std::string_view>(countercheck_diagnostic_architecture, handle_);
  }
  std::vector<const countercheck_place*> related() const {
    return detail::all<const countercheck_place*>(countercheck_diagnostic_related, handle_);
  }

  struct Fix {
    std::string_view title;
    bool is_safe;
    std::vector<const countercheck_place*> edits;
  };
  std::optional<Fix> fix() const {
    int is_safe = 0;
    const char* title = countercheck_diagnostic_fix(handle_, &is_safe);
    if (title == nullptr) return std::nullopt;
    return Fix{title, is_safe != 0,
               detail::all<const countercheck_place*>(countercheck_diagnostic_edit, handle_)};
  }

 private:
  const countercheck_diagnostic* handle_;
};

class Report {
 public:
  explicit Report(detail::Owner<countercheck_report> handle)
      : handle_(std::move(handle)),
        diagnostics_(detail::all<Diagnostic>(countercheck_report_diagnostic, handle_.get())) {}
  const countercheck_report* handle() const { return handle_.get(); }

  // A report is the range of its diagnostics.
  auto begin() const { return diagnostics_.begin(); }
  auto end() const { return diagnostics_.end(); }
  std::size_t size() const { return diagnostics_.size(); }
  bool empty() const { return diagnostics_.empty(); }
  const Diagnostic& operator[](std::size_t index) const& { return diagnostics_[index]; }
  void operator[](std::size_t) const&& = delete;

  bool has_errors() const { return countercheck_report_error_count(handle()) > 0; }

  std::string_view render(countercheck_format format = COUNTERCHECK_FORMAT_TEXT) const& {
    const char* text = countercheck_report_render(handle(), format);
    detail::require(text != nullptr ? COUNTERCHECK_OK : COUNTERCHECK_INVALID_ARGUMENT);
    return text;
  }
  std::string render(countercheck_format format = COUNTERCHECK_FORMAT_TEXT) const&& {
    return std::string(render(format));
  }

  // Nothing if it has errors, or is not from Context::check_definitions.
  std::optional<std::string_view> accepted_text() const& {
    std::size_t size = 0;
    const char* text = countercheck_report_accepted_text(handle(), &size);
    return text != nullptr ? std::optional(std::string_view(text, size)) : std::nullopt;
  }
  std::optional<std::string> accepted_text() const&& {
    return std::optional<std::string>(accepted_text());
  }

  // From Context::evaluate.
  std::vector<const countercheck_kernel*> kernels() const& {
    return detail::all<const countercheck_kernel*>(countercheck_report_kernel, handle());
  }
  void kernels() const&& = delete;

 private:
  detail::Owner<countercheck_report> handle_;
  std::vector<Diagnostic> diagnostics_;
};

struct Slots {
  std::string block;
  std::uint32_t used;
  std::uint32_t limit;  // 0 if it is not known.
};

// Values are row-major over the dimensions.
struct Shape {
  std::vector<std::pair<std::string, std::size_t>> dimensions;
  std::size_t value_count = 0;  // 0 if it is not known.
};

struct Event {
  std::string name;
  std::string block;
  std::uint32_t number;
  std::string accumulate;
  Shape shape;
};

class Counter {
 public:
  explicit Counter(detail::Owner<countercheck_counter> handle) : handle_(std::move(handle)) {}
  const countercheck_counter* handle() const { return handle_.get(); }

  std::string meaning() const { return countercheck_counter_meaning(handle()); }
  std::string unit() const { return countercheck_counter_unit(handle()); }
  std::string expanded() const { return countercheck_counter_expanded(handle()); }
  Shape shape() const { return shape_of(countercheck_counter_shape(handle())); }

  std::vector<Event> events() const {
    std::vector<Event> events;
    while (const auto* event = countercheck_counter_event(handle(), events.size())) {
      events.push_back({countercheck_event_name(event), countercheck_event_block(event),
                        countercheck_event_number(event), countercheck_event_accumulate(event),
                        shape_of(countercheck_event_shape(event))});
    }
    return events;
  }

  std::vector<Slots> slots() const {
    std::vector<Slots> slots;
    while (const char* block = countercheck_counter_block_name(handle(), slots.size())) {
      slots.push_back({block, countercheck_counter_slots_used(handle(), slots.size()),
                       countercheck_counter_slot_limit(handle(), slots.size())});
    }
    return slots;
  }

 private:
  static Shape shape_of(const countercheck_shape* handle) {
    Shape shape{{}, countercheck_shape_value_count(handle)};
    for (std::size_t i = 0; i < countercheck_shape_rank(handle); ++i) {
      shape.dimensions.emplace_back(countercheck_shape_dimension_name(handle, i),
                                    countercheck_shape_dimension_size(handle, i));
    }
    return shape;
  }

  detail::Owner<countercheck_counter> handle_;
};

// Computes a counter from its events' values. Make one for each thread.
class Evaluator {
 public:
  explicit Evaluator(const Counter& counter)
      : handle_(detail::make(countercheck_evaluator_free, countercheck_evaluator_new,
                             counter.handle())),
        result_(counter.shape().value_count) {}

  // For metrics such as memory_bandwidth. It holds until it is called again.
  void set_dispatch(std::uint64_t duration_ns, std::uint64_t grid_size = 0,
                    std::uint32_t workgroup_size = 0) {
    detail::require(
        countercheck_evaluator_set_dispatch(handle_.get(), duration_ns, grid_size, workgroup_size));
  }

  // Takes the values of each event, in order. The result holds until the next call.
  const std::vector<double>& operator()(const std::vector<std::vector<double>>& events) {
    arrays_.clear();
    counts_.clear();
    for (const std::vector<double>& values : events) {
      arrays_.push_back(values.data());
      counts_.push_back(values.size());
    }
    detail::require(countercheck_evaluate(handle_.get(), arrays_.data(), counts_.data(),
                                          events.size(), result_.data(), result_.size()));
    return result_;
  }

 private:
  detail::Owner<countercheck_evaluator> handle_;
  std::vector<double> result_;
  std::vector<const double*> arrays_;
  std::vector<std::size_t> counts_;
};

struct Pass {
  std::vector<std::string> counters;
  std::vector<Slots> slots;
};

struct Plan {
  std::vector<Pass> passes;
  std::size_t lower_bound;
  std::string definitions;
};

struct EventName {
  std::string counter;
  std::vector<std::pair<std::string, std::uint64_t>> qualifiers;
};

struct ResultsRequest {
  std::vector<std::string> paths;
  std::vector<std::string> counters{};
  std::vector<std::string> expressions{};
  std::vector<std::string> baseline{};
  std::string kernel{};
  std::string run{};
  bool is_one_run = false;
  std::vector<std::string> renames{};
  std::uint64_t skip = 0;
};

// Each setter returns the options, so that calls can be chained.
class Options {
 public:
  Options() {
    countercheck_options* made = nullptr;
    detail::require(countercheck_options_new(&made));
    handle_.reset(made);
  }
  const countercheck_options* handle() const { return handle_.get(); }

  Options& architecture(const std::string& name) {
    return set(COUNTERCHECK_OPTION_ARCHITECTURE, name);
  }
  Options& gpu(const std::string& name) { return set(COUNTERCHECK_OPTION_GPU, name); }
  Options& rocm(const std::string& release) { return set(COUNTERCHECK_OPTION_ROCM, release); }
  Options& set(countercheck_option option, const std::string& value) {
    return apply(countercheck_options_set, option, value.c_str());
  }
  Options& agent_property(const std::string& name, std::uint64_t value) {
    return apply(countercheck_options_set_agent_property, name.c_str(), value);
  }
  Options& severity(const std::string& rule, countercheck_severity level) {
    return apply(countercheck_options_set_severity, rule.c_str(), level);
  }
  Options& definitions(const std::string& path) {
    return apply(countercheck_options_add_definitions, path.c_str());
  }
  Options& detect_rocm(const char* const* environment) {
    return apply(countercheck_options_detect_rocm, environment);
  }
  Options& log(countercheck_log_level threshold, countercheck_log_callback callback,
               void* user_data = nullptr) {
    return apply(countercheck_options_set_log, threshold, callback, user_data);
  }

 private:
  template <typename Function, typename... Arguments>
  Options& apply(Function function, Arguments... arguments) {
    detail::require(function(handle_.get(), arguments...));
    return *this;
  }

  detail::Owner<countercheck_options> handle_{nullptr, countercheck_options_free};
};

// A release, a table and a GPU. One context serves any number of threads.
class Context {
 public:
  explicit Context(const Options& options = Options())
      : handle_(
            detail::make(countercheck_context_free, countercheck_context_new, options.handle())) {}

  // The context of a report from check_definitions, with those definitions loaded.
  explicit Context(const Report& report) {
    countercheck_context* made = nullptr;
    detail::require(countercheck_context_from_report(report.handle(), &made));
    handle_.reset(made);
  }
  const countercheck_context* handle() const { return handle_.get(); }

  // Definitions on their way into the profiler.
  Report check_definitions(std::string_view text, const std::string& name,
                           countercheck_mode mode = COUNTERCHECK_APPEND) const {
    countercheck_report* made = nullptr;
    detail::require(
        countercheck_check(handle(), start_of(text), text.size(), name.c_str(), mode, &made));
    return Report({made, countercheck_report_free});
  }
  Report check_text(std::string_view text, const std::string& name) const {
    return report(countercheck_check_text, start_of(text), text.size(), name.c_str());
  }
  Report check_files(const std::vector<std::string>& paths) const {
    return report(countercheck_check_files, detail::list_of(paths).data());
  }
  Report check_names(const std::vector<std::string>& names) const {
    return report(countercheck_check_names, detail::list_of(names).data());
  }
  Report explain(const std::string& name) const {
    return report(countercheck_explain, name.c_str());
  }

  Report evaluate(const ResultsRequest& request) const {
    const auto paths = detail::list_of(request.paths);
    const auto counters = detail::list_of(request.counters);
    const auto expressions = detail::list_of(request.expressions);
    const auto baseline = detail::list_of(request.baseline);
    const auto renames = detail::list_of(request.renames);
    countercheck_results_request wanted{};
    wanted.size = sizeof wanted;
    wanted.paths = paths.data();
    wanted.counters = counters.data();
    wanted.expressions = expressions.data();
    wanted.baseline = baseline.data();
    wanted.kernel = request.kernel.c_str();
    wanted.run = request.run.c_str();
    wanted.is_one_run = request.is_one_run ? 1 : 0;
    wanted.renames = renames.data();
    wanted.skip = request.skip;
    return report(countercheck_evaluate_results, &wanted);
  }

  std::vector<std::string> list_counters(const std::string& pattern = "") const {
    const auto names = detail::make(countercheck_names_free, countercheck_list_counters, handle(),
                                    pattern.c_str());
    return detail::all<std::string>(countercheck_names_item, names.get());
  }

  Counter counter(const std::string& name) const {
    return Counter(
        detail::make(countercheck_counter_free, countercheck_counter_new, handle(), name.c_str()));
  }

  Plan plan(const std::vector<std::string>& names) const {
    const auto made = detail::make(countercheck_plan_free, countercheck_plan_new, handle(),
                                   detail::list_of(names).data(), names.size());
    Plan plan{
        {}, countercheck_plan_lower_bound(made.get()), countercheck_plan_definitions(made.get())};
    for (std::size_t index = 0; index < countercheck_plan_pass_count(made.get()); ++index) {
      Pass pass{detail::all<std::string>(countercheck_plan_counter, made.get(), index), {}};
      std::uint32_t used = 0;
      std::uint32_t limit = 0;
      while (const char* block =
                 countercheck_plan_block(made.get(), index, pass.slots.size(), &used, &limit)) {
        pass.slots.push_back({block, used, limit});
      }
      plan.passes.push_back(std::move(pass));
    }
    return plan;
  }

  EventName resolve_event(const std::string& name) const {
    const auto parts = detail::make(countercheck_event_parts_free, countercheck_event_parts_new,
                                    handle(), name.c_str());
    EventName event{countercheck_event_parts_counter(parts.get()), {}};
    std::uint64_t value = 0;
    while (const char* key =
               countercheck_event_parts_qualifier(parts.get(), event.qualifiers.size(), &value)) {
      event.qualifiers.emplace_back(key, value);
    }
    return event;
  }

 private:
  static const char* start_of(std::string_view text) { return text.empty() ? "" : text.data(); }

  template <typename Function, typename... Arguments>
  Report report(Function function, Arguments... arguments) const {
    return Report(detail::make(countercheck_report_free, function, handle(), arguments...));
  }

  detail::Owner<countercheck_context> handle_{nullptr, countercheck_context_free};
};

}  // namespace api
}  // namespace countercheck

#endif
