# Both hooks see every text file, and pass over those that are not for the profiler.
- id: countercheck
  name: countercheck
  description: Checks rocprofv3 counter files and job scripts. It builds itself on first use.
  language: script
  entry: scripts/pre-commit-hook.sh --no-detect --only-counter-files
  types: [text]
  require_serial: true
  verbose: true  # Or a passing hook's warnings are hidden.

- id: countercheck-system
  name: countercheck
  description: Checks rocprofv3 counter files and job scripts with the countercheck on PATH.
  language: system
  entry: countercheck --no-detect --only-counter-files
  types: [text]
  require_serial: true  # A list is judged with the script that uses it.
  verbose: true
