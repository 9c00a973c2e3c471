# Extra counters for `rocprofv3 -E extra.yaml --pmc L2_HIT_PERCENT READ_BYTES_PER_WAVE -- ./app`
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: L2_HIT_PERCENT
    description: Share of L2 requests that hit.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: 100*reduce(TCC_HIT,sum)/reduce(TCC_REQ,sum)
  - name: READ_BYTES_PER_WAVE
    description: Bytes fetched from memory for each wave.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: 1024*FETCH_SIZE/reduce(SQ_WAVES,sum)
  - name: SQ_RAW_226
    description: An SQ event that the built-in table does not name.
    definitions:
    - architectures: [gfx942]
      block: SQ
      event: 226
