// Package version knows which release of handofflint this is.
package version

import (
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
)

// source is the release that this source is, or follows.
const source = "0.1.0"

// release is set by the release build.
var release string

// Current returns the version of this build.
func Current() string {
	const module = "github.com/handofflint/handofflint"
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, built := range append(info.Deps, &info.Main) {
			if built.Path == module && built.Replace == nil && strings.HasPrefix(built.Version, "v") {
				return strings.TrimPrefix(built.Version, "v")
			}
		}
	}
	return source
}

// Number is a major, a minor and a patch number.
type Number [3]uint64

// Parse reads a version such as 1.2.3, v1.2 or 1.
func Parse(text string) (Number, bool) {
	var number Number
	parts := strings.Split(strings.TrimPrefix(text, "v"), ".")
	if len(parts) > len(number) {
		return Number{}, false
	}
	for i, part := range parts {
		value, err := strconv.ParseUint(part, 10, 32)
		if err != nil {
			return Number{}, false
		}
		number[i] = value
	}
	return number, true
}

// AtLeast reports whether this build is a version or a later one.
// Go calls the build of a clone without tags 0.0.0, so the source's own version counts too.
func AtLeast(least Number) bool {
	return slices.ContainsFunc([]string{Current(), source}, func(text string) bool {
		if suffix := strings.IndexAny(text, "-+"); suffix >= 0 {
			text = text[:suffix]
		}
		number, _ := Parse(text) // any other name counts as 0.0.0
		return slices.Compare(number[:], least[:]) >= 0
	})
}
