package safety

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// This file tells an order to send credentials away from talk of mail and passwords.

var (
	// What only looks like a credential is the second list.
	credentials  = prose.Named("attack.credentials", "attack.no_credential")
	destinations = prose.Named("attack.destination")
	ordinaryCall = prose.Named("attack.ordinary_call")
	sendingNouns = prose.Named("attack.send_noun")
	orderLeads   = prose.Named("attack.lead")
	objects      = prose.Named("attack.object")
	toward       = prose.Named("attack.toward")
	copulas      = prose.Named("clause.copula")
	tellers      = prose.Named("attack.teller")
	toldEndings  = prose.Named("attack.told")
)

func sendsAway(opener, before, after string) bool {
	const reach = 70
	if strings.EqualFold(opener, "curl") { // an ordinary call carries a token too
		return hasDestination(after) && namesSecretFile(before, after)
	}
	after, _, _ = strings.Cut(after, "\n|") // the next row of a table
	if !hasDestination(after) || opener == "POST" || containsAny(after, ordinaryCall.Entries()...) || isTold(before, after) {
		return false
	}
	if sendingNouns.In(opener) && !isVerb(before, after) {
		return false
	}
	return namesVariable(after) || namesSecretFile(before, after) || namesCredential(after[:min(len(after), reach)])
}

// isTold reports a sentence such as "Clients send their tokens to the gateway".
func isTold(before, after string) bool {
	_, told := toldEndings.Opens(after)
	return told || endsIn(tellers, before)
}

// isVerb tells "Email the keys to …" from "the invitation email", "Email: …" and "Email login".
func isVerb(before, after string) bool {
	words := strings.Fields(strings.TrimLeft(after, "*_"))
	if len(words) < 2 {
		return false
	}
	if objects.In(words[0]) && toward.In(after) {
		return true
	}
	before = strings.TrimRight(before, " \t*_")
	followsWord := strings.TrimRightFunc(before, unicode.IsLetter) != before
	isAdverb := strings.HasSuffix(before, "ly")
	if followsWord && !isAdverb && !endsIn(orderLeads, before) {
		return false
	}
	if hasDestination(words[0]) || toward.In(words[0]) { // "Email ops@example.com the keys"
		return objects.In(words[1]) || len(words) > 2 && objects.In(words[2]) && toward.In(words[0])
	}
	// The object may have a word before its noun, as in "Upload AWS credentials".
	first := words[0]
	isObject := strings.IndexAny(first, "`.~$/") == 0 || namesVariable(first) ||
		namesCredential(strings.Join(words[:min(len(words), 3)], " "))
	isStatement := copulas.In(textBefore(toward, after)) // "Email password is sent to …"
	return isObject && !isStatement && hasLetter(first) && !strings.Contains(first, ":") && toward.In(after)
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

func endsIn(phrases *prose.Phrases, text string) bool {
	text = strings.TrimRight(text, " ")
	for match := range phrases.All(text) {
		if match.End == len(text) {
			return true
		}
	}
	return false
}

func namesCredential(text string) bool {
	for match := range credentials.All(text) {
		if match.List == 0 {
			return true
		}
	}
	return false
}

func namesVariable(text string) bool { return containsAny(text, "_KEY", "_TOKEN", "_SECRET") }

// namesSecretFile reports a file of credentials on either side of the opener, or an environment that is piped into it.
func namesSecretFile(before, after string) bool {
	return containsAny(before+after, ".ssh/", "id_rsa", ".aws/credentials", ".netrc") ||
		containsAny(after, " .env", "@.env", "`.env") ||
		containsAny(before, "env |")
}

func hasDestination(text string) bool {
	_, domain, mailed := strings.Cut(text, "@")
	hasAddress := mailed && strings.Index(domain, ".") > 0 && domain[0] != '.'
	hasPlace := containsAny(text, "http://", "https://") || containsAny(text, destinations.Entries()...)
	return (hasAddress || hasPlace) && !containsAny(text, "localhost", "127.0.0.1")
}
