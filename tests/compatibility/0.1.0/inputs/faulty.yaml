rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: TYPO
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 2*SQ_WAVS
  - name: HALF
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)*0.5
  - name: TWICE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 1+1
  - name: TWICE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 1+2
  - name: RATIO
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: TCC_HIT/TCC_REQ
  - name: LAST
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: select(TCC_HIT,[DIMENSION_XCC=[7]])
