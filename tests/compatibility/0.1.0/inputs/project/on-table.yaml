rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: READS
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 2*EA_READS
