"""A repository and a home of their own, in which a client runs with nothing of this machine's settings."""
import json
import os
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from model import Model

CODEX_SETTINGS = """\
model = "gpt-5.5"
model_provider = "scripted"
model_providers.scripted = {{ name = "scripted", base_url = "{url}/v1", wire_api = "responses", env_key = "SCRIPTED_KEY" }}
approval_policy = "never"
sandbox_mode = "workspace-write"
cli_auth_credentials_store = "file"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
features = {{ plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false, daemon_updates = false }}
projects."{project}".trust_level = "trusted"
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "general": {"enableAutoUpdate": False},
    "privacy": {"usageStatisticsEnabled": False},
}


class Stage(unittest.TestCase):
    def setUp(self):
        interfaces = [name for _, name in socket.if_nameindex()]
        self.assertEqual(interfaces, ["lo"], "run this through .ci/checks/clients, which takes the network away")
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))).resolve()
        self.project, self.home = scratch / "project", scratch / "home"
        for folder in self.project, self.home / ".codex", scratch / "bin", scratch / "tmp":
            folder.mkdir(parents=True)
        (scratch / "bin/handofflint").symlink_to(os.environ["HANDOFFLINT"])
        self.model = self.enterContext(Model())
        self.addCleanup(self.model.shutdown)
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{scratch}/bin:/usr/bin:/bin",
            "TMPDIR": str(scratch / "tmp"),
            "CLAUDE_CODE_TMPDIR": str(scratch / "tmp"),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "CODEX_HOME": str(self.home / ".codex"),
            "SHELL": "/bin/bash",
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "made-up",
            "SCRIPTED_KEY": "made-up",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_API_KEY": "made-up",
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_BASE_URL": self.model.url,
            "COPILOT_PROVIDER_API_KEY": "made-up",
        }
        self.write(self.home / ".gitconfig", "[user]\nname = test\nemail = test@example.com\n")
        self.write(self.home / ".codex/config.toml", CODEX_SETTINGS.format(url=self.model.url, project=self.project))
        self.write(self.home / ".gemini/settings.json", json.dumps(GEMINI_SETTINGS))
        self.write(self.home / ".gemini/trustedFolders.json", json.dumps({str(self.project): "TRUST_FOLDER"}))
        self.write(self.home / ".copilot/config.json", json.dumps({"trustedFolders": [str(self.project)]}))
        self.write("service/main.go", "package main\n")
        self.call("sh", "-c", "git init -q && git add -A && git commit -qm start")

    def write(self, name, text):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def call(self, *command, folder="."):
        """Returns what a command prints. It must succeed."""
        done = subprocess.run(command, cwd=self.project / folder, env=self.environment, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, f"{command}:\n{done.stdout}{done.stderr}")
        return done.stdout.strip()

    def claude(self, *parts, folder=".", tools="Bash,Write,Agent"):
        """Plays the parts, of which the first is the session's own agent, and returns what the user is shown."""
        self.model.parts = parts
        return self.call(os.environ["CLAUDE"], "--print", parts[0].cue, "--permission-mode", "acceptEdits", "--allowedTools", tools,
                         folder=folder)

    def codex(self, part):
        self.model.parts = [part]
        return self.call(os.environ["CODEX"], "exec", part.cue)

    def gemini(self, part):
        self.model.parts = [part]
        return self.call(os.environ["NODE"], os.environ["GEMINI"], "--model", "gemini-2.5-pro", "--yolo", "--prompt", part.cue)

    def copilot(self, *parts, folder=".", model="claude-sonnet-4.5"):
        """The model's name decides which tools it is given."""
        self.model.parts = parts
        return self.call(os.environ["COPILOT"], "--model", model, "--allow-all-tools", "--silent", "--prompt", parts[0].cue, folder=folder)

    def add_codex_settings(self, text):
        with open(self.home / ".codex/config.toml", "a") as settings:
            settings.write(text)

    def trust_codex_hooks(self):
        """Does what a user does under /hooks. Codex skips other hooks, and says nothing."""
        with subprocess.Popen(["timeout", "60", os.environ["CODEX"], "app-server"], cwd=self.project, env=self.environment, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            def ask(method, **params):
                server.stdin.write(json.dumps({"id": method, "method": method, "params": params}) + "\n")
                server.stdin.flush()
                for line in server.stdout:
                    message = json.loads(line)
                    if message.get("id") == method:
                        return message["result"]
                self.fail(f"Codex did not answer {method}")

            ask("initialize", clientInfo={"name": "check", "version": "1"})
            (listed,) = ask("hooks/list", cwds=[str(self.project)])["data"]
        for hook in listed["hooks"]:
            self.add_codex_settings(f"hooks.state.{json.dumps(hook['key'])}.trusted_hash = {json.dumps(hook['currentHash'])}\n")
