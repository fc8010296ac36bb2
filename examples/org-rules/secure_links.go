package main

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

var secureLinks = &engine.Rule{
	Code:    "acme_secure_links",
	Summary: "Links to the wiki use https",
	Why:     "The wiki no longer answers over plain http.",
	Example: engine.Example{
		Bad:  "The design is at http://wiki.example/cache.\n",
		Good: "The design is at https://wiki.example/cache.\n",
	},
	Check: func(pass *engine.Pass) {
		const old, current = "http://wiki.example/", "https://wiki.example/"
		for offset := 0; ; {
			at := strings.Index(pass.File.Text[offset:], old)
			if at < 0 {
				return
			}
			link := tree.Range{Start: offset + at, End: offset + at + len(old)}
			pass.Emit(engine.Diagnostic{Node: pass.File.At(link), Message: "write " + current, Fix: []tree.Edit{{Range: link, Text: current}}})
			offset = link.End
		}
	},
}
