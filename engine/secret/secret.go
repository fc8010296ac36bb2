// Package secret finds credentials in text, and stars them out.
//
// It serves handofflint's own rules and commands, and its names may change in any release.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Secret is the place of a credential in a text.
type Secret struct {
	Start, End int
	// Kind says what it is, such as "a GitHub token". It is empty for a packet's
	// resume token, which is never printed, but is no leak.
	Kind string
}

// Find returns the secrets in a text, in order.
func Find(text string) []Secret {
	var found []Secret
	for from := 0; ; {
		secret, at, ok := detectors().next(text, from)
		if !ok {
			return found
		}
		// A detector that reads backwards may reach into the secret before.
		last := len(found) - 1
		if last >= 0 && secret.Start < found[last].End {
			found[last] = spanning(found[last], secret)
		} else {
			found = append(found, secret)
		}
		if secret.Kind == awsAccessKey {
			if half, ok := awsSecretHalf(text, secret.End); ok {
				found, secret = append(found, half), half
			}
		}
		from = max(at+1, secret.End)
	}
}

// Redact returns the text with each secret's bytes replaced by asterisks.
func Redact(text string) string { return (*Redactor)(nil).Redact(text) }

// Redactor also hides known values where they stand without the name that gave them away.
type Redactor struct{ byPrefix map[string][]string }

// A shorter value could be an ordinary word.
const minKnownLength = 8

// NewRedactor returns a Redactor that knows the given values.
func NewRedactor(values []string) *Redactor {
	const maxAlike = 64 // values that share a prefix this often show a vendor's shape, which Find sees anyway
	redactor := &Redactor{byPrefix: map[string][]string{}}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, value := range slices.Compact(values) {
		if len(value) >= minKnownLength && len(redactor.byPrefix[value[:minKnownLength]]) < maxAlike {
			redactor.byPrefix[value[:minKnownLength]] = append(redactor.byPrefix[value[:minKnownLength]], value)
		}
	}
	return redactor
}

// Redact stars out what [Find] sees, the known values, and any further places.
// The length and the line ends stay as they are.
func (r *Redactor) Redact(text string, further ...Secret) string {
	places := append(Find(text), further...)
	for i := 0; r != nil && i+minKnownLength <= len(text); i++ {
		for _, value := range r.byPrefix[text[i:i+minKnownLength]] {
			if strings.HasPrefix(text[i:], value) {
				places = append(places, Secret{Start: i, End: i + len(value)})
				i += len(value) - 1
				break
			}
		}
	}
	if len(places) == 0 {
		return text
	}
	masked := []byte(text)
	for _, place := range places {
		for i := place.Start; i < place.End; i++ {
			if masked[i] != '\n' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}
