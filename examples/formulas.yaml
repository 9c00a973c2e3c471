# The worked counters of docs/formulas.md.
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  # Both counts are totals, so their ratio is that of the whole cache.
  - name: L2_MISS_PERCENT
    description: Share of the L2 cache's requests that miss.
    definitions:
    - architectures: [gfx942]
      expression: 100*TCC_MISS_sum/(TCC_HIT_sum+TCC_MISS_sum)

  # The sum is the time of every compute unit, and the clock is that of one.
  - name: L1_STALL_PERCENT
    description: Share of the time in which a vector L1 cache waits for data.
    definitions:
    - architectures: [gfx942]
      expression: 100*TCP_PENDING_STALL_CYCLES_sum/(reduce(GRBM_GUI_ACTIVE,max)*CU_NUM)

  # Both are quad-cycles, added over waves, so no factor is needed.
  - name: WAIT_PERCENT
    description: Share of their lifetime in which waves wait for a result.
    definitions:
    - architectures: [gfx942]
      expression: 100*reduce(SQ_WAIT_ANY,sum)/reduce(SQ_WAVE_CYCLES,sum)

  # The instructions in flight, added up in every cycle, are the cycles that they all took.
  - name: LDS_LATENCY
    description: Mean cycles of an LDS instruction.
    definitions:
    - architectures: [gfx942]
      expression: reduce(accumulate(SQ_INST_LEVEL_LDS,HIGH_RES),sum)/reduce(SQ_INSTS_LDS,sum)

  # An instruction works on 64 threads, and a fused multiply-add is two operations.
  - name: FP64_OPERATIONS
    description: Additions and multiplications in FP64, as if all threads were active.
    definitions:
    - architectures: [gfx942]
      expression: 64*reduce(SQ_INSTS_VALU_ADD_F64+SQ_INSTS_VALU_MUL_F64+2*SQ_INSTS_VALU_FMA_F64,sum)
