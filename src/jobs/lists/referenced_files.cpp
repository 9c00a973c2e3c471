#include "jobs/lists/referenced_files.hpp"

#include "jobs/lists/counter_list.hpp"

namespace countercheck {

void ReferencedFiles::replace_text(const std::string& path, std::string text) {
  if (const FileIdentity identity = identity_of(path)) replacements_[identity] = std::move(text);
}

const std::string* ReferencedFiles::replacement_of(const std::string& path) const {
  if (replacements_.empty()) return nullptr;
  const auto found = replacements_.find(identity_of(path));
  return found == replacements_.end() ? nullptr : &found->second;
}

std::shared_ptr<const CounterList> ReferencedFiles::list_in(const std::string& path) {
  if (const auto known = lists_.find(path); known != lists_.end()) return known->second;
  const std::string* text = replacement_of(path);
  Input input =
      read_input(text != nullptr ? NamedText{path, *text} : read_named_text(path), Role::List);
  return lists_[path] =
             std::make_shared<const CounterList>(read_counter_list(std::move(input), this));
}

DocumentPtr ReferencedFiles::definitions_in(const std::string& path) {
  DocumentPtr& document = definitions_[path];
  if (document) return document;
  const std::string* text = replacement_of(path);
  document = read_document(path, text != nullptr ? *text : read_regular_file(path));
  return document;
}

}  // namespace countercheck
