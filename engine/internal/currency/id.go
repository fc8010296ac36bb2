package currency

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

var numbered = prose.Named("history.numbered")

// addIDs adds the versions, tickets and pull requests that a text names, and the numbers of the parts of a plan.
func (t terms) addIDs(text string) {
	if !hasNumber(text) {
		return
	}
	for _, token := range strings.FieldsFunc(text, func(r rune) bool { return !isInID(r) }) {
		token = strings.Trim(token, ".-")
		if isVersion(token) {
			t["v"+strings.TrimLeft(token, "vV")] = idWeight
		} else if isTicket(token) {
			t[token] = idWeight
		}
	}
	text = spaceNumbers(text)
	for match := range numbered.All(text) {
		t.addPart(strings.TrimLeft(text[match.End:], " -_"))
	}
}

// spaceNumbers spells "phase5B" as "phase 5B".
func spaceNumbers(text string) string {
	return spaceWhere(text, func(before, after rune) bool { return unicode.IsLetter(before) && unicode.IsDigit(after) })
}

func isInID(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(".-#", r))
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// isVersion takes v1.2 and 1.2.3, but not a measure such as 1.2.
func isVersion(token string) bool {
	number := strings.TrimLeft(token, "vV")
	dots := strings.Count(number, ".")
	return isNumber(strings.ReplaceAll(number, ".", "")) && (dots == 2 || dots == 1 && number != token)
}

// isTicket takes #12, HALL-12, HALL-12b and hall-a3f8, but not a standard such as UTF-8, nor a name such as node-18.
func isTicket(token string) bool {
	if number, ok := strings.CutPrefix(token, "#"); ok {
		return isNumber(number)
	}
	project, id, _ := strings.Cut(token, "-")
	isStandard := slices.Contains([]string{"UTF", "SHA", "ISO", "RFC", "AES", "ERC"}, strings.ToUpper(project))
	if len(project) < 2 || !unicode.IsLetter(rune(project[0])) || isStandard || !hasNumber(id) {
		return false
	}
	return project == strings.ToUpper(project) || strings.ContainsFunc(id, unicode.IsLetter)
}

// addPart adds the number that a text starts with, such as 9, 5B or 12-01. Leading zeros do not count.
func (t terms) addPart(text string) {
	end := strings.IndexFunc(text+" ", func(r rune) bool { return !isInID(r) })
	var levels []string
	for _, level := range strings.FieldsFunc(text[:end], func(r rune) bool { return r == '.' || r == '-' }) {
		if !unicode.IsDigit(rune(level[0])) {
			break
		}
		levels = append(levels, strings.TrimLeft(strings.ToLower(level), "0"))
		// Work on 12-01 is work on 12 too.
		t["§"+strings.Join(levels, ".")] = partWeight / float64(len(levels))
	}
}
