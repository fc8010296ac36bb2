package main

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBlockerTicket(t *testing.T) {
	ruletest.Run(t, blockerTicket) // its bad and its good example
	ruletest.RunFixtures(t, blockerTicket, "testdata/acme_blocker_ticket")
}
