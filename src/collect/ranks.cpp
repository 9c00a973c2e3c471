#include "collect/ranks.hpp"

#include "base/text.hpp"

namespace countercheck {

namespace {

struct Launcher {
  const char* rank;
  const char* size;
  std::string_view launch;  // The variables that together name one launch.
};

// MPI launchers come first, since they also run inside a Slurm job. sbatch gives the batch script
// itself SLURM_PROCID=0, and SLURM_NTASKS only echoes the request, so the size is that of srun's
// step.
constexpr Launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE OMPI_MCA_ess_base_jobid"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", ""},
    {"PALS_RANKID", "PMI_SIZE", "PALS_APID"},
    {"PMI_RANK", "PMI_SIZE", ""},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", "FLUX_JOB_ID"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID SLURM_STEP_ID"},
    {"PMIX_RANK", "PMIX_SIZE", "PMIX_NAMESPACE"}};

std::string launch_named_by(std::string_view variables, const Environment& environment) {
  std::string text;
  for (const auto name : split(variables)) {
    text.append(environment(std::string(name).c_str())).append(" ");
  }
  return trim(text).empty() ? "" : short_hash(text);
}

std::optional<Rank> rank_from_launcher(const Environment& environment) {
  for (const Launcher& launcher : launchers) {
    const auto rank = parse_decimal(environment(launcher.rank));
    const auto size = parse_decimal(environment(launcher.size));
    if (!rank) continue;
    // PALS may tell only the ranks on this node, so even its rank 0 must reckon with others.
    const bool may_have_others =
        !size && starts_with(launcher.rank, "PALS") && !environment("PALS_LOCAL_SIZE").empty();
    if (*rank > 0 || size > 1U || may_have_others) {
      return Rank{*rank, size > rank ? size.value_or(0) : 0,
                  launch_named_by(launcher.launch, environment)};
    }
    if (size) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rank> parallel_rank(const Environment& environment) {
  std::optional<Rank> outer = rank_from_launcher(environment);
  const auto worker = parse_decimal(environment("RANK"));
  const std::uint64_t workers = parse_decimal(environment("WORLD_SIZE")).value_or(0);
  if (!worker || workers <= 1) return outer;
  // torchrun and its like hand their own launcher's variables to all workers. But a RANK can also
  // be left over from the shell, and is then the same in all ranks.
  const bool is_worker =
      !outer || !environment("TORCHELASTIC_RUN_ID").empty() ||
      (workers > outer->count && (*worker > 0 || !environment("LOCAL_RANK").empty()));
  return is_worker ? Rank{*worker, workers} : outer;
}

}  // namespace countercheck
