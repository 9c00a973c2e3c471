#pragma once

#include <map>
#include <string>

#include "base/files.hpp"
#include "model/definitions/document.hpp"
#include "model/input/input.hpp"

namespace countercheck {

struct CounterList;

/// Reads the files that jobs and scripts name. Its calls throw Error for one that cannot be read.
class ReferencedFiles {
 public:
  /// Takes `text` for what that file holds, under any of its names. Call it before all reading.
  void replace_text(const std::string& path, std::string text);
  bool is_replaced(const std::string& path) const { return replacement_of(path) != nullptr; }

  /// Each file is read once, however many name it.
  DocumentPtr definitions_in(const std::string& path);
  std::shared_ptr<const CounterList> list_in(const std::string& path);

 private:
  const std::string* replacement_of(const std::string& path) const;

  std::map<FileIdentity, std::string> replacements_;
  std::map<std::string, DocumentPtr> definitions_;
  std::map<std::string, std::shared_ptr<const CounterList>> lists_;
};

}  // namespace countercheck
