package routed

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

var unclearReason = &engine.Rule{
	Code:     "unclear_reason",
	Summary:  "The reason is short, and quoted if it holds punctuation",
	Tags:     []string{tag.Schema},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `The reason is the one line that the dispatcher logs. Without quotes, YAML drops all that follows " #", and a colon,
bracket or brace is one small edit from breaking the frontmatter. From 200 characters on, the text belongs in the body.`,
	Example: engine.Example{
		Bad:  asking + "reason: Plan the fix for #12\n" + body + request,
		Good: asking + "reason: \"Plan the fix for #12\"\n" + body + request,
	},
	Check: func(pass *engine.Pass) {
		const tooLong = 200
		reason, file := pass.Handoff.Route.Reason, pass.File
		if !reason.Stated() {
			return
		}
		at := reason.Node.Range
		comment := strings.TrimRight(file.Text[at.End:max(at.End, file.Line(at.End).End)], " \t")
		remark, isCut := strings.CutPrefix(strings.TrimLeft(comment, " \t"), "#")
		unquoted := engine.Diagnostic{Node: reason.Node}
		length := utf8.RuneCountInString(strings.TrimSpace(reason.Text))
		switch {
		case length >= tooLong:
			pass.Report(reason.Node, "the reason has %d characters; keep it under %d, and move the rest to the body", length, tooLong)
			return
		case !reason.Node.Plain:
			return
		case isCut:
			unquoted.Message = `YAML reads " #" as the start of a comment, and drops the rest of the reason; put it in double quotes`
			at.End += len(comment)
		case strings.ContainsAny(reason.Text, ":#[]{}"):
			unquoted.Message = "the reason holds punctuation that YAML could misread; put it in double quotes"
		default:
			return
		}
		// "#12" is part of the sentence, but "# note" may be a real comment.
		isNumber := remark != "" && unicode.IsDigit(rune(remark[0])) && !strings.Contains(remark, " # ")
		if reason.Node.Raw() == reason.Text && (!isCut || isNumber) {
			unquoted.Fix = file.Quote(at)
		}
		pass.Emit(unquoted)
	},
}
