package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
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
		return nil, fmt.Errorf("%s is not a baseline (%w); write it anew with --write-baseline", name, err)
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
func EncodeBaseline(report *Report, path string) ([]byte, error) {
	baseline, err := baselineAt(path)
	if err != nil {
		return nil, err
	}
	stored := baselineFile{Version: baselineVersion, Findings: []baselineEntry{}}
	for _, file := range report.Files {
		for _, finding := range file.Findings {
			absolute, err := report.absolute(finding.File)
			if err != nil {
				return nil, err
			}
			if file.AllowsBaseline(finding) {
				key := cmp.Or(file.baselineKeys[finding.Fingerprint], finding.Fingerprint)
				stored.Findings = append(stored.Findings, baseline.entry(baseline.nameOf(absolute), finding.Code, key))
			}
		}
	}
	slices.SortFunc(stored.Findings, func(a, b baselineEntry) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Code, b.Code), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	data, err := json.MarshalIndent(stored, "", "  ")
	return append(data, '\n'), err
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
