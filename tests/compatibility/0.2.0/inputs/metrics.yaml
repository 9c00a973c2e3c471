rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: HITS
    description: A test.
    definitions:
    - architectures: [gfx942]
      expression: 2*TCC_HIT_sum
countercheck:
  version: 1
  metrics:
  - name: wave_rate
    description: Waves in a nanosecond.
    unit: 1/ns
    definitions:
    - architectures: [gfx942]
      expression: 0.5*waves/duration_ns
  - name: groups
    definitions:
    - architectures: [gfx942]
      expression: grid_size/workgroup_size+wave_rate
  - name: waves_per_cycle
    definitions:
    - architectures: [gfx942]
      expression: SQ_WAVES_sum/reduce(GRBM_GUI_ACTIVE,max)
