#include "results/read/system_info.hpp"

#include "base/csv.hpp"
#include "base/error.hpp"
#include "model/catalog/architecture.hpp"
#include "results/read/gzip.hpp"

namespace countercheck {

SystemInfo read_system_info(const std::string& path) {
  CsvReader csv(path, unpacked_bytes(path), {"gpu_arch", "gpu_soc"});
  if (!csv.next()) csv.fail("it has no row below its header");
  const auto text = [&](std::string_view name) {
    const auto column = csv.find_column(name);
    return column ? csv[*column] : "";
  };
  const auto number = [&](std::string_view name) {
    return parse_whole_number(text(name)).value_or(0);
  };
  const std::string architecture =
      normal_architecture(text(csv.find_column("gpu_arch") ? "gpu_arch" : "gpu_soc"));
  SystemInfo info{gpu_without_constants(architecture), std::string(text("rocm_version"))};
  const std::uint64_t simds = number("simd_per_cu");
  if (simds == 0 || (number("num_xcd") == 0 && has_several_xccs(info.gpu))) return info;

  // Its sa_per_se says 2 for the MI300X, whose driver says 1.
  const std::uint64_t arrays = group_of(architecture).arrays_per_engine;
  Properties properties{{"simd_count", number("cu_per_gpu") * simds},
                        {"simd_per_cu", simds},
                        {"array_count", number("se_per_gpu") * arrays},
                        {"simd_arrays_per_engine", arrays},
                        {"num_xcc", number("num_xcd")}};
  for (const auto& [key, value] : {std::pair{"wave_front_size", number("wave_size")},
                                   {"max_waves_per_simd", number("max_waves_per_cu") / simds},
                                   {"device_id", number("gpu_chip_id")}}) {
    if (value > 0) properties.emplace(key, value);
  }
  const std::string_view model = text("gpu_model");  // Such as "MI300X_A1".
  try {
    info.gpu = make_gpu(std::string(model.substr(0, model.find('_'))), architecture,
                        std::move(properties));
  } catch (const Error&) {
    return info;  // The architecture is still of use.
  }
  return info;
}

}  // namespace countercheck
