package repo

import "bytes"

// SearchTracked passes each tracked text file of the working tree to visit, in the order of their
// paths, until it returns false. Binary files, files over 1 MiB, symlinks and unreadable files are left out.
func (r *Repository) SearchTracked(visit func(name, text string) bool) error {
	const largest = 1 << 20
	tracked, err := r.tracked()
	for _, name := range tracked {
		if info, err := r.tree.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			continue
		}
		if data, err := r.tree.ReadFile(name); err == nil && bytes.IndexByte(data, 0) < 0 && !visit(name, string(data)) {
			break
		}
	}
	return err
}
