package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/report/briefing"
)

type pathsInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"Files, or folders to search, from the folder that the server works in. The default is the whole project."`
}

type checkInput struct {
	pathsInput
	Text   *string `json:"text,omitempty" jsonschema:"A handoff to check in place of paths."`
	Name   string  `json:"name,omitempty" jsonschema:"The path that the text would be saved at, such as HANDOFF.md."`
	Verify bool    `json:"verify,omitempty" jsonschema:"Also compare what the handoff says with the repository."`
}

func (s *Server) check(ctx context.Context, input checkInput) (answer, error) {
	request, err := s.confine(input.Paths)
	switch {
	case err != nil:
		return answer{}, err
	case input.Text != nil && len(input.Paths) > 0:
		return answer{}, errors.New("give either paths or text, not both")
	case input.Text == nil && input.Name != "":
		return answer{}, errors.New("name goes with text; to check a saved file, put it in paths")
	case !s.isInside(input.Name):
		return answer{}, s.errOutside(input.Name)
	case input.Text != nil:
		request.Paths, request.Unsaved = nil, []engine.File{{Name: cmp.Or(input.Name, "stdin"), Text: *input.Text}}
	}
	request.Watch, request.KeepGoing = []string{tag.Injection}, true
	options := s.Options
	options.Verify = input.Verify
	linter, err := engine.NewLinter(s.Rules, options)
	if err != nil {
		return answer{}, err
	}
	result, err := linter.Run(ctx, request)
	if err != nil {
		return answer{}, err
	}
	s.receiver().Withhold(result)
	var data bytes.Buffer
	err = report.Write(&data, "json", result, report.Options{})
	return answer{data.Bytes(), describeFindings(result)}, err
}

// describeFindings leaves out the lines of source, which the caller can read for itself.
func describeFindings(result *engine.Report) string {
	var text strings.Builder
	verdict := "FAIL"
	if result.OK {
		verdict = "PASS"
	}
	fmt.Fprintf(&text, "%s. Handoffs checked: %d.\n", verdict, len(result.Files))
	for i := range result.Files {
		name := resume.ShownName(&result.Files[i])
		for _, f := range result.Files[i].Findings {
			fmt.Fprintln(&text, report.Plain(fmt.Sprintf("%s:%d: %s: %s [%s]", name, f.Start.Line, f.Severity, f.Message, f.Code)))
		}
	}
	return text.String()
}

func (s *Server) receiver() resume.Receiver {
	return resume.Receiver{Program: s.Name, Rules: s.Rules, Options: s.Options}
}

func (s *Server) resume(ctx context.Context, input pathsInput) (answer, error) {
	request, err := s.confine(input.Paths)
	if err != nil {
		return answer{}, err
	}
	result, err := s.receiver().Pick(ctx, request, nil)
	var tie *resume.Tie
	if errors.As(err, &tie) {
		return answer{}, errors.New(boundText("Several handoffs are open. Call resume again with the one to pick up in paths.\n" + briefing.Tie(tie)))
	}
	if err != nil {
		return answer{}, err
	}
	var data, text bytes.Buffer
	err = errors.Join(report.EncodeJSON(&data, result), briefing.Write(&text, result, true))
	return answer{data.Bytes(), text.String()}, err
}

func (s *Server) list(ctx context.Context, input pathsInput) (answer, error) {
	request, err := s.confine(input.Paths)
	if err != nil {
		return answer{}, err
	}
	request.KeepGoing = true
	entries, err := s.receiver().List(ctx, request)
	if err != nil {
		return answer{}, err
	}
	var data, text bytes.Buffer
	err = errors.Join(report.EncodeJSON(&data, map[string][]resume.Entry{"handoffs": entries}), briefing.WriteList(&text, entries))
	return answer{data.Bytes(), text.String()}, err
}

type explainInput struct {
	Code string `json:"code" jsonschema:"The code of a rule, such as missing_next_step."`
}

type explanation struct {
	Code    string `json:"code"`
	Summary string `json:"summary"`
	Text    string `json:"explanation"`
}

func (s *Server) explain(_ context.Context, input explainInput) (answer, error) {
	linter, err := engine.NewLinter(s.Rules, s.Options)
	if err != nil {
		return answer{}, err
	}
	settings, err := linter.Settings(".")
	if err != nil {
		return answer{}, err
	}
	rule, err := settings.Rule(input.Code)
	if err != nil {
		return answer{}, err
	}
	page := explanation{rule.Code, rule.Summary, report.Explanation(rule)}
	var data bytes.Buffer
	err = report.EncodeJSON(&data, page)
	return answer{data.Bytes(), page.Text}, err
}
