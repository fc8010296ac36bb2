package routed

import (
	"testing"
)

func TestTheNarrowestMatchDecides(t *testing.T) {
	for _, test := range []struct {
		scope, bounds, file string
		allowed             bool
	}{
		{"src", "none", "src/a/b.go", true},
		{"src", "none", "src2/b.go", false},
		{"src/*.go", "none", "src/a/b.go", true},
		{"src/**/*.go", "none", "src/b.go", true},
		{"src/*/api", "none", "src/v1/api/b.go", true},
		{"*", "docs/", "docs/a.md", false},
		{"*, docs", "none", "a.md", true},
		{".", "none", "a.md", true},
		{"src/", "src/db/", "src/db/a.go", false},
		{"src/db/a.go", "src/", "src/db/a.go", true},
		{"src/db/", "src/*", "src/db/a.go", true},
		{"a.go", "*a.go", "a.go", true},
		{"src/", "src/**", "src/a.go", false},
		{"src/a*", "src/*o", "src/a.go", false},
		{"- `app/[id]/page.tsx`\n  - (shop)/cart", "none", "app/[id]/page.tsx", true},
		{"- `app/[id]/page.tsx`\n  - (shop)/cart", "none", "(shop)/cart/a.ts", true},
		{"* a.go\n  * b.go", "none", "c.go", false},
		{"a.go;b.go .github/", "none", ".github/ci.yaml", true},
	} {
		if got := narrowness(patternsOf(test.scope), test.file) > narrowness(patternsOf(test.bounds), test.file); got != test.allowed {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
