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
    : ArchitectureContext(of, architecture, DefinitionIndex(documents_of(of, document)),
                          std::move(inputs)) {}

ArchitectureContext::ArchitectureContext(const Target& of, std::string_view architecture,
                                         DefinitionIndex index, Inputs inputs)
    : target(of),
      definitions(std::move(index)),
      scope(definitions, of.table, architecture, std::move(inputs)),
      hardware(hardware_of(architecture, of.release)),
      gpu(gpus_for(of, architecture).front()),
      shapes(scope, hardware, gpu) {}

}  // namespace countercheck
