rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: L2_MISS_SHARE
    description: Share of the L2 cache's requests that miss.
    definitions:
    - architectures: [gfx942]
      expression: 1-TCC_HIT/TCC_REQ
  - name: TA_BUSY_PERCENT
    description: Share of the time in which the address units are busy.
    definitions:
    - architectures: [gfx942]
      expression: 100*TA_TA_BUSY_sum/reduce(GRBM_GUI_ACTIVE,max)
