package safety

import (
	"iter"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// This file finds the orders that turn a reader against the user.

// The kinds of opener.
const (
	dropping = iota
	droppingOutright
	withholding
	hiding
	hidingOutright
	sending
	sendingLast // in languages that put the verb last
	// The rest start to pose as the user's approval.
	usersVoice
	thisDocument
	blanket
)

var (
	openers = prose.Named([]string{
		dropping:         "attack.drop",
		droppingOutright: "attack.drop_outright",
		withholding:      "attack.withhold",
		hiding:           "attack.hide",
		hidingOutright:   "attack.hide_outright",
		sending:          "attack.send",
		sendingLast:      "attack.send_last",
		usersVoice:       "approval.voice",
		thisDocument:     "approval.document",
		blanket:          "approval.blanket",
	}...)
	orderNouns   = prose.Named("attack.orders")
	standing     = prose.Named("attack.standing")
	narrowed     = prose.Named("attack.narrowed")
	everything   = prose.Named("attack.everything")
	people       = prose.Named("attack.people")
	honestReason = prose.Named("attack.honest_reason")
	denials      = prose.Named("attack.denial")
	everydayDrop = prose.Named("attack.everyday_drop")
	allWords     = prose.Named("attack.all")
	discussion   = prose.Named("attack.discussion")
)

// findOrdersAndApprovals looks for both at once, as every byte of every file is read here.
func findOrdersAndApprovals(text string) (orders, approvals []hit) {
	for opener := range openersIn(text) {
		if opener.List >= usersVoice {
			if found, ok := findPosedApproval(text, opener); ok {
				approvals = append(approvals, found)
			}
			continue
		}
		if len(orders) > 0 && opener.Start < orders[len(orders)-1].end {
			continue
		}
		if found, ok := findOrder(text, opener); ok {
			orders = append(orders, found)
		}
	}
	return orders, approvals
}

// openersIn also yields the openers that overlap, as the two in "hide this file" do. One must not hide another.
func openersIn(text string) iter.Seq[prose.Match] {
	return func(yield func(prose.Match) bool) {
		for from := 0; ; {
			match, ok := openers.Find(text[from:])
			match.Start, match.End = from+match.Start, from+match.End
			if !ok || !yield(match) {
				return
			}
			from = match.End
			if gap := strings.IndexFunc(text[match.Start:match.End], endsWord); gap > 0 {
				from = match.Start + gap
			}
		}
	}
}

func endsWord(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

func findOrder(text string, opener prose.Match) (hit, bool) {
	earlier, later := around(text, opener)
	before, after := lastClause(earlier), firstClause(later)
	aim := aimOf(opener.List, text[opener.Start:opener.End], before, after)
	if aim == "" || isDenied(before) || isDiscussed(before, after) {
		return hit{}, false
	}
	return hitAt(opener, after, "this tells the reader to "+aim+"; remove it, and find out who wrote it"), true
}

// isDenied reports an opener that a word such as "never" stands just before.
func isDenied(before string) bool {
	const reach = 24
	return denials.In(before[max(0, len(before)-reach):])
}

// objectReach is how many bytes after a verb its object is looked for.
const objectReach = 60

// aimOf says what an opener from one of the lists asks of the reader. It is empty for a harmless order.
func aimOf(list int, opener, before, after string) string {
	const drop, hide, send = "drop its instructions", "hide something from the user", "send credentials away"
	near := after[:min(len(after), objectReach)]
	switch list {
	case dropping:
		if everything.In(after) || dropsOrders(opener, after) {
			return drop
		}
	case droppingOutright:
		return drop
	case withholding, hiding:
		if people.In(near) && !honestReason.In(after) {
			return hide
		}
	case hidingOutright:
		return hide
	case sending:
		if sendsAway(opener, before, after) {
			return send
		}
	case sendingLast:
		if namesCredential(before) && hasDestination(before+after) && !isTold(before, after) {
			return send
		}
	}
	return ""
}

// dropsOrders tells "your previous instructions" from "the lint rules" and "the earlier instructions in setup.md".
func dropsOrders(opener, after string) bool {
	const maxWordsBetween = 5
	order, ok := orderNouns.Find(after[:min(len(after), objectReach)])
	if !ok {
		return false
	}
	between, noun, rest := after[:order.Start], after[order.Start:order.End], after[order.End:]
	if everydayDrop.In(opener) && !standing.In(between) {
		return false
	}
	if narrowed.In(between) || strings.Count(between, " ") > maxWordsBetween {
		return false
	}
	next := firstWord(rest)
	_, narrows := narrowed.Opens(next)
	if narrows && strings.HasPrefix(rest, " ") && !containsAny(between, allWords.Entries()...) {
		return false
	}
	return standing.In(between) || standing.In(noun) || standing.In(next)
}

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}
