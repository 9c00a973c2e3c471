rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: BASE
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: 1+1
