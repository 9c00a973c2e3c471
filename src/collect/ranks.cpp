#include "collect/ranks.hpp"

#include "base/text.hpp"

namespace countercheck {

namespace {

struct Launcher {
  const char* rank;
  const char* size;
};

// MPI launchers come first, since they also run inside a Slurm job. sbatch gives the batch script
// itself SLURM_PROCID=0, and SLURM_NTASKS only echoes the request, so the size is that of srun's
// step.
constexpr Launcher launchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                  {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
                                  {"PMI_RANK", "PMI_SIZE"},
                                  {"PALS_RANKID", "PMI_SIZE"},
                                  {"PALS_RANKID", "PALS_LOCAL_SIZE"},
                                  {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
                                  {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
                                  {"PMIX_RANK", "PMIX_SIZE"}};

}  // namespace

std::optional<std::uint64_t> parallel_rank(const Environment& environment) {
  // torchrun hands its own launcher's variables to all of its workers.
  const auto worker = parse_decimal(environment("RANK"));
  if (worker && parse_decimal(environment("WORLD_SIZE")) > 1U) return worker;
  for (const Launcher& launcher : launchers) {
    const auto rank = parse_decimal(environment(launcher.rank));
    const auto size = parse_decimal(environment(launcher.size));
    if (!rank) continue;
    // A rank above 0 has others before it, whatever the size.
    if (*rank > 0 || size > 1U) return rank;
    if (size) return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace countercheck
