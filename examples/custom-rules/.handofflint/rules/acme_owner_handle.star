summary = "Every owner is an @handle"
why = "A handle can be notified; a name has to be looked up."

def check(doc, ctx):
    for owner in [doc.handoff.owner] + [blocker.owner for blocker in doc.handoff.blockers]:
        if owner and not owner.text.startswith("@"):
            ctx.report(owner, "write the owner as an @handle")
