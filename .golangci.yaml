version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    depguard:
      # Imports run one way: tree <- handoff <- dialect <- engine <- engine/resume <- rules, report <- cmd.
      # Tests may look upwards. A name covers the packages below it, unless it ends in $.
      rules:
        tree:
          files: ["${config-path}/engine/tree/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/engine/handoff, desc: it lies above tree}
        tree-and-handoff:
          files: ["${config-path}/engine/{tree,handoff}/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/engine/dialect, desc: it lies above handoff}
        below-engine:
          files: ["${config-path}/engine/{tree,handoff,dialect}/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/engine$, desc: it lies above dialect}
        below-resume:
          files: ["${config-path}/engine/**", "!${config-path}/engine/resume/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/engine/resume, desc: it lies above engine}
        engine:
          files: ["${config-path}/engine/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/rules, desc: it lies above engine and engine/resume}
            - {pkg: github.com/handofflint/handofflint/report, desc: it lies above engine and engine/resume}
            - {pkg: github.com/handofflint/handofflint/cmd, desc: it lies above engine and engine/resume}
        rules:
          files: ["${config-path}/rules/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/engine/internal, desc: rules use only the engine's public packages}
            - {pkg: github.com/handofflint/handofflint/report, desc: rules use only the engine's public packages}
            - {pkg: github.com/handofflint/handofflint/cmd, desc: rules use only the engine's public packages}
        report:
          files: ["${config-path}/report/**", "!$test"]
          deny:
            - {pkg: github.com/handofflint/handofflint/rules, desc: report only writes what the engine found}
            - {pkg: github.com/handofflint/handofflint/cmd, desc: report only writes what the engine found}
        fitter:
          files: ["$all", "!${config-path}/engine/internal/fit/**"]
          deny:
            - {pkg: gonum.org, desc: the program holds only the fitted weights}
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
