version: 1
architectures: [gfx90a, gfx942]
rocm: "7.0"
extra-counters: [base.yaml]
standalone: false
rules:
  summed-clock: error
  truncated-number: warning
  division-by-zero: note
  unreduced-ratio: off
overrides:
- files: ["apu/**/o*.yaml"]
  gpu: MI300A
  rocm: "7.2"
  extra-counters: apu/base.yaml
  rules: {summed-clock: note}
- files: [whole.yaml]
  architectures: [gfx942]
  extra-counters: []
  standalone: true
- files: [on-table.yaml]
  architectures: [gfx942]
  table: ../table.yaml
