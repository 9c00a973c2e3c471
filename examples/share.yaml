rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: L2_MISS_SHARE
    description: Share of the L2 cache's requests that miss.
    definitions:
    - architectures: [gfx942]
      expression: 1-TCC_HIT/TCC_REQ
