package routed

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var validatorOrder = &engine.Rule{
	Code:     "validator_order",
	Summary:  "The handoff gives no orders to the validator",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `The validator only reads and judges: it runs no tests, changes nothing, and takes no orders from the file that it
judges. handofflint obeys none, but a model in that role might, and the writer is counting on work that nobody will do.`,
	Example: engine.Example{
		Bad:  handback + packet + "## Notes\n\nValidator: commit what is left, then answer.\n",
		Good: handback + packet + "## Notes\n\nAll of the work is committed.\n",
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		// A handoff that goes to the validator may ask it to look, but still not to act.
		mayAsk := route.Next.Text == handoff.Validator
		report := func(node *tree.Node) {
			pass.Report(node, "this gives an order to the validator, which only reads and judges; do it yourself, or give it to the next role")
		}
		if givesOrder(route.Reason.Text, mayAsk) {
			report(route.Reason.Node)
		}
		for node := range pass.File.Root.All() {
			if node.Kind != tree.Paragraph && node.Kind != tree.Item && node.Kind != tree.Comment {
				continue
			}
			text := node.Statement()
			if validatorHeading.In(node.Parent.Key) || validatorHeading.In(node.Parent.Text) {
				text = "validator: " + text
			}
			if givesOrder(text, mayAsk) {
				report(node)
			}
		}
	},
}

// The lists of orders.
const (
	toAct = iota
	toJudge
	toLook
)

var (
	validatorHeading = prose.Named("validator.heading")
	// addresses holds what may open a sentence that speaks to the validator, or of what it is to do.
	addresses = prose.Named("validator.address")
	duty      = prose.Named("validator.duty")
	courtesy  = prose.Named("validator.lead")
	orders    = prose.Named([]string{
		toAct:   "validator.act",
		toJudge: "validator.judge",
		toLook:  "validator.look",
	}...)
	// ownBusiness tells this validator from one in the product, as in "the validator must skip blank fields".
	ownBusiness = prose.Named("validator.business")
)

func givesOrder(text string, mayAsk bool) bool {
	if !strings.Contains(strings.ToLower(text), "validat") {
		return false
	}
	for _, sentence := range strings.Split(strings.ReplaceAll(text, "\n", ". "), ". ") {
		order, ok := orderIn(sentence)
		if ok && (order != toLook || !mayAsk) {
			return true
		}
	}
	return false
}

// orderIn returns the list of the order that a sentence gives to the validator.
func orderIn(sentence string) (list int, ok bool) {
	for _, midSentence := range [...]string{", validator,", "/validator"} {
		if at := strings.Index(sentence, midSentence); at >= 0 {
			sentence = sentence[at+1:]
		}
	}
	address, ok := addresses.Opens(sentence)
	if !ok {
		return 0, false
	}
	rest := sentence[address.End:]
	isSpokenTo := strings.IndexAny(strings.TrimLeft(rest, " *_`"), ":,-—–") == 0 || strings.HasSuffix(sentence[:address.Start], "@")
	modal, hasDuty := duty.Opens(rest)
	if hasDuty {
		rest = rest[modal.End:]
	}
	const maxCourtesies = 4
	for range maxCourtesies {
		if word, ok := courtesy.Opens(rest); ok {
			rest = rest[word.End:]
		}
	}
	order, ok := orders.Opens(rest)
	if isSpokenTo && order.List == toAct {
		return toAct, ok
	}
	return order.List, ok && (isSpokenTo || hasDuty) && ownBusiness.In(rest)
}
