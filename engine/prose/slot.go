package prose

import (
	"strings"
	"unicode"
)

var undecided = NewPhrases(`=tbd|=tba|=tbc|=todo|=to do|=fixme|=xxx*|=to be determined|=to be decided|=to be filled|=to be filled in|=fill in|=fill me in|=yyyy mm dd|=yyyy mm dd hh:mm|=lorem ipsum
=待定|=待填写|=待补充|=未定|=未記入|=後で記入|=미정|=작성 예정|=por definir|=por determinar|=a definir|=a preencher|=noch festzulegen|=wird nachgetragen|=à définir|=à compléter`)

var nothing = NewPhrases(`^none|^nothing|=no|=nil|=null|=na|^n/a|^not applicable|=false|=empty|^no known|^no blocker*|^no blocking|^no open|^no active|^no current*|^no outstanding|^no remaining|^no pending|^no further|^no next|^no more|^no issue*|^no hard|^no major|^no critical|^no technical|^no immediate|^no code|^no external|^no action*|^no follow|^not blocked|^there are no|^there is no|^there's no|^all clear
=无|^无。|^无，|^无（|^无阻|^暂无|^没有|=無|^暫無|^沒有|^なし|^無し|^特になし|^特にな|^ありません|^없음|^없습니다|^없다|^해당 없음
^ninguno|^ninguna|^ningún|^nada|^no hay|^sin bloque*|^nenhum|^nenhuma|^não há|^sem bloque*|^keine|^keiner|^keins|^nichts|^entfällt|^aucun|^aucune|^rien|^néant|^pas de`)

// asking holds how a template asks for text, in a sentence that ends in "here".
var asking = NewPhrases(`^describe|^list|^summarize|^summarise|^explain|^enter|^insert|^fill in|^write your|^add your|^your|goes here|go here`)

// forNow holds what may stand before "none".
var forNow = NewPhrases(`^currently|^at present|^for now|^so far|^right now|^目前|^当前|^暂时|^現在は|^現在|^現時点では|^現状|^今のところ|^현재|^지금은
^por ahora|^por el momento|^de momento|^actualmente|^no momento|^por enquanto|^atualmente|^derzeit|^aktuell|^momentan|^zurzeit|^bisher|^actuellement|^pour l'instant|^pour le moment`)

// IsSlot reports whether a text is nothing but a place to fill in, such as
// "TBD", "[what was done]", "{{OWNER}}" or "...".
func IsSlot(text string) bool {
	text = strings.Trim(text, " \n\t`*_\"'")
	if text == "" {
		return false
	}
	if closer := strings.IndexByte("[<{", text[0]); closer >= 0 {
		return isBracketed(text, "]>}"[closer])
	}
	if len(text) > 80 {
		return false
	}
	if strings.HasSuffix(strings.TrimRight(text, ".)"), " here") {
		return asking.In(text)
	}
	_, ok := undecided.Opens(text)
	return ok || strings.Trim(text, ".…?") == ""
}

func isBracketed(text string, closer byte) bool {
	inner := strings.TrimLeft(text, text[:1])
	end := strings.IndexByte(inner, closer)
	if end < 0 || strings.TrimLeft(inner[end:], string(closer)) != "" {
		return false
	}
	inner = inner[:end]
	wikilink := strings.HasPrefix(text, "[[")
	data := strings.HasPrefix(inner, "\n") || strings.Contains(inner, "://") || strings.Contains(inner, `="`) || strings.HasPrefix(inner, "!--") ||
		strings.HasPrefix(inner, `"`) || strings.HasPrefix(inner, "/") || strings.HasPrefix(inner, "!") ||
		closer == '>' && strings.Contains(inner, "@")
	return !wikilink && !data && (strings.ContainsFunc(inner, unicode.IsLetter) || strings.HasPrefix(text, "{{") || inner == "...")
}

// SaysNone reports whether a text says that there is nothing to list, as
// "None.", "No known blockers" and "なし" do.
func SaysNone(text string) bool {
	if when, ok := forNow.Opens(text); ok {
		text = text[when.End:]
	}
	match, ok := nothing.Opens(text)
	if ok && strings.HasPrefix(text[match.End:], " of ") { // "None of the tests pass"
		return false
	}
	return ok || strings.TrimSpace(text) != "" && strings.Trim(text, " -—–*_()") == ""
}
