package tree_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/tree"
)

func TestUTF16IsReadWholeOrRefused(t *testing.T) {
	const text = "# 🚀 \uFFFD \uFEFF 次\n"
	sound := inUTF16("\uFEFF"+text, true)
	if file := tree.Parse("a.md", sound); file.Fault != nil || file.Text != text {
		t.Errorf("sound UTF-16 gives %q and %v", file.Text, file.Fault)
	}
	for name, tail := range map[string]string{
		"an odd byte":             "\x00",
		"a high surrogate, last":  "\xd8\x3d",
		"a high surrogate, alone": "\xd8\x3d\x00a",
		"two low surrogates":      "\xde\x80\xde\x80",
	} {
		fault := tree.Parse("a.md", slices.Concat(sound, []byte(tail))).Fault
		if fault == nil || !strings.Contains(fault.Message, "damaged UTF-16") {
			t.Errorf("%s gives %v", name, fault)
		}
	}
}
