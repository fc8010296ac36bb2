package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// Keys tell a finding from the others in its file, and stay the same when lines move.
type Keys struct {
	// Fingerprint comes from the starred text, so that reports hold nothing that comes from a secret.
	Fingerprint string
	// Stored is what a baseline records. All secrets of one length look alike when starred, so it also takes in their marks.
	Stored string
	// unstarred comes from the text in which a team's secrets still stand. Some stored baselines hold it.
	unstarred string
}

// Fingerprinter gives the keys of one document's findings. Ask it in the order of the findings.
type Fingerprinter struct {
	Text string
	// Unstarred is the text before a team's rules had anything starred out, or empty if they had not.
	Unstarred string
	// MarksAt tells the secrets in a range from others; see mask.Leaks.
	MarksAt func(tree.Range) string

	seen map[string]int
}

// Of returns the keys of the next finding.
func (f *Fingerprinter) Of(code, location string, at tree.Range) Keys {
	// An index moves with the lines, so the text stands for it.
	location = strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, location)
	identityIn := func(document string) string {
		text := document[at.Start:min(at.End, at.Start+200)]
		return code + "\x00" + location + "\x00" + strings.Join(strings.Fields(text), " ")
	}
	identity := identityIn(f.Text)
	keys := Keys{Fingerprint: f.hashOccurrence(identity)}
	keys.Stored, keys.unstarred = keys.Fingerprint, keys.Fingerprint
	if marks := f.MarksAt(at); marks != "" {
		keys.Stored = f.hashOccurrence(identity + "\x00secret " + marks)
	}
	if f.Unstarred != "" && identityIn(f.Unstarred) != identity {
		keys.unstarred = f.hashOccurrence(identityIn(f.Unstarred))
	}
	return keys
}

// hashOccurrence counts an identity, and returns a hash of it and its count.
func (f *Fingerprinter) hashOccurrence(identity string) string {
	if f.seen == nil {
		f.seen = map[string]int{}
	}
	f.seen[identity]++
	hash := sha256.Sum256([]byte(identity + "\x00" + strconv.Itoa(f.seen[identity])))
	return hex.EncodeToString(hash[:12])
}
