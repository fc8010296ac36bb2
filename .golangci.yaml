version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # Printing goes to a buffer that keeps its first error, or to standard error, where a failure cannot be told.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte]
  exclusions:
    presets: [std-error-handling]
    rules:
      # These hold words of other languages.
      - {linters: [misspell], text: "is a misspelling", path: "(vocabulary|languages_test|placeholder_test|prose_test|loose|cite/path|slot)\\.go"}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
