package hook

import (
	"os"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

func (h Hook) afterEdit(event Event) (Answer, error) {
	workspace := h.Options.Workspace
	// A patch also names the files that it moved away.
	written := slices.DeleteFunc(event.written(), func(file string) bool {
		info, err := os.Lstat(workspace.Abs(file))
		return err != nil || !info.Mode().IsRegular()
	})
	if event.Mode == "plan" {
		for _, file := range written {
			rememberPlan(workspace.Abs(file))
		}
	}
	written = slices.DeleteFunc(written, h.isPlan)
	signedHandoffs := func(linter *engine.Linter) ([]string, error) {
		files, err := Handoffs(linter, written)
		for _, file := range files {
			event.author().sign(workspace.Abs(file))
		}
		return files, err
	}
	result, err := h.verify(scope{paths: signedHandoffs})
	if err != nil {
		return Answer{}, err
	}
	h.withoutGiven(event.person(), result.files) // what the model has had is not brought up again at its stop
	v, undone := verdictOn(h.withoutGiven(event.model(), result.files)), result.leftUndone(h.Program)
	answer := Answer{ForModel: undone}
	switch {
	case v.failed:
		answer = v.block(h.Program)
	case len(v.lines) > 0:
		answer.ForModel = v.text(h.Program, strings.TrimSpace("The handoff passes; mend these where they are right. "+undone))
	}
	answer.ForModel = joinLines(answer.ForModel, h.preview(event, result.files))
	return answer.telling(undone), nil
}
