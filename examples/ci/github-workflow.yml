# Save as .github/workflows/handofflint.yml, and name your own clone of handofflint below.
name: handofflint
on: [push, pull_request]
permissions:
  contents: read
jobs:
  handofflint:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --verify needs the commits that handoffs cite
          persist-credentials: false
      - uses: your-org/handofflint/.github/actions/handofflint@main
        with:
          # An upload closes the alerts that it lacks, so never add --changed-since for a push.
          args: --verify
      - name: Upload the findings, also when the check fails
        if: always() && hashFiles('handofflint.sarif') != ''
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: handofflint.sarif
          category: handofflint
