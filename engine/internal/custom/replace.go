package custom

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Replace returns the edits that put a text in the place of a value's. Inside a string of JSON, YAML or TOML
// the text is escaped or quoted as needed. There are none where the source does not spell the value out.
func Replace(file *tree.File, value handoff.Value, text string) []tree.Edit {
	if value.Node == nil {
		return nil
	}
	at := Locate(file, value)(0, len(value.Text)).Range
	if file.Text[at.Start:at.End] != value.Text {
		return nil
	}
	holder := file.Enclosing(at.Start)
	inside := holder.TextRange
	if holder.Kind != tree.String || at.Start < inside.Start || at.End > inside.End {
		return []tree.Edit{{Range: at, Text: text}}
	}
	if strings.HasPrefix(holder.Raw(), `"`) {
		escaped := quote(text)
		return []tree.Edit{{Range: at, Text: escaped[1 : len(escaped)-1]}}
	}
	whole := file.Text[inside.Start:at.Start] + text + file.Text[at.End:inside.End]
	if fitsAsItIs(holder, text, whole) {
		return []tree.Edit{{Range: at, Text: text}}
	}
	if file.Text[inside.Start:inside.End] != holder.Text {
		return nil
	}
	return []tree.Edit{{Range: holder.Range, Text: quote(whole)}}
}

// fitsAsItIs reports whether a string without double quotes can take a text, which makes it whole.
func fitsAsItIs(holder *tree.Node, text, whole string) bool {
	if strings.Contains(text, "\n") {
		return false
	}
	if !holder.Plain {
		return !strings.HasPrefix(holder.Raw(), "'") || !strings.Contains(text, "'")
	}
	// In a flow collection these end the value.
	if strings.ContainsAny(text, ",[]{}") {
		return false
	}
	probe := tree.Parse("probe.yaml", []byte("key: "+whole))
	read := probe.Root.Get("key")
	if probe.Fault != nil || read == nil {
		return false
	}
	return read.Kind == tree.String && read.Plain && read.Raw() == whole
}

// quote writes a JSON string, which YAML and TOML read too.
func quote(text string) string {
	quoted, _ := json.Marshal(text, jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)) // a text always encodes
	return string(quoted)
}
