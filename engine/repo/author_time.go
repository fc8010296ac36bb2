package repo

import (
	"strconv"
	"strings"
	"time"
)

// AuthorTime returns when the commit with a full id was first made. A rebase does not change that.
func (r *Repository) AuthorTime(id string) (time.Time, error) {
	if !isFullID(id) {
		return time.Time{}, errNo
	}
	object, err := r.readObject(id, shortAnswer)
	if err != nil {
		return time.Time{}, err
	}
	// The line is "author NAME <ADDRESS> SECONDS ZONE".
	_, author, _ := strings.Cut(string(object), "\nauthor ")
	author, _, _ = strings.Cut(author, "\n")
	digits, _, _ := strings.Cut(strings.TrimSpace(author[strings.LastIndexByte(author, '>')+1:]), " ")
	seconds, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return time.Time{}, errOddOutput
	}
	return time.Unix(seconds, 0), nil
}
