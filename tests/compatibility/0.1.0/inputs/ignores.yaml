# countercheck: ignore[division-by-zero]
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  # countercheck: ignore[summed-clock, truncated-number] with a reason
  - name: ABOVE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(GRBM_COUNT,sum)*0.5
  - name: BESIDE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: TCC_HIT/TCC_REQ  # countercheck: ignore[unreduced-ratio]
  - name: ON_ITS_NAME  # countercheck: ignore[summed-clock]
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 2*reduce(GRBM_COUNT,sum)
  - name: WHOLE_FILE
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: reduce(SQ_WAVES,sum)/0
