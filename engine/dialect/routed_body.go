package dialect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var refusalLabel = prose.Named("routed.refusal")

func readBody(file *tree.File, route *handoff.Route) {
	var visit func(*tree.Node)
	visit = func(node *tree.Node) {
		switch {
		case node.Kind == tree.Quote || node == file.Frontmatter:
			return
		case node.Kind == tree.Item || node.Kind == tree.Paragraph:
			if isRefusal(node) {
				route.Refusals = append(route.Refusals, handoff.Value{Text: contentOf(file, node), Node: node})
			}
		case node.Kind == tree.Section && node.Level > 0:
			readBlock(file, node, route)
		}
		for _, child := range node.Children {
			visit(child)
		}
	}
	visit(file.Root)
	if route.Evidence != nil {
		adoptMisspelt(route.Evidence, handoff.EvidenceLabels())
		route.EvidenceCommit = firstWord(route.Evidence.Get(handoff.CommitVerified))
	}
}

// readBlock notes a section that is one of the protocol's blocks. Of two with the same heading, the first counts.
func readBlock(file *tree.File, section *tree.Node, route *handoff.Route) {
	first := func(into **handoff.Block, labels ...string) {
		if *into == nil {
			*into = &handoff.Block{Node: section, Bullets: bulletsOf(file, section, labels)}
		}
	}
	switch {
	case section.Key == "Verification Evidence" && strings.TrimSpace(lineOf(file, section)) == "## Verification Evidence":
		first(&route.Evidence, handoff.EvidenceLabels()...)
	case strings.EqualFold(section.Key, "Work Packet"):
		first(&route.WorkPacket, handoff.PacketObjective, handoff.FilesInScope, handoff.FilesOutOfBounds,
			handoff.PacketContext, handoff.VerificationCommand, handoff.ExpectedRoute)
	case strings.EqualFold(section.Key, "Dropped Stories"):
		first(&route.Dropped)
	case strings.EqualFold(section.Key, "Dispatcher Verification"):
		first(&route.Dispatcher)
	}
}

func isRefusal(node *tree.Node) bool {
	if node.Key == "" && !strings.HasPrefix(node.Text, "**") {
		return false
	}
	_, ok := refusalLabel.Opens(node.Statement())
	return ok
}

func lineOf(file *tree.File, node *tree.Node) string {
	line := file.Line(node.Range.Start)
	return file.Text[line.Start:line.End]
}

// contentOf returns all that follows a node's label, with the lines and lists under it.
func contentOf(file *tree.File, node *tree.Node) string {
	return strings.TrimSpace(file.Text[node.TextRange.Start:max(node.TextRange.Start, node.Range.End)])
}

func bulletsOf(file *tree.File, parent *tree.Node, labels []string) (bullets []handoff.Bullet) {
	for _, node := range parent.Children {
		if node.Kind != tree.Item && node.Kind != tree.Paragraph && node.Kind != tree.Section {
			continue
		}
		written, content := node.Key, contentOf(file, node)
		// A long parenthesis, or one with a colon in it, hides the label from the tree.
		if bold, ok := strings.CutPrefix(node.Statement(), "**"); ok {
			if label, _, ok := strings.Cut(bold, "):**"); ok && !strings.Contains(label, "**") {
				_, content, _ = strings.Cut(node.Raw(), "):**")
				written, content = label, strings.TrimSpace(content)
			}
		}
		written, _, _ = strings.Cut(written, "(")
		words := prose.Words(written)
		known := slices.IndexFunc(labels, func(label string) bool { return slices.Equal(prose.Words(label), words) })
		bullet := handoff.Bullet{Label: strings.TrimSpace(written), Value: handoff.Value{Text: content, Node: node}}
		switch {
		case known >= 0:
			bullet.Label = labels[known]
			bullets = append(bullets, bullet)
		case node.Kind == tree.Section, node.Kind == tree.Paragraph && node.Text == "":
			bullets = append(bullets, bulletsOf(file, node, labels)...) // a line such as "The packet:" above the bullets
		case node.Kind == tree.Item || node.Key != "":
			bullets = append(bullets, bullet)
		}
	}
	return bullets
}

// adoptMisspelt gives a label that no bullet has to those that can mean no other, as "Files changed" or "Comands run".
func adoptMisspelt(block *handoff.Block, labels []string) {
	lacking := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return block.Get(label).Node != nil })
	for i := 0; i < len(block.Bullets) && len(lacking) > 0; i++ {
		words := prose.Words(block.Bullets[i].Label)
		fitting := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !spellsPartOf(words, prose.Words(label)) })
		if len(fitting) == 1 && slices.Contains(lacking, fitting[0]) {
			block.Bullets[i].Label = fitting[0]
		}
	}
}

// spellsPartOf reports whether each word is one of the label's, give or take a slip. "Resolved" is no slip for "unresolved".
func spellsPartOf(words, label []string) bool {
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		nearest, ok := prose.Nearest(word, label)
		return !ok || nearest[0] != word[0]
	})
}

func firstWord(bullet handoff.Value) handoff.Value {
	const markup = "`*_\"'"
	word := strings.TrimLeft(strings.TrimPrefix(bullet.Text, "- "), markup)
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word = word[:end]
	}
	if link, _, ok := strings.Cut(word, "]("); ok {
		word = strings.TrimLeft(link, "["+markup)
	}
	if trimmed := strings.TrimRight(word, markup+".,;:"); trimmed != "" {
		word = trimmed
	} else if word == "" {
		word = bullet.Text
	}
	if word == "" {
		return handoff.Value{}
	}
	node := bullet.Node
	if at := strings.Index(node.Text, word); at >= 0 {
		node = node.Part(at, at+len(word))
	}
	return handoff.Value{Text: word, Node: node}
}
