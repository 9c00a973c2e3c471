rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: WAVES
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)
  - name: WAVES
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)
