// The kernels and counters in a rocpd database (share/rocprofiler-sdk-rocpd/rocpd_tables.sql).
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/read/database_tables.hpp"
#include "results/read/sqlite.hpp"
#include "results/read/timeline_builder.hpp"

namespace countercheck {
namespace {

// The view counters_collection has all of this joined, but sorts every row in temporary files to
// sum the instances, which we want apart.
class DatabaseResults {
 public:
  DatabaseResults(const std::string& path, Reading& reading) : path_(path), reading_(reading) {}

  FileContents read() {
    FileContents contents;
    if (has_table(path_, "rocpd_pmc_event") || !has_table(path_, "counters_collection")) {
      read_dispatches();
      read_instances();
      contents.activity = read_activity(path_, tables_);
      tell_of_strays(contents.activity);
    } else {
      read_sums();
    }
    contents.timelines = builder_.finish();
    for (Timeline& timeline : contents.timelines) {
      timeline.possible_gpus = owners_.at({timeline.process, timeline.agent});
    }
    return contents;
  }

 private:
  std::map<RowKey, std::string> read_names(const char* query) const {
    std::map<RowKey, std::string> names;
    for (SqlRows rows(path_, query); rows.next();) {
      if (!rows.text(2).empty()) names[{std::string(rows.text(0)), rows.whole(1)}] = rows.text(2);
    }
    return names;
  }

  // Its process and agent, which last as long as this reader.
  const std::pair<std::string, std::string>& owner_of(std::string_view pid,
                                                      const RowKey& agent_key) {
    const auto agent = tables_.agents.find(agent_key);
    const bool is_known = agent != tables_.agents.end();
    const auto [owner, is_new] = owners_.try_emplace(
        {process_key(pid, agent_key.first),
         is_known ? agent->second.name : fmt::format("Agent {}", agent_key.second)});
    if (is_new && is_known) owner->second = agent->second.gpu;
    return owner->first;
  }

  static Resources::Figure figure_at(const SqlRows& rows, int column) {
    return rows.text(column).empty() ? Resources::unknown : resource_figure(rows.whole(column));
  }

  void read_symbols() {
    SqlRows rows(path_, "SELECT * FROM rocpd_info_kernel_symbol");
    const int guid = rows.column("guid");
    const int id = rows.column("id");
    const int name = rows.column("display_name");
    const int vgprs = rows.find_column("arch_vgpr_count");
    const int accum_vgprs = rows.find_column("accum_vgpr_count");
    const int sgprs = rows.find_column("sgpr_count");
    while (rows.next()) {
      if (rows.text(name).empty()) continue;
      symbols_[{std::string(rows.text(guid)), rows.whole(id)}] = {
          std::string(rows.text(name)),
          {Resources::unknown, figure_at(rows, vgprs), figure_at(rows, accum_vgprs),
           Resources::unknown, Resources::unknown, figure_at(rows, sgprs), true}};
    }
  }

  // In ROCm 7.0 a dispatch has a region only if that renames it. Later it has its roctx range in
  // any case, and the process's settings tell.
  std::set<std::string> guids_without_renaming() const {
    std::set<std::string> guids;
    if (!has_table(path_, "rocpd_info_process")) return guids;
    for (SqlRows rows(path_, "SELECT * FROM rocpd_info_process"); rows.next();) {
      if (contains(without_spaces(rows.text(rows.find_column("extdata"))),
                   "\"kernel_rename\":false")) {
        guids.emplace(rows.text(rows.find_column("guid")));
      }
    }
    return guids;
  }

  void read_dispatches() {
    read_symbols();
    // As in the CSV, the name from --kernel-rename or from Kokkos comes first.
    new_names_ = read_names("SELECT guid, id, string FROM rocpd_string");
    const std::set<std::string> not_renamed = guids_without_renaming();
    SqlRows rows(
        path_,
        "SELECT guid, pid, agent_id, kernel_id, region_name_id, event_id, dispatch_id, "
        "start, \"end\", grid_size_x * grid_size_y * grid_size_z, "
        "workgroup_size_x * workgroup_size_y * workgroup_size_z, * FROM rocpd_kernel_dispatch");
    const int lds = rows.find_column("group_segment_size");
    const int scratch = rows.find_column("private_segment_size");
    while (rows.next()) {
      const std::string guid(rows.text(0));
      const auto& [process, agent] = owner_of(rows.text(1), {guid, rows.whole(2)});
      const auto new_name =
          not_renamed.count(guid) > 0 ? new_names_.end() : new_names_.find({guid, rows.whole(4)});
      const auto symbol = symbols_.find({guid, rows.whole(3)});
      if (symbol == symbols_.end()) {
        rows.fail(fmt::format("it does not list the kernel {}", rows.whole(3)));
      }
      auto& [name, resources] = symbol->second;
      resources.lds_bytes = figure_at(rows, lds);
      resources.scratch_bytes = figure_at(rows, scratch);
      by_event_[guid][rows.whole(5)] = dispatches_.size();
      dispatches_.push_back({process,
                             agent,
                             new_name != new_names_.end() ? new_name->second : name,
                             rows.whole(6),
                             rows.whole(7),
                             rows.whole(8),
                             rows.whole(9),
                             rows.whole(10),
                             0,
                             {},
                             resources});
      count_row();
    }
  }

  void count_row() {
    if (++rows_read_ % rows_per_update == 0) builder_.show_progress(rows_read_);
  }

  // The rows of one dispatch stand together, and those of one counter are in the order of its
  // instances.
  void read_instances() {
    const bool has_streamed =
        SqlRows(path_, "SELECT * FROM rocpd_pmc_event").find_column("sample_id") >= 0;
    const bool is_merged = by_event_.size() > 1;
    SqlRows rows(path_, fmt::format("SELECT event_id, pmc_id, value{}{} FROM rocpd_pmc_event",
                                    has_streamed ? ", sample_id" : "", is_merged ? ", guid" : ""));
    RowKey event{by_event_.empty() ? "" : by_event_.begin()->first, 0};
    std::uint64_t counter = 0;
    std::vector<double>* values = nullptr;
    for (const int guid = has_streamed ? 4 : 3; rows.next();) {
      count_row();
      if (has_streamed && !rows.text(3).empty()) {
        ++strays_;
        continue;
      }
      const std::uint64_t event_id = rows.whole(0);
      const std::uint64_t counter_id = rows.whole(1);
      if (event_id != event.second || (is_merged && rows.text(guid) != event.first)) {
        end_event(event, rows);
        event.second = event_id;
        if (is_merged) event.first = rows.text(guid);
      }
      if (values == nullptr || counter_id != counter) values = &instances_[counter_id];
      counter = counter_id;
      values->push_back(rows.number(2));
    }
    end_event(event, rows);
    if (has_values_) return;
    for (const DispatchRow& dispatch : dispatches_) builder_.append(dispatch);
  }

  void end_event(const RowKey& event, const SqlRows& rows) {
    const DispatchRow* dispatch = nullptr;
    if (const auto own = by_event_.find(event.first); own != by_event_.end()) {
      if (const auto found = own->second.find(event.second); found != own->second.end()) {
        dispatch = &dispatches_[found->second];
      }
    }
    RowKey key = event;
    for (auto& [id, values] : instances_) {
      if (values.empty()) continue;
      key.second = id;
      const auto counter = tables_.counters.find(key);
      if (dispatch == nullptr || counter == tables_.counters.end()) {
        strays_ += values.size();
      } else {
        const char* problem = builder_.go_to(*dispatch);
        if (problem == nullptr) problem = builder_.add_instances(counter->second.name, values);
        if (problem != nullptr) rows.fail(problem);
        has_values_ = true;
      }
      values.clear();
    }
  }

  void tell_of_strays(const Activity& activity) const {
    std::size_t sampled = activity.unsupported_points;
    for (const SampledSeries& series : activity.sampled) sampled += series.points.size();
    if (strays_ <= sampled) return;
    reading_.log(LogLevel::Warn,
                 fmt::format("left out {} of '{}': streamed samples, or values of no dispatch",
                             pluralize(strays_ - sampled, "value"), printable(path_)));
  }

  // A database from which only that view was copied.
  void read_sums() {
    for (SqlRows rows(path_, "SELECT * FROM counters_collection"); rows.next();) {
      const auto text = [&](std::string_view name) { return rows.text(rows.find_column(name)); };
      const auto whole = [&](std::string_view name) { return rows.whole(rows.find_column(name)); };
      const std::uint64_t agent_id = rows.whole(rows.column("agent_id"));
      const auto& [process, agent] = owner_of(text("pid"), {std::string(text("guid")), agent_id});
      const std::string_view kernel =
          rows.text(rows.column(text("kernel_region").empty() ? "kernel_name" : "kernel_region"));
      const char* problem = builder_.go_to(
          {process, agent, kernel, rows.whole(rows.column("dispatch_id")), whole("start"),
           whole("end"), whole("grid_size"), whole("workgroup_size")});
      if (problem == nullptr) {
        problem = builder_.add_sum(rows.text(rows.column("counter_name")),
                                   rows.number(rows.column("value")));
      }
      if (problem != nullptr) rows.fail(problem);
    }
  }

  const std::string& path_;
  Reading& reading_;
  const DatabaseTables tables_ = read_tables(path_);
  TimelineBuilder builder_{path_, reading_};
  std::map<RowKey, std::pair<std::string, Resources>> symbols_;
  std::map<RowKey, std::string> new_names_;
  std::map<std::pair<std::string, std::string>, std::vector<Gpu>> owners_;
  std::vector<DispatchRow> dispatches_;
  std::map<std::string, std::unordered_map<std::uint64_t, std::size_t>> by_event_;
  std::map<std::uint64_t, std::vector<double>> instances_;  // Of the current event, by counter.
  std::size_t strays_ = 0;
  std::size_t rows_read_ = 0;
  bool has_values_ = false;
};

}  // namespace

bool can_read_databases() { return true; }

FileContents read_database(const std::string& path, Reading& reading) {
  return DatabaseResults(path, reading).read();
}

}  // namespace countercheck
