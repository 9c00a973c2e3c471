# Both hooks see every YAML, JSON and text file, and pass over those that are not for the profiler.
- id: countercheck
  name: countercheck
  description: Checks rocprofv3 counter files. It builds itself on first use.
  language: script
  entry: scripts/pre-commit-hook.sh --no-detect --only-counter-files
  files: &files \.(ya?ml|json|txt)$
  require_serial: true
  verbose: true  # Or a passing hook's warnings are hidden.

- id: countercheck-system
  name: countercheck
  description: Checks rocprofv3 counter files with the countercheck on PATH.
  language: system
  entry: countercheck --no-detect --only-counter-files
  files: *files
  verbose: true
