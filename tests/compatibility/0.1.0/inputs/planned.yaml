jobs:
- pmc: ["FETCH_SIZE"]
  kernel_include_regex: "gemm"
  output_format: ["csv"]
  stats: true
- pmc: ["WRITE_SIZE"]
  kernel_include_regex: "gemm"
  output_format: ["csv"]
  stats: true
