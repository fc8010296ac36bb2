package consistency

import (
	"iter"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// repeats yields each entry whose text is the same as an earlier one's, and that one.
func repeats[T any](entries []T, text func(T) handoff.Value) iter.Seq2[T, T] {
	return func(yield func(later, first T) bool) {
		seen := map[string]int{}
		for i, entry := range entries {
			value := text(entry)
			if !value.IsText() || value.Node.Masked {
				continue
			}
			key := prose.Fold(value.Text)
			if first, ok := seen[key]; !ok {
				seen[key] = i
			} else if !yield(entry, entries[first]) {
				return
			}
		}
	}
}
