package repo

import (
	"os"
	"path/filepath"
	"strings"
)

// hookIndex returns the index that git has named for a hook in this repository, or nothing.
// "git commit -a" and "git commit FILE" stage into an index of their own.
// A relative name holds in the root, where git starts a hook and where we start git. The hook may have gone below it.
func hookIndex(root string) string {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if around, _ := Root(here); err != nil || around != root {
		return ""
	}
	return os.Getenv("GIT_INDEX_FILE")
}

// IndexEntry is a tracked file whose staged text differs from the last commit's, or from its working copy.
type IndexEntry struct {
	Name string
	// Staged says that the next commit changes the file, and Removed that it does so by taking the file out.
	Staged, Removed bool
	// Edited says that the working copy has changes that are not staged.
	Edited bool

	// blob is empty unless the index holds the text of a regular file.
	blob string
}

// IndexEntries lists the files with staged or unstaged changes. Those in conflict are left out.
func (r *Repository) IndexEntries() ([]IndexEntry, error) {
	lines, err := r.git.list("status", "--porcelain=v2", "-z", "--untracked-files=no", "--ignore-submodules=all", "--no-renames")
	var entries []IndexEntry
	for _, line := range lines {
		if !strings.HasPrefix(line, "1 ") {
			continue
		}
		// The line is "1 XY SUBMODULE HEAD_MODE INDEX_MODE WORKTREE_MODE HEAD_ID INDEX_ID PATH".
		parts := strings.SplitN(line, " ", 9)
		if len(parts) != 9 || len(parts[1]) != 2 || !isFullID(parts[7]) {
			return nil, errOddOutput
		}
		staged, unstaged := parts[1][0], parts[1][1]
		entry := IndexEntry{Name: parts[8], Staged: staged != '.', Removed: staged == 'D', Edited: unstaged != '.'}
		if isRegular := strings.HasPrefix(parts[4], "100"); isRegular {
			entry.blob = parts[7]
		}
		entries = append(entries, entry)
	}
	return entries, err
}

// StagedText returns at most limit bytes of a file as the index has it. It is nil for what is no regular file there,
// and for a file that is stored through a filter, such as one that encrypts it.
func (r *Repository) StagedText(entry IndexEntry, limit int) ([]byte, error) {
	if entry.blob == "" {
		return nil, nil
	}
	answer, err := r.git.list("check-attr", "-z", "filter", "--", entry.Name)
	if err != nil {
		return nil, err
	}
	if len(answer) != 3 { // the path, the attribute and its value
		return nil, errOddOutput
	}
	if filter := answer[2]; filter != "unspecified" && filter != "unset" {
		return nil, nil
	}
	blob, err := r.readObject(entry.blob, limit)
	return blob.content, err
}
