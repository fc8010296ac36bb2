package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Set holds the baselines that one run reads. Its zero value is empty.
type Set struct {
	opened []*opened
}

type opened struct {
	*Baseline
	path, name string
	// missed marks one that was expected, and is not there.
	missed bool
}

// Presence says what it means if a baseline does not exist.
type Presence uint8

// From the least to the most demanding.
const (
	// Optional is for the baseline that a policy names for all its projects.
	Optional Presence = iota
	// Expected gives a remark, and Required an error.
	Expected
	Required
)

// Open reads the baseline at an absolute path, unless it has already. The name is for messages.
func (s *Set) Open(path, name string, presence Presence) (*Baseline, error) {
	if at := slices.IndexFunc(s.opened, func(known *opened) bool { return known.path == path }); at >= 0 {
		return s.opened[at].Baseline, nil
	}
	file := &opened{Baseline: New(path), path: path, name: name}
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && presence != Required {
		file.missed = presence == Expected
	} else if file.Baseline, err = Read(path, name); err != nil {
		return nil, err
	}
	s.opened = append(s.opened, file)
	return file.Baseline, nil
}

// Remarks names the baselines that are missing, or have obsolete entries.
func (s *Set) Remarks() (remarks []string) {
	for _, file := range s.opened {
		if file.missed {
			remarks = append(remarks, fmt.Sprintf("the baseline %s does not exist, so nothing is hidden; write it with --write-baseline", file.name))
		}
		if obsolete, all := file.Count(); obsolete > 0 {
			const text = "%d of %d entries in the baseline %s match nothing now; write it again with --write-baseline to drop them"
			remarks = append(remarks, fmt.Sprintf(text, obsolete, all, file.name))
		}
	}
	return remarks
}
