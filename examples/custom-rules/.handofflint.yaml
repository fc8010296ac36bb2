# yaml-language-server: $schema=../../docs/handofflint.schema.json
version: 1

rules:
  acme_small_steps: {severity: warning, max_steps: 5}

custom:
  - code: acme_ticket
    summary: The objective names its ticket
    why: The ticket holds the discussion that the handoff leaves out.
    field: objective
    required: true
    match: '\b[A-Z]+-[0-9]+\b'
    message: name the ticket in the objective, as in SHOP-214

  - code: acme_rollback
    summary: A Markdown handoff says how to undo the work
    section: Rollback
    severity: warning
    message: add a Rollback section, even if it only says that a revert is enough

  - code: acme_internal_links
    summary: Inputs are linked where every colleague can open them
    field: inputs[*].url
    forbid: ['localhost', '127\.0\.0\.1']
    message: this address works only on your machine; link to a shared copy
