package config

import (
	"net/url"
	"strings"
)

// isCode accepts lower-case letters, digits and underscores, starting with a letter.
func isCode(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return text != "" && strings.Contains(letters, text[:1]) && strings.Trim(text, letters+"0123456789_") == ""
}

// IsTag accepts what [isCode] does, and hyphens after the first letter.
func IsTag(text string) bool { return isCode(strings.ReplaceAll(text, "-", "_")) }

// IsURL accepts a web address. Reports link to it, so no other scheme will do.
func IsURL(text string) bool {
	address, err := url.Parse(text)
	if err != nil || strings.Contains(text, " ") {
		return false
	}
	return address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}
