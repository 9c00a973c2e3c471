gpu: [MI300X, MI250X]
rocm: ["7.0", "7.2"]
overrides:
- files: [apu.txt]
  gpu: [MI300A]
  rocm: ["7.2"]
