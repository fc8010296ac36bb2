package handoff

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Signals is what a routed handoff's body says about the route. A role counts only where the text gives it
// the turn, never where it just describes the work, as in "Next: backend tests".
type Signals struct {
	// Next holds the roles that are given the next step, and Assigned those that a Task Assignment names.
	// A role is listed once in each.
	Next, Assigned []Value
	// Author is the first role that a label such as "Agent:" or "From:" names.
	Author Value
	// Provider is one that was given the turn, but plays no role.
	Provider string
	// Escalates reports a section headed "Escalation".
	Escalates bool
}

// The lists of the labels that signals stand under.
const (
	nextLabel = iota
	nextRoleLabel
	assignmentLabel
	agentLabel
	authorLabel
	escalationLabel
)

var (
	signalLabels = prose.Named([]string{
		nextLabel:       "turn.next",
		nextRoleLabel:   "turn.next_role",
		assignmentLabel: "turn.assignment",
		agentLabel:      "turn.agent",
		authorLabel:     "turn.author",
		escalationLabel: "turn.escalation",
	}...)
	turnVerbs      = prose.Named("turn.verb")
	fillers        = prose.Named("turn.filler")
	joiners        = prose.Named("turn.joiner")
	addressing     = prose.Named("turn.addressed")
	knownProviders = prose.NewPhrases("^codex|^claude|^gemini|^copilot|^cursor|^chatgpt")
)

type signalReader struct {
	Signals
	route *Route
}

// Signals reads the body of the file that the route is from.
func (r *Route) Signals(file *tree.File) Signals {
	reader := signalReader{route: r}
	reader.visit(file.Root, false)
	return reader.Signals
}

func isStatement(node *tree.Node) bool {
	return node.Kind == tree.Section || node.Kind == tree.Paragraph || node.Kind == tree.Item
}

func textOf(node *tree.Node) string {
	if node.Kind == tree.Section {
		return node.Key
	}
	return node.Statement()
}

func (r *signalReader) visit(parent *tree.Node, inAssignment bool) {
	for _, node := range parent.Children {
		isPacket := r.route.WorkPacket != nil && node == r.route.WorkPacket.Node
		if !isStatement(node) || node.Box == tree.Checked || isPacket {
			continue
		}
		label, labelled := signalLabels.Opens(cmp.Or(node.Key, node.Text))
		if labelled {
			r.read(node, label, inAssignment)
		}
		r.visit(node, inAssignment || labelled && label.List == assignmentLabel)
	}
}

func (r *signalReader) read(node *tree.Node, label prose.Match, inAssignment bool) {
	kind := label.List
	switch {
	case kind == nextLabel || kind == nextRoleLabel:
		r.nextStep(node, label)
	case kind == agentLabel && inAssignment:
		r.take(&r.Assigned, node, node.Text, true)
	case kind == agentLabel || kind == authorLabel:
		role, _ := r.cutRole(tokensOf(node.Text))
		if role != "" && !r.Author.Stated() {
			r.Author = Value{Text: role, Node: node}
		}
	case kind == escalationLabel && node.Kind == tree.Section:
		r.Escalates = true
	}
}

// nextStep reads the label's own line, and only if that names no role, the entries under it.
func (r *signalReader) nextStep(node *tree.Node, label prose.Match) {
	rest, namesRole := cmp.Or(node.Key, node.Text)[label.End:], label.List == nextRoleLabel
	// "Next release" and "Next steps for later" are about something else.
	qualifier, _, _ := strings.Cut(rest, "(")
	if r.take(&r.Next, node, rest, namesRole) || len(prose.Words(qualifier)) > 0 {
		return
	}
	if node.Key != "" && r.take(&r.Next, node, node.Text, namesRole) {
		return
	}
	for _, entry := range node.Children {
		if isStatement(entry) && entry.Box != tree.Checked {
			r.take(&r.Next, entry, textOf(entry), namesRole)
		}
	}
}

// take notes the roles that a text opens with. Where the label asks for a role, what follows the role does not matter.
func (r *signalReader) take(into *[]Value, node *tree.Node, text string, namesRole bool) bool {
	tokens := tokensOf(text)
	for ; len(tokens) > 0; tokens = tokens[1:] {
		if role, _ := r.cutRole(tokens); role != "" {
			break
		}
		if slices.Contains(turnVerbs.Entries(), tokens[0]) {
			namesRole = true
		} else if !isFiller(tokens[0]) {
			r.noteProvider(tokens[0])
			return false
		}
	}
	var roles []string
	for {
		role, rest := r.cutRole(tokens)
		if role == "" {
			return false
		}
		roles, tokens = append(roles, role), rest
		for len(rest) > 0 && joinsRoles(rest[0]) {
			rest = rest[1:]
		}
		other, _ := r.cutRole(rest)
		if other == "" || len(rest) == len(tokens) {
			break
		}
		tokens = rest
	}
	if !namesRole && !r.isAddressed(roles[len(roles)-1], tokens) {
		return false
	}
	for _, role := range roles {
		if !slices.ContainsFunc(*into, func(named Value) bool { return named.Text == role }) {
			*into = append(*into, Value{Text: role, Node: node})
		}
	}
	return true
}

func (r *signalReader) noteProvider(token string) {
	match, ok := knownProviders.Opens(token)
	if ok && r.Provider == "" {
		r.Provider = token[match.Start:match.End]
	}
}

func isFiller(token string) bool {
	isMark := strings.ContainsAny(token, ":>(,→—–@=\n") || token == "-"
	return isMark || slices.Contains(fillers.Entries(), token)
}

func joinsRoles(token string) bool {
	return strings.ContainsAny(token, "/,&+") || slices.Contains(joiners.Entries(), token)
}

// isAddressed tells "backend: fix it" and "auditor reviews it" from "backend tests" and "user settings".
func (r *signalReader) isAddressed(role string, after []string) bool {
	if len(after) == 0 {
		return true
	}
	first, _ := utf8.DecodeRuneInString(after[0])
	if !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return after[0] != "/" && after[0] != "'" && after[0] != "’"
	}
	if slices.Contains(addressing.Entries(), after[0]) {
		return true
	}
	like := r.route.Protocol.Role(role).Like
	namesPerson := like == Auditor || like == Planner || like == TPM || like == Finalizer
	mayBeVerb := strings.HasSuffix(after[0], "s")
	return namesPerson && mayBeVerb
}

// cutRole returns the role or provider that the tokens start with; a provider's name may have several words.
func (r *signalReader) cutRole(tokens []string) (role string, rest []string) {
	const maxWords = 3
	for count := min(len(tokens), maxWords); count > 0; count-- {
		name := strings.Join(tokens[:count], " ")
		role = cmp.Or(r.route.Protocol.Role(name).Name, r.route.Protocol.Providers[name])
		if role != "" {
			return role, tokens[count:]
		}
	}
	return "", tokens
}

// tokensOf splits the start of a text into lower-case words, single marks and line ends, without Markdown's emphasis.
// A hyphen or dot inside a word keeps it whole, so "user-facing" and "backend.go" name no role.
func tokensOf(text string) (tokens []string) {
	const reach = 200
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	runes := []rune(strings.ToLower(text[:min(len(text), reach)]))
	isWordAt := func(i int) bool { return i < len(runes) && isWord(runes[i]) }
	joinsAt := func(i int) bool { return isWordAt(i+1) && strings.ContainsRune("-._", runes[i]) }
	for i := 0; i < len(runes); i++ {
		start := i
		for isWordAt(start) && (isWordAt(i+1) || joinsAt(i+1)) {
			i++
		}
		if (runes[start] == '\n' || !unicode.IsSpace(runes[start])) && !strings.ContainsRune("*_`\"", runes[start]) {
			tokens = append(tokens, string(runes[start:i+1]))
		}
	}
	return tokens
}
