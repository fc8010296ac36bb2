package cli

import (
	"strings"
	"testing"
)

func TestAServerIsMeantOnlyWithItsFlag(t *testing.T) {
	server := command{name: "serve", server: true}
	for line, want := range map[string]bool{
		"serve --stdio":             true,
		"serve --no-config --stdio": true,
		"serve --help":              true,
		"serve":                     false,
		"serve --json":              false,
		"serve -- --stdio":          false,
		"other --stdio":             false,
	} {
		if got := server.isMeantBy(strings.Fields(line)); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
