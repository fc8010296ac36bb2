package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/secret"
	"github.com/handofflint/handofflint/engine/tree"
)

// hideSecrets is the one place where a document's secrets are taken out.
func (d *Document) hideSecrets(token *tree.Node) {
	file := d.File
	secrets, values := findSecrets(file)
	// A token of the wrong type, such as one in an array, is a token all the same.
	for node := range token.All() {
		if strings.TrimSpace(node.Text) == "" {
			continue
		}
		secrets = append(secrets, secret.Secret{Start: node.TextRange.Start, End: node.TextRange.End})
		// Hiding a token that is a plain word would hide that word, or a key, everywhere.
		if len(node.Text) > 16 || strings.Trim(node.Text, "abcdefghijklmnopqrstuvwxyz_") != "" {
			values = append(values, node.Text)
		}
	}
	if len(secrets) == 0 {
		return
	}
	redactor := secret.NewRedactor(values)
	file.Mask(redactor.Redact(file.Text, secrets...), func(text string) string { return redactor.Redact(text) })
	for node := range token.All() {
		if strings.TrimSpace(node.Text) != "" {
			node.Text, node.Masked = strings.Repeat("*", len(node.Text)), true
		}
	}
	secrets = slices.DeleteFunc(secrets, func(found secret.Secret) bool { return found.Kind == "" })
	slices.SortStableFunc(secrets, func(a, b secret.Secret) int { return a.Start - b.Start })
	d.Secrets = slices.CompactFunc(secrets, func(a, b secret.Secret) bool { return a.Start < b.End && b.Start < a.End })
}

// findSecrets returns the places of a file's secrets, and the values to hide wherever else they stand.
func findSecrets(file *tree.File) (places []secret.Secret, values []string) {
	places = secret.Find(file.Text)
	for _, found := range places {
		if value := file.Text[found.Start:found.End]; found.Kind != "" || file.Root == nil {
			values = append(values, value)
		}
	}
	search := func(name string, node *tree.Node) {
		for _, found := range secret.Find(name + node.Text) {
			if start, end := found.Start-len(name), found.End-len(name); start >= 0 {
				at := node.Part(start, end).Range
				places, values = append(places, secret.Secret{Start: at.Start, End: at.End, Kind: found.Kind}), append(values, node.Text[start:end])
			}
		}
	}
	// Escapes can spell a secret that the source does not show, and a column's header can name one.
	for node := range file.Escaped() {
		search("", node)
	}
	if file.Syntax == tree.Markdown {
		for node := range file.Root.All() {
			if node.Kind == tree.Cell && node.Key != "" && len(node.Text) >= 8 && !strings.Contains(node.Text, " ") {
				search(node.Key+": ", node)
			}
		}
	}
	return places, values
}
