package currency

// sign is one piece of evidence that a handoff is overtaken.
type sign struct {
	weight float64
	reason string
	// successor is the newer handoff that the sign is about, if any.
	successor string
}

// threshold is the weight at which the signs make a handoff overtaken.
const threshold = 1.0

const (
	// archived is the weight of lying in an archive.
	archived = 1.0

	// These say how sure it is that a step was done. Each adds to the echo of its words, or stands in for it.
	fileCame    = 1.3 // the file that it asks for has come
	committed   = 1.3 // it says to commit, and the work was committed
	merged      = 1.3 // it says to merge, and a merge followed
	fileChanged = 0.4 // a file that it names has changed

	// These say that the project has gone on, whatever the steps are.
	stageClosed  = 1.0 // a commit calls the handoff's phase done
	stagePassed  = 0.8 // a commit belongs to a later phase than any that the handoff looks ahead to
	versionRose  = 0.4 // a later version than the handoff's has come, and not just a patch
	citedGone    = 0.5 // a commit deleted a file that it cites
	citedRevised = 0.3 // a commit rewrote a document that it cites, such as its plan

	// These say how sure it is that a newer handoff carries the same work on.
	sameGoal    = 1.0 // their goals say the same
	sameTitle   = 0.5 // their titles do, which may be no more than the project's name
	mentioned   = 0.5 // it names this one
	sameName    = 0.6 // but for dates and numbers, their paths are the same
	sameSeries  = 0.4 // both are dated or numbered, and lie together
	workBetween = 0.4 // they are of one name or series, and work was committed between them
)

// The most that the signs which come by degrees can weigh.
const (
	stepDone  = 1.5 // a commit looks like doing a step
	topicEcho = 1.0 // a commit echoes the title or the goal
	textEcho  = 0.7 // a commit's subject is new to the history, but stands in the handoff
	greatDeal = 1.0 // a great deal has happened
)

// The shares of its weight that a sign keeps.
const (
	laterStep      = 0.8  // it is about another step than the first
	distantStep    = 0.6  // it is about one far down the list, which is a backlog by then
	furtherStep    = 0.4  // a stronger sign is about another step
	knownToAuthor  = 0.6  // the handoff was written or revised with the commit in sight
	onlyDocuments  = 0.5  // the commit changes only documents, and the step asks for none
	beforeRevision = 0.75 // it is the amount of work between the steps and the last edit of another part
	ofRecord       = 0.5  // it is the amount of work since a record, which is never set aside for its age alone
)

// What strengthens an echo.
const (
	confirmed  = 0.5 // the share that a word gains if the subject and a new file's name both have it
	calledDone = 1.3 // the factor for a subject that calls something done
)

// faintest is the least weight that counts. Below it, words meet by chance.
const faintest = 0.3

func total(signs []sign) float64 {
	sum := 0.0
	for _, sign := range signs {
		sum += sign.weight
	}
	return sum
}
