# Three formulas that the profiler loads without complaint, and gets wrong.
rocprofiler-sdk:
  counters:
  - name: HALF_WAVES
    description: Half of the waves.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)*0.5
  - name: L2_HIT_RATE
    description: Share of L2 requests that hit.
    definitions:
    - architectures: [gfx942]
      expression: 1-TCC_MISS/TCC_REQ
  - name: WAVES_PER_XCC
    description: Mean waves on one XCC.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)/num_xcc
