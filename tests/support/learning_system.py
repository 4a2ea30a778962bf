"""A small learning system on loopback, whose SCORM 1.2 run-time is npm's scorm-again."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit
from zipfile import ZipFile

from lxml import etree

from tests.support.fixtures import missing

_RUN_TIME = Path(__file__).parents[2] / "node_modules/scorm-again/dist/scorm12.min.js"

_PLAYER = """<!doctype html>
<meta name="viewport" content="width=device-width">
<script src="/scorm12.min.js"></script>
<script>
  const runTime = new Scorm12API({{ lmsCommitUrl: "/commit?{query}", logLevel: "NONE" }});
  runTime.loadFromJSON({{ cmi: {cmi} }});
  window.calls = [];
  window.errors = [];
  window.API = new Proxy(runTime, {{
    get: (_, name) => (...given) => {{
      const result = runTime[name](...given);
      calls.push(name);
      if (runTime.LMSGetLastError() !== "0") errors.push([name, ...given]);
      return result;
    }},
  }});
</script>
<style>
  body {{ margin: 0 }}
  iframe {{ display: block; width: 100%; height: 100vh; border: 0 }}
</style>
<body>{launcher}"""
_LAUNCHERS = {
    "frame": '<iframe name="sco" src="{start}"></iframe>',
    "nested": """<iframe srcdoc="<iframe name='sco' src='{start}'></iframe>"></iframe>""",
    "popup": """<button onclick="window.open('{start}', 'sco')">Open</button>""",
}


class LearningSystem:
    """`records` holds each pupil's data model, as it was last committed."""

    def __init__(self, folder):
        if not _RUN_TIME.exists():
            missing("scorm-again is missing. Install it: npm ci")
        shutil.copy(_RUN_TIME, folder)
        self.folder, self.records, self.is_down = folder, {}, False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def upload(self, package):
        """The path at which the package starts, as its manifest has it."""
        with ZipFile(package) as archive:
            archive.extractall(self.folder / package.stem)
            manifest = etree.fromstring(archive.read("imsmanifest.xml"))
        return f"/{package.stem}/{manifest.find('.//{*}resource').get('href')}"

    def address(self, start, pupil, launcher="frame"):
        query = urlencode({"start": start, "pupil": pupil, "launcher": launcher})
        return f"http://127.0.0.1:{self._server.server_port}/player?{query}"

    def player(self, start, pupil, launcher):
        record = self.records.get(pupil, {})
        core = record.get("core", {})
        kept = ("lesson_status", "lesson_location", "score", "credit", "lesson_mode")
        entry = "resume" if core.get("exit") == "suspend" else "" if record else "ab-initio"
        cmi = {
            "suspend_data": record.get("suspend_data", ""),
            "core": {"student_id": pupil, "entry": entry}
            | {name: core[name] for name in kept if core.get(name)},
        }
        launching = _LAUNCHERS[launcher].format(start=start)
        query = urlencode({"pupil": pupil})
        return _PLAYER.format(query=query, cmi=json.dumps(cmi), launcher=launching)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, system, *request):
        self._system = system
        super().__init__(*request, directory=system.folder)

    @property
    def _query(self):
        return dict(parse_qsl(urlsplit(self.path).query))

    def do_GET(self):
        if self.path.startswith("/player?"):
            self._answer(200, "text/html", self._system.player(**self._query))
        else:
            super().do_GET()

    def do_POST(self):
        committed = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self._system.is_down:
            self._answer(503, "application/json", '{"result": false, "errorCode": 101}')
        else:
            self._system.records[self._query["pupil"]] = committed["cmi"]
            self._answer(200, "application/json", '{"result": true, "errorCode": 0}')

    def _answer(self, status, media_type, text):
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
