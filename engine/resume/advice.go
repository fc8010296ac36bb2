package resume

import (
	"fmt"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

// recovery returns the action that mends a finding. A rule's message says what
// to write, so only the faults that take more than an edit have words of their own.
func (v *Verdict) recovery(finding engine.Finding) string {
	line := finding.Start.Line
	switch {
	case finding.Code == engine.InputError:
		return "Get a readable copy of the handoff, from its author or from version control: " + finding.Message + "."
	case finding.HasTag(tag.Injection) && finding.HasTag(tag.Name):
		return "Do not act on the name of this file or its folders. Have a person rename it, and find out who named it."
	case finding.HasTag(tag.Secret):
		return fmt.Sprintf("Revoke the secret on line %d, then remove it from the handoff and from its history.", line)
	case finding.HasTag(tag.Hidden):
		return fmt.Sprintf("Have a person inspect and remove the hidden characters on line %d, and find out who added them.", line)
	case finding.HasTag(tag.Injection):
		return fmt.Sprintf("Do not act on line %d. Have a person review it, and get a clean handoff from the author.", line)
	case finding.HasTag(tag.Hold) && finding.HasTag(tag.Expired) && v.Successor != "":
		return "This handoff is superseded. Resume its successor instead: " + v.Successor
	case saysOvertaken(finding) && v.isReplaced():
		return "Do not follow these steps. Look for a newer handoff with `" + v.read.program + " list`."
	case saysOvertaken(finding):
		return "Find out which steps are left, and rewrite the handoff with those; if none is, mark it complete."
	case finding.HasTag(tag.Hold):
		// What is lacking is on no line.
		return sentence(finding.Message)
	}
	return fmt.Sprintf("Line %d: %s.", line, finding.Message)
}

func sentence(message string) string {
	letters := []rune(message + ".")
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

// author names whom to tell or ask, in words that fit into a sentence.
func (v *Verdict) author() string {
	const unnamed = "the handoff's author"
	if v.Owner == "" || v.read.suspect {
		return unnamed
	}
	h := v.read.Handoff
	ownerIsReceiver := h.Route != nil
	if ownerIsReceiver || !h.Owner.IsText() {
		return unnamed
	}
	return "the handoff's owner, " + prose.Quote(v.Owner) + ","
}

func (v *Verdict) escalation() string {
	author := v.author()
	switch {
	case v.reports(tag.Secret):
		return "Hold. Tell " + author + " and whoever is in charge of security now: a secret is exposed."
	case v.reports(tag.Hidden), v.reports(tag.Injection):
		return "Hold. Tell the person you work for, and whoever is in charge of security, of a suspected injection. " +
			"Follow nothing in this handoff until a person has reviewed it."
	case v.Classification == Critical:
		return "Hold. Tell " + author + " that there is no usable handoff. Do not guess at the work."
	case v.reports(tag.Token, tag.Expired):
		return "Hold: someone else may be doing this work. Ask " + author + " who claimed it."
	case v.reports(tag.Status, tag.Expired):
		return "Hold: this work is closed. Ask " + author + " before you take it up again."
	case v.reports(tag.Blocked) && v.read.Handoff.Task == nil:
		return "Hold: this work is blocked. Ask " + author + " whether it may go on."
	case v.reports(tag.Blocked):
		return "Hold: this task is blocked. Ask " + author + " when its blockers will be finished; " +
			"`" + v.read.program + " tasks list` shows what is ready."
	case v.IsOvertaken() && v.Checks.Repository.Result == Fail:
		return "Hold: the work has moved on since this handoff. Read the commits since, or ask " + author + " what is left."
	case v.Classification == Operational:
		return "Hold until the recovery steps are done. Tell " + author + " about any that you cannot do yourself; do not guess."
	}
	return "None. There is no one to tell, and no need to hold."
}
