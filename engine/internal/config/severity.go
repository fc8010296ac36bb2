package config

import "fmt"

// Severity is how much a finding matters. The zero value means "the default".
type Severity int

// The severities, from the least.
const (
	Off     Severity = iota + 1
	Note             // something could not be checked, or is good to know
	Warning          // a likely fault
	Error            // a provable fault
	// Never is above every finding, so as the severity to fail on, it fails nothing.
	Never
)

func (s Severity) String() string {
	if s < Off || s > Never {
		return "default"
	}
	return [...]string{"off", "note", "warning", "error", "never"}[s-Off]
}

// parseFailOn reads note, warning, error or never.
func parseFailOn(text string) (severity Severity, ok bool) {
	if text == Never.String() {
		return Never, true
	}
	severity, err := ParseSeverity(text)
	return severity, err == nil && severity != Off
}

// ParseSeverity reads off, note, warning or error. It takes warn for warning.
func ParseSeverity(text string) (Severity, error) {
	if text == "warn" {
		return Warning, nil
	}
	for severity := Off; severity <= Error; severity++ {
		if text == severity.String() {
			return severity, nil
		}
	}
	return 0, fmt.Errorf("%q is no severity; write off, note, warning or error", text)
}
