// Package task holds the rules about task lists.
package task

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{dependencyCycle, unknownDependency, oneSidedDependency, staleDependency, openBlocker, hiddenTask, waitingTask}
}

const extension = ".json"

// idOf returns the id that other tasks know a file by, whatever its own id key says.
func idOf(peer *handoff.Peer) string { return strings.TrimSuffix(peer.Name, path.Ext(peer.Name)) }

// fileOf returns the file with that id, or nil. 7.JSON stands in for a missing 7.json, as its name is reported in its own right.
func fileOf(folder *engine.Folder, id string) *handoff.Peer {
	if peer := folder.Find(id + extension); peer != nil {
		return peer
	}
	byName := func(peer handoff.Peer, name string) int { return strings.Compare(peer.Name, name) }
	i, _ := slices.BinarySearchFunc(folder.Peers, id+".", byName)
	if i < len(folder.Peers) && idOf(&folder.Peers[i]) == id {
		return &folder.Peers[i]
	}
	return nil
}

// find returns the readable task with that id, or nil.
func find(folder *engine.Folder, id string) *handoff.Peer {
	peer := fileOf(folder, id)
	if peer != nil && peer.Dialect == handoff.DialectTask {
		return peer
	}
	return nil
}

// The rules' examples are made of these: a head, then the status and the edges.
const (
	first   = "{\n  \"id\": \"1\",\n  \"subject\": \"Add the refunds table\",\n  \"description\": \"Write the migration.\",\n"
	second  = "{\n  \"id\": \"2\",\n  \"subject\": \"Export refunds as CSV\",\n  \"description\": \"One row for each refund.\",\n"
	pending = "  \"status\": \"pending\",\n"

	noEdges      = "  \"blocks\": [],\n  \"blockedBy\": []\n}\n"
	blocksSecond = "  \"blocks\": [\"2\"],\n  \"blockedBy\": []\n}\n"
	waitsOnFirst = "  \"blocks\": [],\n  \"blockedBy\": [\"1\"]\n}\n"
)
