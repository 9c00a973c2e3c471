#!/bin/bash
#SBATCH --nodes=1
COUNTERS="FETCH_SIZE WRITE_SIZE SQ_WAVES"
srun -n 8 rocprofv3 --pmc $COUNTERS -d out -- ./app
