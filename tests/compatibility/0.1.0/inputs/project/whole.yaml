rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: SQ_WAVES
    description: A test.
    definitions:
    - architectures: [gfx942]
      block: SQ
      event: 4
