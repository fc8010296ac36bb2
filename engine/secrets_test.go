package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/rules"
)

func TestATokenIsStarredOutOnlyWhereItIsTheToken(t *testing.T) {
	const random = "w4Jk9" + "Qz2Lx7Vb3Rn"
	linter, err := engine.NewLinter(nil, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ token, note, want string }{
		{"BILL-3071", "Close BILL-30712 and XBILL-3071", "Close BILL-30712 and XBILL-3071"},
		{"BILL-3071", "Claim BILL-3071. Then (BILL-3071)", "Claim *********. Then (*********)"},
		{"BILL-3071", `first\nBILL-3071`, "first\n*********"},
		{"invoice-queue-retry", "Edit src/invoice-queue-retry.go on fix/invoice-queue-retry", "Edit src/invoice-queue-retry.go on fix/invoice-queue-retry"},
		{"2026-03-10", "Due 2026-03-10 08:30", "Due 2026-03-10 08:30"},
		{"invoices", "Send the invoices", "Send the invoices"},
		{random, "Open runs/" + random + ".log", "Open runs/****************.log"},
	} {
		document, err := linter.LoadBytes("packet.json", []byte(`{"resume_token": "`+c.token+`", "note": "`+c.note+`"}`))
		if err != nil {
			t.Fatal(err)
		}
		data := document.File.Data()
		if got := data.Get("note").Text; got != c.want {
			t.Errorf("with the token %s, the note is %q, want %q", c.token, got, c.want)
		}
		if got := data.Get("resume_token").Raw(); strings.Contains(got, c.token) {
			t.Errorf("the token shows in %s", got)
		}
	}
}

func TestABaselineTellsSecretsApart(t *testing.T) {
	const first, second, third = "q7Xv2" + "LmZ9tR4w", "h3Bn8" + "KcW5yD1s", "t6Fg4" + "PzJ2mV9x"
	folder := t.TempDir()
	path := filepath.Join(folder, "baseline.json")
	check := func(baseline string, passwords ...string) *engine.Report {
		linter, err := engine.NewLinter(rules.All(), engine.Options{Baseline: baseline})
		if err != nil {
			t.Fatal(err)
		}
		text := "# Handoff\n\nDB_PASSWORD=" + strings.Join(passwords, "\n\nDB_PASSWORD=") + "\n"
		report, err := linter.CheckBytes(filepath.Join(folder, "HANDOFF.md"), []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	leaks := func(report *engine.Report) []engine.Finding {
		return slices.DeleteFunc(slices.Collect(report.Findings()), func(f engine.Finding) bool { return f.Code != "leaked_secret" })
	}
	store := func(data []byte) string {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	data, err := check("", first, second).Baseline(path)
	if err != nil {
		t.Fatal(err)
	}
	baseline := store(data)
	for _, c := range []struct {
		passwords []string
		want      int
	}{
		{[]string{first, second}, 0},
		{[]string{second}, 0},
		{[]string{second, first}, 0},
		{[]string{third, second}, 1},
		{[]string{first, first}, 1},
	} {
		if got := len(leaks(check(baseline, c.passwords...))); got != c.want {
			t.Errorf("%v: %d leaks are reported, want %d", c.passwords, got, c.want)
		}
	}

	fingerprint := leaks(check("", first))[0].Fingerprint
	if other := leaks(check("", third))[0].Fingerprint; other != fingerprint {
		t.Error("a report's fingerprint depends on the secret")
	}
	plain := store([]byte(`{"version": 1, "findings": [{"file": "HANDOFF.md", "code": "leaked_secret", "fingerprint": "` + fingerprint + `"}]}`))
	if got := leaks(check(plain, first)); len(got) > 0 {
		t.Errorf("a baseline of plain fingerprints does not hide %v", got)
	}
}
