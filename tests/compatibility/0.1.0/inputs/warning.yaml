rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: CYCLES
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(GRBM_COUNT,sum)
