load("_acme.star", "FRIDAY", "mentions", "weekday")

summary = "No deploy is handed over on a Friday"
why = "Nobody watches the dashboards over the weekend."
severity = "warning"
needs = "as_of"

def check(doc, ctx):
    if weekday(ctx.as_of) != FRIDAY:
        return
    for step in doc.handoff.next_steps:
        word = mentions(step, ["deploy", "roll out"])
        if word and not mentions(step, ["Monday"]):
            ctx.report(word, "it is Friday; say that this waits until Monday")
