package schema

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var invalidReference = &engine.Rule{
	Code:     "invalid_reference",
	Summary:  "A reference has a label and one portable path or URL",
	Tags:     []string{tag.Schema},
	Dialects: []handoff.Dialect{handoff.DialectV1},
	Why: `The receiver opens a reference on another machine. A path must be relative, use "/", and be
legal on Windows too. A URL must be http or https, with a host and without credentials.
Neither is opened; --verify checks that a path exists.`,
	Example: engine.Example{
		File: sample.File,
		Bad: sample.Head + sample.Working + "inputs:\n  - {label: plan, path: ../notes/plan.md}\n" + sample.Evidence + sample.NoBlockers +
			sample.Criteria,
		Good: sample.Head + sample.Working + "inputs:\n  - {label: plan, path: docs/plan.md}\n" + sample.Evidence + sample.NoBlockers +
			sample.Criteria,
	},
	Check: func(pass *engine.Pass) {
		for _, field := range pass.Handoff.Fields {
			if fault := referenceFault(field); fault != "" {
				pass.Report(field.Node, "%s %s", field.Node.Location(), fault)
			}
		}
	},
}

// referenceFault says what is wrong with a reference, or with its path or URL. It is empty for any other field.
func referenceFault(field handoff.Field) string {
	node, kind := field.Node, field.Shape.Type
	switch {
	case kind == handoff.ReferenceType && node.Kind != tree.Object:
		return "must be an object with a label and a path or url, not " + node.Describe()
	case kind == handoff.ReferenceType && !field.Fits:
		return keyFault(field.Shape, node) + "; give it a label, and either a path or a url"
	case kind != handoff.PathType && kind != handoff.URLType:
		return ""
	case !field.Fits:
		return "must be a string, not " + node.Describe()
	case kind == handoff.URLType:
		return urlFault(node.Text)
	case node.Masked: // the asterisks are ours
		return pathFault(strings.ReplaceAll(node.Text, "*", "x"))
	}
	return pathFault(node.Text)
}

func pathFault(name string) string {
	switch {
	case strings.Contains(name, "://"):
		return "is a URL; give it under the key url"
	case strings.HasPrefix(name, "/"):
		return "is absolute; write it from the project's root"
	case strings.Contains(name, `\`):
		return "holds a backslash; separate its parts with /"
	case strings.ContainsAny(name, `<>:"|?*`):
		return `holds one of <>:"|?*, which Windows forbids; write a plain relative path`
	case strings.ContainsFunc(name, prose.IsInvisible):
		return "holds a control or invisible character; remove it"
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part == "" || part == "." || part == "..":
			return "has an empty, . or .. part; write it from the project's root, without a final /"
		case strings.HasSuffix(part, " ") || strings.HasSuffix(part, "."):
			return "has a part that ends in a space or a dot, which Windows drops; rename it"
		case isDeviceName(part):
			return "has a part that Windows reserves for a device, " + prose.Quote(part) + "; rename it"
		}
	}
	return ""
}

func isDeviceName(part string) bool {
	stem, _, _ := strings.Cut(part, ".")
	if len(stem) == 4 && stem[3] >= '1' && stem[3] <= '9' {
		return strings.EqualFold(stem[:3], "com") || strings.EqualFold(stem[:3], "lpt")
	}
	return len(stem) == 3 && slices.Contains([]string{"con", "prn", "aux", "nul"}, strings.ToLower(stem))
}

// urlFault does not use net/url, which would judge percent escapes.
func urlFault(link string) string {
	scheme, rest, _ := strings.Cut(link, "://")
	scheme = strings.ToLower(scheme)
	if scheme != "http" && scheme != "https" {
		return "must start with https:// or http://"
	}
	if strings.ContainsFunc(link, func(r rune) bool { return r == '\\' || unicode.IsSpace(r) || prose.IsInvisible(r) }) {
		return "holds white space, a backslash or an invisible character; percent-encode it"
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	if strings.Contains(rest, "@") {
		return "holds a user name or password; remove all up to the @"
	}
	host, port, ok := splitAuthority(rest)
	if !ok || host == "" {
		return "has no valid host"
	}
	if number, err := strconv.ParseUint(port, 10, 16); port != "" && (err != nil || number == 0) {
		return "has a port outside 1 to 65535"
	}
	return ""
}

func splitAuthority(authority string) (host, port string, ok bool) {
	inner, bracketed := strings.CutPrefix(authority, "[")
	if !bracketed {
		host, port, _ = strings.Cut(authority, ":")
		// A look-alike such as the full-width slash would change the host once it is normalised.
		return host, port, !strings.ContainsAny(norm.NFKC.String(host), "/?#@:") && !strings.ContainsAny(host, "[]")
	}
	host, rest, closed := strings.Cut(inner, "]")
	port, separated := strings.CutPrefix(rest, ":")
	address, err := netip.ParseAddr(host)
	isIPv6 := err == nil && address.Is6()
	onlyPortFollows := separated || rest == ""
	return host, port, closed && isIPv6 && onlyPortFollows
}
