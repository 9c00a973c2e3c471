# Written by 'countercheck plan', which replaces it.
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: countercheck_GRBM_GUI_ACTIVE_max
    description: A part of the metric waves_per_cycle
    definitions:
    - architectures: [gfx942]
      expression: reduce(GRBM_GUI_ACTIVE,max)
  - name: HITS
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 2*TCC_HIT_sum
