summary = "A branch has one open handoff"
why = "With two, the receiver cannot tell which to follow."

def open_branch(handoff):
    if not handoff.branch or handoff.status in ("complete", "superseded", "cancelled"):
        return None
    return handoff.branch.text

def check(doc, ctx):
    branch = open_branch(doc.handoff)
    if not branch:
        return
    for other in ctx.others():
        if open_branch(other.handoff) == branch:
            ctx.report(doc.handoff.branch, "%s is open on this branch too; close one, or merge them" % other.project_path)
            return
