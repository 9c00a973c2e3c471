# The standard metrics. Their formulas follow AMD's tables and rocprofiler-compute, except where
# errata.tsv shows those to be wrong. The first sentence of a description is the metric's meaning, and
# the rest are its caveats. docs/verification.md says how sure they are.
countercheck:
  version: 1
  metrics:
  - name: memory_read_bytes
    unit: bytes
    description: >-
      Bytes that the L2 cache reads from device memory, or from other memory. Hits in an Infinity
      Cache count too, so it can exceed the traffic of the DRAM itself.
    definitions:
    - architectures: [gfx908, gfx90a]
      expression: 32*reduce(TCC_EA_RDREQ_32B,sum)+64*(reduce(TCC_EA_RDREQ,sum)-reduce(TCC_EA_RDREQ_32B,sum))
    - architectures: [gfx940, gfx941, gfx942]
      expression: 128*reduce(TCC_BUBBLE,sum)+64*(reduce(TCC_EA0_RDREQ,sum)-reduce(TCC_BUBBLE,sum)-reduce(TCC_EA0_RDREQ_32B,sum))+32*reduce(TCC_EA0_RDREQ_32B,sum)
    - architectures: [gfx950]
      expression: 128*reduce(TCC_EA0_RDREQ_128B,sum)+64*reduce(TCC_EA0_RDREQ_64B,sum)+32*reduce(TCC_EA0_RDREQ_32B,sum)
    - architectures: [gfx1030, gfx1031, gfx1032, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150,
                      gfx1151, gfx1152, gfx1153]
      expression: 32*reduce(GL2C_EA_RDREQ_32B,sum)+64*reduce(GL2C_EA_RDREQ_64B,sum)+96*reduce(GL2C_EA_RDREQ_96B,sum)+128*reduce(GL2C_EA_RDREQ_128B,sum)
    - architectures: [gfx1200, gfx1201]
      expression: 32*reduce(GL2C_EA_RDREQ_32B,sum)+64*reduce(GL2C_EA_RDREQ_64B,sum)+128*reduce(GL2C_EA_RDREQ_128B,sum)+256*(reduce(GL2C_EA_RDREQ,sum)-reduce(GL2C_EA_RDREQ_32B,sum)-reduce(GL2C_EA_RDREQ_64B,sum)-reduce(GL2C_EA_RDREQ_128B,sum))
    - architectures: [gfx1250]
      expression: 32*reduce(GL2C_EA_RDREQ_32B,sum)+64*reduce(GL2C_EA_RDREQ_64B,sum)+128*reduce(GL2C_EA_RDREQ_128B,sum)+256*reduce(GL2C_EA_RDREQ_256B,sum)
  - name: memory_write_bytes
    unit: bytes
    description: >-
      Bytes that the L2 cache writes to device memory, or to other memory. Atomics count as
      writes, and L2 writes back late, so a dispatch may be charged less than it stores. On gfx120x
      it is an estimate that holds for streams, and can be 8 times too high for scattered writes.
      On gfx1250 it is AMD's WRITE_SIZE, which counts the writes into L2.
    definitions:
    - architectures: [gfx908, gfx90a]
      expression: 64*reduce(TCC_EA_WRREQ_64B,sum)+32*(reduce(TCC_EA_WRREQ,sum)-reduce(TCC_EA_WRREQ_64B,sum))
    - architectures: [gfx940, gfx941, gfx942, gfx950]
      expression: 64*reduce(TCC_EA0_WRREQ_64B,sum)+32*(reduce(TCC_EA0_WRREQ,sum)-reduce(TCC_EA0_WRREQ_64B,sum))
    - architectures: [gfx1030, gfx1031, gfx1032, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150,
                      gfx1151, gfx1152, gfx1153]
      expression: 64*reduce(GL2C_EA_WRREQ_64B,sum)+32*(reduce(GL2C_MC_WRREQ,sum)-reduce(GL2C_EA_WRREQ_64B,sum))
    - architectures: [gfx1200, gfx1201]
      expression: 64*reduce(GL2C_EA_WRREQ_64B,sum)+256*(reduce(GL2C_EA_WRREQ,sum)-reduce(GL2C_EA_WRREQ_64B,sum))
    - architectures: [gfx1250]
      expression: 32*reduce(GL2C_WRITE_SECTORS,sum)
  - name: l2_read_bytes
    unit: bytes
    description: >-
      Bytes that the vector L1 caches read from the L2 cache. Scalar loads and instructions are not
      among them on Instinct.
    definitions:
    - architectures: [gfx90a]
      expression: 64*reduce(TCP_TCC_READ_REQ,sum)
    - architectures: [gfx940, gfx941, gfx942, gfx950]
      expression: 128*reduce(TCP_TCC_READ_REQ,sum)
    - architectures: [gfx1150, gfx1151, gfx1152]
      expression: 32*reduce(GL1C_GL2_REQ_READ_32B,sum)+64*reduce(GL1C_GL2_REQ_READ_64B,sum)+128*reduce(GL1C_GL2_REQ_READ_128B,sum)
  - name: l2_write_bytes
    unit: bytes
    description: >-
      Bytes that the vector L1 caches write to the L2 cache. On Instinct each request counts as 64
      bytes, which is too much for scattered writes, and atomics are left out.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 64*reduce(TCP_TCC_WRITE_REQ,sum)
    - architectures: [gfx1150, gfx1151, gfx1152]
      expression: 32*reduce(GL1C_GL2_REQ_WRITE_32B,sum)+64*reduce(GL1C_GL2_REQ_WRITE_64B,sum)
  - name: l2_bandwidth
    unit: GB/s
    description: >-
      Bandwidth between the vector L1 caches and the L2 cache, for reads and writes together.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1150, gfx1151, gfx1152]
      expression: (l2_read_bytes+l2_write_bytes)/duration_ns
  - name: l1_read_bytes
    unit: bytes
    description: >-
      Bytes that the first caches, L0, read from the L1 cache of a Radeon. On Instinct no counter
      gives the size of an access to L1. Each request counts as a whole line of 128 bytes.
    definitions:
    - architectures: [gfx1150, gfx1151, gfx1152]
      expression: 128*reduce(GL1C_REQ_READ,sum)
  - name: l1_write_bytes
    unit: bytes
    description: >-
      Bytes that the first caches, L0, write to the L1 cache of a Radeon. Each request counts as 64
      bytes, which is too much for scattered writes.
    definitions:
    - architectures: [gfx1150, gfx1151, gfx1152]
      expression: 64*reduce(GL1C_REQ_WRITE,sum)
  - name: l1_bandwidth
    unit: GB/s
    description: >-
      Bandwidth of the L1 cache of a Radeon, for reads and writes together.
    definitions:
    - architectures: [gfx1150, gfx1151, gfx1152]
      expression: (l1_read_bytes+l1_write_bytes)/duration_ns
  - name: l2_hit_rate
    unit: percent
    description: >-
      L2 cache hit rate. It is by request, for reads and writes together. Line sizes differ, so
      one kernel scores differently on different GPUs.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100*reduce(TCC_HIT,sum)/(reduce(TCC_HIT,sum)+reduce(TCC_MISS,sum))
    - architectures: [gfx1030, gfx1031, gfx1032, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150,
                      gfx1151, gfx1152, gfx1153, gfx1200, gfx1201, gfx1250]
      expression: 100*reduce(GL2C_HIT,sum)/(reduce(GL2C_HIT,sum)+reduce(GL2C_MISS,sum))
  - name: l1_hit_rate
    unit: percent
    description: >-
      Vector L1 cache hit rate. On Instinct, atomics and coalesced accesses look like hits. On
      Radeon it is of the first cache, L0, and the two do not compare.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100-100*(reduce(TCP_TCC_READ_REQ,sum)+reduce(TCP_TCC_WRITE_REQ,sum))/reduce(TCP_TOTAL_CACHE_ACCESSES,sum)
    - architectures: [gfx1150, gfx1151, gfx1152, gfx1153, gfx1200, gfx1201]
      expression: 100*(reduce(TCP_REQ,sum)-reduce(TCP_REQ_MISS,sum))/reduce(TCP_REQ,sum)
  - name: vector_flops_fp16
    unit: FLOP
    description: >-
      Floating-point operations of vector instructions in FP16. Each instruction counts for all 64
      threads, active or not. A packed one counts once, so packed code is up to 2 times low. A
      division is many instructions, and counts as about 14.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 64*(reduce(SQ_INSTS_VALU_ADD_F16,sum)+reduce(SQ_INSTS_VALU_MUL_F16,sum)+reduce(SQ_INSTS_VALU_TRANS_F16,sum)+2*reduce(SQ_INSTS_VALU_FMA_F16,sum))
  - name: vector_flops_fp32
    unit: FLOP
    description: >-
      Floating-point operations of vector instructions in FP32. Each instruction counts for all 64
      threads, active or not. A packed one counts once, so packed code is up to 2 times low. A
      division is many instructions, and counts as about 14.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 64*(reduce(SQ_INSTS_VALU_ADD_F32,sum)+reduce(SQ_INSTS_VALU_MUL_F32,sum)+reduce(SQ_INSTS_VALU_TRANS_F32,sum)+2*reduce(SQ_INSTS_VALU_FMA_F32,sum))
  - name: vector_flops_fp64
    unit: FLOP
    description: >-
      Floating-point operations of vector instructions in FP64. Each instruction counts for all 64
      threads, active or not. A division is many instructions, and counts as about 14.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 64*(reduce(SQ_INSTS_VALU_ADD_F64,sum)+reduce(SQ_INSTS_VALU_MUL_F64,sum)+reduce(SQ_INSTS_VALU_TRANS_F64,sum)+2*reduce(SQ_INSTS_VALU_FMA_F64,sum))
  - name: matrix_flops_fp64
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in FP64. Padding counts too.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_F64,sum)
  - name: matrix_flops_fp32
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in FP32. Padding counts too.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_F32,sum)
  - name: matrix_flops_fp16
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in FP16. Padding counts too.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_F16,sum)
  - name: matrix_flops_bf16
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in BF16. Padding counts too.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_BF16,sum)
  - name: matrix_flops_fp8
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in FP8. Padding counts too.
    definitions:
    - architectures: [gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_F8,sum)
  - name: matrix_flops_fp6_fp4
    unit: FLOP
    description: >-
      Floating-point operations of matrix instructions in FP6 and FP4. Padding counts too.
    definitions:
    - architectures: [gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_F6F4,sum)
  - name: matrix_ops_int8
    unit: operations
    description: >-
      Integer operations of matrix instructions in INT8. Padding counts too.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 512*reduce(SQ_INSTS_VALU_MFMA_MOPS_I8,sum)
  - name: valu_utilisation
    unit: percent
    description: >-
      Share of the time in which the vector ALUs are busy. It can pass 100 where two instructions
      issue together, and is low for short kernels. The formula for Radeon is inferred.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 400*reduce(SQ_ACTIVE_INST_VALU,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count)
    - architectures: [gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1152, gfx1200, gfx1201]
      expression: 100*reduce(SQ_INST_CYCLES_VALU,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count)
  - name: matrix_utilisation
    unit: percent
    description: >-
      Share of the time in which the matrix units are busy. 100 need not be the peak rate of
      operations.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100*reduce(SQ_VALU_MFMA_BUSY_CYCLES,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count)
  - name: lds_bank_conflict_share
    unit: percent
    description: >-
      Share of its busy time that LDS (shared memory) loses to bank conflicts.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100*reduce(SQ_LDS_BANK_CONFLICT,sum)/reduce(SQ_LDS_IDX_ACTIVE,sum)
    - architectures: [gfx1030, gfx1031, gfx1032, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150,
                      gfx1151, gfx1152, gfx1153, gfx1200, gfx1201]
      expression: 100*reduce(SQC_LDS_BANK_CONFLICT,sum)/reduce(SQC_LDS_IDX_ACTIVE,sum)
  - name: lds_bank_conflict_time
    unit: percent
    description: >-
      Share of the kernel's time that LDS (shared memory) loses to bank conflicts.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100*reduce(SQ_LDS_BANK_CONFLICT,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count/simd_per_cu)
  - name: active_lanes
    unit: percent
    description: >-
      Share of a wave's threads that take part in its vector ALU instructions. Divergent branches
      lower it, and so do workgroups that do not fill their last wave.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 100*reduce(SQ_THREAD_CYCLES_VALU,sum)/(reduce(SQ_ACTIVE_INST_VALU,sum)*wave_front_size)
  - name: occupancy
    unit: percent
    description: >-
      Occupancy, as the mean share of the wave slots that are in use. It is low for short kernels.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: 400*reduce(SQ_WAVE_CYCLES,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count*max_waves_per_simd)
    - architectures: [gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201]
      expression: 100*reduce(SQ_WAVE_CYCLES,sum)/(reduce(GRBM_GUI_ACTIVE,max)*simd_count*max_waves_per_simd)
  - name: waves
    unit: waves
    description: >-
      Waves launched. A wave has 64 threads on Instinct, and mostly 32 on Radeon. One that is
      restored counts again.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: reduce(SQ_WAVES,sum)
  - name: valu_instructions_per_wave
    unit: instructions
    description: >-
      Vector ALU instructions for each wave.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: reduce(SQ_INSTS_VALU,sum)/reduce(SQ_WAVES,sum)
  - name: vector_memory_latency
    unit: cycles
    description: >-
      Mean latency of vector memory instructions. It runs from issue to completion, with all
      waiting, for reads and writes together.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: reduce(accumulate(SQ_INST_LEVEL_VMEM,HIGH_RES),sum)/reduce(SQ_INSTS_VMEM,sum)
  - name: gpu_busy
    unit: percent
    description: >-
      Share of the time in which the GPU is busy. For one dispatch it is nearly always 100.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: 100*reduce(GRBM_GUI_ACTIVE,max)/reduce(GRBM_COUNT,max)
  - name: memory_read_bandwidth
    unit: GB/s
    description: >-
      Bandwidth of reads from device memory, or from other memory.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: memory_read_bytes/duration_ns
  - name: memory_write_bandwidth
    unit: GB/s
    description: >-
      Bandwidth of writes to device memory, or to other memory.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: memory_write_bytes/duration_ns
  - name: memory_bandwidth
    unit: GB/s
    description: >-
      Bandwidth of device memory, or of other memory, for reads and writes together.
    definitions:
    - architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950, gfx1030, gfx1031, gfx1032,
                      gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153,
                      gfx1200, gfx1201, gfx1250]
      expression: (memory_read_bytes+memory_write_bytes)/duration_ns
  - name: flops
    unit: FLOP
    description: >-
      Floating-point operations of all types, vector and matrix. XF32 is not among them.
    definitions:
    - architectures: [gfx90a]
      expression: vector_flops_fp16+vector_flops_fp32+vector_flops_fp64+matrix_flops_fp64+matrix_flops_fp32+matrix_flops_fp16+matrix_flops_bf16
    - architectures: [gfx940, gfx941, gfx942]
      expression: vector_flops_fp16+vector_flops_fp32+vector_flops_fp64+matrix_flops_fp64+matrix_flops_fp32+matrix_flops_fp16+matrix_flops_bf16+matrix_flops_fp8
    - architectures: [gfx950]
      expression: vector_flops_fp16+vector_flops_fp32+vector_flops_fp64+matrix_flops_fp64+matrix_flops_fp32+matrix_flops_fp16+matrix_flops_bf16+matrix_flops_fp8+matrix_flops_fp6_fp4
  - name: flop_rate
    unit: GFLOP/s
    description: >-
      Rate of floating-point operations of all types.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: flops/duration_ns
  - name: arithmetic_intensity
    unit: FLOP/byte
    description: >-
      Floating-point operations for each byte of traffic with memory. It places a kernel on the
      roofline.
    definitions:
    - architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
      expression: flops/(memory_read_bytes+memory_write_bytes)
