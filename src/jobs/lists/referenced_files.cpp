#include "jobs/lists/referenced_files.hpp"

namespace countercheck {

void ReferencedFiles::replace_text(const std::string& path, std::string text) {
  if (const FileIdentity identity = identity_of(path)) replacements_[identity] = std::move(text);
}

const std::string* ReferencedFiles::replacement_of(const std::string& path) const {
  if (replacements_.empty()) return nullptr;
  const auto found = replacements_.find(identity_of(path));
  return found == replacements_.end() ? nullptr : &found->second;
}

NamedText ReferencedFiles::text_of(const std::string& path) const {
  const std::string* text = replacement_of(path);
  return text != nullptr ? NamedText{path, *text, true} : read_named_text(path);
}

DocumentPtr ReferencedFiles::definitions_in(const std::string& path) {
  DocumentPtr& document = definitions_[path];
  if (document) return document;
  const std::string* text = replacement_of(path);
  document = read_document(path, text != nullptr ? *text : read_regular_file(path));
  return document;
}

}  // namespace countercheck
