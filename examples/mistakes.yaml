# Two slips, each of which costs a job. `countercheck examples/mistakes.yaml` finds them.
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: READ_BYTES
    description: Bytes read from memory.
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: 64*TCC_EA_RDREQ_sum
  - name: STALLS
    description: A raw event.
    definitions:
    - architectures: [gfx942]
      block: SQ
      event: 0xE2
