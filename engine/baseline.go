package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/secret"
)

const baselineVersion = 1

// Baseline is a set of old findings to hide. It holds hashes, and none of a document's text. The zero value hides nothing.
type Baseline struct {
	// path is absolute.
	path string
	// The file's paths are relative to its folder, which is kept as it was named and without symlinks.
	folder, realFolder string
	entries            map[baselineEntry]bool
}

type baselineEntry struct {
	File        string `json:"file"`
	Code        string `json:"code"`
	Fingerprint string `json:"fingerprint"`
}

type baselineFile struct {
	Version  int             `json:"version"`
	Findings []baselineEntry `json:"findings"`
}

// ReadBaseline reads a file that holds what [EncodeBaseline] returned.
func ReadBaseline(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	return decodeBaseline(data, path, path)
}

func decodeBaseline(data []byte, path, name string) (*Baseline, error) {
	var stored baselineFile
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &stored); err != nil {
		return nil, fmt.Errorf("%s is not a baseline (%w); mend it, or delete it and write it anew with --write-baseline", name, err)
	}
	if stored.Version != baselineVersion {
		return nil, fmt.Errorf("%s is a baseline of version %d, and this handofflint reads version %d", name, stored.Version, baselineVersion)
	}
	baseline, err := baselineAt(path)
	for _, entry := range stored.Findings {
		baseline.entries[entry] = true
	}
	return baseline, err
}

func baselineAt(path string) (*Baseline, error) {
	absolute, err := filepath.Abs(path)
	folder := filepath.Dir(absolute)
	return &Baseline{path: absolute, folder: folder, realFolder: workspace.Real(folder), entries: map[baselineEntry]bool{}}, err
}

// EncodeBaseline returns the content of a baseline, to be stored at path, that hides the report's
// findings. Make the report with [Options.ListAll]. It leaves out what it could not hide; see [FileResult.AllowsBaseline].
// Of a baseline that is already there, it keeps the entries whose file or rule the report did not check.
func EncodeBaseline(report *Report, path string) ([]byte, error) {
	baseline, err := earlierBaseline(path)
	if err != nil {
		return nil, err
	}
	stored := baselineFile{Version: baselineVersion, Findings: []baselineEntry{}}
	judged := judgedFiles{}
	for _, file := range report.Files {
		absolute, err := report.absolute(file.File)
		if err != nil {
			return nil, err
		}
		baseline.noteJudged(judged, absolute, &file)
		for _, finding := range file.Findings {
			if file.AllowsBaseline(finding) {
				key := cmp.Or(file.baselineKeys[finding.Fingerprint], finding.Fingerprint)
				stored.Findings = append(stored.Findings, baseline.entry(baseline.nameOf(absolute), finding.Code, key))
			}
		}
	}
	for entry := range baseline.entries {
		if !baseline.isSettled(entry, judged) {
			stored.Findings = append(stored.Findings, entry)
		}
	}
	slices.SortFunc(stored.Findings, func(a, b baselineEntry) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Code, b.Code), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	stored.Findings = slices.Compact(stored.Findings)
	data, err := json.MarshalIndent(stored, "", "  ")
	return append(data, '\n'), err
}

// earlierBaseline returns the baseline that a new one replaces, or an empty one. One that cannot be read is an error, as its entries would be lost.
func earlierBaseline(path string) (*Baseline, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return baselineAt(path)
	}
	return ReadBaseline(path)
}

// judgedFiles says, for each checked file, whether an entry of a code could have matched.
type judgedFiles map[string]func(code string) bool

func (b *Baseline) noteJudged(judged judgedFiles, absolute string, file *FileResult) {
	if file.judges == nil {
		return
	}
	for _, name := range b.namesOf(absolute) {
		judged[storedName(name)] = file.judges
	}
}

// isSettled reports whether a run knows if an entry's finding is still there: its rule ran on its file, or that is gone.
func (b *Baseline) isSettled(entry baselineEntry, judged judgedFiles) bool {
	if judges, checked := judged[entry.File]; checked {
		return judges(entry.Code)
	}
	_, err := os.Lstat(filepath.Join(b.realFolder, entry.File))
	return errors.Is(err, fs.ErrNotExist)
}

// absolute returns where a file of the report lies. A report without a root is read from the working folder.
func (r *Report) absolute(name string) (string, error) {
	if filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Abs(filepath.Join(r.Root, name))
}

// nameOf returns a file's path from the baseline. Either of them may have been named through a symlink.
func (b *Baseline) nameOf(absolute string) string {
	for _, folder := range [...]string{b.folder, b.realFolder} {
		if name, inside := workspace.Relative(folder, absolute); inside {
			return name
		}
	}
	name, _ := workspace.Relative(b.realFolder, filepath.Join(workspace.Real(filepath.Dir(absolute)), filepath.Base(absolute)))
	return name
}

func (b *Baseline) entry(name, code, fingerprint string) baselineEntry {
	return baselineEntry{storedName(name), code, fingerprint}
}

func storedName(name string) string { return strings.ToValidUTF8(secret.Redact(name), "\uFFFD") }

// namesOf returns the names that a file may be stored under. A stored baseline may spell the way through a symlink.
func (b *Baseline) namesOf(absolute string) [2]string {
	spelt, _ := workspace.Relative(b.realFolder, absolute)
	return [...]string{b.nameOf(absolute), spelt}
}

// AllowsBaseline reports whether a baseline can hide one of the file's findings.
// It cannot hide an input_error or a rule_error, nor a locked rule's finding unless the lock allows that.
func (r *FileResult) AllowsBaseline(finding Finding) bool {
	return !isEngineCode(finding.Code) && !slices.Contains(r.unhideable, finding.Code)
}

func (r *FileResult) keepBaselineKey(fingerprint, baselineKey string) {
	if baselineKey == fingerprint {
		return
	}
	if r.baselineKeys == nil {
		r.baselineKeys = map[string]string{}
	}
	r.baselineKeys[fingerprint] = baselineKey
}
