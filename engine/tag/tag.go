// Package tag holds the tags by which commands and reports choose rules. A team's own rule may carry them too.
package tag

// Unchecked marks the rule that says what could not be checked. Where git cannot
// answer another rule's question, the engine reports that under this rule's code.
const Unchecked = "unchecked"

// Peers marks a rule that compares a document with the others in its folder.
const Peers = "peers"
