version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # Printing goes to a buffer that keeps its first error, or to standard error, where a failure cannot be told.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
