rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: SQ_WAVES
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      block: SQ
      event: 4
  - name: TCC_HIT
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      block: TCC
      event: 17
  - name: TCC_HIT_sum
    description: A test.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: reduce(TCC_HIT,sum)
  - name: EA_READS
    description: A test.
    definitions:
    - architectures: [gfx942]
      block: TCC
      event: 38
  - name: GONE
    description: A test.
    definitions:
    - architectures: [gfx942]
      block: SQ
      event: 226
