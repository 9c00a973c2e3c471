// rocprofv3's SQLite database, rocpd.
#include <dlfcn.h>
#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "catalog/architecture.hpp"
#include "progress.hpp"
#include "results/timeline.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#ifdef COUNTERCHECK_WITHOUT_SQLITE

std::vector<countercheck::cli::Timeline> countercheck::cli::read_database(
    const std::string& path, KernelNames& /*kernels*/) {
  throw Error("this countercheck was built without SQLite, so it cannot read '" + printable(path) +
              "': build it with SQLite's header, or have rocprofv3 write CSV");
}

#else
#include <sqlite3.h>

namespace countercheck::cli {
namespace {

// The tarball must start on a machine without SQLite, so it loads the system's only for a database.
#ifdef COUNTERCHECK_LOADS_SQLITE
void* sqlite_function(const char* name) {
  static void* const library = ::dlopen("libsqlite3.so.0", RTLD_NOW);
  void* function = library != nullptr ? ::dlsym(library, name) : nullptr;
  if (function == nullptr) throw Error("reading a database needs the system's libsqlite3.so.0");
  return function;
}
#define SQLITE(name)                                              \
  ([] {                                                           \
    static void* const entry = sqlite_function("sqlite3_" #name); \
    return reinterpret_cast<decltype(&sqlite3_##name)>(entry);    \
  }())
#else
#define SQLITE(name) (&sqlite3_##name)
#endif

/// All rows of one view, read by column name.
class SqlRows {
 public:
  SqlRows(const std::string& path, std::string_view view) : path_(path) {
    sqlite3* database = nullptr;
    // An absolute path, since SQLite gives some relative ones a meaning.
    const int opened =
        SQLITE(open_v2)(absolute_path(path).c_str(), &database, SQLITE_OPEN_READONLY, nullptr);
    database_.reset(database);
    sqlite3_stmt* query = nullptr;
    if (opened != SQLITE_OK ||
        SQLITE(prepare_v2)(database, fmt::format("SELECT * FROM {}", view).c_str(), -1, &query,
                           nullptr) != SQLITE_OK) {
      fail(SQLITE(errmsg)(database));
    }
    query_.reset(query);
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(fmt::format("cannot read the results in '{}': {}", printable(path_),
                            truncated(problem, 200)));
  }

  /// -1, whose text is empty, if there is none.
  int find_column(std::string_view name) const {
    for (int i = 0; i < SQLITE(column_count)(query_.get()); ++i) {
      if (name == SQLITE(column_name)(query_.get(), i)) return i;
    }
    return -1;
  }

  int column(std::string_view name) const {
    if (find_column(name) < 0) fail(fmt::format("there is no column {}", name));
    return find_column(name);
  }

  bool next() {
    const int status = SQLITE(step)(query_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) fail(SQLITE(errmsg)(database_.get()));
    return status == SQLITE_ROW;
  }

  std::string_view text(int column) const {
    const auto* found = column < 0 ? nullptr : SQLITE(column_text)(query_.get(), column);
    return found != nullptr ? reinterpret_cast<const char*>(found) : "";
  }

  std::uint64_t whole(int column) const {
    return column < 0 ? 0 : static_cast<std::uint64_t>(SQLITE(column_int64)(query_.get(), column));
  }

  double number(int column) const {
    const int type = SQLITE(column_type)(query_.get(), column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT
               ? SQLITE(column_double)(query_.get(), column)
               : no_value;
  }

 private:
  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, SQLITE(close)};
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> query_{nullptr, SQLITE(finalize)};
};

bool has_agents(const std::string& path) {
  return SqlRows(path, "sqlite_master WHERE name = 'rocpd_info_agent'").next();
}

std::optional<Gpu> read_gpu(const std::string& path, const std::string& id, std::string_view guid) {
  if (!has_agents(path)) return std::nullopt;
  SqlRows agents(path, "rocpd_info_agent");
  const int own_guid = agents.find_column("guid");
  while (agents.next()) {
    if (agents.text(agents.column("id")) != id ||
        (own_guid >= 0 && !guid.empty() && agents.text(own_guid) != guid))
      continue;
    const auto json = nlohmann::json::parse(agents.text(agents.column("extdata")), nullptr, false);
    if (!json.contains("simd_count")) return std::nullopt;
    Properties properties;
    for (const auto& [key, value] : json.items()) {
      if (value.is_number_unsigned()) properties.emplace(key, value.get<std::uint64_t>());
    }
    return make_gpu("agent " + id, normal_architecture(agents.text(agents.column("name"))),
                    std::move(properties));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Timeline> read_database(const std::string& path, KernelNames& kernels) {
  SqlRows rows(path, "counters_collection");
  const int counter = rows.column("counter_name");
  const int value = rows.column("value");
  const int dispatch = rows.column("dispatch_id");
  const int kernel = rows.column("kernel_name");
  const int agent_id = rows.column("agent_id");
  const int logical = rows.find_column("agent_log_index");
  const int pid = rows.find_column("pid");
  const int guid = rows.find_column("guid");
  const int grid = rows.find_column("grid_size");
  const int start = rows.find_column("start");
  const int end = rows.find_column("end");

  TimelineBuilder builder(kernels);
  Progress progress(path);
  std::map<std::pair<std::string, std::string>, std::optional<Gpu> > gpus;
  while (rows.next()) {
    progress.tick();
    const std::string process = fmt::format("{} {}", rows.text(pid), rows.text(guid));
    const std::string agent = fmt::format("Agent {}", rows.text(logical >= 0 ? logical : agent_id));
    if (const auto [gpu, is_new] = gpus.try_emplace({process, agent}); is_new) {
      gpu->second = read_gpu(path, std::string(rows.text(agent_id)), rows.text(guid));
    }
    const bool timed = rows.whole(start) > 0 && rows.whole(end) >= rows.whole(start);
    const Sample sample{process,
                        agent,
                        rows.text(kernel),
                        rows.text(counter),
                        rows.whole(dispatch),
                        timed ? rows.whole(start) : 0,
                        timed ? rows.whole(end) : 0,
                        rows.number(value),
                        rows.whole(grid)};
    if (const char* problem = builder.add(sample)) rows.fail(problem);
  }
  std::vector<Timeline> timelines = builder.finish(path);
  for (Timeline& timeline : timelines) timeline.gpu = gpus.at({timeline.process, timeline.agent});
  return timelines;
}

}  // namespace countercheck::cli
#endif
