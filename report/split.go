package report

import "github.com/handofflint/handofflint/engine"

// split divides a report into one for each key that its files have. The keys are in the order of their first files.
func split(report *engine.Report, keyOf func(*engine.FileResult) string) (keys []string, parts map[string]*engine.Report) {
	parts = map[string]*engine.Report{}
	for i := range report.Files {
		file := &report.Files[i]
		key := keyOf(file)
		if parts[key] == nil {
			keys = append(keys, key)
			parts[key] = &engine.Report{OK: true, Rules: report.Rules, Root: report.Root}
		}
		part := parts[key]
		part.Files = append(part.Files, *file)
		part.OK = part.OK && file.OK
		part.Counts = sum(part.Counts, file.Counts)
	}
	return keys, parts
}

func sum(a, b engine.Counts) engine.Counts {
	return engine.Counts{Errors: a.Errors + b.Errors, Warnings: a.Warnings + b.Warnings, Notes: a.Notes + b.Notes}
}

// repositoryLabel names a file's repository for people.
func repositoryLabel(file *engine.FileResult) string {
	if file.Repository == "" {
		return "(no repository)"
	}
	return file.Repository
}

func countRepositories(report *engine.Report) int {
	seen := map[string]bool{}
	for i := range report.Files {
		seen[report.Files[i].Repository] = true
	}
	delete(seen, "")
	return len(seen)
}
