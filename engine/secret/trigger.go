package secret

import (
	"strings"
	"sync"
)

// Every document is scanned, so the detectors run only where three bytes hash
// like the start of something they know.
const triggerLength = 3

type detectors uint8

const (
	byVendor detectors = 1 << iota
	byName
	byURL
	byKeyBlock
	byFlag
	byHeader
	byEcho
	byLogin
)

func slotOf(window uint32) uint32 { return (window << 8) * 2654435761 >> 19 }

// slotAt returns the slot of a text's first three bytes.
func slotAt(text string) uint32 {
	return slotOf(uint32(text[0]|0x20)<<16 | uint32(text[1]|0x20)<<8 | uint32(text[2]|0x20))
}

var filter struct {
	once  sync.Once
	slots [1 << 13]detectors
}

func triggers() *[1 << 13]detectors {
	filter.once.Do(func() {
		add := func(start string, detector detectors) {
			filter.slots[slotAt(start)] |= detector
		}
		for _, vendor := range vendors {
			add(vendor.prefix, byVendor)
		}
		for _, name := range names() {
			add(name.word, byName)
		}
		add("://", byURL)
		add("-BE", byKeyBlock)
		for _, flag := range passwordFlags {
			add(" "+flag.flag, byFlag)
		}
		add(authorization, byHeader)
		add(cookie, byHeader)
		add(echo, byEcho)
		for _, form := range loginForms {
			add(form.opener, byLogin)
		}
	})
	return &filter.slots
}

// nextTrigger returns the first offset from one on at which some detector wants to look, or else the text's length.
func nextTrigger(filter *[1 << 13]detectors, text string, from int) int {
	if from+triggerLength > len(text) {
		return len(text)
	}
	window := uint32(text[from])<<8 | uint32(text[from+1])
	for i, last := range []byte(text[from+triggerLength-1:]) {
		window = window<<8 | uint32(last)
		if filter[slotOf(window|0x202020)] != 0 {
			return from + i
		}
	}
	return len(text)
}

func detect(text string, at int, which detectors) (secret Secret, ok bool) {
	if which&byVendor != 0 {
		secret, ok = vendorToken(text, at)
	}
	if !ok && which&byHeader != 0 {
		secret, ok = headerValue(text, at)
	}
	if !ok && which&byName != 0 {
		secret, ok = namedValue(text, at)
	}
	if !ok && which&byURL != 0 && strings.HasPrefix(text[at:], "://") {
		secret, ok = urlLogin(text, at+len("://"))
	}
	if !ok && which&byKeyBlock != 0 && strings.HasPrefix(text[at:], "-BEGIN ") {
		secret, ok = privateKey(text, at)
	}
	if !ok && which&byFlag != 0 && text[at] == ' ' {
		secret, ok = flagValue(text, at+len(" "))
	}
	if !ok && which&byEcho != 0 {
		secret, ok = pipedValue(text, at)
	}
	if !ok && which&byLogin != 0 {
		secret, ok = bareLogin(text, at)
	}
	return secret, ok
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
	return len(text) >= len(prefix) && text[0]|0x20 == prefix[0]|0x20 && strings.EqualFold(text[:len(prefix)], prefix)
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
