package setup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/secret"
)

const configuration = `# "%[1]s rules" lists the rules, and "%[1]s config" prints what is in force.
version: 1
verify: true                # check cited paths and commits against the repository

# preset: strict            # also demand an objective, owner, done criteria and evidence
# exclude: [docs/archive]   # leave these out of a search
# rules:
#   unknown_field: error    # off, note, warning or error
`

// validate refuses what a CI service would expand, git would take for a flag, or nobody should commit.
func (r Request) validate() error {
	for _, value := range [...]string{r.Source, r.Revision} {
		if strings.HasPrefix(value, "-") || strings.ContainsFunc(value, func(c rune) bool { return c == '$' || !unicode.IsPrint(c) }) {
			return errors.New("--source and --revision cannot start with -, or hold $ or a control character")
		}
	}
	switch {
	case len(secret.Find(r.Source)) > 0:
		return errors.New("--source holds a credential, which would be committed; give the URL without it")
	case r.Revision != "" && r.Source == "":
		return errors.New("--revision needs --source")
	}
	return nil
}

func (r Request) revision() string { return cmp.Or(r.Revision, "HEAD") }

// variables keeps the source out of the shell's text. For printable text, Go's quoting is also YAML's.
func (r Request) variables(indent string) string {
	return fmt.Sprintf("%sHANDOFFLINT_SOURCE: %q\n%[1]sHANDOFFLINT_REVISION: %[3]q\n", indent, r.Source, r.revision())
}

func install(name, prefix string) string {
	build := `go -C "$clone" install ./cmd/handofflint`
	if name != standardProgram {
		build = fmt.Sprintf(`go -C "$clone" build -o "$(go env GOPATH)/bin/%s" %s`, name, ownPackage())
	}
	var lines strings.Builder
	for _, command := range [...]string{
		`clone=$(mktemp -d)`,
		`git clone --quiet -- "$HANDOFFLINT_SOURCE" "$clone"`,
		`git -C "$clone" checkout --quiet "$HANDOFFLINT_REVISION"`,
		build,
	} {
		lines.WriteString(prefix + command + "\n")
	}
	return lines.String()
}

func (r Request) workflow(name string) string {
	tool := "      # Install " + name + " here, unless the runner has it on its PATH.\n"
	if r.Source != "" {
		tool = `      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build ` + name + `
        env:
` + r.variables("          ") + "        run: |\n" + install(name, "          ")
	}
	return `name: handofflint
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
          fetch-depth: 0 # verifying needs the commits that handoffs cite
          persist-credentials: false
` + tool + `      - name: Fetch the pinned policies
        run: ` + name + ` config --fetch
      - name: Check the handoffs
        run: ` + name + ` check --verify --format github --format sarif=handofflint.sarif
      - name: Upload the findings
        if: always() && hashFiles('handofflint.sarif') != ''
        continue-on-error: true # code scanning may be off, and the check has the verdict
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: handofflint.sarif
          category: handofflint
`
}

// A pipeline with its own stages may lack the default one, test. Every pipeline has .post, but one with no other job does not run.
const (
	stageAlone  = "  stage: test # if you add stages without this one, write .post\n"
	stageJoined = "  stage: .post # every pipeline has this stage; if this is your only job, write test\n"
)

func (r Request) gitLabJob(name, stage string) string {
	const variables = "  variables:\n    GIT_DEPTH: \"0\" # verifying needs the commits that handoffs cite\n"
	tool := "  # The job's image must have " + name + " on its PATH.\n" + variables
	if r.Source != "" {
		tool = "  image: golang:1\n" + variables + r.variables("    ") + "  before_script:\n" + install(name, "    - ")
	}
	return name + ":\n" + stage + "  needs: [] # start at once, whatever the other jobs do\n" + tool + `  script:
    - ` + name + ` config --fetch
    - ` + name + ` check --verify --format gitlab=gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`
}

func (r Request) preCommitEntry(name, revision string) string {
	if r.Source != "" {
		return fmt.Sprintf(`  - repo: %q
    rev: %q # "pre-commit autoupdate" pins the newest
    hooks:
      - id: %s
`, r.Source, revision, name)
	}
	return fmt.Sprintf(`  - repo: local
    hooks:
      - id: %[1]s
        name: %[1]s
        entry: %[1]s pre-commit
        args: ["--"] # flags go before it
        language: system
        require_serial: true
`, name)
}
