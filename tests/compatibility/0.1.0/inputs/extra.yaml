rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: HITS
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: 2*TCC_HIT_sum
  - name: RAW
    description: A test.
    definitions:
    - architectures: [gfx942]
      block: SQ
      event: 226
