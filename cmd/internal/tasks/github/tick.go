package github

import (
	"context"
	"errors"
	"strconv"
	"strings"
)

// Tick checks the box with that text in a pull request's description, and changes nothing else.
func (c *Client) Tick(ctx context.Context, number int, text string) error {
	c.stuck = nil // a task has run since, so gh deserves another try
	before, err := c.currentBody(ctx, number)
	if err != nil {
		return err
	}
	body, err := tick(before, text)
	if err == nil && body != before {
		_, err = c.run(ctx, body, "edit", strconv.Itoa(number), "--body-file", "-")
	}
	return err
}

func tick(body, text string) (string, error) {
	offset, ticked := 0, false
	for line := range strings.Lines(body) {
		marker, rest, _ := strings.Cut(line, "[")
		mark, label, _ := strings.Cut(rest, "]")
		label = strings.TrimSpace(label)
		isItem := strings.TrimSpace(marker) != "" && strings.Trim(marker, " \t-*+.)0123456789") == ""
		if isItem && (label == text || `"`+label+`"` == text) {
			if at := offset + len(marker) + len("["); mark == " " {
				return body[:at] + "x" + body[at+1:], nil
			}
			ticked = ticked || strings.EqualFold(mark, "x")
		}
		offset += len(line)
	}
	if !ticked {
		return "", errors.New("its description has no checkbox with the task's checkbox_text")
	}
	return body, nil
}
