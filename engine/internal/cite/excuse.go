package cite

import (
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// The lists of absence, in order.
const (
	removed = iota
	unreal
	planned
)

// absence holds what says that a path need not be there.
var absence = prose.NewPhrases(
	`delet*|remov*|renam*|moved|move|replaced|dropped|drop|got rid|gone|obsolete|deprecated|retired|legacy|old|split|merged into|consolidat*|archiv*|revert*|stale|missing|absent
删除|移除|重命名|改名|旧|削除|リネーム|廃止|삭제|제거|이름 변경
elimin*|borr*|renombr*|apag*|renome*|gelöscht|lösch*|entfern*|umbenann*|supprim*|renomm*`,

	`former*|previously|no longer|used to|not exist|doesn't exist|never existed|not found|no such|nonexistent|non existent|not yet|not started|not committed|uncommitted|untracked|gitignore*|ignored|local only|temp|temporary|scratch|generated|generates|output|outputs|produces|writes|emits|cache*|runtime|at run time|e.g|eg|example*|for instance|such as|sample|hypothetical|repro|if present|if it exists|if any|optional*|upstream|sibling|external|third party|library|their|user's|on the server|remote|other branch|on branch|worktree|=from
不存在|生成|例如|示例|输出|存在しない|例えば|例:|出力|예시|예:
no existe|ejemplo|não existe|exemplo|beispiel*|z.b|exemple`,

	`create|creating|new|add|adding|write|writing|document|generate|scaffold|implement|introduce|extract|draft|build|make|save|put|copy|export|set up|to be|will|would|should|could|planned|plan to|propos*|future|suggest*|consider|recommend*|deliverable*|target|expected|needed|need|needs|phase|wave|todo|later
创建|新建|新增|添加|编写|计划|作成|新規|追加|予定|생성|추가|작성|신규
crear|crea|nuevo|nueva|añadir|agregar|escribir|criar|crie|novo|nova|adicionar|erstellen|erstelle|anlegen|neu|neue*|hinzufügen|créer|nouveau|nouvelle|ajouter`,
)

var (
	// stillPlanned holds what, after a path, says that it is to come. Other verbs there tell why it is to be changed.
	stillPlanned = prose.NewPhrases(`new|to be|will|would|should|planned|proposed|needs creating|todo|later|erstellen|anlegen|neu|nuevo|novo|nouveau`)
	// unmaking holds the words so definite that they hold for the path all through the document.
	unmaking = prose.NewPhrases(`create|delet*|remov*|renam*|does not exist|doesn't exist|创建|删除|作成|削除|생성|삭제|crear|criar|elimin*|erstellen|gelöscht|créer|supprim*`)
	// denying holds what takes a path back when it stands just before it.
	denying = prose.NewPhrases(`not|no|never|without|if|was|like|instead of|rather than|or|don't|say`)
	// finishedWork holds the verbs that report work as done.
	finishedWork = prose.NewPhrases(`added|created|implemented|fixed|updated|wrote|written|changed|modified|refactored|finished|done|completed|built
已添加|已实现|已修改|已完成|追加した|実装した|修正した|完了|완료|añadido|implementado|corregido|adicionado|corrigido|hinzugefügt|implementiert|ajouté|corrigé`)
	repositories = prose.NewPhrases(`repo|repository|仓库|リポジトリ|저장소|repositorio|dépôt`)
)

// isOptional judges a label or a table row, whose words speak of every path in or under it.
func isOptional(text string, done bool) bool {
	for match := range absence.All(text) {
		if match.List != planned || !done {
			return true
		}
	}
	return namesOtherRepository(text)
}

// namesOtherRepository finds "the billing repo" and "another repository".
func namesOtherRepository(text string) bool {
	for match := range repositories.All(text) {
		words := strings.Fields(strings.ToLower(text[max(0, match.Start-60):match.Start]))
		if count := len(words); count > 0 && (among(words[count-1], " another other separate ") ||
			count > 1 && words[count-2] == "the" && !among(words[count-1], " same current git local whole ")) {
			return true
		}
	}
	return false
}

// around returns the words near the i-th. The limit in bytes keeps long words from being read again for each of many paths.
func (s sentence) around(i int) (before, after string) {
	const mostWords, mostBytes = 30, 1000
	own := s.words[i]
	from, to := max(0, i-mostWords), min(len(s.words), i+1+mostWords)
	for own.start-s.words[from].start > mostBytes {
		from++
	}
	for s.words[to-1].start-own.start > mostBytes {
		to--
	}
	return withoutCode(s.words[from:i]), withoutCode(s.words[i+1 : to])
}

// excuses reports whether the sentence says that its i-th word, a path, need not exist, and whether that holds for the whole document.
func (s sentence) excuses(i int, done bool) (excused, unmade bool) {
	before, after := s.around(i)
	// What is removed in a file, or added to one, leaves the file there.
	previous := strings.ToLower(s.word(i - 1))
	inside := among(previous, " in inside within from ")
	for match := range absence.All(before) {
		verb := strings.ToLower(before[match.Start:match.End])
		switch {
		case match.List == removed && inside && !strings.HasPrefix(verb, "mov") && !strings.HasPrefix(verb, "renam"):
		case match.List == planned && (done || previous == "to" && strings.HasPrefix(verb, "add")):
		default:
			excused, unmade = true, unmade || unmaking.In(verb)
		}
	}
	for match := range absence.All(after) {
		// Chinese, Japanese and Korean put the verb last.
		if verb := after[match.Start:match.End]; match.List != planned || !done && (verb[0] >= utf8.RuneSelf || stillPlanned.In(verb)) {
			excused, unmade = true, unmade || unmaking.In(verb)
		}
	}
	struck := previous == "~~" || i == 1 && s.word(0) == "D"
	return excused || struck || among(s.word(i+1), " → -> ") || denying.In(s.before(i, 3)) || namesOtherRepository(before+after), unmade
}
