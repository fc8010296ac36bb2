package format

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/prose"
)

// Languages reads the language files of all the layers. It returns nil if they name none.
func Languages(sources *workspace.Sources, layers []*config.Layer) (*prose.Languages, error) {
	var languages *prose.Languages
	for _, layer := range layers {
		r := &config.Reader{Layer: layer}
		for _, named := range r.Texts(layer.File.Root.Get("languages")) {
			text, err := readNamed(sources, layer, named)
			if err == nil {
				languages, err = withLanguage(languages, text)
			}
			if err != nil {
				r.Fail(named.Range, "cannot use the language file %q: %v", named.Text, err)
			}
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return languages, nil
}

func withLanguage(languages *prose.Languages, text string) (*prose.Languages, error) {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not UTF-8; save it as that")
	}
	return languages.With(text)
}
