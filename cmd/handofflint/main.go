// Command handofflint checks a task handoff before someone else picks the work up.
package main

import "github.com/handofflint/handofflint/cmd/cli"

func main() { cli.Main() }
