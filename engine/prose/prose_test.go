package prose_test

import (
	"slices"
	"testing"

	"github.com/handofflint/handofflint/engine/prose"
)

func TestPhrases(t *testing.T) {
	phrases := prose.NewPhrases("next|next step*|nächste schritte\n次の|다음 단계", "=plan|^resume")
	for text, want := range map[string]string{
		"The NEXT_STEPS are": "NEXT_STEPS", "next-gen": "next", "nextdoor context": "", "Na\u0308chste  Schritte": "Na\u0308chste  Schritte",
		"NACHSTE\u00A0SCHRITTE": "NACHSTE\u00A0SCHRITTE", "では次の作業": "次の", "다음단계": "다음단계",
		"3. 📋 Plan:": "Plan", "Plan B": "", "Plan 2": "", "Resume here": "Resume", "Then resume": "",
	} {
		match, _ := phrases.Find(text)
		if got := text[match.Start:match.End]; got != want {
			t.Errorf("in %q found %q, want %q", text, got, want)
		}
	}
}

func TestSlotsAndNone(t *testing.T) {
	for _, c := range []struct {
		is      func(string) bool
		yes, no []string
	}{
		{prose.IsSlot, []string{"TBD", "`{{NAME}}`", "[what was done]", "<owner>", "...", "未定"}, []string{"", "[a](b)", "[[Page]]", "<https://a.example>", "[1]", "TBD by Friday"}},
		{prose.SaysNone, []string{"None.", "_No known blockers_", "N/A", "—", "特になし", "Keine", "Derzeit keine", "目前没有阻塞", "現時点ではありません", "현재 없습니다", "No momento, nenhum", "Currently none"}, []string{"", "No staging database", "None of the tests pass", "无法连接"}},
	} {
		for _, text := range slices.Concat(c.yes, c.no) {
			if got := c.is(text); got != slices.Contains(c.yes, text) {
				t.Errorf("%q gives %t", text, got)
			}
		}
	}
}

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"onwer": "owner", "Next-Action": "next_action", "updated": "updated_at", "x": "", "priority": ""} {
		if got, _ := prose.Nearest(word, []string{"owner", "next_action", "updated_at"}); got != want {
			t.Errorf("%q gives %q, want %q", word, got, want)
		}
	}
}
