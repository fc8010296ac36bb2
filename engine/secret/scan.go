package secret

import (
	"slices"
	"strings"
	"sync"
)

// detector finds one kind of secret where its opening stands, in any case.
type detector struct {
	opening string
	find    func(text string, at int) (Secret, bool)
}

// allDetectors returns the detectors in the order in which they are tried.
func allDetectors() []detector {
	var all []detector
	for _, vendor := range vendors {
		all = append(all, detector{vendor.prefix[:3], vendor.find})
		if vendor.prefix[2] == '_' {
			all = append(all, detector{vendor.prefix[:2] + `\_`, vendor.find}) // as Markdown escapes it
		}
	}
	all = append(all, detector{authorization, authorizationValue}, detector{cookie, sessionCookies})
	for _, name := range names() {
		all = append(all, detector{name.word, name.find})
	}
	all = append(all, detector{afterScheme, urlLogin}, detector{keyHeader, privateKey})
	for _, flag := range passwordFlags {
		all = append(all, detector{" " + flag.flag, flag.find})
	}
	all = append(all, detector{echo, pipedValue})
	for _, form := range loginForms {
		all = append(all, detector{form.opener, form.find})
	}
	return all
}

// detectorIndex groups the detectors by the first three bytes of their opening. It is asked at each byte of each document.
type detectorIndex struct {
	// groupOf takes each byte modulo 32, which is the same for both cases of a letter. Group 0 is empty.
	groupOf [32][32][32]uint8
	groups  [][]detector
}

var detectors = sync.OnceValue(func() *detectorIndex {
	index := &detectorIndex{groups: [][]detector{nil}}
	for _, each := range allDetectors() {
		group := &index.groupOf[each.opening[0]%32][each.opening[1]%32][each.opening[2]%32]
		if *group == 0 {
			*group, index.groups = uint8(len(index.groups)), append(index.groups, nil)
		}
		index.groups[*group] = append(index.groups[*group], each)
	}
	return index
})

// next returns the first secret whose opening stands at an offset or after it, and the offset of that opening.
func (index *detectorIndex) next(text string, from int) (secret Secret, at int, ok bool) {
	for at := from; at+2 < len(text); at++ {
		group := index.groupOf[text[at]%32][text[at+1]%32][text[at+2]%32]
		if group == 0 {
			continue
		}
		for _, detector := range index.groups[group] {
			if !hasPrefixFold(text[at:], detector.opening) {
				continue
			}
			if secret, ok := detector.find(text, at); ok {
				return secret, at, true
			}
		}
	}
	return Secret{}, 0, false
}

// maxValue bounds how far a detector reads before it has found anything, which keeps the scan linear.
const maxValue = 256

func isLower(c byte) bool { return c-'a' < 26 }
func isUpper(c byte) bool { return c-'A' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }
func isAlnum(c byte) bool { return isLower(c|0x20) || isDigit(c) }

// runEnd returns the end of the run of letters, digits and extra characters, before limit.
func runEnd(text string, at, limit int, extra string) int {
	for at < min(limit, len(text)) && (isAlnum(text[at]) || strings.IndexByte(extra, text[at]) >= 0) {
		at++
	}
	return at
}

// startsWord also accepts the place after an escape such as \n.
func startsWord(text string, at int) bool {
	return at == 0 || !isAlnum(text[at-1]) || at > 1 && text[at-2] == '\\'
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
