summary = "A handoff lists only the next few steps"
why = "A long plan belongs in the tracker, where it is kept up to date."
severity = "warning"
options = {"max_steps": (7, "The most next steps that a handoff may list.")}

def check(doc, ctx):
    steps, limit = doc.handoff.next_steps, ctx.options["max_steps"]
    if len(steps) > limit:
        ctx.report(steps[limit], "there are %d next steps; keep %d, and move the rest to the tracker" % (len(steps), limit))
