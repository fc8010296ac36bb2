package repo

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"io"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// The lengths of a full id, in hex digits.
const (
	sha1Length   = 40
	sha256Length = 64
)

func isHex(text string) bool {
	return len(text) >= 4 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func isFullID(text string) bool {
	return (len(text) == sha1Length || len(text) == sha256Length) && isHex(text)
}

// Resolve returns the full id of the commit that hex digits name, or nothing if there is none.
func (r *Repository) Resolve(hex string) (string, error) {
	if !isHex(hex) {
		return "", nil
	}
	// A partial clone tries to fetch a full id that it lacks, but never an abbreviated one.
	abbreviated := hex[:min(len(hex), sha1Length-1)]
	var found header
	err := r.objects.ask(abbreviated+"^{commit}\n", func(out *bufio.Reader) (err error) {
		found, err = readHeader(out)
		return err
	})
	if found.kind == "ambiguous" {
		return "", unanswered("several objects start with this id")
	}
	// A branch or tag may be spelt like an id.
	if found.kind != "commit" || !strings.HasPrefix(found.id, strings.ToLower(hex)) {
		return "", err
	}
	return found.id, err
}

// header is the line with which cat-file answers. Without an id, the kind is "missing" or "ambiguous".
type header struct {
	id, kind string
	size     int
}

func readHeader(out *bufio.Reader) (header, error) {
	line, err := readField(out, '\n')
	if err != nil {
		return header{}, err
	}
	words := strings.Split(line, " ")
	if len(words) == 2 && (words[1] == "missing" || words[1] == "ambiguous") {
		return header{kind: words[1]}, nil
	}
	if len(words) != 3 || !isFullID(words[0]) {
		return header{}, errOddOutput
	}
	size, err := strconv.Atoi(words[2])
	if err != nil || size < 0 {
		return header{}, errOddOutput
	}
	return header{words[0], words[1], size}, nil
}

// Content returns at most limit bytes of a file as a commit has it, or nil if it is not there.
// It is an error if the commit has the file, but the clone lacks its content.
func (r *Repository) Content(commit, path string, limit int) (content []byte, err error) {
	if !isHex(commit) || !filepath.IsLocal(path) {
		return nil, nil
	}
	commit, err = r.Resolve(commit)
	if err != nil {
		return nil, err
	}
	file, err := r.entryAt(commit, path)
	if err != nil || !file.isBlob() {
		return nil, err
	}
	return r.readObject(file.id, limit)
}

// ContentID returns the id of a file's or folder's content in a commit, given by its full id, or nothing if it is not there.
// Equal ids mean equal content, and no file's content is read.
func (r *Repository) ContentID(commit, path string) (string, error) {
	if !isFullID(commit) || !filepath.IsLocal(path) {
		return "", nil
	}
	found, err := r.entryAt(commit, path)
	return found.id, err
}

// readObject returns the start of an object that the repository should have.
func (r *Repository) readObject(name string, limit int) (content []byte, err error) {
	err = r.contents.ask(name+"\n", func(out *bufio.Reader) error {
		found, err := readHeader(out)
		if err != nil || found.id == "" {
			return err
		}
		content, err = io.ReadAll(io.LimitReader(out, int64(min(found.size, limit))))
		if err != nil {
			return err
		}
		_, err = out.Discard(found.size - len(content) + len("\n"))
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case content != nil:
		return content, nil
	case r.git.partial:
		return nil, errNotFetched
	}
	return nil, errObjectLost
}

// entry is what a tree holds under one name. The zero value stands for nothing.
type entry struct{ mode, id string }

const (
	treeMode      = "40000"
	submoduleMode = "160000"
)

func (e entry) isBlob() bool { return e.id != "" && e.mode != treeMode && e.mode != submoduleMode }

// parsedTree is a tree's entries by their names, or why it could not be read.
type parsedTree struct {
	entries map[string]entry
	err     error
}

// entryAt finds a path in a commit by reading its trees. Asked for "commit:path", git would
// say "missing" both of a file that the commit never had and of one that the clone lacks.
func (r *Repository) entryAt(commit, name string) (entry, error) {
	if commit == "" {
		return entry{}, nil
	}
	at := entry{treeMode, commit + "^{tree}"}
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		if at.mode != treeMode {
			return entry{}, nil
		}
		id := at.id
		tree := r.trees.Get(id, func() parsedTree {
			entries, err := r.readTree(id, len(commit)/2)
			return parsedTree{entries, err}
		})
		if tree.err != nil {
			return entry{}, tree.err
		}
		at = tree.entries[part]
	}
	return at, nil
}

// readTree parses a tree object. Each entry is a mode, a space, a name, a zero byte and the id's bytes.
func (r *Repository) readTree(name string, idBytes int) (map[string]entry, error) {
	data, err := r.readObject(name, longAnswer)
	if err != nil {
		return nil, err
	}
	entries := map[string]entry{}
	for len(data) > 0 {
		label, rest, _ := bytes.Cut(data, []byte{0})
		mode, file, ok := strings.Cut(string(label), " ")
		if !ok || len(rest) < idBytes {
			return nil, errOddOutput
		}
		entries[file] = entry{strings.TrimLeft(mode, "0"), hex.EncodeToString(rest[:idBytes])}
		data = rest[idBytes:]
	}
	return entries, nil
}
