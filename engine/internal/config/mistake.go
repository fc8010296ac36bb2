package config

import "fmt"

// Mistake is one at a place in a configuration or a rule script.
type Mistake struct {
	// File is the name that messages use: as a rule, the path from the workspace's root.
	File string
	// Line and Column start at 1. The column counts code points.
	Line, Column int
	Message      string
}

func (e *Mistake) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}
