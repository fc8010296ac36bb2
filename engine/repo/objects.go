package repo

import (
	"bufio"
	"io"
	"path"
	"strconv"
	"strings"
	"time"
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

// emptyTree returns the id of the tree without entries, which git always has, in the hash function of another id.
func emptyTree(like string) string {
	if len(like) == sha256Length {
		return "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
	}
	return "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
}

// Resolve returns the full id of the commit that hex digits name, or nothing if there is none.
func (r *Repository) Resolve(hex string) (string, error) {
	if !isHex(hex) {
		return "", nil
	}
	// A partial clone tries to fetch a full id that it lacks, but never an abbreviated one.
	abbreviated := hex[:min(len(hex), sha1Length-1)]
	found, err := r.lookUp(abbreviated+"^{commit}", 0)
	if found.kind == "ambiguous" {
		return "", unanswered("several objects start with this id")
	}
	// A branch or tag may be spelt like an id.
	if found.kind != "commit" || !strings.HasPrefix(found.id, strings.ToLower(hex)) {
		return "", err
	}
	return found.id, err
}

// AuthorTime returns when the commit with a full id was first made. It need not be on a branch.
func (r *Repository) AuthorTime(id string) (time.Time, error) {
	_, seconds, err := r.authorOf(id)
	return parseTime(seconds), err
}

func (r *Repository) authorOf(id string) (address, seconds string, err error) {
	if !isFullID(id) {
		return "", "", errNo
	}
	commit, err := r.readObject(id, shortAnswer)
	// The line is "author NAME <ADDRESS> SECONDS ZONE".
	_, line, _ := strings.Cut(string(commit.content), "\nauthor ")
	line, _, _ = strings.Cut(line, "\n")
	_, line, _ = strings.Cut(line, "<")
	address, _, _ = strings.Cut(line, ">")
	seconds, _, _ = strings.Cut(strings.TrimSpace(line[strings.LastIndexByte(line, '>')+1:]), " ")
	return address, seconds, err
}

// Content returns at most limit bytes of a file as the commit with a full id has it, or nil if it is not there.
// It is an error if the commit has the file, but the clone lacks its content.
func (r *Repository) Content(commit, name string, limit int) ([]byte, error) {
	file, err := r.entryAt(commit, name)
	if file.id == "" || file.mode == treeMode || file.mode == submoduleMode {
		return nil, err
	}
	blob, err := r.readObject(file.id, limit)
	return blob.content, err
}

// ContentID returns the id of a file's or folder's content in a commit, given by its full id, or nothing if it is not there.
// Equal ids mean equal content, and no file's content is read.
func (r *Repository) ContentID(commit, name string) (string, error) {
	found, err := r.entryAt(commit, name)
	return found.id, err
}

// firstToHave returns the first of some commits in which a file has the content with that id, or nothing.
func (r *Repository) firstToHave(commits []string, name, content string) (string, error) {
	for _, commit := range commits {
		there, err := r.ContentID(commit, name)
		if err != nil {
			return "", err
		}
		if there == content {
			return commit, nil
		}
	}
	return "", nil
}

// treeEntry is what a tree holds under one name. The zero value stands for nothing.
type treeEntry struct{ mode, id string }

const (
	treeMode      = "040000"
	submoduleMode = "160000"
)

// entryAt finds a path in a commit. Asked for "commit:path", git would say "missing" both of a file that the commit
// never had and of one that the clone lacks. As ls-tree takes a process for each tree, diff-tree compares it with the empty one.
func (r *Repository) entryAt(commit, name string) (treeEntry, error) {
	if !isFullID(commit) {
		return treeEntry{}, nil
	}
	root, err := r.rootTrees.get(commit, func() (object, error) { return r.readObject(commit+"^{tree}", 0) })
	if err != nil {
		return treeEntry{}, err
	}
	at := treeEntry{treeMode, root.id}
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		if at.mode != treeMode {
			return treeEntry{}, nil
		}
		listing, err := r.topDiffs.of(pair{emptyTree(at.id), at.id})
		if err != nil {
			return treeEntry{}, err
		}
		at = changeTo(listing[0].changes, part).result
	}
	return at, nil
}

// object is cat-file's answer. Without an id, the kind is "missing" or "ambiguous".
type object struct {
	id, kind string
	content  []byte
}

// readObject returns an object that the repository should have, with at most limit bytes of it.
func (r *Repository) readObject(name string, limit int) (object, error) {
	found, err := r.lookUp(name, limit)
	if err == nil && found.id == "" {
		err = r.git.missingObject()
	}
	return found, err
}

func (r *Repository) lookUp(name string, limit int) (found object, err error) {
	err = r.objects.ask(name+"\n", func(out *bufio.Reader) (err error) {
		found, err = readBatchEntry(out, limit)
		return err
	})
	return found, err
}

// readBatchEntry reads the line "ID KIND SIZE", the content and a line end.
func readBatchEntry(out *bufio.Reader, limit int) (object, error) {
	line, err := out.ReadString('\n')
	words := strings.Fields(line)
	if len(words) == 2 && (words[1] == "missing" || words[1] == "ambiguous") {
		return object{kind: words[1]}, nil
	}
	if err != nil || len(words) != 3 || !isFullID(words[0]) {
		return object{}, errOddOutput
	}
	size, err := strconv.Atoi(words[2])
	if err != nil || size < 0 {
		return object{}, errOddOutput
	}
	content, err := io.ReadAll(io.LimitReader(out, int64(min(size, limit))))
	if err == nil {
		_, err = out.Discard(size - len(content) + len("\n"))
	}
	if err != nil {
		return object{}, errOddOutput
	}
	return object{words[0], words[1], content}, nil
}
