package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/secret"
)

// Plain makes any text safe to print on one line. Secrets are starred out, control and
// invisible characters become escapes, and nothing in it reads as a CI runner's command.
func Plain(text string) string { return inert(secret.Redact(text)) }

// PlainLines is like [Plain], but keeps the line ends.
func PlainLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(Plain(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}

func inert(text string) string {
	if strings.ContainsFunc(text, isHazard) {
		var out strings.Builder
		for _, r := range text {
			switch {
			case r == '\n':
				out.WriteString(`\n`)
			case r == '\t':
				out.WriteByte(' ')
			case r > 0xFFFF && isHazard(r):
				fmt.Fprintf(&out, `\U%08X`, r)
			case r != utf8.RuneError && isHazard(r):
				fmt.Fprintf(&out, `\u%04X`, r)
			default:
				out.WriteRune(r)
			}
		}
		text = out.String()
	}
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	return strings.ReplaceAll(text, "##[", `##\[`)
}

// isHazard reports a character that a terminal would obey or hide. Joiners are part of ordinary text.
func isHazard(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return r != '\u200C' && r != '\u200D' && (r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp))
}

// EncodeJSON writes a value as indented JSON. Each string keeps its value, but is
// escaped so that no terminal or CI runner acts on it, and any secret in it is starred out.
func EncodeJSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := w.Write(hardenJSON(encoded.Bytes()))
	return err
}

// hardenJSON finds the strings by hand, as a regular expression makes a run that writes SARIF more than a quarter slower.
func hardenJSON(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			return append(out, data...)
		}
		end := start + 1
		for ; data[end] != '"'; end++ {
			if data[end] == '\\' {
				end++
			}
		}
		out = appendHardened(append(out, data[:start]...), data[start:end+1])
		data = data[end+1:]
	}
}

func appendHardened(out, quoted []byte) []byte {
	text := string(quoted)
	if (strings.Contains(text, `\`) || len(secret.Find(text)) > 0) && json.Unmarshal(quoted, &text) == nil {
		quoted, _ = json.Marshal(secret.Redact(text)) // a string always encodes
		text = string(quoted)
	}
	for _, r := range strings.ReplaceAll(text, "##[", `#\u0023[`) {
		if r == utf8.RuneError || !isHazard(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
