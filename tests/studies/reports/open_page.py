"""open_page.py PAGE...: fails if headless Chromium logs, runs or fetches anything for a page."""
import json
import os
import pathlib
import subprocess
import sys
import tempfile


class Browser:
    """Speaks the DevTools protocol over descriptors 3 and 4."""

    def __init__(self, profile):
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >&2', "sh", "--headless", "--no-sandbox",
             "--remote-debugging-pipe", "--disable-background-networking",
             "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.unread, self.events = b"", []

    def receive(self):
        while b"\0" not in self.unread:
            self.unread += os.read(self.process.stdout.fileno(), 1 << 20) or sys.exit("Chromium ended")
        message, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(message)
        if message.get("method") == "Page.javascriptDialogOpening":
            sys.exit("the page ran a script")
        self.events.append(message)
        return message

    def call(self, method, session=None, **params):
        request = {"id": 1, "method": method, "params": params}
        if session:
            request["sessionId"] = session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        return reply["result"]

    def seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]


def faults_of(browser, url):
    target = browser.call("Target.createTarget", url="about:blank")["targetId"]
    session = browser.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
    for domain in ("Network", "Log", "Runtime", "Page"):
        browser.call(f"{domain}.enable", session)
    browser.events.clear()
    browser.call("Page.navigate", session, url=url)
    while not browser.seen("Page.loadEventFired"):
        browser.receive()
    drawn, images, scripts = browser.call(
        "Runtime.evaluate", session, returnByValue=True,
        expression="[[...document.images].filter(i => i.naturalWidth > 0).length,"
                   " document.images.length, document.scripts.length]")["result"]["value"]
    requests = [one["request"]["url"] for one in browser.seen("Network.requestWillBeSent")]
    faults = [one for one in requests if one != url and not one.startswith("data:")]
    faults += browser.seen("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown")
    if scripts > 0 or images == 0 or drawn < images:
        faults.append(f"{scripts} scripts, and {drawn} of {images} figures drawn")
    return faults


with tempfile.TemporaryDirectory() as folder:
    chromium = Browser(folder)
    found = {page: faults_of(chromium, pathlib.Path(page).resolve().as_uri()) for page in sys.argv[1:]}
    chromium.call("Browser.close")
    chromium.process.wait()
for page, faults in found.items():
    print(f"{page}: {faults or 'every figure drawn; no message, script or request'}")
sys.exit(any(found.values()))
