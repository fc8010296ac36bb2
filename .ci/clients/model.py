"""A model that says its lines in order, over the streaming APIs of Anthropic, OpenAI and Google."""
import http.server
import json
import threading
import uuid
from typing import NamedTuple


class Use(NamedTuple):
    """A line that calls a tool. Any other line is a text, which ends the turn."""
    tool: str
    arguments: dict | str
    namespace: str | None = None


class Part:
    """The lines of one agent. It is known by its cue, which must be in the prompt that it was given."""

    def __init__(self, *lines):
        self.cue = f"cue-{uuid.uuid4().hex}"
        self.lines = list(lines)
        # heard[n] is the whole request, as JSON, that lines[n] answered.
        self.heard = []

    def answer(self, request):
        self.heard.append(json.dumps(request))
        turn = len(self.heard) - 1
        return self.lines[turn] if turn < len(self.lines) else "I have no more lines."


def messages_events(line):
    if isinstance(line, Use):
        opening = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": line.tool, "input": {}}
        content, ending = {"type": "input_json_delta", "partial_json": json.dumps(line.arguments)}, "tool_use"
    else:
        opening = {"type": "text", "text": ""}
        content, ending = {"type": "text_delta", "text": line}, "end_turn"
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    return [
        ("message_start", {"message": message}),
        ("content_block_start", {"index": 0, "content_block": opening}),
        ("content_block_delta", {"index": 0, "delta": content}),
        ("content_block_stop", {"index": 0}),
        ("message_delta", {"delta": {"stop_reason": ending}, "usage": usage}),
        ("message_stop", {}),
    ]


def responses_events(line):
    name = uuid.uuid4().hex
    if not isinstance(line, Use):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": line}]}
    elif isinstance(line.arguments, str):
        item = {"type": "custom_tool_call", "call_id": name, "name": line.tool, "input": line.arguments}
    else:
        item = {"type": "function_call", "call_id": name, "name": line.tool, "arguments": json.dumps(line.arguments)}
        if line.namespace:
            item["namespace"] = line.namespace
    return [
        ("response.created", {"response": {"id": name}}),
        ("response.output_item.done", {"item": item}),
        ("response.completed", {"response": {"id": name, "output": [item]}}),
    ]


def content_events(line):
    part = {"functionCall": {"name": line.tool, "args": line.arguments}} if isinstance(line, Use) else {"text": line}
    return [(None, {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]})]


def server_sent(kind, fields):
    """Google's events have no kind."""
    if kind is None:
        return f"data: {json.dumps(fields)}\n\n"
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"


class Endpoint(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        api = self.path.partition("?")[0]
        if api == "/v1/messages":
            events = messages_events(self.server.line_for(request, request["messages"]))
        elif api == "/v1/responses":
            events = responses_events(self.server.line_for(request, request["input"]))
        elif api.endswith(":streamGenerateContent"):
            events = content_events(self.server.line_for(request, request["contents"]))
        else:
            self.send_error(404)
            return
        body = "".join(server_sent(*event) for event in events).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Keeps the access log out of the tests' output."""


class Model(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoint)
        self.url = f"http://127.0.0.1:{self.server_port}"
        # A parent comes before its subagents: its conversation holds their cues too.
        self.parts = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def line_for(self, request, conversation):
        said = json.dumps(conversation)
        for part in self.parts:
            if part.cue in said:
                return part.answer(request)
        return "I have no part here."
