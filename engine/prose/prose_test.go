package prose_test

import (
	"slices"
	"strings"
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

func TestStem(t *testing.T) {
	families := []string{"copy copies copied copying", "write wrote written writing", "stop stopped stops", "seed seeded", "v2s", "v2", "día", "días"}
	owners := map[string]string{}
	for _, family := range families {
		for word := range strings.FieldsSeq(family) {
			owners[prose.Stem(word)] = family
		}
	}
	if len(owners) != len(families) {
		t.Errorf("want one stem for each family, got %q", owners)
	}
}

func TestSentences(t *testing.T) {
	for text, want := range map[string][]string{
		" \n":                            nil,
		" It works.  Does it?\nYes! ":    {"It works.", "Does it?", "Yes!"},
		"Edit a.go\nand v1.2. Then go.":  {"Edit a.go\nand v1.2.", "Then go."},
		"Use one, e.g. this. Or... that": {"Use one, e.g. this.", "Or... that"},
		"Run `git add . && make`. Done.": {"Run `git add . && make`.", "Done."},
		"完成了。下一步":                        {"完成了。", "下一步"},
	} {
		var got []string
		for start, sentence := range prose.Sentences(text) {
			got = append(got, text[start:start+len(sentence)])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCodeSpans(t *testing.T) {
	for text, want := range map[string][]string{
		"a `b` c `d\ne`":  {"`b`", "b", "`d\ne`", "d\ne"},
		"``a ` b`` c":     {"``a ` b``", "a ` b"},
		"`a `` b` c":      {"`a `` b`", "a `` b"},
		"``` is open `x`": {"`x`", "x"},
		"it`s plain":      nil,
	} {
		var got []string
		for span := range prose.CodeSpans(text) {
			got = append(got, text[span.Start:span.End], text[span.CodeStart:span.CodeStart+len(span.Code)])
			if !prose.InCode(text, span.CodeStart) || prose.InCode(text, span.End) {
				t.Errorf("in %q, InCode disagrees with %+v", text, span)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestStemsMeetAcrossProseAndCode(t *testing.T) {
	for text, same := range map[string]string{
		"drawBalcony":        "drew balconies",
		"src/balcony.go":     "src balcony go",
		"HTTPRateLimiter":    "http rate_limiting",
		"parseURLs":          "parsed url",
		"导出CSV发票":            "导出，csv：发票",
		"請求書を出力する":           "請求 求書 出力",
		"청구서 내보내기":           "청구서내보내기",
		"Pru\u0308fung (v2)": "PRÜFUNG v2",
	} {
		got := prose.Stems(text)
		if want := prose.Stems(same); !slices.Equal(got, want) || len(got) < 2 {
			t.Errorf("%q gives %q, but %q gives %q", text, got, same, want)
		}
	}
}

func TestShareOfKeywords(t *testing.T) {
	stopWords := prose.NewPhrases("the|add|to")
	step := prose.Keywords("Adding the railings to the north balcony of flat 2", stopWords)
	subject, path := prose.Keywords("Add a railing", nil), prose.Keywords("src/northBalcony.go", nil)
	if len(step) != 6 || step.CountIn(subject) != 1 || step.ShareIn(subject, path) != 0.5 {
		t.Errorf("of %v, %v and %v hold %v", step, subject, path, step.ShareIn(subject, path))
	}
	if share := prose.Keywords("add the", stopWords).ShareIn(subject); share != 0 {
		t.Errorf("the share of no keywords is %v", share)
	}
}
