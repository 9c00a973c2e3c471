rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: APU_BASE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 1+1
