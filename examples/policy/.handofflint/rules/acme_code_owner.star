summary = "The owner is named in CODEOWNERS"
why = "Someone who is listed there can be reached, and can review the work."
options = {"files": ([".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"], "Where to look. The first file that is there counts.")}

def code_owners(ctx):
    for path in ctx.options["files"]:
        text = ctx.read(path)
        if text != None:
            # Each line has a pattern, then its owners, then perhaps a comment.
            return [name.lower() for line in text.splitlines() for name in line.split("#")[0].split()[1:]]
    return None

def check(doc, ctx):
    owner = doc.handoff.owner
    known = code_owners(ctx)
    if known == None:
        ctx.report(owner, "the owner cannot be checked; add a CODEOWNERS file to the repository")
    elif not owner:
        ctx.report(None, "name an owner from CODEOWNERS")
    elif not any([name.lower() in known for name in re.findall(r"[\w.+-]*@[\w./-]*\w", owner)]):
        ctx.report(owner, "%s is not in CODEOWNERS; name an owner who is" % owner.text)
