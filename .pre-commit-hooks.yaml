- id: handofflint
  name: handofflint
  description: Check the task handoffs among the staged files.
  entry: handofflint pre-commit
  args: ["--"]
  language: golang
  require_serial: true
