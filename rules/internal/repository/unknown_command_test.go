package repository

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownCommand(t *testing.T) {
	project := []string{
		"package.json", `{"scripts": {"lint": "true"}}`,
		"apps/till/package.json", `{"scripts": {"till:serve": "true"}}`,
		"Makefile", "include mk/db.mk\nPORT := 80\nall check: ; true\nimage-%:\n\ttrue\n$(NAME)-docs:\n\techo hidden: x\n",
		"mk/db.mk", "include Makefile\nseed:\n\ttrue\n",
		"justfile", "import 'more.just'\nmod ops\nalias b := bake\nport := '80'\n@bake size='a:b':\n  true\n",
		"more.just", "glaze:\n  true\n",
	}
	var cases []ruletest.Case
	for _, text := range []string{
		"Run `«npm run audit»`, `«pnpm till:pack»`, `«yarn build»` and `«npm test»`.",
		"Run `«make deploy»`, and check that no pod is missing.",
		"Run `«cd apps/till && npm run lint»`.",
		"Run `«CI=1 make -j4 check deploy»`, `«make hidden»` and `«just port»`.",
		"```sh\nnpm run lint\n«$ make deploy»\n```",

		"Run `npm run lint -- --fix`, `npm run till:serve`, `npm -w till run till:serve` and `pnpm --filter till till:serve`.",
		"Run `npm install`, `yarn tsc`, `bun test`, `npm run audit --if-present` and `npm run <name>`.",
		"Run `make all check`, `make seed`, `make image-arm`, `make api-docs`, `make main.o` and `make -f other.mk deploy`.",
		"Run `just bake`, `just glaze`, `just ops restart` and `just --list`.",
		"```\ncd ../billing\nmake deploy\n```\n\n```\nmake sure it runs\njust like that\n```",
		"- `cd billing-api`\n- `npm run audit`",
		"```\ncd apps/till && npm run till:serve\nnpm run lint\n```",
		"Run `make deploy` (to be written).",
		"Run `cd ~/billing`, then `make deploy`.",
		"Add a `deploy` target.\n\nRun `make deploy`.",
		"There is no `npm run audit` here.\n\nIn the billing repo, run `make deploy`.",
	} {
		cases = append(cases, among(text+"\n", project...))
	}
	const deploy = "Run `make deploy`.\n"
	overtaken := among(deploy+"\n## Next steps\n\n1. Create `ops/queue.go`.\n", "Makefile", "all:\n", "draft.go", "", "ops/.keep", "")
	overtaken = then(overtaken, "rm -q --cached draft.go", "add HANDOFF.md", "commit -m handoff",
		"add draft.go", "mv draft.go ops/queue.go", "commit -m queue")
	cases = append(cases,
		among(deploy, "a.go", ""),
		overtaken,
		among(deploy, "Makefile", "%:\n\ttrue\n"),
		among(deploy, "Makefile", "include $(TOOLS)/rules.mk\n"),
		among(deploy, "Makefile", "include ../rules.mk\n"),
		among(deploy, "Makefile", "all:\n", "ops/Makefile", "deploy:\r\n\ttrue\r\n"),
		among("Run `npm run audit`.\n", "package.json", "{broken"),
	)
	ruletest.Run(t, unknownCommand, cases...)
}
