package tasks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/evidence"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

type verdict string

const (
	likelyCompleted verdict = "likely_completed"
	stillRelevant   verdict = "still_relevant"
	uncertain       verdict = "uncertain"
)

// inWords gives the verdict for people. JSON keeps the underscore.
func (v verdict) inWords() string { return strings.ReplaceAll(string(v), "_", " ") }

// judgement is what the evidence says about one task.
type judgement struct {
	ID       string     `json:"id"`
	Kind     store.Kind `json:"kind"`
	Verdict  verdict    `json:"verdict"`
	Evidence string     `json:"evidence"`
	Applied  bool       `json:"applied"`

	task    *store.Task
	queries []*evidence.Query
	// certain is set when the verdict rests on a pull request of this repository that the task declares. Any other is a guess.
	certain bool
	// abandoned says that the task's pull requests have all ended, one of them unmerged. Only a person knows whether its work is still wanted.
	abandoned bool
}

// place is a repository to search.
type place struct {
	dir string
	// foreign marks another project, of which only the commits are read.
	foreign bool
}

// judge gives a verdict on each task that is pending or unreadable. It searches each repository once.
func (s *Session) judge(ctx context.Context, tasks store.Tasks) []*judgement {
	all := []*judgement{}
	searches := map[place][]*judgement{}
	for _, task := range tasks {
		if task.Fault == "" && task.Status != store.Pending {
			continue
		}
		j := &judgement{ID: task.ID, Kind: task.Kind, Verdict: uncertain, task: task}
		all = append(all, j)
		switch {
		case task.Fault != "" || task.Internal:
			j.Evidence = task.Barred("")
		case task.Kind == store.PRLinked:
			s.judgePullRequests(ctx, j)
		case task.Kind == store.Handover && len(task.Unchecked) == 0 && task.Checked == 0:
			j.Evidence = "it has no checklist"
		case task.Kind == store.Handover && len(task.Unchecked) == 0:
			j.Verdict, j.Evidence = likelyCompleted, "every item of its checklist is ticked"
		case task.Kind == store.Handoff && task.Target == "":
			j.Evidence = "it names no project in metadata.target_cwd, or in a **Target**: line"
		default:
			at := place{dir: s.WorkDir}
			if task.Kind == store.Handoff {
				at = place{task.Target, true}
			}
			j.queries, searches[at] = queriesFor(task), append(searches[at], j)
		}
	}
	for at, judgements := range searches {
		var queries []*evidence.Query
		for _, j := range judgements {
			queries = append(queries, j.queries...)
		}
		err := s.search(at, queries)
		for _, j := range judgements {
			switch {
			case err != nil:
				j.Evidence = fmt.Sprintf("cannot search %s: %v", at.dir, err)
			case j.Kind == store.Handover:
				j.Verdict, j.Evidence = weighChecklist(j.queries)
			default:
				j.Verdict, j.Evidence = weighSubject(j.queries[0], at)
			}
		}
	}
	return all
}

func queriesFor(task *store.Task) []*evidence.Query {
	if task.Kind != store.Handover {
		return []*evidence.Query{evidence.NewQuery(task.Subject)}
	}
	queries := make([]*evidence.Query, len(task.Unchecked))
	for i, item := range task.Unchecked {
		queries[i] = evidence.NewQuery(subjectOfItem(item))
	}
	return queries
}

func (s *Session) search(at place, queries []*evidence.Query) error {
	repository, err := openRepository(at.dir)
	if err != nil {
		return err
	}
	defer repository.Close()
	if err := evidence.InCommits(repository, queries, s.List.Dir); err != nil || at.foreign {
		return err
	}
	return evidence.InCode(repository, queries, s.List.Dir)
}

func openRepository(dir string) (*repo.Repository, error) {
	if below, ok := strings.CutPrefix(dir, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			dir = filepath.Join(home, below)
		}
	}
	// A folder that is gone must not be taken for the repository around it.
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, errors.New("there is no such folder")
	}
	repository, err := repo.Open(context.Background(), dir, repo.Options{})
	if errors.Is(err, repo.ErrNoRepository) {
		err = errors.New("it is not in a git repository")
	}
	return repository, err
}

func weighSubject(query *evidence.Query, at place) (verdict, string) {
	switch {
	case query.Generic():
		return uncertain, "the subject is too generic to look for"
	case query.Found != "":
		return likelyCompleted, "its keywords match " + query.Found
	case at.foreign:
		return stillRelevant, "its keywords match no recent commit in " + at.dir
	}
	return stillRelevant, "no recent commit or line of code shows it done"
}

func weighChecklist(items []*evidence.Query) (verdict, string) {
	var found, missing, generic []string
	for _, item := range items {
		quoted := prose.Quote(item.Text)
		switch {
		case item.Generic():
			generic = append(generic, quoted)
		case item.Found == "":
			missing = append(missing, quoted)
		default:
			found = append(found, quoted+" matches "+item.Found)
		}
	}
	tally := fmt.Sprintf("%d of %d open items found", len(found), len(items))
	switch {
	case len(missing) > 0:
		return stillRelevant, tally + "; no sign of " + strings.Join(missing, ", ")
	case len(generic) > 0:
		return uncertain, tally + "; too generic to look for: " + strings.Join(generic, ", ")
	}
	return likelyCompleted, tally + ": " + strings.Join(found, "; ")
}
