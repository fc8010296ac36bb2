version: 1

locked: [acme_ticket, acme_code_owner, acme_rollback]

# The house template. A heading that is missing or out of order is a missing_section.
dialects:
  - name: acme
    files: ["docs/handoffs/*.md"]
    template: .handofflint/template.md

custom:
  - code: acme_ticket
    summary: The objective names its ticket
    why: The ticket holds the discussion that the handoff leaves out.
    url: https://wiki.acme.example/handoffs#ticket
    field: objective
    required: true
    match: '\b[A-Z]{2,}-[0-9]+\b'
    message: name the ticket in the objective, as in SHOP-214

  - code: acme_rollback
    summary: A handoff that mentions a migration says how to undo it
    section: Rollback
    when: {field: $, match: '(?i)\bmigrat(e|ion|ing)'}
    message: this work has a migration; add a Rollback section that says how to undo it

  - code: acme_few_steps
    summary: There are at most seven next steps
    severity: warning
    field: next_steps
    max_items: 7
    message: keep the first seven steps, and move the rest to the ticket

  - code: acme_blocker_owner
    summary: Each blocker has an owner
    field: blockers[*].owner
    required: true
    message: 'say who will clear this blocker, as in (owner: @acme/platform)'

  - code: acme_old_wiki
    summary: No link leads to the old wiki
    field: $
    forbid: 'https?://oldwiki\.acme\.example\b'
    replace: https://wiki.acme.example
    message: the wiki has moved to https://wiki.acme.example

  - code: acme_file_name
    summary: A handoff lies where colleagues look for it
    dialects: [freeform, acme]
    field: project_path
    match: '^(HANDOFF|docs/handoffs/[0-9]{4}-[0-9]{2}-[0-9]{2}-[a-z0-9-]+)\.md$'
    message: move this file to HANDOFF.md, or to docs/handoffs/YYYY-MM-DD-topic.md
