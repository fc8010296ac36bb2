package freeform

import "github.com/handofflint/handofflint/engine/prose"

// This file names the lists that the mapper reads. Their words are in engine/prose/languages.

// labels holds what introduces each concept.
var labels = lexicon[concepts]{lists: []meaning[concepts]{
	{"label.neutral", neutral},
	{"label.next_step", nextStep},
	{"label.history", history},
	{"label.subject", subject | topic},
	{"label.constraints", constraints | risks},
	{"label.decisions", decisions | risks},
	{"label.cautions", cautions | risks},
	{"label.attempts", attempts | risks},
	{"label.verifying", verifying | evidence},
	{"label.remaining", remaining},
	{"label.outlook", outlook},
	{"label.running", running},
	{"label.completed", completed},
	{"label.blockers", blockers},
	{"label.risks", risks},
	{"label.resolved", resolved},
	{"label.criteria", criteria},
	{"label.evidence", evidence},
	{"label.inputs", inputs},
	{"label.objective", objective},
	{"label.topic", topic},
	{"label.owner", owner},
	{"label.status", status},
	{"label.verdict", verdict},
	{"label.updated", updated},
	{"label.dated", dated},
	{"label.branch", branch},
	{"label.commit", commit},
	{"label.overview", overview},
}}

// foremost holds the labels of next steps that mean it wherever they stand, and whose entries come first.
var foremost = prose.Named("label.foremost")

// states holds what a status can say.
var states = lexicon[state]{lists: []meaning[state]{
	{"state.held", held},
	{"state.cancelled", cancelled},
	{"state.superseded", superseded},
	{"state.unfinished", unfinished},
	{"state.done", done},
	{"state.stuck", stuck},
	{"state.waiting", waiting},
	{"state.part", part},
	{"state.whole", whole},
}}

// finishing holds sentences that call the work finished.
var finishing = prose.Named("sentence.finished")

// finishingAll holds those of them that leave no doubt about the whole task.
var finishingAll = prose.Named("sentence.all_finished")

// conditional holds the words that, before such a sentence, take it back.
var conditional = prose.Named("sentence.conditional")

// directing holds sentences that tell the reader what to do next.
var directing = prose.Named("sentence.directing")

// stages holds the words that number the parts of a plan, as in "Phase 2".
var stages = prose.Named("label.stage")

// hindered holds sentences that name a blocker.
var hindered = prose.Named("sentence.hindered")

// lacking holds what makes the sentence after "blocked" its reason.
var lacking = prose.Named("sentence.lacking")

// reasons holds the labels that say why a handoff is blocked.
var reasons = prose.Named("label.reason")

// taskTitles holds the labels of the work's own tasks, as opposed to a plan or a roadmap.
var taskTitles = prose.Named("label.tasks")

// unstarted holds the statuses of a task that is still to do.
var unstarted = prose.Named("state.unstarted")

// waived holds what says that a criterion need not be met.
var waived = prose.Named("entry.waived")

// undoing holds what, earlier in its clause, takes "resolved" back.
var undoing = prose.Named("entry.not_dismissed")

// dismissed holds what says that an entry under blockers blocks nothing.
var dismissed = prose.Named("entry.dismissed")

// textKeys holds the keys under which an object keeps the text of an entry, the likeliest first.
var textKeys = prose.Named("key.text")

// doneKeys holds the keys whose true or false says whether an entry is done.
var doneKeys = prose.Named("key.done")
