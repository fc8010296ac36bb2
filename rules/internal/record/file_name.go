package record

import (
	"path"
	"strings"
)

// stem returns a file's name without its folder and extension, which may be .md or .MD.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
