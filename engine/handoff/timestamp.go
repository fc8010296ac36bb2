package handoff

import (
	"time"

	"github.com/handofflint/handofflint/engine/internal/stamp"
)

// ParseTimestamp reads a handoff-v1 timestamp: YYYY-MM-DDTHH:MM:SS, up to six
// fractional digits, then Z or an offset. The result keeps that offset.
func ParseTimestamp(text string) (time.Time, bool) {
	if _, ok := stamp.Exact(text); !ok {
		return time.Time{}, false
	}
	parsed, err := time.ParseInLocation(time.RFC3339, text, time.UTC)
	return parsed, err == nil
}
