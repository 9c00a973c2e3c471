jobs:
- pmc: ["SQ_WAVES_sum", "countercheck_GRBM_GUI_ACTIVE_max", "HITS"]
  extra_counters: "plan.counters.yaml"
