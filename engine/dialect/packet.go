package dialect

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// tokenKey holds a packet's resume token.
const tokenKey = "resume_token"

var (
	packetList  = handoff.Shape{Type: handoff.ArrayType, Element: &text}
	packetShape = handoff.Shape{Type: handoff.ObjectType, Keys: []handoff.Key{
		{Name: "objective", Shape: &text},
		{Name: "completed", Shape: &packetList},
		{Name: "unresolved", Shape: &packetList},
		{Name: "assumptions", Shape: &packetList},
		{Name: "next_action", Shape: &text},
		{Name: "risks", Shape: &packetList},
		{Name: "updated_at", Shape: &handoff.Shape{Type: handoff.TimeType, Form: "2026-03-10T08:30:00Z, in ISO 8601 with a zone"}},
		{Name: tokenKey, Shape: &text},
	}}
)

var packet = Dialect{
	Name:      handoff.DialectPacket,
	Recognize: isPacket,
	Map:       mapPacket,
	Shape:     &packetShape,
	SecretKey: tokenKey,
	MaxAge:    48 * time.Hour,
}

func isPacket(source Source) bool {
	data := source.File.Data()
	if isClearlyV1(data) {
		return false
	}
	known := countKeys(data, &packetShape)
	hasToken := data.Get(tokenKey) != nil
	if source.File.Syntax == tree.Markdown {
		// Frontmatter may hold a few of the keys, and leave the rest to the text below it.
		missing := len(packetShape.Keys) - known
		return (hasToken && missing <= 2 || missing == 1) && !isRouted(source)
	}
	// Three of the keys are handoff-v1's too, and all are everyday words, so four prove little among many others.
	hasEnough := known > 4 || known == 4 && len(data.Children) <= 6
	return hasToken || hasEnough && known > countKeys(data, &v1Shape)
}

func mapPacket(source Source) *handoff.Handoff {
	root := source.data()
	others := source.Labelled()
	model := &handoff.Handoff{
		Owner: others.Owner, Criteria: others.Criteria, Evidence: others.Evidence, Inputs: others.Inputs,
		Branch: others.Branch, Commit: others.Commit,
		Objective:     value(root.Get("objective")),
		Completed:     texts(root.Get("completed")),
		NextStepsNode: root.Get("next_action"),
		BlockersNode:  root.Get("unresolved"),
		Packet: &handoff.Packet{
			Assumptions: texts(root.Get("assumptions")), Risks: texts(root.Get("risks")), Token: root.Get(tokenKey),
		},
	}
	if root.Kind == tree.Object {
		model.Updated = timeAt(root.Slot("updated_at"), stamp.Zoned)
	}
	step := value(model.NextStepsNode)
	if strings.TrimSpace(step.Text) != "" && !saysNoAction(step.Text) {
		model.NextSteps = []handoff.Value{step}
	}
	for _, open := range texts(model.BlockersNode) {
		if !prose.SaysNone(open.Text) {
			model.Blockers = append(model.Blockers, handoff.Blocker{Value: open})
		}
	}
	if strings.TrimSpace(source.Secret) != "" {
		hash := sha256.Sum256([]byte(source.Secret))
		model.Packet.TokenHash, model.Packet.TokenFault = hex.EncodeToString(hash[:]), tokenFault(source.Secret)
	}
	return model
}

var idle = prose.Named("none.idle_word")

// saysNoAction reports a text that opens by saying that there is nothing to do. "No test covers this; write one" does not.
func saysNoAction(text string) bool {
	opening, _, _ := strings.Cut(text, " - ")
	if end := strings.IndexAny(opening, ".,;:(—–\n"); end > 0 {
		opening = opening[:end]
	}
	return prose.SaysNone(opening) && !slices.ContainsFunc(prose.Words(opening), func(word string) bool { return !idle.In(word) })
}

func tokenFault(token string) string {
	foreign := func(r rune) bool {
		isAlphanumeric := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		return !isAlphanumeric && r != '_' && r != '-'
	}
	switch {
	case len(secret.Find(token)) > 0:
		return "looks like a credential"
	case strings.ContainsFunc(token, foreign):
		return "holds other characters than letters, digits, _ and -"
	case len(token) < 8:
		return "is shorter than 8 characters"
	case len(token) > 128:
		return "is longer than 128 characters"
	}
	return ""
}
