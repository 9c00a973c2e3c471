#include "results/group/records.hpp"

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace countercheck {

namespace {

class RecordFinder {
 public:
  // It lies in the folder of the pass, or further up if -d had a key such as %job%.
  void find(FoundFile& file, bool sees_all_launches) {
    const std::string start = start_of_record_name(file.place.pass, file.parts.rank);
    for (std::string folder = parent_folder(file.absolute);; folder = parent_folder(folder)) {
      const std::string path = path_in(folder, start + text_of(file.tag) + ".json");
      if (is_file(path)) {
        file.record = record_at(path);
        file.has_later_record = sees_all_launches && starts_with(file_name(folder), "pass_") &&
                                has_later(folder, start, *file.record);
        return;
      }
      if (folder == parent_folder(folder)) return;
    }
  }

 private:
  const std::shared_ptr<const RunRecord>& record_at(const std::string& path) {
    std::shared_ptr<const RunRecord>& record = records_[path];
    if (!record) record = std::make_shared<RunRecord>(read_run_record(path));
    return record;
  }

  bool has_later(const std::string& folder, const std::string& start, const RunRecord& own) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    std::vector<std::string>& paths = listing->second;
    if (is_new) paths = entries_starting_with(folder, record_prefix);
    if (is_new) std::sort(paths.begin(), paths.end());
    const std::string prefix = path_in(folder, start);
    for (auto path = std::lower_bound(paths.begin(), paths.end(), prefix);
         path != paths.end() && starts_with(*path, prefix); ++path) {
      if (!ends_with(*path, ".json")) continue;
      const auto tag = find_run_tag(file_name(path->substr(0, path->rfind('.'))));
      if (!tag || tag->started <= own.tag.started) continue;
      const RunRecord& later = *record_at(*path);
      if (later.name == own.name && later.rank.has_value() == own.rank.has_value()) return true;
    }
    return false;
  }

  std::map<std::string, std::shared_ptr<const RunRecord>> records_;
  std::map<std::string, std::vector<std::string>> listings_;
};

}  // namespace

void find_records(std::vector<FoundFile>& files, bool sees_all_launches) {
  RecordFinder finder;
  for (FoundFile& file : files) {
    if (file.is_from_run) finder.find(file, sees_all_launches);
  }
}

}  // namespace countercheck
