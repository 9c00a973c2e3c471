rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: CYCLES
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: BASE*reduce(GRBM_COUNT,sum)
  - name: HALF
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)*0.5
  - name: ZERO
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)/0
  - name: RATIO
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: TCC_HIT/TCC_REQ
