- id: handofflint
  name: handofflint
  description: Check the task handoffs among the staged files.
  entry: handofflint pre-commit
  language: golang
  files: (?i)\.(md|markdown|json|ya?ml|txt)$
  require_serial: true
