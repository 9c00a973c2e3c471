#include "model/analysis/context.hpp"

namespace countercheck {

namespace {

std::vector<const Document*> documents_of(const Target& target, const Document* last) {
  std::vector<const Document*> documents = pointers_to(target.extras);
  if (last != nullptr) documents.push_back(last);
  return documents;
}

}  // namespace

ArchitectureContext::ArchitectureContext(const Target& of, std::string_view architecture,
                                         const Document* document, Inputs inputs)
    : target(of),
      definitions(documents_of(of, document)),
      scope(definitions, of.table, architecture, std::move(inputs)),
      hardware(hardware_of(architecture, of.release)),
      gpu(gpus_for(of, architecture).front()),
      shapes(scope, hardware, gpu) {}

}  // namespace countercheck
