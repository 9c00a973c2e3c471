rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: HALF
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)*0.5
