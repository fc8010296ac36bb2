package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
)

// Explanation returns a rule's page in Markdown, without a title: its summary,
// its defaults, why it matters, a bad and a good example, and its options.
func Explanation(rule *engine.Rule) string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s.\n\n%s\n", strings.TrimSuffix(rule.Summary, "."), defaults(rule))
	if why := strings.TrimSpace(rule.Why); why != "" {
		fmt.Fprintf(&page, "\n%s\n", why)
	}
	if rule.URL != "" {
		fmt.Fprintf(&page, "\nMore: <%s>\n", rule.URL)
	}
	if example := rule.Example; example.Bad != "" || example.Good != "" {
		writeGiven(&page, example.Given)
		writeFile(&page, "Bad", example.File, example.Bad)
		writeFile(&page, "Good", cmp.Or(example.GoodFile, example.File), example.Good)
	}
	if len(rule.Options) > 0 {
		page.WriteString("\nOptions:\n\n")
	}
	for _, option := range rule.Options {
		name, preset, doc := option.Describe()
		if preset != "" {
			doc = strings.TrimSpace(doc + " Default: `" + preset + "`.")
		}
		fmt.Fprintf(&page, "- `%s`: %s\n", name, doc)
	}
	return page.String()
}

func defaults(rule *engine.Rule) string {
	describe := func(severity engine.Severity, on bool) string {
		if on {
			return severity.String()
		}
		return severity.String() + " under the strict preset, else off"
	}
	text := "Default: " + describe(rule.Default(""))
	for _, exception := range rule.Except {
		text += "; in " + string(exception.Dialect) + ", " + describe(rule.Default(exception.Dialect))
	}
	dialects := []string{"all"}
	for i, dialect := range rule.Dialects {
		dialects = append(dialects[:i], string(dialect))
	}
	text += ". Dialects: " + prose.List(dialects, "and") + "."
	if rule.Needs != "" {
		text += " Runs only with " + string(rule.Needs) + "."
	}
	if len(rule.Tags) > 0 {
		text += " Tags: " + strings.Join(rule.Tags, ", ") + "."
	}
	return text
}

func writeGiven(page *strings.Builder, given engine.Given) {
	var flags []string
	if given.AsOf != "" {
		flags = append(flags, "--as-of "+given.AsOf)
	}
	if given.MaxAgeHours > 0 {
		flags = append(flags, fmt.Sprint("--max-age-hours ", given.MaxAgeHours))
	}
	for _, option := range given.Options {
		flags = append(flags, "--option "+option)
	}
	if len(flags) > 0 {
		fmt.Fprintf(page, "\nThe examples are checked with `%s`.\n", strings.Join(flags, " "))
	}
	for _, file := range given.Files {
		writeFile(page, "Beside them", file.Name, file.Text)
	}
	if len(given.Git) > 0 {
		writeBlock(page, "In a new repository, after", "sh", "git "+strings.Join(given.Git, "\ngit "))
	}
	if given.Previous != "" {
		writeBlock(page, "The previous version", "", given.Previous)
	}
	for _, comment := range given.TrackerComments {
		writeBlock(page, "A comment on the issue", "", comment)
	}
}

func writeFile(page *strings.Builder, caption, name, text string) {
	name = cmp.Or(name, "HANDOFF.md")
	writeBlock(page, caption+" (`"+name+"`)", strings.TrimPrefix(path.Ext(name), "."), text)
}

func writeBlock(page *strings.Builder, caption, language, text string) {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	fmt.Fprintf(page, "\n%s:\n\n%s%s\n%s%[2]s\n", caption, fence, language, PlainLines(text))
}
