// Command org-rules is handofflint with one organisation's rules compiled in.
package main

import "github.com/handofflint/handofflint/cmd/cli"

func main() { cli.Main(blockerTicket, secureLinks) }
