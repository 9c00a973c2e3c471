gpu: MI300A
table: ../table.yaml
