"""What a model and a user get from handofflint under each real client."""
import os
import shlex
import shutil
import unittest
from pathlib import Path

from model import Part, Use
from stage import Stage

REPOSITORY = Path(__file__).resolve().parents[2]
FIRST_STEP = "Add retries to the invoice sender."
SOUND = f"# Handoff\n\nGoal: Send invoices from a queue\n\n## Next steps\n\n1. {FIRST_STEP}\n"
HOLLOW = "# Handoff\n\n## Objective\n\n## Next steps\n"
# How a hook reports HOLLOW. The language server and the MCP server word it otherwise.
FINDING = "error [empty_handoff]"
WRITE_AND_COMMIT = f"printf %s {shlex.quote(HOLLOW)} >HANDOFF.md && git add HANDOFF.md && git commit -qm handoff"
THREE_STEPS = f"""# Handoff

Goal: Send invoices from a queue

## Next steps

1. {FIRST_STEP} Done when: `service/retry.go` exists.
2. Remove the nightly cron job.
3. Replay Monday's export on staging.
"""
PATCH = "*** Begin Patch\n*** Add File: HANDOFF.md\n" + "".join(f"+{line}\n" for line in HOLLOW.splitlines()) + "*** End Patch\n"


class Scenario(Stage):
    def assertNews(self, part, turn, text):
        """The model heard the text just before that turn, and not earlier."""
        self.assertGreater(len(part.heard), turn, "the session ended early")
        self.assertTrue(text in part.heard[turn], f"{text!r} did not reach the model:\n{part.heard[turn][-3000:]}")
        self.assertFalse(turn > 0 and text in part.heard[turn - 1], f"{text!r} reached the model early")

    def assertHeldBackOnce(self, part, shown):
        """The last but one line was a stop that the hook refused, and the last a stop that it let pass."""
        self.assertNews(part, len(part.lines) - 1, FINDING)
        self.assertEqual(len(part.heard), len(part.lines))
        self.assertEqual(shown, part.lines[-1])

    def assertToldAfterTheEditAndAtTheStop(self, client, edit, **options):
        """Returns the request that followed the edit."""
        agent = Part(edit, "Done.", "I leave it as it is.")
        self.assertTrue(client(agent, **options).endswith("I leave it as it is."))
        self.assertEqual([request.count(FINDING) for request in agent.heard], [0, 1, 2])
        return agent.heard[1]

    def assertBriefedAndLetGo(self, client):
        self.write("handoffs/invoices.md", SOUND)
        self.write("handoffs/draft.md", HOLLOW)
        agent = Part("The port is 8443.")
        self.assertEqual(client(agent), "The port is 8443.")
        self.assertNews(agent, 0, FIRST_STEP)
        self.assertEqual(agent.heard[0].count(FIRST_STEP), 1)


class ClaudeCode(Scenario):
    def setUp(self):
        super().setUp()
        self.call("handofflint", "init", "--claude")

    def test_a_bad_handoff_from_a_shell_blocks_once(self):
        agent = Part(Use("Bash", {"command": WRITE_AND_COMMIT}), "Done.", "I leave it as it is.")
        self.assertHeldBackOnce(agent, self.claude(agent))

    def test_the_briefing_arrives_and_a_bystander_keeps_its_answer(self):
        self.assertBriefedAndLetGo(self.claude)

    def test_three_runs_write_a_handoff_tick_a_step_and_start_at_the_next(self):
        write = Use("Write", {"file_path": str(self.project / "HANDOFF.md"), "content": THREE_STEPS})
        writer = Part(write, Use("Bash", {"command": "git add -A && git commit -qm 'Hand over'"}), "Handed over.")
        self.assertEqual(self.claude(writer), "Handed over.")
        self.assertNews(writer, 1, "The receiver of HANDOFF.md will be told")

        work = "echo 'package main' >service/retry.go && git add -A && git commit -qm 'Retry a failed send'"
        tick = "handofflint tick HANDOFF.md 1"
        worker = Part(Use("Bash", {"command": work}), "Done.", Use("Bash", {"command": tick}), "Ticked.")
        self.assertEqual(self.claude(worker), "Ticked.")
        self.assertNews(worker, 0, "Start at step 1:")
        self.assertNews(worker, 2, tick)
        self.assertEqual((self.project / "HANDOFF.md").read_text(), THREE_STEPS.replace("1. ", "1. [x] "))

        successor = Part("I would start there.")
        self.assertEqual(self.claude(successor), "I would start there.")
        self.assertNews(successor, 0, "Start at step 2:")
        self.assertNews(successor, 0, "Classification: CLEAN")

    def test_a_subagent_is_not_blamed_for_its_parents_draft(self):
        child = Part("The port is 8443.")
        ask = Use("Agent", {"description": "Find the port", "prompt": child.cue, "subagent_type": "Explore", "run_in_background": False})
        parent = Part(Use("Bash", {"command": f"printf %s {shlex.quote(HOLLOW)} >HANDOFF.md"}), ask, "Done.", "I leave it as it is.")
        self.assertHeldBackOnce(parent, self.claude(parent, child))
        self.assertEqual(len(child.heard), 1)
        self.assertNews(parent, 2, "The port is 8443.")

    def test_a_stop_in_a_nested_repository_checks_the_project(self):
        self.call("git", "init", "-q", "library")
        agent = Part(Use("Bash", {"command": f"printf %s {shlex.quote(HOLLOW)} >HANDOFF.md && cd library"}), "Done.", "I leave it as it is.")
        self.assertHeldBackOnce(agent, self.claude(agent))

    def test_it_reads_a_task_list_that_we_wrote(self):
        self.environment |= {"CLAUDE_CODE_TASK_LIST_ID": "refunds", "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}
        shutil.copytree(REPOSITORY / "examples/tasks/passing", self.home / ".claude/tasks/refunds")
        self.call("handofflint", "tasks", "run", "--id", "4", "--", "true")
        self.call("handofflint", "tasks", "handover", "--include", "tasks", "--save")
        agent = Part(Use("ToolSearch", {"query": "select:TaskList"}), Use("TaskList", {}), "Done.")
        self.claude(agent)
        self.assertNews(agent, 2, "#4 [completed] Document the refund columns")
        self.assertNews(agent, 2, "#6 [pending] Handover:")


class Plugin(Scenario):
    def test_it_installs_and_works_from_a_subfolder(self):
        claude = os.environ["CLAUDE"]
        for manifest in REPOSITORY, REPOSITORY / ".claude-plugin/handofflint":
            self.call(claude, "plugin", "validate", manifest)
        self.call(claude, "plugin", "marketplace", "add", REPOSITORY)
        self.call(claude, "plugin", "install", "handofflint@handofflint")
        self.write("HANDOFF.md", SOUND)
        check = "mcp__plugin_handofflint_handofflint__check"
        agent = Part(
            Use("Write", {"file_path": str(self.project / "service/HANDOFF.md"), "content": HOLLOW}),
            Use("ToolSearch", {"query": f"select:{check}"}),
            Use(check, {"name": "handoff.yaml", "text": "next: review PR #12\n"}),
            Use(check, {"paths": ["../HANDOFF.md"]}),
            "Done.",
            "I leave it as it is.",
        )
        self.assertEqual(self.claude(agent, folder="service", tools=f"Write,{check}"), "I leave it as it is.")
        self.assertNews(agent, 0, FIRST_STEP)
        self.assertNews(agent, 0, "handofflint:handoff")
        self.assertNews(agent, 1, FINDING)
        self.assertNews(agent, 3, "ambiguous_scalar")
        self.assertNews(agent, 3, r'\"notice\":')
        self.assertNews(agent, 4, r'\"file\":\"../HANDOFF.md\"')


class Codex(Scenario):
    def setUp(self):
        super().setUp()
        self.call("handofflint", "init", "--codex")
        self.trust_codex_hooks()

    def test_a_bad_patch_is_reported_and_blocks_once(self):
        self.assertToldAfterTheEditAndAtTheStop(self.codex, Use("apply_patch", PATCH))

    def test_the_briefing_arrives_and_a_bystander_keeps_its_answer(self):
        self.assertBriefedAndLetGo(self.codex)

    def test_an_mcp_call_returns(self):
        self.add_codex_settings('mcp_servers.handofflint = { command = "handofflint", args = ["mcp", "--stdio"], required = true }\n')
        agent = Part(Use("check", {"name": "HANDOFF.md", "text": HOLLOW}, "mcp__handofflint"), "Done.")
        self.codex(agent)
        self.assertNews(agent, 1, "empty_handoff")


class Gemini(Scenario):
    def setUp(self):
        super().setUp()
        self.call("handofflint", "init", "--gemini")

    def test_a_bad_handoff_is_reported_beside_the_result_and_blocks_once(self):
        write = Use("write_file", {"file_path": "HANDOFF.md", "content": HOLLOW})
        self.assertIn("Successfully created", self.assertToldAfterTheEditAndAtTheStop(self.gemini, write))

    def test_the_briefing_arrives_and_a_bystander_keeps_its_answer(self):
        self.assertBriefedAndLetGo(self.gemini)


class Copilot(Scenario):
    flags = ["--copilot"]

    def setUp(self):
        super().setUp()
        self.call("handofflint", "init", *self.flags)
        self.create = Use("create", {"path": str(self.project / "service/HANDOFF.md"), "file_text": HOLLOW})

    def test_a_bad_handoff_is_reported_beside_the_result_and_blocks_once(self):
        self.assertIn("Created file", self.assertToldAfterTheEditAndAtTheStop(self.copilot, self.create, folder="service"))

    def test_so_is_a_bad_patch(self):
        self.environment |= {"COPILOT_PROVIDER_TYPE": "openai", "COPILOT_PROVIDER_WIRE_API": "responses",
                             "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1"}
        self.assertToldAfterTheEditAndAtTheStop(self.copilot, Use("apply_patch", PATCH), model="gpt-5.5")

    def test_the_briefing_arrives_and_a_bystander_keeps_its_answer(self):
        self.assertBriefedAndLetGo(self.copilot)

    def test_a_session_answers_for_its_subagent(self):
        child = Part(self.create, "It is written.")
        ask = Use("task", {"agent_type": "general-purpose", "name": "writer", "description": "Write", "prompt": child.cue, "mode": "sync"})
        parent = Part(ask, "Done.", "I leave it as it is.")
        self.copilot(parent, child)
        self.assertEqual([request.count(FINDING) for request in child.heard], [0, 1])
        self.assertEqual([request.count(FINDING) for request in parent.heard], [0, 0, 1])


class CopilotWithClaudeCodesHooks(Copilot):
    flags = ["--claude"]


class CopilotWithBoth(Copilot):
    flags = ["--claude", "--copilot"]


if __name__ == "__main__":
    unittest.main()
