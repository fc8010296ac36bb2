package config

import (
	"context"

	"github.com/handofflint/handofflint/engine/internal/config/pin"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Fetcher brings the commits that configurations pin into the cache.
type Fetcher struct {
	Context context.Context
	Sources *workspace.Sources
	// Fetched names the commits that were not there before.
	Fetched []string

	seen map[string]bool
	// tried keeps each pin's result, as many projects share one policy.
	tried map[pin.Pin]error
}

// Fetch follows a file's extends to their ends.
func (f *Fetcher) Fetch(path string) error {
	if f.seen == nil {
		f.seen, f.tried = map[string]bool{}, map[pin.Pin]error{}
	}
	return f.follow(origin{path: path}, blameFile(f.Sources, path))
}

func (f *Fetcher) follow(at origin, blame func(error) error) error {
	identity := workspace.Real(at.path)
	if f.seen[identity] {
		return nil
	}
	f.seen[identity] = true
	layer, err := open(f.Sources, at, blame)
	if err != nil {
		return err
	}
	for _, entry := range layer.bases {
		blame := func(err error) error { return layer.cannotExtend(entry, err) }
		next, err := layer.locate(entry)
		if err == nil && entry.pin != nil && !f.Sources.Exists(next.checkout.folder) {
			err = f.bring(*entry.pin, layer)
		}
		if err != nil {
			return blame(err)
		}
		if err := f.follow(next, blame); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fetcher) bring(wanted pin.Pin, from *Layer) error {
	name := wanted.String()
	if pin.IsPath(wanted.URL) {
		wanted.URL = from.Resolve(wanted.URL)
	}
	if err, tried := f.tried[wanted]; tried {
		return err
	}
	err := wanted.Fetch(f.Context)
	f.tried[wanted] = err
	if err == nil {
		f.Fetched = append(f.Fetched, name)
	}
	return err
}
