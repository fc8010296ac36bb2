package config

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config/pin"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// base is an entry of extends.
type base struct {
	node *tree.Node
	file string
	// pin is nil for a file that lies beside the one that names it.
	pin *pin.Pin
}

// checkout is the folder of a pinned commit.
type checkout struct {
	pin    pin.Pin
	folder string
}

// origin is where a configuration file lies. A local one has no checkout.
type origin struct {
	path     string
	checkout *checkout
}

func (r *Reader) bases(node *tree.Node) []base {
	var bases []base
	for _, entry := range r.List(node) {
		if entry.Kind == tree.Object {
			bases = append(bases, r.pinned(entry))
		} else if r.Text(entry) != nil {
			bases = append(bases, base{node: entry, file: entry.Text})
		}
	}
	return bases
}

func (r *Reader) pinned(entry *tree.Node) base {
	r.Members(entry, "git", "rev", "file")
	address, rev := r.Text(entry.Get("git")), r.Text(entry.Get("rev"))
	if address == nil || rev == nil {
		r.Fail(entry.Range, "a pinned policy needs git and rev, as in {git: URL, rev: COMMIT, file: policy.yaml}")
		return base{}
	}
	pinned := base{node: entry, file: FileName, pin: &pin.Pin{URL: address.Text, Commit: strings.ToLower(rev.Text)}}
	if err := pin.ValidateURL(address.Text); err != nil {
		r.Fail(address.Range, "%v", err)
	}
	if !pin.IsCommit(pinned.pin.Commit) {
		r.Fail(rev.Range, "rev must be a full commit id, as a branch or tag can move; `git ls-remote URL` prints the ids")
	}
	if file := r.Text(entry.Get("file")); file != nil {
		pinned.file = file.Text
		if !filepath.IsLocal(file.Text) {
			r.Fail(file.Range, "file must be a path inside that repository, such as policy.yaml")
		}
	}
	return pinned
}

// locate returns where an entry of the layer's extends lies, whether or not it has been fetched.
func (l *Layer) locate(entry base) (origin, error) {
	if entry.pin == nil {
		path := l.Resolve(entry.file)
		return origin{path, l.checkout}, l.Confine(path)
	}
	folder, err := entry.pin.Folder()
	return origin{filepath.Join(folder, entry.file), &checkout{*entry.pin, folder}}, err
}

// Confine refuses a path that a pinned file names outside its commit.
func (l *Layer) Confine(path string) error {
	if l.checkout == nil {
		return nil
	}
	if _, inside := workspace.Relative(l.checkout.folder, path); !inside {
		return errors.New("a pinned policy can name only files of its own repository")
	}
	return nil
}

func (l *Layer) cannotExtend(entry base, cause error) error {
	name := entry.file
	if entry.pin != nil {
		name = entry.pin.String() + ":" + name
	}
	return l.Errorf(entry.node.Range, "cannot extend %q: %v", name, cause)
}

// open parses a file, and reads just what is needed to go on to those that it extends.
func open(sources *workspace.Sources, at origin, blame func(error) error) (*Layer, error) {
	text, err := sources.Read(at.path)
	if err != nil && at.checkout != nil && !sources.Exists(at.checkout.folder) {
		err = errors.New("it has not been fetched; run the command `config --fetch`")
	}
	if err != nil {
		return nil, blame(err)
	}
	layer := &Layer{Path: at.path, Name: sources.Short(at.path), File: tree.Parse(FileName, []byte(text)), checkout: at.checkout}
	if at.checkout != nil {
		name, _ := workspace.Relative(at.checkout.folder, at.path)
		layer.Name = at.checkout.pin.String() + ":" + name
	}
	if fault := layer.File.Fault; fault != nil {
		return nil, layer.Errorf(fault.Range, "%s", fault.Message)
	}
	r := &Reader{Layer: layer}
	r.requires(layer.File.Root.Get("requires"))
	layer.bases = r.bases(layer.File.Root.Get("extends"))
	return layer, r.Err
}
