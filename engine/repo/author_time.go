package repo

import (
	"strconv"
	"strings"
	"time"
)

// AuthorTime returns when the commit with a full id was first made. A rebase does not change that.
func (r *Repository) AuthorTime(id string) (time.Time, error) {
	by, err := r.authorOf(id)
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(by.seconds, 10, 64)
	if err != nil {
		return time.Time{}, errOddOutput
	}
	return time.Unix(seconds, 0), nil
}

type author struct{ address, seconds string }

func (r *Repository) authorOf(id string) (author, error) {
	if !isFullID(id) {
		return author{}, errNo
	}
	object, err := r.readObject(id, shortAnswer)
	// The line is "author NAME <ADDRESS> SECONDS ZONE".
	_, line, _ := strings.Cut(string(object), "\nauthor ")
	line, _, _ = strings.Cut(line, "\n")
	_, line, _ = strings.Cut(line, "<")
	address, _, _ := strings.Cut(line, ">")
	seconds, _, _ := strings.Cut(strings.TrimSpace(line[strings.LastIndexByte(line, '>')+1:]), " ")
	return author{address, seconds}, err
}
