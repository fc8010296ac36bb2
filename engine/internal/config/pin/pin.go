// Package pin keeps the files of pinned commits in the user's cache.
package pin

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/secret"
)

// The lengths of a full commit id.
const (
	sha1Digits   = 40
	sha256Digits = 64
)

// Pin is one commit of a git repository.
type Pin struct {
	// URL is an address, or the path of a repository on this machine.
	URL string
	// Commit is a full id, in lower case.
	Commit string
}

// String names the pin in messages.
func (p Pin) String() string { return p.URL + "@" + p.Commit[:12] }

// Folder returns where the commit's files lie once they are fetched.
// The id alone names it, as an id fixes the content whichever mirror served it.
func (p Pin) Folder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to keep it in: %w", err)
	}
	return filepath.Join(cache, "handofflint", "policies", p.Commit), nil
}

// IsCommit reports whether a text is a full commit id, in lower case.
func IsCommit(text string) bool {
	isFull := len(text) == sha1Digits || len(text) == sha256Digits
	return isFull && strings.Trim(text, "0123456789abcdef") == ""
}

// IsPath reports whether git takes an address for a path on this machine.
func IsPath(address string) bool {
	host, _, hasColon := strings.Cut(address, ":")
	return !hasColon || strings.Contains(host, "/") || filepath.IsAbs(address)
}

// ValidateURL refuses an address that git would take for a flag or a program to run, or that nobody should commit.
func ValidateURL(address string) error {
	const wanted = "write an https, ssh, git or file URL, or a path"
	isOdd := func(c rune) bool { return !unicode.IsPrint(c) }
	if address == "" || address[0] == '-' || strings.ContainsFunc(address, isOdd) {
		return errors.New("this is no address of a repository; " + wanted)
	}
	if IsPath(address) {
		return nil
	}
	scheme, rest, _ := strings.Cut(address, ":")
	isKnown := slices.Contains([]string{"https", "http", "ssh", "git", "file"}, scheme)
	if strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "//") && !isKnown {
		return errors.New("git would start a helper program for this address; " + wanted)
	}
	if hasPassword(address) || len(secret.Find(address)) > 0 {
		return errors.New("this address holds a credential; leave that to git's credential helper")
	}
	return nil
}

func hasPassword(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	_, has := parsed.User.Password()
	return has
}
