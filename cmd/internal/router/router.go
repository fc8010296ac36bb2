// Package router says which role a routed handoff goes to, and stores a route that it had to derive.
package router

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Decision is where a handoff goes, and why.
type Decision struct {
	Next string
	// Reason is a question when the route is left to the user.
	Reason string
	// Derived marks a route that the file implies, but its frontmatter does not state.
	Derived bool
}

// Writer is what the caller knows of who wrote the file.
type Writer struct {
	Dispatcher bool
	// Role is the role that really ran, or empty.
	Role string
}

// Decide routes a document that was loaded as the routed dialect.
func Decide(document *engine.Document, writer Writer) Decision {
	if fault := faultOf(document); fault != "" {
		return Decision{Next: handoff.Validator, Reason: "The frontmatter is broken: " + fault + "."}
	}
	route := document.Handoff.Route
	move := route.Move()
	move.ByDispatcher = writer.Dispatcher
	ran := strings.ToLower(writer.Role)
	ran = cmp.Or(route.Protocol.Providers[ran], ran)
	if belies(ran, move) {
		return contradiction("it names " + move.Producer + " as its producer, but " + ran + " ran")
	}
	if move.Next != "" {
		if refusal := route.Protocol.Refuse(move); refusal != nil {
			return contradiction(refusal.Reason)
		}
		return Decision{Next: move.Next, Reason: "The route from " + move.Producer + " to " + move.Next + " is legal, and stands."}
	}
	legal := legalRoutes(route.Protocol, move)
	switch len(legal) {
	case 0:
		return contradiction("no role can follow " + describe(move))
	case 1:
		return Decision{legal[0], "Only " + legal[0] + " can follow " + describe(move) + ".", true}
	default:
		return fromBody(route.Signals(document.File), move, legal)
	}
}

// belies reports that the role which ran is not the producer that the file names.
// The dispatcher may write in the validator's name, whoever ran.
func belies(ran string, move handoff.Move) bool {
	if ran == "" || move.Producer == "" {
		return false
	}
	isBounce := move.ByDispatcher && move.Producer == handoff.Validator
	return ran != move.Producer && !isBounce
}

func contradiction(why string) Decision {
	return Decision{Next: handoff.Validator, Reason: "The frontmatter contradicts the protocol: " + why + "."}
}

// faultOf overlooks just what routing can supply: a missing route, and only with it a producer and reason.
func faultOf(document *engine.Document) string {
	file := document.File
	switch {
	case document.Handoff != nil && document.Handoff.Route.Mangled.Stated():
		mangled := document.Handoff.Route.Mangled
		return fmt.Sprintf("line %d: %s", file.Position(mangled.Node.Range.Start).Line, mangled.Text)
	case file.Fault != nil:
		return fmt.Sprintf("line %d: %s", file.Position(file.Fault.Range.Start).Line, file.Fault.Message)
	case file.Frontmatter == nil:
		return ""
	case file.Frontmatter.Range.Start > 0:
		return "it does not start on the very first line"
	case strings.HasPrefix(file.Text, "+++"):
		return "it is TOML, not YAML"
	}
	route := document.Handoff.Route
	if route.Next.Stated() && !route.Producer.Stated() {
		return "it names no producer, so its route cannot be judged"
	}
	for _, field := range document.Handoff.Fields {
		canBeDerived := !route.Next.Stated() && slices.Contains([]string{"next_agent", "producer", "reason"}, field.Node.Location())
		if canBeDerived && isBlank(field.Node) {
			continue
		}
		if fault := schemaFault(file, field); fault != "" {
			return fault
		}
	}
	return ""
}

func schemaFault(file *tree.File, field handoff.Field) string {
	name := field.Node.Location()
	switch {
	case field.Node.Kind == tree.Absent || field.Node.Kind == tree.Null:
		return name + " is missing; add it"
	case !field.Fits:
		return fmt.Sprintf("line %d: the protocol does not allow this value of %s", file.Position(field.Node.Range.Start).Line, name)
	case field.Shape.Type == handoff.TextType && field.TextFault() != "":
		return name + " " + field.TextFault()
	}
	isSet := func(key string) bool { return field.Node.Get(key) != nil && field.Node.Get(key).Kind != tree.Null }
	for _, key := range field.Shape.Keys {
		if key.Needs != "" && isSet(key.Name) && !isSet(key.Needs) {
			return key.Name + " needs a " + key.Needs
		}
	}
	return ""
}

func isBlank(node *tree.Node) bool {
	return node.Kind == tree.Absent || node.Kind == tree.Null || node.Kind == tree.String && node.Text == ""
}

// legalRoutes lets any role be the producer where none is named.
func legalRoutes(protocol *handoff.Protocol, move handoff.Move) []string {
	if move.Producer != "" {
		return protocol.Routes(move)
	}
	return slices.DeleteFunc(protocol.Names(), func(next string) bool {
		return !slices.ContainsFunc(protocol.Roles, func(producer handoff.Role) bool {
			tried := move
			tried.Producer, tried.Next = producer.Name, next
			return protocol.Refuse(tried) == nil
		})
	})
}

func describe(move handoff.Move) string {
	var parts []string
	for _, part := range [...][2]string{{"the producer ", move.Producer}, {"the status ", move.Status}, {"the close type ", move.Close}} {
		if part[1] != "" {
			parts = append(parts, part[0]+part[1])
		}
	}
	return prose.List(parts, "with")
}

// rolesGivenTheTurn lists each role once, in the body's order.
func rolesGivenTheTurn(said handoff.Signals) (roles []string) {
	named := slices.Concat(said.Next, said.Assigned)
	slices.SortStableFunc(named, func(a, b handoff.Value) int { return a.Node.Range.Start - b.Node.Range.Start })
	for _, role := range named {
		if !slices.Contains(roles, role.Text) {
			roles = append(roles, role.Text)
		}
	}
	return roles
}

// fromBody chooses among several legal routes by what the body says, or else asks the user.
func fromBody(said handoff.Signals, move handoff.Move, legal []string) Decision {
	ask := func(format string, args ...any) Decision {
		return Decision{Next: handoff.User, Reason: fmt.Sprintf(format, args...)}
	}
	author, given := cmp.Or(move.Producer, said.Author.Text), rolesGivenTheTurn(said)
	legal = slices.DeleteFunc(legal, func(role string) bool { return role == author })
	named := slices.DeleteFunc(slices.Clone(given), func(role string) bool { return !slices.Contains(legal, role) })
	choices := prose.List(slices.DeleteFunc(slices.Clone(legal), func(role string) bool { return role == handoff.User }), "or")
	switch {
	case len(named) == 1:
		return Decision{named[0], "The body gives the next step to " + named[0] + ".", true}
	case len(named) > 1:
		return ask("The body gives the next step to more than one role. Which should act first: %s?", prose.List(named, "or"))
	case slices.Contains(given, author):
		return ask("The body gives the next step to %s, who wrote it, but no role routes to itself. Which role should act next: %s?",
			author, choices)
	case len(given) > 0:
		return ask("The body gives the next step to %s, where this handoff may not go. Which role should act next: %s?",
			prose.List(given, "and"), choices)
	case said.Provider != "":
		return ask("The body names %s, which providers: in the configuration gives no role. Which role is meant: %s?", said.Provider, choices)
	case said.Escalates:
		return ask("The body is an escalation. Once it is settled, which role should act next: %s?", choices)
	}
	return ask("Nothing names the next role. Which should act next: %s?", choices)
}
